//! Boards for the tests.

use fastrand::Rng;
use upstar_value::Player;

use crate::board::{Goban, Naming, OpenSides};
use crate::points::{PointSet, Points};
use crate::region::{LocalBoard, State};

/// A whole board, from rows of `x`, `o` and `.` between bars.
pub(crate) fn board(text: &str) -> Goban {
    let rows: Vec<&str> = text.split('|').collect();
    let naming = Naming::Players {
        first_column: 0,
        top_row: rows.len(),
    };
    let mut board = Goban::new(rows.len(), rows[0].len(), OpenSides::NONE, naming).unwrap();
    for (row, symbols) in rows.iter().enumerate() {
        for (column, symbol) in symbols.chars().enumerate() {
            let owner = match symbol {
                'x' => Some(Player::Left),
                'o' => Some(Player::Right),
                _ => None,
            };
            board.set(Points::single(board.point(row, column)), owner);
        }
    }
    board
}

/// A random region along an edge, within a frame of safe stones that is mostly Black's on the left
/// and White's on the right.
pub(crate) fn frontier(rng: &mut Rng, rows: usize, columns: usize) -> (LocalBoard, State) {
    let open = OpenSides {
        bottom: false,
        ..OpenSides::ALL
    };
    loop {
        let mut board = Goban::new(rows + 1, columns + 2, open, Naming::Calculator).unwrap();
        for point in board.points.iter() {
            if board.border.contains(point) || rng.u8(..3) == 0 {
                let is_on_left = board.cell(point).column <= columns / 2;
                let usual = if is_on_left {
                    Player::Left
                } else {
                    Player::Right
                };
                let is_stray = rng.u8(..4) == 0;
                let owner = if is_stray { usual.opponent() } else { usual };
                board.stones[owner].insert(point);
            }
        }
        if board.check_legal().is_ok() {
            let safe = board.chains_at(board.border);
            return LocalBoard::new(&board, board.points - safe, board.stones_among(safe)).unwrap();
        }
    }
}
