//! From a board of any size to its connected regions, each on a grid that holds it.

use std::sync::Arc;

use upstar_value::{ByPlayer, Player};

use super::packed::Packed;
use super::rules::OnGrid;
use super::scattered::Scattered;
use super::{Bits, Grid, GridRules, Stones};
use crate::{
    Arguments, Board, Cell, Change, Content, Diagram, Host, Letters, Mark, Move, Refusal, Setup,
    Turn,
};

/// The most cells in one connected region.
pub const MAX_REGION: usize = 256;

/// Finds the squares that a region's bits stand for.
#[derive(Clone, Copy)]
pub(crate) struct Locator<'a>(&'a [(u32, Cell)]);

impl Locator<'_> {
    /// The square of the first cell of a set.
    pub(crate) fn cell<S: Bits>(self, set: S) -> Cell {
        self.0
            .iter()
            .find(|(bit, _)| *bit == set.first())
            .expect("a cell of the region")
            .1
    }

    /// The move that marks each of these sets.
    pub(crate) fn made<S: Bits>(self, text: String, sets: &[(S, Mark)]) -> Move {
        let marks = sets
            .iter()
            .flat_map(|&(set, mark)| set.singles().map(move |cell| (self.cell(cell), mark)));
        Move {
            text,
            change: Change::Squares(marks.collect()),
        }
    }
}

/// The position on a board that is given as text, or as rows and columns.
pub(crate) fn from_arguments<H: Host, R: GridRules>(
    rules: R,
    letters: Letters,
    arguments: Arguments,
) -> Result<Setup<H>, Refusal> {
    setup(rules, Board::from_arguments(arguments, letters)?)
}

/// The position on a board.
pub(crate) fn setup<H: Host, R: GridRules>(rules: R, board: Board) -> Result<Setup<H>, Refusal> {
    let mut unseen = board.clone();
    let mut regions = Regions {
        columns: board.columns(),
        squares: Vec::new(),
        ends: Vec::new(),
    };
    for start in board.cells() {
        let cells = take_region(&rules, &mut unseen, start)?;
        if cells.len() > usize::from(!rules.plays_in_one_cell()) {
            regions.push(&cells);
        }
    }
    if rules.is_indivisible() && regions.ends.len() > 1 {
        if regions.squares.len() > MAX_REGION {
            return Err(Refusal::limit(format!(
                "these rules do not split a board, so it has at most {MAX_REGION} squares in play"
            )));
        }
        regions.merge();
    }
    let diagram = Diagram::Board(board.clone());
    let components = (0..regions.ends.len()).map(move |number| {
        Region {
            rules: rules.clone(),
            board: &board,
            cells: regions.cells(number),
        }
        .adopt::<H>()
    });
    Ok(Setup {
        diagram,
        components: Box::new(components),
    })
}

/// The regions of a board, in a few bytes for each square.
struct Regions {
    columns: usize,
    /// The squares' numbers in reading order, region after region.
    squares: Vec<u32>,
    /// Where in `squares` each region ends.
    ends: Vec<u32>,
}

impl Regions {
    fn push(&mut self, cells: &[Cell]) {
        self.squares.extend(
            cells
                .iter()
                .map(|cell| (cell.row * self.columns + cell.column) as u32),
        );
        self.ends.push(self.squares.len() as u32);
    }

    /// Makes all of them one.
    fn merge(&mut self) {
        self.squares.sort_unstable();
        self.ends = vec![self.squares.len() as u32];
    }

    fn cells(&self, number: usize) -> Vec<Cell> {
        let start = number
            .checked_sub(1)
            .map_or(0, |previous| self.ends[previous]);
        let squares = self.squares[start as usize..self.ends[number] as usize].iter();
        let cell = |square: usize| Cell {
            row: square / self.columns,
            column: square % self.columns,
        };
        squares.map(|&square| cell(square as usize)).collect()
    }
}

/// Blocks the cells connected to `start`, and returns them in reading order.
fn take_region<R: GridRules>(
    rules: &R,
    board: &mut Board,
    start: Cell,
) -> Result<Vec<Cell>, Refusal> {
    let mut take = |cell: Cell| {
        let in_play = cell.row < board.rows()
            && cell.column < board.columns()
            && board.at(cell) != Content::Blocked
            && rules.uses(board.at(cell));
        in_play
            .then(|| board.set(cell, Content::Blocked))
            .map(|()| cell)
    };
    let mut cells = Vec::from_iter(take(start));
    let mut next = 0;
    while let Some(&cell) = cells.get(next) {
        cells.extend(
            rules
                .reach()
                .directions()
                .iter()
                .filter_map(|&direction| take(cell.step(direction)?)),
        );
        next += 1;
        if cells.len() > MAX_REGION {
            return Err(Refusal::limit(format!(
                "the connected region at {start} has more than {MAX_REGION} squares, which is the limit"
            )));
        }
    }
    cells.sort_unstable();
    Ok(cells)
}

struct Region<'b, R> {
    rules: R,
    board: &'b Board,
    cells: Vec<Cell>,
}

impl<R: GridRules> Region<'_, R> {
    fn adopt<H: Host>(self) -> H::Component {
        let columns = || self.cells.iter().map(|cell| cell.column);
        let (top, left) = (self.cells[0].row, columns().min().unwrap_or(0));
        let (height, width) = (
            self.cells[self.cells.len() - 1].row - top + 1,
            columns().max().unwrap_or(0) - left + 1,
        );
        if let Some(grid) = Packed::<u64>::new(height, width) {
            self.place::<H, _>(grid, |grid, _, cell| {
                grid.index(cell.row - top, cell.column - left)
            })
        } else if let Some(grid) = Packed::<u128>::new(height, width) {
            self.place::<H, _>(grid, |grid, _, cell| {
                grid.index(cell.row - top, cell.column - left)
            })
        } else {
            let grid = Scattered::new(&self.cells);
            self.place::<H, _>(grid, |_, number, _| number)
        }
    }

    /// `index` gives the bit of a cell, which is told with its number in reading order.
    fn place<H: Host, G: Grid>(
        self,
        grid: G,
        index: impl Fn(&G, u32, Cell) -> u32,
    ) -> H::Component {
        let bits: Vec<(u32, Cell)> = (0..)
            .zip(self.cells)
            .map(|(n, cell)| (index(&grid, n, cell), cell))
            .collect();
        let holding = |content| {
            let chosen = bits
                .iter()
                .filter(|&&(_, cell)| self.board.at(cell) == content);
            chosen.fold(G::Set::EMPTY, |set, &(bit, _)| set | G::Set::single(bit))
        };
        let pieces = ByPlayer::new(
            holding(Content::Piece(Player::Left)) | holding(Content::Neutral),
            holding(Content::Piece(Player::Right)),
        );
        let (stones, rules) = (
            Stones::of(holding(Content::Empty), pieces),
            self.rules.clone(),
        );
        let namer =
            move |turn: Turn<OnGrid<R, G>>| rules.describe(turn.made, turn.player, Locator(&bits));
        H::adopt(
            OnGrid {
                rules: self.rules,
                grid,
            },
            stones,
            Arc::new(namer),
        )
    }
}
