//! NoGo: its moves, its legal boards and its independent regions.

use super::board::{Board, ROOK, Square, step};
use super::ruleset::Moves;
use crate::Side;
use crate::fault::{Result, require};

/// A stone is placed so that every group still has an empty neighbour.
pub(super) fn moves(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    let (own, _) = Board::pieces(side);
    for point in board.squares('.') {
        moves.meter.spend(ROOK.len() * board.area())?;
        let placed = board.with(&[(point, own)]);
        // No other group has lost a liberty.
        let mut nearby = ROOK.iter().map(|&by| step(point, by)).chain([point]);
        if nearby.all(|square| has_liberty(&placed, square)) {
            moves.push(placed)?;
        }
    }
    Ok(())
}

fn count_beside(board: &Board, square: Square, content: char) -> usize {
    let is_beside = |&&by: &&Square| board.at(step(square, by)) == content;
    ROOK.iter().filter(is_beside).count()
}

fn is_stone(content: char) -> bool {
    matches!(content, 'x' | 'o')
}

/// Whether the group on a square has an empty neighbour, or there is no group.
fn has_liberty(board: &Board, square: Square) -> bool {
    let colour = board.at(square);
    let is_by_empty = |&stone: &Square| count_beside(board, stone, '.') > 0;
    if !is_stone(colour) || is_by_empty(&square) {
        return true;
    }
    let group = board.flood(square, &ROOK, |content| content == colour);
    group.iter().any(is_by_empty)
}

/// Whether every group has an empty neighbour.
pub fn breathes(board: &Board) -> bool {
    let groups = board.linked_groups(&ROOK, is_stone, |from, to| from == to);
    let is_by_empty = |&stone: &Square| count_beside(board, stone, '.') > 0;
    groups.iter().all(|group| group.iter().any(is_by_empty))
}

pub(super) fn require_liberties(board: &Board) -> Result<()> {
    require(breathes(board), "a group has no liberty")
}

/// No stone ever leaves the board, so stones of opposite colours are walls to each other. So is a
/// stone at the tip of a group, if it has no empty neighbour: it gives no liberty and joins nothing.
pub(super) fn finer_parts(mut board: Board) -> Vec<Board> {
    let mut suspects = Vec::from_iter(board.all());
    while let Some(square) = suspects.pop() {
        let colour = board.at(square);
        if is_stone(colour)
            && count_beside(&board, square, '.') == 0
            && count_beside(&board, square, colour) <= 1
        {
            board.set(square, '#');
            suspects.extend(ROOK.map(|by| step(square, by)));
        }
    }
    let are_joined = |from: char, to: char| to != '#' && (from == to || from == '.' || to == '.');
    let regions = board.linked_groups(&ROOK, |content| content != '#', are_joined);
    let standard = |squares: &Vec<Square>| board.cut_out(squares).least_reflection();
    regions.iter().map(standard).collect()
}
