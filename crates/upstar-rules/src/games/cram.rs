//! Cram.

use upstar_value::Player;

use super::domineering::{cover, places};
use crate::grid::{self, Bits, Cells, Direction, Grid, GridRules, Image, Locator, Reach, Sign};
use crate::{Entry, Flow, Host, Letters, Mark, Move, Tuning};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "cram",
        signatures: &[&["rows", "columns"], &["board"]],
        rules: "Cover two empty squares with a domino, in either direction.",
        source: "Gardner, Mathematical Games, 1974; Winning Ways, chapter 15",
        example: ["cram(3, 6)", "*4"],
        build: |arguments| grid::from_arguments(Cram, Letters::NONE, arguments),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cram;

impl GridRules for Cram {
    type Stones<S: Bits> = Cells<S>;
    type Move<S: Bits> = [S; 2];

    const TUNING: [Tuning; 2] = [Tuning::Impartial, Tuning::Shared];

    #[inline(always)]
    fn reach(&self) -> Reach {
        Reach::Orthogonal
    }

    #[inline(always)]
    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        Cells(free): Cells<G::Set>,
        _: Player,
        mut visit: impl FnMut([G::Set; 2], Cells<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        Player::BOTH
            .into_iter()
            .try_for_each(|way| cover(grid, free, way, places(grid, free, way), &mut visit))
    }

    fn describe<S: Bits>(&self, [first, second]: [S; 2], _: Player, at: Locator) -> Move {
        at.made(
            format!("cover {}-{}", at.cell(first), at.cell(second)),
            &[(first | second, Mark::Cover(None))],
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

    #[inline(always)]
    fn small_weight(&self) -> u32 {
        0
    }

    /// A move into a dead end tends to split the board, so it counts for less.
    #[inline(always)]
    fn mobility<G: Grid>(&self, grid: &G, Cells(free): Cells<G::Set>) -> u32 {
        let [north, west, east, south] =
            [0, 1, 2, 3].map(|way| grid.step(free, Direction::ALL[way]) & free);
        let dead_ends =
            free & !((north & south) | (west & east) | ((north | south) & (west | east)));
        120 * (north.count() + west.count())
            - 16 * dead_ends.count().min(north.count() + west.count())
    }

    #[inline(always)]
    fn symmetry(&self, _: Image) -> Option<Sign> {
        Some(Sign::Keeps)
    }

    #[inline(always)]
    fn is_impartial(&self) -> bool {
        true
    }
}
