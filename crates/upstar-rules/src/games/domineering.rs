//! Domineering.

use std::ops::ControlFlow;

use upstar_value::{ByPlayer, Player};

use crate::grid::{self, Bits, Cells, Direction, Grid, GridRules, Image, Reach, Sign, Touched};
use crate::{Cell, Entry, Host, Letters, Mark};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "domineering",
        signatures: &[&["rows", "columns"], &["board"]],
        rules: "Left covers two empty squares with a vertical domino, Right with a horizontal one.",
        source: "Göran Andersson, 1973; Winning Ways, chapter 5",
        example: ["domineering(2, 3)", "{2|-1/2}"],
        build: |arguments| grid::setup(Domineering, grid::board_argument::<Domineering>(arguments)?),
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
fn places<G: Grid>(grid: &G, free: G::Set, player: Player) -> G::Set {
    free & grid.step(free, along(player).opposite())
}

#[inline(always)]
fn cover<G: Grid, B>(
    grid: &G,
    free: G::Set,
    player: Player,
    places: G::Set,
    mut visit: impl FnMut(Touched<G::Set>, Cells<G::Set>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    places.singles().try_for_each(|first| {
        let second = grid.step(first, along(player));
        visit([first, second, G::Set::EMPTY], Cells(free ^ first ^ second))
    })
}

impl GridRules for Domineering {
    type Stones<S: Bits> = Cells<S>;

    const LETTERS: Letters = None;
    const REACH: Reach = Reach::Orthogonal;
    const MARKS: &'static [Mark] = &[Mark::Cover, Mark::Cover];

    fn stones<S: Bits>(empty: S, _: ByPlayer<S>) -> Cells<S> {
        Cells(empty)
    }

    #[inline(always)]
    fn moves<G: Grid, B>(
        self,
        grid: &G,
        Cells(free): Cells<G::Set>,
        player: Player,
        visit: impl FnMut(Touched<G::Set>, Cells<G::Set>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        cover(grid, free, player, places(grid, free, player), visit)
    }

    /// Suppose that a line of free squares begins a, b, c, and that the opponent cannot use c. Covering
    /// b and c leaves a, which only the opponent can use. Covering a and b leaves c instead, which
    /// only the player can use, and so is at least as good. The same holds at the line's other end.
    #[inline(always)]
    fn sensible_moves<G: Grid, B>(
        self,
        grid: &G,
        Cells(free): Cells<G::Set>,
        player: Player,
        visit: impl FnMut(Touched<G::Set>, Cells<G::Set>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (on, back) =
            (|set| grid.step(set, along(player)), |set| grid.step(set, along(player).opposite()));
        let (all, enemy) = (places(grid, free, player), places(grid, free, player.opponent()));
        let safe = free & !(enemy | grid.step(enemy, along(player.opponent())));
        let kept = all & !(on(all & !on(free)) & back(safe));
        cover(grid, free, player, kept & !(back(kept & !back(all)) & safe), visit)
    }

    fn name_move(cells: &[Cell]) -> String {
        format!("cover {}-{}", cells[0], cells[1])
    }

    #[inline(always)]
    fn split<G: Grid>(self, grid: &G, Cells(free): Cells<G::Set>, mut visit: impl FnMut(Cells<G::Set>)) {
        grid.pieces(free, free & grid.around(free, Self::REACH), Self::REACH, |piece| visit(Cells(piece)));
    }

    #[inline(always)]
    fn symmetry(image: Image) -> Option<Sign> {
        Some(Sign::negates_if(image.transposed))
    }

    /// Where only one player can move, each line of n squares holds n/2 dominoes.
    #[inline]
    fn closed_form<G: Grid>(self, grid: &G, Cells(free): Cells<G::Set>) -> Option<i64> {
        let owner =
            Player::BOTH.into_iter().find(|player| places(grid, free, player.opponent()).is_empty())?;
        let mut dominoes = 0;
        grid.pieces(free, free, Self::REACH, |line| dominoes += i64::from(line.count() / 2));
        Some(owner.signed(dominoes))
    }
}
