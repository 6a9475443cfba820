//! A board as rows of characters.

use std::fmt;

use crate::Side;
use crate::fault::{Quoted, Result, invalid, joined, require, within_limit};

/// What stands where a short row has no square.
const ABSENT: u8 = b' ';
const MOST_SQUARES: usize = 1 << 14;
/// Room for so many squares spares most groups from growing their list.
const USUAL_GROUP: usize = 32;

/// Rows of `.` (empty), `#` (blocked), `x` (Left's), `o` (Right's) and `e` (either's).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: i32,
    columns: i32,
    cells: Vec<u8>,
}

/// A row and a column. It may lie off the board.
pub type Square = (i32, i32);

pub(super) const ROW: [Square; 2] = [(0, -1), (0, 1)];
pub(super) const ROOK: [Square; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
pub(super) const KING: [Square; 8] = [
    (-1, 0),
    (1, 0),
    (0, -1),
    (0, 1),
    (-1, -1),
    (-1, 1),
    (1, -1),
    (1, 1),
];

pub(super) fn step(from: Square, by: Square) -> Square {
    (from.0 + by.0, from.1 + by.1)
}

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Rectangle,
    /// Rows of 1, 2, 3, … cells.
    Triangle,
}

fn rows_of(text: &str) -> impl Iterator<Item = &[u8]> {
    text.as_bytes().split(|&letter| letter == b'|')
}

impl Board {
    /// Reads rows separated by `|`, of any lengths and with any letters.
    pub fn read(text: &str) -> Board {
        let columns = rows_of(text).map(<[u8]>::len).max().unwrap_or(0);
        let mut board = Board {
            rows: 0,
            columns: columns as i32,
            cells: Vec::with_capacity(text.len()),
        };
        for row in rows_of(text) {
            board.rows += 1;
            board.cells.extend_from_slice(row);
            board.cells.resize(board.rows as usize * columns, ABSENT);
        }
        board
    }

    /// Reads a board of this shape that holds only these letters. An empty text has no squares.
    pub(super) fn parse(text: &str, letters: &str, shape: Shape) -> Result<Board> {
        let mut is_allowed = [false; 128];
        for letter in letters.bytes().chain([b'|']) {
            is_allowed[usize::from(letter)] = true;
        }
        if let Some(stranger) = text
            .chars()
            .find(|&letter| is_allowed.get(letter as usize) != Some(&true))
        {
            return Err(invalid(format_args!(
                "{} is not a square of this game, whose letters are {}",
                Quoted(&stranger.to_string()),
                joined(letters.chars(), " ")
            )));
        }
        let first_length = text.find('|').unwrap_or(text.len());
        require(first_length > 0 || text.is_empty(), "row 1 is empty")?;
        let mut squares = 0;
        for (number, row) in (1..).zip(rows_of(text)) {
            let wanted = match shape {
                Shape::Rectangle => first_length,
                Shape::Triangle => number,
            };
            require(
                row.len() == wanted,
                format_args!("row {number} must have {wanted} squares"),
            )?;
            squares += row.len();
            within_limit(
                squares <= MOST_SQUARES,
                "a board has at most 16,384 squares",
            )?;
        }
        Ok(Board::read(text))
    }

    pub(super) fn rows(&self) -> i32 {
        self.rows
    }

    pub(super) fn columns(&self) -> i32 {
        self.columns
    }

    pub(super) fn area(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn holds(&self, content: char) -> bool {
        self.cells.contains(&(content as u8))
    }

    /// Every square of its rectangle, row by row.
    pub(super) fn all(&self) -> impl Iterator<Item = Square> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
    }

    fn index(&self, (row, column): Square) -> usize {
        (row * self.columns + column) as usize
    }

    /// What is on a square. Off the board counts as blocked.
    pub fn at(&self, square: Square) -> char {
        if self.has(square) {
            self.cells[self.index(square)].into()
        } else {
            '#'
        }
    }

