//! Games in which each row, or each run between blocked squares, is a strip.

use super::board::{Board, Square};
use crate::Side;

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

/// The squares of a run each go one to the left, or off the strip.
fn shifted(board: &Board, run: &[Square]) -> Board {
    let landings = run
        .iter()
        .map(|&(row, column)| ((row, column - 1), board.at((row, column))))
        .filter(|&(to, _)| board.at(to) != '#');
    board.with(&[(run[0], '.')].into_iter().chain(landings).collect::<Vec<_>>())
}

/// A piece goes left, with the unbroken line of pieces in front of it.
pub fn push(board: &Board, side: Side) -> Vec<Board> {
    movable(board, side).into_iter().map(|from| shifted(board, &run(board, from, -1, ".#"))).collect()
}

/// A piece goes left, with everything to its left.
pub fn shove(board: &Board, side: Side) -> Vec<Board> {
    movable(board, side).into_iter().map(|from| shifted(board, &run(board, from, -1, "#"))).collect()
}

/// A domino falls to either side, with the rest of its row on that side.
pub fn toppling(board: &Board, side: Side) -> Vec<Board> {
    let fallen =
        movable(board, side).into_iter().flat_map(|from| [-1, 1].map(|by| run(board, from, by, ".#")));
    fallen.map(|run| board.with(&run.into_iter().map(|square| (square, '.')).collect::<Vec<_>>())).collect()
}

/// With each coin on a row of its own, a coin goes to any square on its left.
pub fn nimble(board: &Board, side: Side) -> Vec<Board> {
    let moves = |(row, column): Square| {
        (0..column).map(move |to| board.with(&[((row, column), '.'), ((row, to), board.at((row, column)))]))
    };
    movable(board, side).into_iter().flat_map(moves).collect()
}

/// A head (`e`) is turned, with each choice of the coins to its left, which are given nearest first.
fn turning(board: &Board, choices: fn(&[Square]) -> Vec<Vec<Square>>) -> Vec<Board> {
    let turn = |&coin: &Square| (coin, if board.at(coin) == 'e' { '.' } else { 'e' });
    let moves = |head| {
        choices(&run(board, head, -1, "#")[1..])
            .into_iter()
            .map(move |others| board.with(&others.iter().chain([&head]).map(turn).collect::<Vec<_>>()))
    };
    board.squares('e').into_iter().flat_map(moves).collect()
}

fn at_most_one(coins: &[Square]) -> Vec<Vec<Square>> {
    coins.iter().map(|&coin| vec![coin]).chain([Vec::new()]).collect()
}

/// At most one other coin is turned.
pub fn turning_turtles(board: &Board, _: Side) -> Vec<Board> {
    turning(board, at_most_one)
}

/// At most two other coins are turned.
pub fn mock_turtles(board: &Board, _: Side) -> Vec<Board> {
    turning(board, |coins| {
        let pairs = (0..coins.len())
            .flat_map(|first| coins[..first].iter().map(move |&second| vec![coins[first], second]));
        pairs.chain(at_most_one(coins)).collect()
    })
}

/// The coins that are turned are adjacent.
pub fn ruler(board: &Board, _: Side) -> Vec<Board> {
    turning(board, |coins| (0..=coins.len()).map(|count| coins[..count].to_vec()).collect())
}
