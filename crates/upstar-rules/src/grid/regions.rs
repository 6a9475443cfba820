//! From a board of any size to its connected regions, each on a grid that holds it.

use super::packed::Packed;
use super::scattered::Scattered;
use super::{Adjacency, Locator};
use crate::{Board, Cell, Content, Refusal};

/// The most cells in one connected region.
pub(crate) const MAX_REGION: usize = 256;

/// What the rules of a game say of cutting a board. See [`GridRules`](super::GridRules).
pub(super) struct Connectivity<'a> {
    pub(super) adjacency: Adjacency,
    pub(super) uses: &'a dyn Fn(Content) -> bool,
    pub(super) plays_in_one_cell: bool,
    pub(super) is_indivisible: bool,
}

/// The fastest grid that holds a region.
pub(super) enum Fit {
    OneWord(Box<Packed<u64>>),
    TwoWords(Box<Packed<u128>>),
    Scattered(Scattered),
}

/// The regions of a board, in a few bytes for each square.
pub(super) struct Regions {
    columns: usize,
    /// The squares' numbers in reading order, region after region.
    squares: Vec<u32>,
    /// Where in `squares` each region ends.
    ends: Vec<u32>,
}

impl Regions {
    /// Those in which there may be a move.
    pub(super) fn of(board: &Board, connectivity: &Connectivity) -> Result<Regions, Refusal> {
        let mut regions = Regions {
            columns: board.columns(),
            squares: Vec::new(),
            ends: Vec::new(),
        };
        let fewest_cells = if connectivity.plays_in_one_cell { 1 } else { 2 };
        let mut unseen = board.clone();
        for start in board.cells() {
            let cells = take_region(connectivity, &mut unseen, start)?;
            if cells.len() >= fewest_cells {
                let numbers = cells.iter().map(|&cell| board.number(cell) as u32);
                regions.squares.extend(numbers);
                regions.ends.push(regions.squares.len() as u32);
            }
        }
        if connectivity.is_indivisible && regions.count() > 1 {
            regions.merge()?;
        }
        Ok(regions)
    }

    pub(super) fn count(&self) -> usize {
        self.ends.len()
    }

    /// Makes all of them one.
    fn merge(&mut self) -> Result<(), Refusal> {
        if self.squares.len() > MAX_REGION {
            return Err(Refusal::limit(format!(
                "these rules do not split a board, so it has at most {MAX_REGION} squares in play"
            )));
        }
        self.squares.sort_unstable();
        self.ends = vec![self.squares.len() as u32];
        Ok(())
    }

    /// The squares of one region, in reading order.
    fn cells(&self, region: usize) -> Vec<Cell> {
        let start = region.checked_sub(1).map_or(0, |last| self.ends[last]);
        self.squares[start as usize..self.ends[region] as usize]
            .iter()
            .map(|&square| Cell::numbered(square as usize, self.columns))
            .collect()
    }

    /// The grid for one region, and where its squares lie on that grid.
    pub(super) fn fit(&self, region: usize) -> (Fit, Locator) {
        let cells = self.cells(region);
        let columns = || cells.iter().map(|cell| cell.column);
        let top = cells[0].row;
        let left = columns().min().unwrap_or(0);
        let height = cells[cells.len() - 1].row - top + 1;
        let width = columns().max().unwrap_or(0) - left + 1;
        let in_box = |index: &dyn Fn(usize, usize) -> u32| {
            let place = |&cell: &Cell| (index(cell.row - top, cell.column - left), cell);
            Locator::new(cells.iter().map(place).collect())
        };
        if let Some(grid) = Packed::<u64>::new(height, width) {
            let locator = in_box(&|row, column| grid.index(row, column));
            (Fit::OneWord(Box::new(grid)), locator)
        } else if let Some(grid) = Packed::<u128>::new(height, width) {
            let locator = in_box(&|row, column| grid.index(row, column));
            (Fit::TwoWords(Box::new(grid)), locator)
        } else {
            let grid = Scattered::new(&cells);
            let locator = Locator::new((0..).zip(cells).collect());
            (Fit::Scattered(grid), locator)
        }
    }
}

/// Blocks the cells connected to `start`, found breadth first, and returns them in reading order.
fn take_region(
    connectivity: &Connectivity,
    unseen: &mut Board,
    start: Cell,
) -> Result<Vec<Cell>, Refusal> {
    let mut take = |cell: Cell, region: &mut Vec<Cell>| {
        let content = unseen.at_or_blocked(cell);
        if content != Content::Blocked && (connectivity.uses)(content) {
            unseen.set(cell, Content::Blocked);
            region.push(cell);
        }
    };
    let mut region = Vec::new();
    take(start, &mut region);
    let mut next = 0;
    while let Some(&cell) = region.get(next) {
        next += 1;
        for &direction in connectivity.adjacency.directions() {
            if let Some(neighbour) = cell.step(direction) {
                take(neighbour, &mut region);
            }
        }
        if region.len() > MAX_REGION {
            return Err(Refusal::limit(format!(
                "the connected region at {start} has more than {MAX_REGION} squares, \
                 which is the limit"
            )));
        }
    }
    region.sort_unstable();
    Ok(region)
}
