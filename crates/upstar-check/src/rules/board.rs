//! A board as rows of characters.

use std::fmt;
use std::ops::Range;

use crate::Side;
use crate::fault::{Quoted, Result, invalid, joined, require, within_limit};

/// What stands where a short row has no square.
const ABSENT: u8 = b' ';
const BETWEEN_ROWS: u8 = b'|';
const MOST_SQUARES: usize = 1 << 14;
/// Room for so many squares spares most groups from growing their list.
const USUAL_GROUP: usize = 32;

/// Rows of `.` (empty), `#` (blocked), `x` (Left's), `o` (Right's) and `e` (either's).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: i32,
    columns: i32,
    /// Its text, with every row filled out to one length.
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
    /// Reads rows separated by `|`, of any lengths and with any ASCII letters.
    pub fn read(text: &str) -> Board {
        let columns = rows_of(text).map(<[u8]>::len).max().unwrap_or(0);
        let mut board = Board::filled(rows_of(text).count() as i32, columns as i32, ABSENT);
        for (row, letters) in (0..).zip(rows_of(text)) {
            let start = board.index((row, 0));
            board.cells[start..][..letters.len()].copy_from_slice(letters);
        }
        board
    }

    /// A rectangle of at least one row, with the same letter everywhere.
    fn filled(rows: i32, columns: i32, letter: u8) -> Board {
        let mut cells = vec![letter; (rows * (columns + 1) - 1) as usize];
        for row in 1..rows {
            cells[(row * (columns + 1) - 1) as usize] = BETWEEN_ROWS;
        }
        Board {
            rows,
            columns,
            cells,
        }
    }

    /// Reads a board of this shape that holds only these letters. An empty text has no squares.
    pub(super) fn parse(text: &str, letters: &str, shape: Shape) -> Result<Board> {
        let mut is_allowed = [false; 256];
        for letter in letters.bytes().chain([b'|']) {
            is_allowed[usize::from(letter)] = true;
        }
        if let Some(place) = text
            .bytes()
            .position(|letter| !is_allowed[usize::from(letter)])
        {
            let stranger = text[place..].chars().next().unwrap_or_default();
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
        Ok(match shape {
            Shape::Triangle => Board::read(text),
            Shape::Rectangle => Board {
                rows: ((text.len() + 1) / (first_length + 1)) as i32,
                columns: first_length as i32,
                cells: text.into(),
            },
        })
    }

    pub(crate) fn rows(&self) -> i32 {
        self.rows
    }

    pub(crate) fn columns(&self) -> i32 {
        self.columns
    }

    pub(crate) fn area(&self) -> usize {
        (self.rows * self.columns) as usize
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
        (row * (self.columns + 1) + column) as usize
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
        self.clone()
            .take_away(start, steps, |_, to| is_open(to), self)
    }

    /// The squares that are joined to `start`, which are then no longer on the board. The test is
    /// of what stands on two neighbours.
    fn take_away(
        &mut self,
        start: Square,
        steps: &[Square],
        are_joined: impl Fn(char, char) -> bool,
        whole: &Board,
    ) -> Vec<Square> {
        let mut found = Vec::with_capacity(self.area().min(USUAL_GROUP));
        found.push(start);
        let mut next = 0;
        self.set(start, ABSENT.into());
        while let Some(&from) = found.get(next) {
            let content = whole.at(from);
            for square in steps.iter().map(|&by| step(from, by)) {
                if self.has(square) && are_joined(content, self.at(square)) {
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
        self.linked_groups(steps, &is_member, |_, to| is_member(to))
    }

    /// The same, where two neighbours are joined only if what stands on them passes a test too.
    pub(super) fn linked_groups(
        &self,
        steps: &[Square],
        is_member: impl Fn(char) -> bool,
        are_joined: impl Fn(char, char) -> bool,
    ) -> Vec<Vec<Square>> {
        let mut rest = self.clone();
        let mut groups = Vec::new();
        for row in 0..self.rows {
            for start in (0..self.columns).map(|column| (row, column)) {
                if rest.has(start) && is_member(rest.at(start)) {
                    groups.push(rest.take_away(start, steps, &are_joined, self));
                }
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
        let mut region = Board::filled(bottom - top + 1, right - left + 1, b'#');
        for &square in squares {
            region.set(step(square, (-top, -left)), self.at(square));
        }
        region
    }

    /// What lies in some rows and columns, which must not be none.
    pub(super) fn section(&self, rows: Range<i32>, columns: Range<i32>) -> Board {
        let mut section = Board::filled(rows.len() as i32, columns.len() as i32, ABSENT);
        for row in rows.clone() {
            let from = self.index((row, columns.start));
            let to = section.index((row - rows.start, 0));
            section.cells[to..][..columns.len()]
                .copy_from_slice(&self.cells[from..][..columns.len()]);
        }
        section
    }

    /// The least of a rectangle that has squares and its three reflections.
    pub(super) fn least_reflection(mut self) -> Board {
        let mut mirrored = self.cells.clone();
        for row in mirrored.chunks_mut(self.columns as usize + 1) {
            row[..self.columns as usize].reverse();
        }
        // A text that is read backwards is that of a half turn.
        for cells in [&mut self.cells, &mut mirrored] {
            if cells.iter().rev().lt(cells.iter()) {
                cells.reverse();
            }
        }
        let cells = self.cells.min(mirrored);
        Board { cells, ..self }
    }

    /// Whether a rectangle looks the same after a half turn.
    pub(super) fn has_half_turn_symmetry(&self) -> bool {
        self.cells.iter().rev().eq(&self.cells)
    }

    /// A rectangle that has squares, with its rows as columns.
    pub(super) fn transposed(&self) -> Board {
        let mut image = Board::filled(self.columns, self.rows, ABSENT);
        for (row, column) in self.all() {
            image.set((column, row), self.at((row, column)));
        }
        image
    }

    pub(super) fn swap_colours(&mut self) {
        for letter in &mut self.cells {
            *letter = match *letter {
                b'x' => b'o',
                b'o' => b'x',
                other => other,
            };
        }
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
        let mut squares = Vec::with_capacity(self.area().min(USUAL_GROUP));
        for (row, letters) in (0..).zip(self.cells.chunks(self.columns as usize + 1)) {
            for (column, &letter) in (0..self.columns).zip(letters) {
                if letter == content as u8 {
                    squares.push((row, column));
                }
            }
        }
        squares
    }

    /// A player's own piece, and the opponent's.
    pub fn pieces(side: Side) -> (char, char) {
        side.pick(('x', 'o'), ('o', 'x'))
    }

    /// Its rows, separated by `|`.
    pub fn text(&self) -> String {
        self.to_string()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = str::from_utf8(&self.cells).map_err(|_| fmt::Error)?;
        text.split(char::from(ABSENT))
            .try_for_each(|letters| f.write_str(letters))
    }
}
