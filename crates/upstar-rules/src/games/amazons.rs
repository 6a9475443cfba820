//! Amazons.

use upstar_value::Player;

use crate::grid::{
    self, Bits, Direction, Grid, GridRules, Image, Locator, Pair, Reach, Sign, Stones,
};
use crate::{Content, Entry, Flow, Host, Letters, Mark, Move, Tuning};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "amazons",
        signatures: &[&["board"]],
        rules: "Move one of your amazons like a chess queen, then shoot an arrow from there in the same way. \
                The arrow blocks its square for good. Left has x, Right has o.",
        source: "Walter Zamkauskas, 1988; Berlekamp, Sums of N × 2 Amazons, 2000",
        example: ["amazons(\"x#..|...o\")", "{3|1||-4}"],
        build: |arguments| grid::from_arguments(Amazons, Letters::STONES, arguments),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Amazons;

#[inline(always)]
fn queen_moves<G: Grid>(grid: &G, from: G::Set, empty: G::Set) -> G::Set {
    Direction::ALL
        .into_iter()
        .fold(G::Set::EMPTY, |reached, direction| {
            reached | grid.ray(from, direction, empty)
        })
}

impl GridRules for Amazons {
    type Stones<S: Bits> = Pair<S>;
    type Move<S: Bits> = [S; 3];

    const TUNING: [Tuning; 2] = [Tuning::Partizan, Tuning::Shared];

    #[inline(always)]
    fn reach(&self) -> Reach {
        Reach::King
    }

    #[inline(always)]
    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        stones: Pair<G::Set>,
        player: Player,
        mut visit: impl FnMut([G::Set; 3], Pair<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        let (own, enemy) = (stones.pieces(player), stones.pieces(player.opponent()));
        for from in own.singles() {
            for to in queen_moves(grid, from, stones.empty()).singles() {
                let empty = stones.empty() ^ from ^ to;
                for arrow in queen_moves(grid, to, empty).singles() {
                    visit(
                        [from, to, arrow],
                        Pair::new(player, own ^ from ^ to, enemy, empty ^ arrow),
                    )?;
                }
            }
        }
        Flow::Continue(())
    }

    fn describe<S: Bits>(&self, [from, to, arrow]: [S; 3], player: Player, at: Locator) -> Move {
        let text = format!(
            "{} to {} shooting {}",
            at.cell(from),
            at.cell(to),
            at.cell(arrow)
        );
        at.made(
            text,
            &[
                (from, Mark::From),
                (to, Mark::To(Content::Piece(player))),
                (arrow, Mark::Block),
            ],
        )
    }

    #[inline(always)]
    fn split<G: Grid>(&self, grid: &G, stones: Pair<G::Set>, mut visit: impl FnMut(Pair<G::Set>)) {
        let mobile = grid.spread(stones.empty(), self.reach()) & (stones.live() ^ stones.empty());
        grid.pieces(stones.live(), mobile, self.reach(), |piece| {
            visit(stones.map(|set| set & piece))
        });
    }

    #[inline(always)]
    fn small_weight(&self) -> u32 {
        6
    }

    #[inline(always)]
    fn weight<S: Bits>(&self, stones: Pair<S>) -> u32 {
        stones.empty().count()
    }

    /// A square is likely to go to the player who can reach it in fewer moves.
    #[inline]
    fn static_eval<G: Grid>(&self, grid: &G, stones: Pair<G::Set>) -> i32 {
        let (mut open, mut fronts, mut lead) = (
            stones.empty(),
            Player::BOTH.map(|player| stones.pieces(player)),
            0,
        );
        while !(fronts[0] | fronts[1]).is_empty() {
            fronts = fronts.map(|front| queen_moves(grid, front, stones.empty()) & open);
            open = open & !(fronts[0] | fronts[1]);
            lead += fronts[0].count() as i32 - fronts[1].count() as i32;
        }
        16 * lead
    }

    #[inline(always)]
    fn symmetry(&self, image: Image) -> Option<Sign> {
        Some(Sign::negates_if(image.swapped))
    }

    /// Every move uses up one empty square.
    #[inline]
    fn solitaire<S: Bits>(&self, stones: Pair<S>) -> Option<(Player, u32)> {
        let owner = Player::BOTH
            .into_iter()
            .find(|player| stones.pieces(player.opponent()).is_empty())?;
        Some((owner, stones.empty().count()))
    }
}
