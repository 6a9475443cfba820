//! Up to 256 cells in any shape, however large their bounding box.

use std::sync::Arc;

use super::bits::Bits256;
use super::{Bits, Direction, Grid, Reach};
use crate::Cell;

/// Cells numbered in reading order, with a table of neighbours. It knows no symmetries.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Scattered {
    neighbours: Arc<[[Option<u8>; 8]]>,
}

impl Scattered {
    /// `cells` must be sorted.
    pub(super) fn new(cells: &[Cell]) -> Scattered {
        let index =
            |cell: &Cell, direction: Direction| Some(cells.binary_search(&cell.step(direction)?).ok()? as u8);
        Scattered { neighbours: cells.iter().map(|cell| Direction::ALL.map(|to| index(cell, to))).collect() }
    }
}

impl Cell {
    pub(crate) fn step(self, direction: Direction) -> Option<Cell> {
        let (down, across) = direction.offset();
        Some(Cell {
            row: self.row.checked_add_signed(down)?,
            column: self.column.checked_add_signed(across)?,
        })
    }
}

impl Grid for Scattered {
    type Set = Bits256;

    fn step(&self, set: Bits256, direction: Direction) -> Bits256 {
        let ends =
            set.singles().filter_map(|cell| self.neighbours[cell.first() as usize][direction as usize]);
        ends.fold(Bits256::EMPTY, |all, index| all | Bits256::single(index.into()))
    }

    /// A step costs a visit to every cell, so only the newest cells are spread.
    fn pieces(&self, cells: Bits256, mut seeds: Bits256, reach: Reach, mut visit: impl FnMut(Bits256)) {
        while !seeds.is_empty() {
            let (mut piece, mut newest) = (Bits256::EMPTY, seeds.lowest());
            while !newest.is_empty() {
                piece = piece | newest;
                newest = self.around(newest, reach) & cells & !piece;
            }
            seeds = seeds & !piece;
            visit(piece);
        }
    }
}
