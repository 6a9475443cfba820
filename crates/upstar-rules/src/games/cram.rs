//! Cram.

use super::prelude::*;
use super::shared::dominoes::{self, cover, places};

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "cram",
        genre: Genre::Grid,
        signatures: &[&["rows", "columns"], &["board"]],
        rules: "Cover two empty squares with a domino, in either direction.",
        source: "Gardner, Mathematical Games, 1974; Winning Ways, chapter 15",
        example: ["cram(3, 6)", "*4"],
        sample: &[Sample::Board {
            most_rows: 7,
            squares: 15,
            mix: "....#",
        }],
        editor: EDITOR,
        build: |arguments| grid::setup(Cram, Board::from_arguments(arguments, Letters::NONE)?),
    }
}

const EDITOR: Editor = Editor {
    start: "3, 4",
    controls: &[Control::Board(BoardControl::OPEN_SQUARES)],
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cram;

impl GridRules for Cram {
    type Stones<S: Bits> = Cells<S>;
    /// The domino's two squares.
    type Move<S: Bits> = [S; 2];

    const TUNING: GridTuning = GridTuning::one_word(Tuning::Impartial);

    fn identity(&self) -> RulesId {
        RulesId::new("cram")
    }

    #[inline(always)]
    fn adjacency(&self) -> Adjacency {
        Adjacency::Orthogonal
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

    fn describe<S: Bits>(&self, made: [S; 2], _: Player, at: &Locator) -> Move {
        dominoes::describe(made, None, at)
    }

    #[inline(always)]
    fn symmetry(&self, _: Transform) -> Option<Sign> {
        Some(Sign::Keeps)
    }

    #[inline(always)]
    fn is_impartial(&self) -> bool {
        true
    }

    fn reach(&self) -> Option<usize> {
        Some(1)
    }

    #[inline(always)]
    fn split<G: Grid>(
        &self,
        grid: &G,
        Cells(free): Cells<G::Set>,
        visit: impl FnMut(Cells<G::Set>),
    ) {
        dominoes::split(grid, free, visit);
    }
}

/// What each move, and each dead end, counts for in the mobility. They only order the search.
const PER_MOVE: u32 = 120;
const PER_DEAD_END: u32 = 16;

impl GridMoveOrder for Cram {
    #[inline(always)]
    fn small_weight(&self) -> u32 {
        0
    }

    /// A move into a dead end tends to split the board, so it counts for less.
    #[inline(always)]
    fn mobility<G: Grid>(&self, grid: &G, Cells(free): Cells<G::Set>) -> u32 {
        let dead_ends = (free & !grid.beside_two(free)).count();
        let [upright, flat] = Player::each(|way| places(grid, free, way).count());
        let moves = upright + flat;
        PER_MOVE * moves - PER_DEAD_END * dead_ends.min(moves)
    }
}

impl<G: Grid> Bounds for OnGrid<Cram, G> {}

impl<G: Grid> Theorems for OnGrid<Cram, G> {
    /// No domino meets its own image under such a half turn, so the image is always free.
    #[inline(always)]
    fn is_zero(&self, &Cells(free): &Cells<G::Set>) -> bool {
        self.grid.turns_about_a_gap(free)
    }
}

impl<G: Grid> Vetting for OnGrid<Cram, G> {}
