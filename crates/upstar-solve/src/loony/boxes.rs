//! Boards of Dots-and-Boxes. Each box is a coin, and each line that is not yet drawn is a string.

use std::collections::BTreeSet;
use std::fmt;

use super::coins::Coins;
use super::search::GROUND;

/// A dot, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dot {
    /// Its row.
    pub row: usize,
    /// Its column.
    pub column: usize,
}

/// Two neighbouring dots, the upper or left one first.
pub type Line = [Dot; 2];

impl Dot {
    pub(super) fn line_across(self) -> Line {
        let column = self.column + 1;
        [self, Dot { column, ..self }]
    }

    pub(super) fn line_down(self) -> Line {
        let row = self.row + 1;
        [self, Dot { row, ..self }]
    }
}

fn column_letter(column: usize) -> char {
    char::from(b'a' + column as u8)
}

/// Like `b3`.
impl fmt::Display for Dot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", column_letter(self.column), self.row + 1)
    }
}

/// A board.
#[derive(Clone, Debug)]
pub struct Boxes {
    /// The rows of boxes.
    pub rows: usize,
    /// The columns of boxes.
    pub columns: usize,
    /// The lines that are drawn.
    pub drawn: BTreeSet<Line>,
}

impl Boxes {
    /// The most boxes along a side.
    pub const LONGEST_SIDE: usize = 25;

    /// Like `a1-b1`.
    pub fn line_name([from, to]: Line) -> String {
        format!("{from}-{to}")
    }

    /// The board with one more line.
    #[must_use]
    pub fn with_line(&self, line: Line) -> Boxes {
        let mut board = self.clone();
        board.drawn.insert(line);
        board
    }

    pub(super) fn last_dot(&self) -> Dot {
        Dot {
            row: self.rows,
            column: self.columns,
        }
    }

    pub(super) fn has(&self, dot: Dot) -> bool {
        dot.row <= self.rows && dot.column <= self.columns
    }

    fn dots_in(&self, row: usize) -> impl Iterator<Item = Dot> + use<> {
        (0..=self.columns).map(move |column| Dot { row, column })
    }

    /// The lines that are not drawn, in reading order.
    pub fn free_lines(&self) -> Vec<Line> {
        let dots = (0..=self.rows).flat_map(|row| self.dots_in(row));
        dots.flat_map(|dot| [dot.line_across(), dot.line_down()])
            .filter(|line| self.has(line[1]) && !self.drawn.contains(line))
            .collect()
    }

    /// The same position as coins, with a string for each free line.
    pub fn coins(&self) -> Coins {
        let coin = |row: usize, column: usize| {
            if row < self.rows && column < self.columns {
                1 + row * self.columns + column
            } else {
                GROUND
            }
        };
        // A line parts the box whose top left is its first dot from the box whose bottom right is
        // its second. Off the top or the left of the board, the subtraction wraps to the ground.
        let string = |[from, to]: Line| {
            let before = coin(to.row.wrapping_sub(1), to.column.wrapping_sub(1));
            [coin(from.row, from.column), before]
        };
        Coins {
            strings: self.free_lines().into_iter().map(string).collect(),
        }
    }

    /// The rows of the picture: one of dots, one between dots, and so on. A box is `width` wide.
    fn picture(&self, width: usize) -> Vec<String> {
        let mut rows = Vec::new();
        for row in 0..=self.rows {
            let mut across = String::new();
            let mut down = String::new();
            for dot in self.dots_in(row) {
                let sign = |line: Line, drawn| {
                    if self.drawn.contains(&line) {
                        drawn
                    } else {
                        " "
                    }
                };
                across += "+";
                across += &sign(dot.line_across(), "-").repeat(width);
                down += sign(dot.line_down(), "|");
                down += &" ".repeat(width);
            }
            rows.extend([across, down].map(|text| text.trim_end().to_owned()));
        }
        rows.pop();
        rows
    }

    /// The picture on one line, which reads back.
    pub fn one_line(&self) -> String {
        self.picture(1).join("/")
    }

    /// The picture, with the letters and numbers of the dots.
    pub fn with_coordinates(&self) -> Vec<String> {
        let letters = (0..=self.columns).map(|column| format!("   {}", column_letter(column)));
        let mut lines = vec![letters.collect()];
        for (index, row) in self.picture(3).into_iter().enumerate() {
            let line = if index % 2 == 0 {
                format!("{:>2} {row}", index / 2 + 1)
            } else {
                format!("   {row}")
            };
            lines.push(line.trim_end().to_owned());
        }
        lines
    }
}
