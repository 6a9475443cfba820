//! Games on grids and strips.

use super::board::{Board, Square};
use crate::Side;

const ROOK: [Square; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
const BISHOP: [Square; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

fn step(from: Square, by: Square) -> Square {
    (from.0 + by.0, from.1 + by.1)
}

/// Left covers two empty squares of a column, Right two of a row.
pub fn domineering(board: &Board, side: Side) -> Vec<Board> {
    let by = if side == Side::Left { (1, 0) } else { (0, 1) };
    let free = board.squares('.').into_iter().filter(|&first| board.at(step(first, by)) == '.');
    free.map(|first| board.with(&[(first, '#'), (step(first, by), '#')])).collect()
}

/// A stone moves onto an adjacent enemy stone, which is removed.
pub fn clobber(board: &Board, side: Side) -> Vec<Board> {
    let (own, enemy) = Board::pieces(side);
    let mut moves = Vec::new();
    for from in board.squares(own) {
        for to in ROOK.map(|by| step(from, by)) {
            if board.at(to) == enemy {
                moves.push(board.with(&[(from, '.'), (to, own)]));
            }
        }
    }
    moves
}

fn queen_moves(board: &Board, from: Square) -> Vec<Square> {
    let mut reached = Vec::new();
    for by in [ROOK, BISHOP].concat() {
        let mut to = step(from, by);
        while board.at(to) == '.' {
            reached.push(to);
            to = step(to, by);
        }
    }
    reached
}

/// An amazon moves like a queen, then shoots an arrow like a queen, which blocks its square.
pub fn amazons(board: &Board, side: Side) -> Vec<Board> {
    let (own, _) = Board::pieces(side);
    let mut moves = Vec::new();
    for from in board.squares(own) {
        for to in queen_moves(board, from) {
            let moved = board.with(&[(from, '.'), (to, own)]);
            moves.extend(queen_moves(&moved, to).into_iter().map(|arrow| moved.with(&[(arrow, '#')])));
        }
    }
    moves
}

/// A toad (`x`) steps right, or jumps one frog, onto an empty square. A frog (`o`) goes left.
pub fn toads_frogs(board: &Board, side: Side) -> Vec<Board> {
    let (own, enemy) = Board::pieces(side);
    let by = if side == Side::Left { (0, 1) } else { (0, -1) };
    let mut moves = Vec::new();
    for from in board.squares(own) {
        let next = step(from, by);
        let to = if board.at(next) == enemy { step(next, by) } else { next };
        if board.at(to) == '.' {
            moves.push(board.with(&[(from, '.'), (to, own)]));
        }
    }
    moves
}
