//! Reading a board of Dots-and-Boxes from a list of lines or from a picture.

use std::collections::BTreeSet;

use super::boxes::{Boxes, Dot, Line};

const DOTS: &str = "+.*•·o";
const DASHES: &str = "-–—−─_=";
const BARS: &str = "|│｜¦";
/// It comes along when a picture is pasted from a file.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// Why a text is not a board.
#[derive(Clone, Debug)]
pub struct Misreading {
    /// The cause.
    pub cause: String,
    /// The character at fault, counted from 0.
    pub character: usize,
}

fn misreading(cause: impl Into<String>, character: usize) -> Misreading {
    Misreading {
        cause: cause.into(),
        character,
    }
}

/// How far a list of lines has been read.
#[derive(Clone, Copy)]
enum Pen {
    /// At the start.
    Lifted,
    /// After a dot that begins a line.
    Placed(Dot),
    /// After a dash.
    Drawing(Dot),
    /// After a dot that ends a line, from which another may go on.
    Resting(Dot),
}

impl Boxes {
    /// A board with the lines in a list like `a1-b1 b1-b3`.
    pub fn with_lines(rows: usize, columns: usize, list: &str) -> Result<Boxes, Misreading> {
        let mut boxes = Boxes {
            rows,
            columns,
            drawn: BTreeSet::new(),
        };
        let characters = Vec::from_iter(list.chars());
        let mut pen = Pen::Lifted;
        let mut at = 0;
        while let Some(&character) = characters.get(at) {
            let mut length = 1;
            match pen {
                _ if character.is_whitespace() => {}
                _ if [',', ';', BYTE_ORDER_MARK].contains(&character) => {}
                Pen::Placed(dot) | Pen::Drawing(dot) | Pen::Resting(dot)
                    if DASHES.contains(character) =>
                {
                    pen = Pen::Drawing(dot);
                }
                _ => {
                    let after_letter = characters[at + 1..].iter();
                    let digits: String = after_letter.take_while(|c| c.is_ascii_digit()).collect();
                    length += digits.len();
                    let dot = read_dot(character, &digits);
                    pen = boxes
                        .move_pen(pen, dot)
                        .map_err(|cause| misreading(cause, at))?;
                }
            }
            at += length;
        }
        match pen {
            Pen::Lifted | Pen::Resting(_) => Ok(boxes),
            Pen::Placed(_) | Pen::Drawing(_) => {
                Err(misreading("the last line has only one end", at))
            }
        }
    }

    fn move_pen(&mut self, pen: Pen, to: Option<Dot>) -> Result<Pen, String> {
        let Some(to) = to.filter(|_| !matches!(pen, Pen::Placed(_))) else {
            return Err("expected a line between two dots, like a1-b1".into());
        };
        if !self.has(to) {
            let last = self.last_dot();
            return Err(format!("there is no such dot: they go from a1 to {last}"));
        }
        let Pen::Drawing(from) = pen else {
            return Ok(Pen::Placed(to));
        };
        let step = match (from.row == to.row, from.column == to.column) {
            (true, false) => Dot::line_across,
            (false, true) => Dot::line_down,
            _ => return Err("a line goes along a row or a column".into()),
        };
        let mut dot = from.min(to);
        while dot < from.max(to) {
            let line = step(dot);
            self.drawn.insert(line);
            dot = line[1];
        }
        Ok(Pen::Resting(to))
    }

    /// A picture whose rows are split by `/` or new lines. Whatever is written inside a box is
    /// passed over.
    pub fn from_picture(picture: &str) -> Result<Boxes, Misreading> {
        let mut reader = PictureReader::default();
        let mut start = 0;
        for row in picture.split(['/', '\n']) {
            reader.read_row(row, start)?;
            start += row.chars().count() + 1;
        }
        if let Some(bar) = reader.dangling_bar {
            return Err(misreading("this line has no dot below it", bar));
        }
        if reader.rows_of_dots < 2 || reader.dot_offsets.len() < 2 {
            let cause = "a board has at least two rows and two columns of dots";
            return Err(misreading(cause, 0));
        }
        Ok(Boxes {
            rows: reader.rows_of_dots - 1,
            columns: reader.dot_offsets.len() - 1,
            drawn: reader.drawn,
        })
    }
}

/// A dot like `b3`. Row 0 wraps round, and so lies off every board.
fn read_dot(letter: char, digits: &str) -> Option<Dot> {
    if !letter.is_ascii_alphabetic() {
        return None;
    }
    Some(Dot {
        row: digits.parse::<usize>().ok()?.wrapping_sub(1),
        column: usize::from(letter.to_ascii_lowercase() as u8 - b'a'),
    })
}

#[derive(Default)]
struct PictureReader {
    drawn: BTreeSet<Line>,
    /// Where the dots are in a row of the text.
    dot_offsets: Vec<usize>,
    rows_of_dots: usize,
    /// The last upright line since the last row of dots, as a character of the whole text.
    dangling_bar: Option<usize>,
}

impl PictureReader {
    /// `start` is the number of characters before this row.
    fn read_row(&mut self, text: &str, start: usize) -> Result<(), Misreading> {
        let characters = text.chars().filter(|&c| c != BYTE_ORDER_MARK).enumerate();
        let marks = Vec::from_iter(characters.filter(|(_, c)| !c.is_whitespace()));
        // A row between dots may begin with a box in which an `o` is written.
        let has_dots = marks.first().is_some_and(|(offset, character)| {
            DOTS.contains(*character) && self.dot_offsets.first().is_none_or(|dot| dot == offset)
        });
        if has_dots {
            let dots = marks.iter().filter(|(_, c)| DOTS.contains(*c));
            let offsets = Vec::from_iter(dots.map(|&(offset, _)| offset));
            if self.rows_of_dots > 0 && offsets != self.dot_offsets {
                let cause = "the dots of this row are not under those of the first";
                return Err(misreading(cause, start));
            }
            self.dot_offsets = offsets;
            self.rows_of_dots += 1;
            self.dangling_bar = None;
        }

        for (offset, character) in marks {
            // The dot at this place, or the nearest above and to the left.
            let dots_so_far = self.dot_offsets.partition_point(|&dot| dot <= offset);
            let dot = Dot {
                row: self.rows_of_dots.saturating_sub(1),
                column: dots_so_far.saturating_sub(1),
            };
            let is_under_dot = self.dot_offsets.get(dot.column) == Some(&offset);
            let is_inside = (1..self.dot_offsets.len()).contains(&dots_so_far);
            let is_bar = BARS.contains(character);
            let is_a_dot = has_dots && is_under_dot;
            let is_in_a_box = !has_dots && !is_under_dot && is_inside;
            if has_dots && is_inside && DASHES.contains(character) {
                self.drawn.insert(dot.line_across());
            } else if is_under_dot && is_bar {
                self.drawn.insert(dot.line_down());
                self.dangling_bar = Some(start + offset);
            } else if is_bar || !(is_a_dot || is_in_a_box) {
                let cause = format!("{character:?} is neither a dot nor a line between two dots");
                return Err(misreading(cause, start + offset));
            }
        }
        Ok(())
    }
}
