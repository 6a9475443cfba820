//! Domineering.

use upstar_value::Player;

use crate::grid::{self, Bits, Cells, Direction, Grid, GridRules, Image, Locator, Reach, Sign};
use crate::{Entry, Flow, Host, Letters, Mark, Move, Tuning};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "domineering",
        signatures: &[&["rows", "columns"], &["board"]],
        rules: "Left covers two empty squares with a vertical domino, Right with a horizontal one.",
        source: "Göran Andersson, 1973; Winning Ways, chapter 5",
        example: ["domineering(2, 3)", "{2|-1/2}"],
        build: |arguments| grid::from_arguments(Domineering, Letters::NONE, arguments),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Domineering;

/// From the first square of a player's domino to the second.
#[inline(always)]
fn along(player: Player) -> Direction {
    player.pick(Direction::South, Direction::East)
}

/// The first squares of the places where `player` can move.
#[inline(always)]
pub(super) fn places<G: Grid>(grid: &G, free: G::Set, player: Player) -> G::Set {
    free & grid.step(free, along(player).opposite())
}

#[inline(always)]
pub(super) fn cover<G: Grid, B>(
    grid: &G,
    free: G::Set,
    player: Player,
    places: G::Set,
    mut visit: impl FnMut([G::Set; 2], Cells<G::Set>) -> Flow<B>,
) -> Flow<B> {
    places.singles().try_for_each(|first| {
        let second = grid.step(first, along(player));
        visit([first, second], Cells(free ^ first ^ second))
    })
}

impl GridRules for Domineering {
    type Stones<S: Bits> = Cells<S>;
    type Move<S: Bits> = [S; 2];

    const TUNING: [Tuning; 2] = [Tuning::Partizan, Tuning::Partizan];

    #[inline(always)]
    fn reach(&self) -> Reach {
        Reach::Orthogonal
    }

    #[inline(always)]
    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        Cells(free): Cells<G::Set>,
        player: Player,
        visit: impl FnMut([G::Set; 2], Cells<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        cover(grid, free, player, places(grid, free, player), visit)
    }

    /// Suppose that a line of free squares begins a, b, c, and that the opponent cannot use c. Covering
    /// b and c leaves a, which only the opponent can use. Covering a and b leaves c instead, which
    /// only the player can use, and so is at least as good. The same holds at the line's other end.
    #[inline(always)]
    fn sensible_moves<G: Grid, B>(
        &self,
        grid: &G,
        Cells(free): Cells<G::Set>,
        player: Player,
        visit: impl FnMut([G::Set; 2], Cells<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        let (on, back) = (
            |set| grid.step(set, along(player)),
            |set| grid.step(set, along(player).opposite()),
        );
        let (all, enemy) = (
            places(grid, free, player),
            places(grid, free, player.opponent()),
        );
        let safe = free & !(enemy | grid.step(enemy, along(player.opponent())));
        let kept = all & !(on(all & !on(free)) & back(safe));
        cover(
            grid,
            free,
            player,
            kept & !(back(kept & !back(all)) & safe),
            visit,
        )
    }

    fn describe<S: Bits>(&self, [first, second]: [S; 2], player: Player, at: Locator) -> Move {
        at.made(
            format!("cover {}-{}", at.cell(first), at.cell(second)),
            &[(first | second, Mark::Cover(Some(player)))],
        )
    }

    #[inline(always)]
    fn split<G: Grid>(
        &self,
        grid: &G,
        Cells(free): Cells<G::Set>,
        mut visit: impl FnMut(Cells<G::Set>),
    ) {
        grid.pieces(
            free,
            free & grid.around(free, self.reach()),
            self.reach(),
            |piece| visit(Cells(piece)),
        );
    }

    /// A bridge is a square that only one player can use, and whose two neighbours are not joined otherwise. To cut
    /// it from one bank costs that player a move. To give each bank a copy of it can only help that player.
    /// See Conway, On Numbers and Games, chapter 10.
    #[inline(always)]
    fn bridges<G: Grid, B>(
        &self,
        grid: &G,
        Cells(free): Cells<G::Set>,
        mut visit: impl FnMut([Cells<G::Set>; 3]) -> Flow<B>,
    ) -> Flow<B> {
        let beside =
            |player| [along(player), along(player).opposite()].map(|way| grid.step(free, way));
        let [[north, south], [west, east]] = Player::BOTH.map(beside);
        let straight = free & (north & south & !(west | east) | west & east & !(north | south));
        straight.singles().try_for_each(|bridge| {
            let (land, mut near) = (free ^ bridge, G::Set::EMPTY);
            let end = (grid.around(bridge, self.reach()) & land).lowest();
            grid.pieces(land, end, self.reach(), |piece| near = piece);
            match std::cmp::min_by_key(near, land ^ near, |bank| bank.count()) {
                bank if bank.is_empty() => Flow::Continue(()),
                bank => visit([bank, bank | bridge, free ^ bank].map(Cells)),
            }
        })
    }

    #[inline(always)]
    fn small_weight(&self) -> u32 {
        12
    }

    #[inline(always)]
    fn crossing(&self, player: Player) -> Option<Direction> {
        Some(along(player))
    }

    #[inline(always)]
    fn static_eval<G: Grid>(&self, grid: &G, Cells(free): Cells<G::Set>) -> i32 {
        let [left, right] = Player::BOTH.map(|player| places(grid, free, player).count() as i32);
        8 * (left - right)
    }

    #[inline(always)]
    fn symmetry(&self, image: Image) -> Option<Sign> {
        Some(Sign::negates_if(image.transposed))
    }

    /// Where only one player can move, each line of n squares holds n/2 dominoes.
    #[inline]
    fn closed_form<G: Grid>(&self, grid: &G, Cells(free): Cells<G::Set>) -> Option<i64> {
        let owner = Player::BOTH
            .into_iter()
            .find(|player| places(grid, free, player.opponent()).is_empty())?;
        let mut dominoes = 0;
        grid.pieces(free, free, self.reach(), |line| {
            dominoes += i64::from(line.count() / 2)
        });
        Some(owner.signed(dominoes))
    }
}
