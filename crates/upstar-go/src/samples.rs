//! Boards for the tests.

use fastrand::Rng;
use upstar_value::{ByPlayer, Player};

use crate::board::{Goban, Naming};
use crate::points::{Points, Set};

/// A whole board, from rows of `x`, `o` and `.` between bars.
pub(crate) fn board(text: &str) -> Goban {
    let rows: Vec<&str> = text.split('|').collect();
    let mut board = Goban::new(
        rows.len(),
        rows[0].len(),
        [false; 4],
        Naming::Players(0, rows.len()),
    )
    .unwrap();
    for (row, symbols) in rows.iter().enumerate() {
        for (column, symbol) in symbols.chars().enumerate() {
            let owner = Player::BOTH
                .into_iter()
                .find(|player| player.pick('x', 'o') == symbol);
            board.set(Points::single(board.index(row, column)), owner);
        }
    }
    board
}

/// A legal position along an edge, within a frame of safe stones that is mostly Black's on the left and White's
/// on the right. It gives the board, the safe stones and the other points.
pub(crate) fn frontier(
    rng: &mut Rng,
    rows: usize,
    columns: usize,
) -> (Goban, ByPlayer<Points>, Points) {
    loop {
        let mut board = Goban::new(
            rows + 1,
            columns + 2,
            [true, false, true, true],
            Naming::Calculator,
        )
        .unwrap();
        for point in board.points.each() {
            if board.border.has(point) || rng.u8(..3) == 0 {
                let is_black = (board.place(point).1 <= columns / 2) != (rng.u8(..4) == 0);
                board.set(
                    Points::single(point),
                    Some(if is_black {
                        Player::Left
                    } else {
                        Player::Right
                    }),
                );
            }
        }
        if board.check().is_ok() {
            let safe = board.chains_at(board.border);
            let walls = ByPlayer(board.stones.0.map(|stones| stones & safe));
            let inside = board.points - safe;
            return (board, walls, inside);
        }
    }
}
