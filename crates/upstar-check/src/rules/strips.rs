//! The moves of games in which each row, or each run between blocked squares, is a strip.

use super::board::{Board, Square};
use super::ruleset::Moves;
use crate::Side;
use crate::fault::{Result, require};

fn movable(board: &Board, side: Side) -> Vec<Square> {
    [board.squares(Board::pieces(side).0), board.squares('e')].concat()
}

/// The square and those beyond it in a direction, until one holds something in `stops`.
fn run(board: &Board, (row, column): Square, by: i32, stops: &str) -> Vec<Square> {
    (0..)
        .map(|distance| (row, column + by * distance))
        .take_while(|&square| !stops.contains(board.at(square)))
        .collect()
}

/// A piece goes one square to the left, or off the strip, and so do those beyond it as far as one of `stops`.
fn shifts(board: &Board, side: Side, stops: &str, moves: &mut Moves<Board>) -> Result<()> {
    for from in movable(board, side) {
        let mut next = board.with(&[(from, '.')]);
        for (row, column) in run(board, from, -1, stops) {
            if board.at((row, column - 1)) != '#' {
                next.set((row, column - 1), board.at((row, column)));
            }
        }
        moves.push(next)?;
    }
    Ok(())
}

/// A piece goes left, with the unbroken line of pieces in front of it.
pub(super) fn push(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    shifts(board, side, ".#", moves)
}

/// A piece goes left, with everything to its left.
pub(super) fn shove(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    shifts(board, side, "#", moves)
}

/// A domino falls to either side, with the rest of its row on that side.
pub(super) fn toppling(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    for from in movable(board, side) {
        for by in [-1, 1] {
            let fallen = run(board, from, by, ".#")
                .into_iter()
                .map(|square| (square, '.'));
            moves.push(board.with(&Vec::from_iter(fallen)))?;
        }
    }
    Ok(())
}

/// A coin goes to any square on its left.
pub(super) fn nimble(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    for from @ (row, column) in movable(board, side) {
        for to in 0..column {
            moves.push(board.with(&[(from, '.'), ((row, to), board.at(from))]))?;
        }
    }
    Ok(())
}

/// Coins may share a square in Nimble, which one row could not show.
pub(super) fn require_a_row_for_each_coin(board: &Board) -> Result<()> {
    let coins: Vec<Square> = board
        .all()
        .filter(|&square| board.at(square) != '.')
        .collect();
    require(
        coins.windows(2).all(|pair| pair[0].0 != pair[1].0),
        "each coin must have a row of its own",
    )
}

/// The board with a head (`e`) and some other coins turned over.
fn turned(board: &Board, head: Square, others: &[Square]) -> Board {
    let mut next = board.with(&[(head, '.')]);
    for &coin in others {
        next.set(coin, if board.at(coin) == 'e' { '.' } else { 'e' });
    }
    next
}

/// The coins to the left of one, nearest first.
fn coins_before(board: &Board, (row, column): Square) -> Vec<Square> {
    run(board, (row, column - 1), -1, "#")
}

/// A head is turned, with at most one coin to its left.
pub(super) fn turning_turtles(board: &Board, _: Side, moves: &mut Moves<Board>) -> Result<()> {
    for head in board.squares('e') {
        moves.push(turned(board, head, &[]))?;
        for other in coins_before(board, head) {
            moves.push(turned(board, head, &[other]))?;
        }
    }
    Ok(())
}

/// A head is turned, with at most two coins to its left.
pub(super) fn mock_turtles(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    turning_turtles(board, side, moves)?;
    for head in board.squares('e') {
        let coins = coins_before(board, head);
        for (index, &first) in coins.iter().enumerate() {
            for &second in &coins[..index] {
                moves.push(turned(board, head, &[first, second]))?;
            }
        }
    }
    Ok(())
}

/// A head is turned, with any number of the adjacent coins to its left.
pub(super) fn ruler(board: &Board, _: Side, moves: &mut Moves<Board>) -> Result<()> {
    for head in board.squares('e') {
        let coins = coins_before(board, head);
        for count in 0..=coins.len() {
            moves.push(turned(board, head, &coins[..count]))?;
        }
    }
    Ok(())
}
