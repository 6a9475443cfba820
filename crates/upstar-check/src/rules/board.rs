//! A board as rows of characters.

use std::fmt;

use crate::Side;

/// What stands where a short row has no square.
const ABSENT: u8 = b' ';

/// Rows of `.` (empty), `#` (blocked), `x` (Left's), `o` (Right's) and `e` (either's).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: i32,
    columns: i32,
    cells: Vec<u8>,
}

/// A row and a column. It may lie off the board.
pub type Square = (i32, i32);

impl Board {
    /// Reads rows separated by `|`.
    pub fn read(text: &str) -> Board {
        let (mut cells, columns) =
            (Vec::with_capacity(text.len()), text.split('|').map(str::len).max().unwrap_or(0));
        for row in text.split('|') {
            cells.extend(row.bytes().chain(std::iter::repeat_n(ABSENT, columns - row.len())));
        }
        Board { rows: text.split('|').count() as i32, columns: columns as i32, cells }
    }

    fn from_fn(rows: i32, columns: i32, content: impl Fn(Square) -> char) -> Board {
        let mut board = Board { rows, columns, cells: Vec::with_capacity((rows * columns) as usize) };
        board.all().for_each(|square| board.cells.push(content(square) as u8));
        board
    }

    fn all(&self) -> impl Iterator<Item = Square> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
    }

    fn index(&self, (row, column): Square) -> usize {
        (row * self.columns + column) as usize
    }

    /// What is on a square. Off the board counts as blocked.
    pub fn at(&self, square: Square) -> char {
        if self.has(square) { self.cells[self.index(square)].into() } else { '#' }
    }

    /// Whether a square is on the board.
    pub fn has(&self, square: Square) -> bool {
        (0..self.rows).contains(&square.0)
            && (0..self.columns).contains(&square.1)
            && self.cells[self.index(square)] != ABSENT
    }

    /// The squares that `start` reaches by these steps, over squares that pass a test.
    pub fn flood(&self, start: Square, steps: &[Square], is_open: impl Fn(char) -> bool) -> Vec<Square> {
        self.clone().take_away(start, steps, is_open)
    }

    /// The same, and those squares are no longer on the board.
    fn take_away(&mut self, start: Square, steps: &[Square], is_open: impl Fn(char) -> bool) -> Vec<Square> {
        let (mut found, mut next) = (Vec::with_capacity(self.cells.len().min(64)), 0);
        found.push(start);
        self.set(start, ABSENT.into());
        while let Some(&(row, column)) = found.get(next) {
            for square in steps.iter().map(|by| (row + by.0, column + by.1)) {
                if self.has(square) && is_open(self.at(square)) {
                    self.set(square, ABSENT.into());
                    found.push(square);
                }
            }
            next += 1;
        }
        found
    }

    /// Its connected regions of squares that are not `dead`, each cut out as a board of its own.
    pub fn regions(&self, steps: &[Square], dead: &[char]) -> Vec<Board> {
        let (mut rest, mut regions) = (self.clone(), Vec::new());
        let is_open = |content| content != '#' && dead.iter().all(|&letter| letter != content);
        for start in self.all() {
            if is_open(rest.at(start)) {
                let squares = rest.take_away(start, steps, is_open);
                let corner = |pick: fn(i32, i32) -> i32| {
                    squares.iter().fold(start, |a, b| (pick(a.0, b.0), pick(a.1, b.1)))
                };
                let (least, most) = (corner(i32::min), corner(i32::max));
                let mut region = Board::from_fn(most.0 - least.0 + 1, most.1 - least.1 + 1, |_| '#');
                squares.iter().for_each(|&(row, column)| {
                    region.set((row - least.0, column - least.1), self.at((row, column)))
                });
                regions.push(region);
            }
        }
        regions
    }

    /// The least of a rectangular board and its three reflections.
    #[must_use]
    pub fn least_reflection(self) -> Board {
        let mirrored: Vec<u8> =
            self.cells.chunks(self.columns as usize).flat_map(|row| row.iter().rev().copied()).collect();
        let turned = |cells: &[u8]| cells.iter().rev().copied().collect::<Vec<u8>>();
        Board { cells: turned(&self.cells).min(turned(&mirrored)).min(mirrored).min(self.cells), ..self }
    }

    fn set(&mut self, square: Square, content: char) {
        let index = self.index(square);
        self.cells[index] = content as u8;
    }

    /// The board with these squares changed, in order.
    #[must_use]
    pub fn with(&self, changes: &[(Square, char)]) -> Board {
        let mut board = self.clone();
        changes.iter().for_each(|&(square, content)| board.set(square, content));
        board
    }

    /// The squares that hold `content`.
    pub fn squares(&self, content: char) -> Vec<Square> {
        self.all().filter(|&square| self.cells[self.index(square)] == content as u8).collect()
    }

    /// A player's own piece, and the opponent's.
    pub fn pieces(side: Side) -> (char, char) {
        if side == Side::Left { ('x', 'o') } else { ('o', 'x') }
    }

    /// Its rows, separated by `|`.
    pub fn text(&self) -> String {
        let mut text = String::with_capacity(self.cells.len() + self.rows as usize);
        for row in 0..self.rows {
            text.extend((row > 0).then_some('|'));
            let cells = &self.cells[self.index((row, 0))..self.index((row + 1, 0))];
            cells.iter().filter(|&&cell| cell != ABSENT).for_each(|&cell| text.push(cell.into()));
        }
        text
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text())
    }
}
