//! A board as rows of characters.

use std::fmt;

use crate::Side;

/// Rows of `.` (empty), `#` (blocked), `x` (Left's) and `o` (Right's).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board(Vec<Vec<char>>);

/// A row and a column. It may lie off the board.
pub type Square = (i32, i32);

impl Board {
    /// Reads rows separated by `|`.
    pub fn read(text: &str) -> Board {
        Board(text.split('|').map(|row| row.chars().collect()).collect())
    }

    /// What is on a square. Off the board counts as blocked.
    pub fn at(&self, (row, column): Square) -> char {
        *self.0.get(row as usize).and_then(|row| row.get(column as usize)).unwrap_or(&'#')
    }

    /// The board with these squares changed, in order.
    #[must_use]
    pub fn with(&self, changes: &[(Square, char)]) -> Board {
        let mut board = self.clone();
        for &((row, column), content) in changes {
            board.0[row as usize][column as usize] = content;
        }
        board
    }

    /// The squares that hold `content`.
    pub fn squares(&self, content: char) -> Vec<Square> {
        let all = (0..)
            .zip(&self.0)
            .flat_map(|(row, cells)| (0..cells.len() as i32).map(move |column| (row, column)));
        all.filter(|&square| self.at(square) == content).collect()
    }

    /// A player's own piece, and the opponent's.
    pub fn pieces(side: Side) -> (char, char) {
        if side == Side::Left { ('x', 'o') } else { ('o', 'x') }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(String::from_iter).collect::<Vec<_>>().join("|"))
    }
}
