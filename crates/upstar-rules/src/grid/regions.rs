//! From a board of any size to its connected regions, each on a grid that holds it.

use std::sync::Arc;

use upstar_value::ByPlayer;

use super::packed::Packed;
use super::rules::{OnGrid, Touched};
use super::scattered::Scattered;
use super::{Bits, Grid, GridRules};
use crate::{Arguments, Board, Cell, Change, Content, Diagram, Host, Move, Refusal, Setup};

/// The most cells in one connected region.
pub const MAX_REGION: usize = 256;

/// The board given as text, or as rows and columns.
pub(crate) fn board_argument<R: GridRules>(arguments: Arguments) -> Result<Board, Refusal> {
    if arguments.count() == 2 {
        Board::empty(
            arguments.whole(0, "the number of rows")?,
            arguments.whole(1, "the number of columns")?,
            R::LETTERS,
        )
    } else {
        Board::read(arguments.text(0, "the board")?, R::LETTERS).map_err(|refusal| refusal.in_argument(0))
    }
}

/// The position on a board.
pub(crate) fn setup<H: Host, R: GridRules>(rules: R, board: Board) -> Result<Setup<H>, Refusal> {
    let mut unseen = board.clone();
    let mut components = Vec::new();
    for start in board.cells() {
        let cells = take_region::<R>(&mut unseen, start)?;
        if cells.len() > 1 || (cells.len() == 1 && R::MARKS.len() == 1) {
            components.push(Region { rules, board: &board, cells }.adopt::<H>());
        }
    }
    Ok(Setup { diagram: Diagram::Board(board), components })
}

/// Blocks the cells connected to `start`, and returns them in reading order.
fn take_region<R: GridRules>(board: &mut Board, start: Cell) -> Result<Vec<Cell>, Refusal> {
    let mut take = |cell: Cell| {
        let in_play = cell.row < board.rows()
            && cell.column < board.columns()
            && board.at(cell) != Content::Blocked
            && (R::USES_EMPTY_CELLS || board.at(cell) != Content::Empty);
        in_play.then(|| board.set(cell, Content::Blocked)).map(|()| cell)
    };
    let mut cells = Vec::from_iter(take(start));
    let mut next = 0;
    while let Some(&cell) = cells.get(next) {
        cells.extend(R::REACH.directions().iter().filter_map(|&direction| take(cell.step(direction)?)));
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
        let (height, width) =
            (self.cells[self.cells.len() - 1].row - top + 1, columns().max().unwrap_or(0) - left + 1);
        if let Some(grid) = Packed::<u64>::new(height, width) {
            self.place::<H, _>(grid, |grid, _, cell| grid.index(cell.row - top, cell.column - left))
        } else if let Some(grid) = Packed::<u128>::new(height, width) {
            self.place::<H, _>(grid, |grid, _, cell| grid.index(cell.row - top, cell.column - left))
        } else {
            let grid = Scattered::new(&self.cells);
            self.place::<H, _>(grid, |_, number, _| number)
        }
    }

    /// `index` gives the bit of a cell, which is told with its number in reading order.
    fn place<H: Host, G: Grid>(self, grid: G, index: impl Fn(&G, u32, Cell) -> u32) -> H::Component {
        let bits: Vec<(u32, Cell)> =
            (0..).zip(self.cells).map(|(n, cell)| (index(&grid, n, cell), cell)).collect();
        let holding = |content| {
            let chosen = bits.iter().filter(|&&(_, cell)| self.board.at(cell) == content);
            chosen.fold(G::Set::EMPTY, |set, &(bit, _)| set | G::Set::single(bit))
        };
        let stones =
            R::stones(holding(Content::Empty), ByPlayer::from_fn(|player| holding(Content::Piece(player))));
        let namer = move |touched: Touched<G::Set>, _| {
            let cell_of =
                |set: &G::Set| bits.iter().find(|(bit, _)| *bit == set.first()).map(|&(_, cell)| cell);
            let cells: Vec<Cell> = touched[..R::MARKS.len()].iter().filter_map(cell_of).collect();
            let marks = cells.iter().copied().zip(R::MARKS.iter().copied()).collect();
            Move { text: R::name_move(&cells), change: Change::Squares(marks) }
        };
        H::adopt(OnGrid { rules: self.rules, grid }, stones, Arc::new(namer))
    }
}