    /// Whether a square is on the board.
    pub fn has(&self, square: Square) -> bool {
        (0..self.rows).contains(&square.0)
            && (0..self.columns).contains(&square.1)
            && self.cells[self.index(square)] != ABSENT
    }

    /// The squares that `start` reaches by these steps, over squares that pass a test.
    pub fn flood(
        &self,
        start: Square,
        steps: &[Square],
        is_open: impl Fn(char) -> bool,
    ) -> Vec<Square> {
        self.clone().take_away(start, steps, is_open)
    }

    /// The same, and those squares are no longer on the board.
    fn take_away(
        &mut self,
        start: Square,
        steps: &[Square],
        is_open: impl Fn(char) -> bool,
    ) -> Vec<Square> {
        let mut found = Vec::with_capacity(self.area().min(USUAL_GROUP));
        found.push(start);
        let mut next = 0;
        self.set(start, ABSENT.into());
        while let Some(&from) = found.get(next) {
            for square in steps.iter().map(|&by| step(from, by)) {
                if self.has(square) && is_open(self.at(square)) {
                    self.set(square, ABSENT.into());
                    found.push(square);
                }
            }
            next += 1;
        }
        found
    }

    /// The connected groups of the squares that pass a test.
    pub(super) fn groups(
        &self,
        steps: &[Square],
        is_member: impl Fn(char) -> bool,
    ) -> Vec<Vec<Square>> {
        let mut rest = self.clone();
        let mut groups = Vec::new();
        for start in self.all() {
            if rest.has(start) && is_member(rest.at(start)) {
                groups.push(rest.take_away(start, steps, &is_member));
            }
        }
        groups
    }

    /// The least rectangle round some squares, in which all others are blocked.
    pub(super) fn cut_out(&self, squares: &[Square]) -> Board {
        let corner = |pick: fn(i32, i32) -> i32| {
            squares
                .iter()
                .copied()
                .reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)))
                .unwrap_or_default()
        };
        let (top, left) = corner(i32::min);
        let (bottom, right) = corner(i32::max);
        let rows = bottom - top + 1;
        let columns = right - left + 1;
        let mut region = Board {
            rows,
            columns,
            cells: vec![b'#'; (rows * columns) as usize],
        };
        for &square in squares {
            region.set(step(square, (-top, -left)), self.at(square));
        }
        region
    }

    /// The least of a rectangle that has squares and its three reflections.
    pub(super) fn least_reflection(self) -> Board {
        let mirrored: Vec<u8> = self
            .cells
            .chunks(self.columns as usize)
            .flat_map(|row| row.iter().rev().copied())
            .collect();
        let turned = |cells: &[u8]| cells.iter().rev().copied().collect::<Vec<u8>>();
        let half_turn = turned(&self.cells);
        let upside_down = turned(&mirrored);
        let cells = self.cells.min(mirrored).min(half_turn).min(upside_down);
        Board { cells, ..self }
    }

    pub(super) fn set(&mut self, square: Square, content: char) {
        let index = self.index(square);
        self.cells[index] = content as u8;
    }

    /// The board with these squares changed, in order.
    #[must_use]
    pub fn with(&self, changes: &[(Square, char)]) -> Board {
        let mut board = self.clone();
        for &(square, content) in changes {
            board.set(square, content);
        }
        board
    }

    /// The squares that hold `content`.
    pub fn squares(&self, content: char) -> Vec<Square> {
        self.all()
            .filter(|&square| self.cells[self.index(square)] == content as u8)
            .collect()
    }

    /// A player's own piece, and the opponent's.
    pub fn pieces(side: Side) -> (char, char) {
        side.pick(('x', 'o'), ('o', 'x'))
    }

    /// Its rows, separated by `|`.
    pub fn text(&self) -> String {
        let mut text = String::with_capacity(self.cells.len() + self.rows as usize);
        for row in 0..self.rows {
            if row > 0 {
                text.push('|');
            }
            for &cell in &self.cells[self.index((row, 0))..self.index((row + 1, 0))] {
                if cell != ABSENT {
                    text.push(cell.into());
                }
            }
        }
        text
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text())
    }
}
