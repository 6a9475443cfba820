//! The games in which each row, or each run between blocked squares, is a strip.

use super::board::{Board, ROW, Square};
use super::board_game::{BoardGame, Generator, STONES};
use super::ruleset::Moves;
use crate::Side;
use crate::fault::{Result, require};

pub(super) const GAMES: &[BoardGame] = &[
    coin_turning("mock_turtles", mock_turtles),
    BoardGame::new("nimble", ".xoe", nimble)
        .directed_regions(&ROW)
        .legal_if(require_a_row_for_each_coin)
        .impartial_if(has_only_shared_pieces),
    BoardGame::new("push", STONES, push).directed_regions(&ROW),
    coin_turning("ruler", ruler),
    BoardGame::new("shove", STONES, shove).directed_regions(&ROW),
    BoardGame::new("toppling", ".#xoe", toppling)
        .symmetric_regions(&ROW, ".#")
        .impartial_if(has_only_shared_pieces),
    coin_turning("turning_turtles", turning_turtles),
];

/// A game on coins, which the calculator takes as heads and tails.
const fn coin_turning(name: &'static str, moves: Generator) -> BoardGame {
    BoardGame::new(name, ".#e", moves)
        .impartial()
        .spelled(|name, board| {
            let coins = board.text().replace('e', "H").replace('.', "T");
            format!("{name}(\"{coins}\")")
        })
}

fn has_only_shared_pieces(board: &Board) -> bool {
    !board.holds('x') && !board.holds('o')
}

/// A player's own pieces, and those that belong to either.
fn movable(board: &Board, side: Side) -> Vec<Square> {
    let (own, _) = Board::pieces(side);
    [board.squares(own), board.squares('e')].concat()
}

/// The square and those beyond it in a direction, until one holds something in `stops`.
fn run(board: &Board, (row, column): Square, by: i32, stops: &str) -> Vec<Square> {
    (0..)
        .map(|distance| (row, column + by * distance))
        .take_while(|&square| !stops.contains(board.at(square)))
        .collect()
}

/// A piece goes one square to the left, or off the strip, and so do those beyond it as far as one
/// of `stops`.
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
fn push(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    shifts(board, side, ".#", moves)
}

/// A piece goes left, with everything to its left.
fn shove(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    shifts(board, side, "#", moves)
}

/// A domino falls to either side, with the rest of its row on that side.
fn toppling(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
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
fn nimble(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    for from @ (row, column) in movable(board, side) {
        for to in 0..column {
            moves.push(board.with(&[(from, '.'), ((row, to), board.at(from))]))?;
        }
    }
    Ok(())
}

/// Coins may share a square in Nimble, which one row could not show.
fn require_a_row_for_each_coin(board: &Board) -> Result<()> {
    let coins = board.all().filter(|&square| board.at(square) != '.');
    let rows: Vec<i32> = coins.map(|(row, _)| row).collect();
    require(
        rows.windows(2).all(|pair| pair[0] != pair[1]),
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
fn turning_turtles(board: &Board, _: Side, moves: &mut Moves<Board>) -> Result<()> {
    for head in board.squares('e') {
        moves.push(turned(board, head, &[]))?;
        for other in coins_before(board, head) {
            moves.push(turned(board, head, &[other]))?;
        }
    }
    Ok(())
}

/// A head is turned, with at most two coins to its left.
fn mock_turtles(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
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
fn ruler(board: &Board, _: Side, moves: &mut Moves<Board>) -> Result<()> {
    for head in board.squares('e') {
        let coins = coins_before(board, head);
        for count in 0..=coins.len() {
            moves.push(turned(board, head, &coins[..count]))?;
        }
    }
    Ok(())
}
