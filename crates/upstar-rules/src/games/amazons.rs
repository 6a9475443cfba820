//! Amazons.

use std::ops::ControlFlow;

use upstar_value::{ByPlayer, Player};

use crate::grid::{self, Bits, Direction, Grid, GridRules, Image, Pair, Reach, Sign, Stones, Touched};
use crate::{Cell, Entry, Host, Letters, Mark};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "amazons",
        signatures: &[&["board"]],
        rules: "Move one of your amazons like a chess queen, then shoot an arrow from there in the same way. \
                The arrow blocks its square for good. Left has x, Right has o.",
        source: "Walter Zamkauskas, 1988; Berlekamp, Sums of N × 2 Amazons, 2000",
        example: ["amazons(\"x#..|...o\")", "{3|1||-4}"],
        build: |arguments| grid::setup(Amazons, grid::board_argument::<Amazons>(arguments)?),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Amazons;

#[inline(always)]
fn queen_moves<G: Grid>(grid: &G, from: G::Set, empty: G::Set) -> G::Set {
    let mut reached = G::Set::EMPTY;
    for direction in Direction::ALL {
        let mut next = grid.step(from, direction) & empty;
        while !next.is_empty() {
            reached = reached | next;
            next = grid.step(next, direction) & empty;
        }
    }
    reached
}

impl GridRules for Amazons {
    type Stones<S: Bits> = Pair<S>;

    const LETTERS: Letters = Some(ByPlayer(['x', 'o']));
    const REACH: Reach = Reach::King;
    const MARKS: &'static [Mark] = &[Mark::From, Mark::To, Mark::Arrow];

    fn stones<S: Bits>(empty: S, ByPlayer([left, right]): ByPlayer<S>) -> Pair<S> {
        Pair::new(Player::Left, left, right, empty)
    }

    #[inline(always)]
    fn moves<G: Grid, B>(
        self,
        grid: &G,
        stones: Pair<G::Set>,
        player: Player,
        mut visit: impl FnMut(Touched<G::Set>, Pair<G::Set>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (own, enemy) = (stones.pieces(player), stones.pieces(player.opponent()));
        for from in own.singles() {
            for to in queen_moves(grid, from, stones.empty()).singles() {
                let empty = stones.empty() ^ from ^ to;
                for arrow in queen_moves(grid, to, empty).singles() {
                    visit([from, to, arrow], Pair::new(player, own ^ from ^ to, enemy, empty ^ arrow))?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn name_move(cells: &[Cell]) -> String {
        format!("{} to {} shooting {}", cells[0], cells[1], cells[2])
    }

    #[inline(always)]
    fn split<G: Grid>(self, grid: &G, stones: Pair<G::Set>, mut visit: impl FnMut(Pair<G::Set>)) {
        let mobile = grid.spread(stones.empty(), Self::REACH) & (stones.live() ^ stones.empty());
        grid.pieces(stones.live(), mobile, Self::REACH, |piece| visit(stones.map(|set| set & piece)));
    }

    #[inline(always)]
    fn symmetry(image: Image) -> Option<Sign> {
        Some(Sign::negates_if(image.swapped))
    }

    /// Every move uses up one empty square.
    #[inline]
    fn solitaire<S: Bits>(self, stones: Pair<S>) -> Option<(Player, u32)> {
        let owner = Player::BOTH.into_iter().find(|player| stones.pieces(player.opponent()).is_empty())?;
        Some((owner, stones.empty().count()))
    }
}
