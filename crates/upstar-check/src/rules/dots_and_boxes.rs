//! Dots-and-Boxes. Whoever completes a box moves again, so the other player must then pass.

use std::fmt;

use super::naming::Naming;
use super::ruleset::{Features, Moves, Named, Ruleset};
use crate::fault::{Result, invalid, joined, number, require};
use crate::{Meter, Side};

/// The calculator's limit on the boxes along a side.
const LONGEST_SIDE: usize = 25;
const DRAWN: u8 = b'1';
const FREE: u8 = b'0';

pub(super) fn named(words: &[&str], _: &Meter) -> Named {
    let ["dots_and_boxes", rows, columns] = words else {
        return Ok(None);
    };
    let game = DotsAndBoxes {
        rows: number(rows)?,
        columns: number(columns)?,
    };
    let sides = 1..=LONGEST_SIDE;
    require(
        sides.contains(&game.rows) && sides.contains(&game.columns),
        "a board has from 1 to 25 boxes along a side",
    )?;
    Ok(Some(Box::new(game)))
}

struct DotsAndBoxes {
    rows: usize,
    columns: usize,
}

#[derive(Clone)]
struct Lines {
    /// One for each line across, row by row, and then for each line down, row by row.
    digits: Vec<u8>,
    /// Whether the last move has completed a box, and left a line to draw.
    must_pass: bool,
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(str::from_utf8(&self.digits).map_err(|_| fmt::Error)?)?;
        f.write_str(if self.must_pass { " pass" } else { "" })
    }
}

impl DotsAndBoxes {
    fn lines_across(&self) -> usize {
        (self.rows + 1) * self.columns
    }

    fn line_count(&self) -> usize {
        self.lines_across() + self.rows * (self.columns + 1)
    }

    /// The four lines round each box.
    fn boxes(&self) -> impl Iterator<Item = [usize; 4]> {
        (0..self.rows * self.columns).map(|top| {
            let left = self.lines_across() + top + top / self.columns;
            [top, top + self.columns, left, left + 1]
        })
    }

    /// Like `a1-b1`.
    fn line_name(&self, line: usize) -> String {
        let dot =
            |row: usize, column: usize| format!("{}{}", char::from(b'a' + column as u8), row + 1);
        match line.checked_sub(self.lines_across()) {
            None => {
                let row = line / self.columns;
                let column = line % self.columns;
                format!("{}-{}", dot(row, column), dot(row, column + 1))
            }
            Some(down) => {
                let row = down / (self.columns + 1);
                let column = down % (self.columns + 1);
                format!("{}-{}", dot(row, column), dot(row + 1, column))
            }
        }
    }
}

impl Ruleset for DotsAndBoxes {
    type Position = Lines;

    fn read(&self, text: &str) -> Result<Lines> {
        let digits = text.strip_suffix(" pass").unwrap_or(text);
        let is_digit = |digit| digit == DRAWN || digit == FREE;
        require(
            digits.len() == self.line_count() && digits.bytes().all(is_digit),
            format_args!(
                "expected a 0 or a 1 for each of {} lines",
                self.line_count()
            ),
        )?;
        Ok(Lines {
            digits: digits.into(),
            must_pass: digits.len() < text.len(),
        })
    }

    fn moves(&self, lines: &Lines, _: Side, moves: &mut Moves<Lines>) -> Result<()> {
        if lines.must_pass {
            return moves.push(Lines {
                must_pass: false,
                ..lines.clone()
            });
        }
        // For each line, how many boxes it would complete, and how many it borders.
        let mut completed = vec![0; lines.digits.len()];
        let mut borders = vec![0; lines.digits.len()];
        let mut is_spare = vec![false; lines.digits.len()];
        for line in self.boxes().flatten() {
            borders[line] += 1;
        }
        for sides in self.boxes() {
            let free = Vec::from_iter(sides.into_iter().filter(|&line| lines.digits[line] == FREE));
            if let [last] = free[..] {
                completed[last] += 1;
            }
            // The lines that border only this box are all one move.
            let outer = free.into_iter().filter(|&line| borders[line] == 1);
            for line in outer.skip(1) {
                is_spare[line] = true;
            }
        }
        for (line, &points) in completed.iter().enumerate() {
            if lines.digits[line] == FREE && !is_spare[line] {
                let mut digits = lines.digits.clone();
                digits[line] = DRAWN;
                let must_pass = points > 0 && digits.contains(&FREE);
                moves.push_scored(points, [Lines { digits, must_pass }])?;
            }
        }
        Ok(())
    }

    fn least_margin(&self, lines: &Lines, _: Side) -> Option<i64> {
        let is_open = |sides: &[usize; 4]| sides.iter().any(|&line| lines.digits[line] == FREE);
        Some(-(self.boxes().filter(is_open).count() as i64))
    }

    fn is_impartial(&self, _: &Lines) -> bool {
        true
    }

    fn expression(&self, lines: &Lines, _: &mut Naming) -> Result<String> {
        if lines.must_pass {
            return Err(invalid("a claim cannot start with a pass"));
        }
        let DotsAndBoxes { rows, columns } = self;
        let drawn = (0..self.line_count()).filter(|&line| lines.digits[line] == DRAWN);
        Ok(match joined(drawn.map(|line| self.line_name(line)), " ") {
            names if names.is_empty() => format!("dots_and_boxes({rows}, {columns})"),
            names => format!("dots_and_boxes({rows}, {columns}, \"{names}\")"),
        })
    }

    fn features(&self) -> Features {
        Features {
            has_score: true,
            stands_alone: true,
            ..Features::default()
        }
    }
}
