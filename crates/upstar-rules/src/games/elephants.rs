//! Elephants and Rhinos.

use upstar_value::Player;

use super::toads_frogs::{forward, free_moves};
use crate::grid::{
    self, Bits, Direction, Grid, GridRules, Image, Locator, Pair, Reach, Sign, Stones,
};
use crate::{Content, Entry, Flow, Host, Letters, Mark, Move};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "elephants",
        signatures: &[&["strip"]],
        rules: "Elephants and Rhinos, which is Toads and Frogs without jumps: Left's t steps right onto an empty square, and \
                Right's f steps left.",
        source: "Albert, Nowakowski and Wolfe, Lessons in Play",
        example: ["elephants(\"..fft..t.ftf\")", "{-1|-2}"],
        build: |arguments| grid::from_arguments(Elephants, Letters::of('t', 'f'), arguments),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Elephants;

impl GridRules for Elephants {
    type Stones<S: Bits> = Pair<S>;
    type Move<S: Bits> = [S; 2];

    #[inline(always)]
    fn reach(&self) -> Reach {
        Reach::Row
    }

    #[inline(always)]
    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        stones: Pair<G::Set>,
        player: Player,
        mut visit: impl FnMut([G::Set; 2], Pair<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        (grid.step(stones.pieces(player), forward(player)) & stones.empty())
            .singles()
            .try_for_each(|to| {
                let from = grid.step(to, forward(player).opposite());
                visit(
                    [from, to],
                    stones
                        .with(from, Content::Empty)
                        .with(to, Content::Piece(player)),
                )
            })
    }

    fn describe<S: Bits>(&self, [from, to]: [S; 2], player: Player, at: Locator) -> Move {
        at.made(
            format!("{} steps to {}", at.cell(from), at.cell(to)),
            &[(from, Mark::From), (to, Mark::To(Content::Piece(player)))],
        )
    }

    /// Nothing passes anything, so a herd that faces right meets only the next herd that faces left.
    #[inline]
    fn split<G: Grid>(&self, grid: &G, stones: Pair<G::Set>, mut visit: impl FnMut(Pair<G::Set>)) {
        let [left, right] = Player::BOTH.map(|player| {
            let own = stones.pieces(player);
            own | grid.ray(own, forward(player), stones.empty())
        });
        let mut rest = left | right;
        while !rest.is_empty() {
            let first = rest.lowest();
            let herd = (first | grid.ray(first & left, Direction::East, left & rest)) & rest;
            let piece = herd | grid.ray(herd, Direction::East, right & rest & !herd);
            rest = rest & !piece;
            visit(stones.map(|set| set & piece));
        }
    }

    #[inline(always)]
    fn small_weight(&self) -> u32 {
        16
    }

    #[inline(always)]
    fn symmetry(&self, image: Image) -> Option<Sign> {
        (!image.transposed && image.mirrored == image.swapped)
            .then(|| Sign::negates_if(image.swapped))
    }

    fn closed_form<G: Grid>(&self, grid: &G, stones: Pair<G::Set>) -> Option<i64> {
        free_moves(grid, stones)
    }
}
