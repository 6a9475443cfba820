//! A board as rows of characters.

use std::fmt;

use crate::Side;

/// Rows of `.` (empty), `#` (blocked), `x` (Left's), `o` (Right's) and `e` (either's).
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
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

    /// Whether a square is on the board.
    pub fn has(&self, (row, column): Square) -> bool {
        self.0.get(row as usize).is_some_and(|row| (column as usize) < row.len())
    }

    /// The squares that `start` reaches by these steps, over squares that pass a test.
    pub fn flood(&self, start: Square, steps: &[Square], is_open: impl Fn(char) -> bool) -> Vec<Square> {
        let (mut found, mut next) = (vec![start], 0);
        while let Some(&(row, column)) = found.get(next) {
            for square in steps.iter().map(|by| (row + by.0, column + by.1)) {
                found.extend(
                    (self.has(square) && is_open(self.at(square)) && !found.contains(&square))
                        .then_some(square),
                );
            }
            next += 1;
        }
        found
    }

    /// Its connected regions of squares that are not `dead`, each cut out as a board of its own.
    pub fn regions(&self, steps: &[Square], dead: &str) -> Vec<Board> {
        let (mut rest, mut regions) = (self.clone(), Vec::new());
        for start in (0..)
            .zip(&self.0)
            .flat_map(|(row, cells)| (0..cells.len() as i32).map(move |column| (row, column)))
        {
            if !dead.contains(rest.at(start)) {
                let squares = rest.flood(start, steps, |content| !dead.contains(content));
                let span = |of: fn(&Square) -> i32| {
                    squares.iter().map(of).min().unwrap_or(0)..=squares.iter().map(of).max().unwrap_or(0)
                };
                let row = |row| {
                    span(|square| square.1)
                        .map(
                            |column| {
                                if squares.contains(&(row, column)) { self.at((row, column)) } else { '#' }
                            },
                        )
                        .collect()
                };
                regions.push(Board(span(|square| square.0).map(row).collect()));
                rest = rest.with(&squares.iter().map(|&square| (square, '#')).collect::<Vec<_>>());
            }
        }
        regions
    }

    /// The least of the board and its three reflections.
    #[must_use]
    pub fn least_reflection(&self) -> Board {
        let mirrored = Board(self.0.iter().map(|row| row.iter().rev().copied().collect()).collect());
        let upside_down = |board: &Board| Board(board.0.iter().rev().cloned().collect());
        upside_down(self).min(upside_down(&mirrored)).min(mirrored).min(self.clone())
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
