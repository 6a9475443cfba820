//! Up to 256 cells in any shape, however large their bounding box.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::bits::Bits256;
use super::{Bits, Direction, Grid};
use crate::Cell;

/// Cells numbered in reading order. It knows no symmetries.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Scattered {
    /// For each direction, the amounts by which a step changes a number, each with the cells where it does so.
    /// A rectangle has one amount, and other shapes have about one for each row.
    steps: Arc<[Vec<(i32, Bits256)>; 8]>,
}

impl Scattered {
    /// `cells` must be sorted.
    pub(super) fn new(cells: &[Cell]) -> Scattered {
        let steps = Direction::ALL.map(|direction| {
            let mut starts = BTreeMap::new();
            for (from, cell) in cells.iter().enumerate() {
                if let Some(to) = cell
                    .step(direction)
                    .and_then(|next| cells.binary_search(&next).ok())
                {
                    let set = starts
                        .entry(to as i32 - from as i32)
                        .or_insert(Bits256::EMPTY);
                    *set = *set | Bits256::single(from as u32);
                }
            }
            starts.into_iter().collect()
        });
        Scattered {
            steps: Arc::new(steps),
        }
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
        let steps = self.steps[direction as usize]
            .iter()
            .filter(|(_, starts)| set.meets(*starts));
        steps.fold(Bits256::EMPTY, |all, &(by, starts)| {
            all | (set & starts).shifted(by)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_steps_as_each_of_its_cells_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        for columns in [1, 2, 7, 16, 60, 127, 128, 129, 200, 256].repeat(5) {
            let all = (0..).map(|index| Cell {
                row: index / columns,
                column: index % columns,
            });
            let cells: Vec<_> = all.filter(|_| rng.u8(..9) > 0).take(256).collect();
            let grid = Scattered::new(&cells);
            let chosen: Vec<_> = cells.iter().copied().filter(|_| rng.bool()).collect();
            let set = |some: &[Cell]| {
                let numbers = some
                    .iter()
                    .filter_map(|cell| cells.binary_search(cell).ok());
                numbers.fold(Bits256::EMPTY, |set, number| {
                    set | Bits256::single(number as u32)
                })
            };
            for direction in Direction::ALL {
                let ends: Vec<_> = chosen
                    .iter()
                    .filter_map(|cell| cell.step(direction))
                    .collect();
                assert_eq!(grid.step(set(&chosen), direction), set(&ends));
            }
        }
    }
}
