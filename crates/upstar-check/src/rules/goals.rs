//! Games in which stones are placed in turn until a player reaches a goal.

use super::board::{Board, Square};
use super::grids::step;
use crate::Side;

/// Whether some group of a player's stones has a stone on each side.
fn joins(board: &Board, side: Side, steps: &[Square], sides: &[&dyn Fn(Square) -> bool]) -> bool {
    let own = Board::pieces(side).0;
    board.squares(own).into_iter().any(|stone| {
        let group = board.flood(stone, steps, |content| content == own);
        sides.iter().all(|is_on| group.iter().any(|&member| is_on(member)))
    })
}

/// Left joins the top to the bottom, and Right the two sides.
pub fn hex(board: &Board, side: Side) -> bool {
    let by = if side == Side::Left { (1, 0) } else { (0, 1) };
    let steps = [(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)];
    joins(
        board,
        side,
        &steps,
        &[&|cell| !board.has(step(cell, by)), &|cell| !board.has(step(cell, (-by.0, -by.1)))],
    )
}

/// On rows of 1, 2, 3, … cells, a player joins all three sides.
pub fn y(board: &Board, side: Side) -> bool {
    let steps = [(0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0)];
    joins(
        board,
        side,
        &steps,
        &[&|(_, column)| column == 0, &|(row, column)| row == column, &|(row, _)| !board.has((row + 1, 0))],
    )
}

/// A player has so many stones in a straight line.
pub fn in_a_row(board: &Board, side: Side, length: i32) -> bool {
    let own = Board::pieces(side).0;
    let is_line = |(row, column): Square, by: Square| {
        (0..length).all(|distance| board.at((row + distance * by.0, column + distance * by.1)) == own)
    };
    board
        .squares(own)
        .into_iter()
        .any(|start| [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(|by| is_line(start, by)))
}

/// A stone is placed on an empty cell, unless somebody has won.
pub fn placements(board: &Board, side: Side, has_won: &dyn Fn(&Board, Side) -> bool) -> Vec<Board> {
    let is_over = has_won(board, Side::Left) || has_won(board, Side::Right);
    board
        .squares('.')
        .into_iter()
        .filter(|_| !is_over)
        .map(|cell| board.with(&[(cell, Board::pieces(side).0)]))
        .collect()
}
