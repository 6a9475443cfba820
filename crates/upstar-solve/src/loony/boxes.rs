//! Boards of Dots-and-Boxes. Each box is a coin, and each line that is not yet drawn is a string.

use std::collections::BTreeSet;
use std::fmt;

use super::Coins;

/// A dot's row and column, from 0 at the top left.
pub type Dot = (usize, usize);

/// A board.
#[derive(Clone, Debug)]
pub struct Boxes {
    /// The rows of boxes.
    pub rows: usize,
    /// The columns of boxes.
    pub columns: usize,
    /// The lines that are drawn, each from its upper or left dot.
    pub drawn: BTreeSet<[Dot; 2]>,
}

/// Why a text is not a board, and the character at fault, counted from 0.
#[derive(Clone, Debug)]
pub struct Misreading(pub String, pub usize);

const DOTS: &str = "+.*•·o";
const DASHES: &str = "-–—−─_=";
const BARS: &str = "|│｜¦";

impl Boxes {
    /// The most boxes along a side.
    pub const LONGEST_SIDE: usize = 25;

    /// A board with the lines in a list like `a1-b1 b1-b3`.
    pub fn with_lines(rows: usize, columns: usize, list: &str) -> Result<Boxes, Misreading> {
        let (mut boxes, characters) = (
            Boxes {
                rows,
                columns,
                drawn: BTreeSet::new(),
            },
            Vec::from_iter(list.chars()),
        );
        let (mut at, mut last, mut is_joined, mut is_lone) = (0, None::<Dot>, false, false);
        while let Some(&character) = characters.get(at) {
            let digits: String = characters[at + 1..]
                .iter()
                .take_while(|next| character.is_ascii_alphabetic() && next.is_ascii_digit())
                .collect();
            if DASHES.contains(character) && last.is_some() {
                is_joined = true;
            } else if !character.is_whitespace() && !",;\u{feff}".contains(character) {
                let row = digits
                    .parse::<usize>()
                    .ok()
                    .filter(|_| is_joined || !is_lone)
                    .ok_or_else(|| {
                        Misreading("expected a line between two dots, like a1-b1".into(), at)
                    })?;
                let dot = (
                    row.wrapping_sub(1),
                    usize::from(character.to_ascii_lowercase() as u8 - b'a'),
                );
                if dot.0 > rows || dot.1 > columns {
                    return Err(Misreading(
                        format!(
                            "there is no such dot: they go from a1 to {}",
                            Boxes::dot_name((rows, columns))
                        ),
                        at,
                    ));
                }
                if let Some(from) = last.filter(|_| is_joined) {
                    boxes.draw(from.min(dot), from.max(dot)).ok_or_else(|| {
                        Misreading("a line goes along a row or a column".into(), at)
                    })?;
                }
                (last, is_lone, is_joined) = (Some(dot), !is_joined, false);
            }
            at += 1 + digits.len();
        }
        if is_lone || is_joined {
            Err(Misreading("the last line has only one end".into(), at))
        } else {
            Ok(boxes)
        }
    }

    fn draw(&mut self, from: Dot, to: Dot) -> Option<()> {
        let dots: Vec<Dot> = (from.0..=to.0)
            .flat_map(|row| (from.1..=to.1).map(move |column| (row, column)))
            .collect();
        ((from.0 == to.0) != (from.1 == to.1)).then(|| {
            self.drawn
                .extend(dots.windows(2).map(|ends| [ends[0], ends[1]]))
        })
    }

    /// A picture whose rows are split by `/` or new lines. Whatever is written inside a box is passed over.
    pub fn from_picture(picture: &str) -> Result<Boxes, Misreading> {
        let (mut drawn, mut places, mut rows_of_dots, mut start) =
            (BTreeSet::new(), Vec::new(), 0, 0);
        let mut last_bar = None;
        for line in picture.split(['/', '\n']) {
            let marks: Vec<(usize, char)> = line
                .chars()
                .filter(|&c| c != '\u{feff}')
                .enumerate()
                .filter(|(_, c)| !c.is_whitespace())
                .collect();
            let dots: Vec<usize> = marks
                .iter()
                .filter(|(_, c)| DOTS.contains(*c))
                .map(|(place, _)| *place)
                .collect();
            let has_dots = marks.first().is_some_and(|(place, c)| {
                DOTS.contains(*c) && places.first().is_none_or(|first| first == place)
            });
            if has_dots {
                if rows_of_dots > 0 && dots != places {
                    return Err(Misreading(
                        "the dots of this row are not under those of the first".into(),
                        start,
                    ));
                }
                (places, rows_of_dots, last_bar) = (dots, rows_of_dots + 1, None);
            }
            for (place, character) in marks {
                let (row, column) = (
                    rows_of_dots.max(1) - 1,
                    places.partition_point(|&dot| dot <= place).wrapping_sub(1),
                );
                let (is_on_dot, is_inside) = (
                    places.get(column) == Some(&place),
                    column < places.len().saturating_sub(1),
                );
                if has_dots && is_inside && DASHES.contains(character) {
                    drawn.insert([(row, column), (row, column + 1)]);
                } else if is_on_dot && BARS.contains(character) {
                    drawn.insert([(row, column), (row + 1, column)]);
                    last_bar = Some(start + place);
                } else if is_on_dot != has_dots
                    || !(is_on_dot || is_inside)
                    || BARS.contains(character)
                {
                    return Err(Misreading(
                        format!("{character:?} is neither a dot nor a line between two dots"),
                        start + place,
                    ));
                }
            }
            start += line.chars().count() + 1;
        }
        match last_bar {
            Some(place) => Err(Misreading("this line has no dot below it".into(), place)),
            None if rows_of_dots < 2 || places.len() < 2 => Err(Misreading(
                "a board has at least two rows and two columns of dots".into(),
                0,
            )),
            None => Ok(Boxes {
                rows: rows_of_dots - 1,
                columns: places.len() - 1,
                drawn,
            }),
        }
    }

    /// Like `b3`.
    pub fn dot_name((row, column): Dot) -> String {
        format!("{}{}", char::from(b'a' + column as u8), row + 1)
    }

    /// The lines that are not drawn, in reading order.
    pub fn free_lines(&self) -> Vec<[Dot; 2]> {
        let dots =
            (0..=self.rows).flat_map(|row| (0..=self.columns).map(move |column| (row, column)));
        let lines = dots.flat_map(|dot| [[dot, (dot.0, dot.1 + 1)], [dot, (dot.0 + 1, dot.1)]]);
        lines
            .filter(|line| {
                line[1].0 <= self.rows && line[1].1 <= self.columns && !self.drawn.contains(line)
            })
            .collect()
    }

    /// The same position as coins, with a string for each free line.
    pub fn coins(&self) -> Coins {
        let coin = |row: usize, column: usize| {
            if row < self.rows && column < self.columns {
                1 + row * self.columns + column
            } else {
                0
            }
        };
        let string = |[from, to]: [Dot; 2]| {
            [
                coin(from.0, from.1),
                coin(to.0.wrapping_sub(1), to.1.wrapping_sub(1)),
            ]
        };
        Coins {
            strings: self.free_lines().into_iter().map(string).collect(),
        }
    }
}

/// The picture, which reads back, with the dots' letters and numbers if the flag `#` is given.
impl fmt::Display for Boxes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = Vec::from_iter(f.alternate().then(|| {
            (0..=self.columns)
                .map(|column| format!("   {}", char::from(b'a' + column as u8)))
                .collect::<String>()
        }));
        for (row, is_across) in (0..=2 * self.rows).map(|half| (half / 2, half % 2 == 0)) {
            let component = |column: usize| match (
                is_across,
                self.drawn.contains(&[
                    (row, column),
                    if is_across {
                        (row, column + 1)
                    } else {
                        (row + 1, column)
                    },
                ]),
            ) {
                (true, true) => "+---",
                (true, false) => "+   ",
                (false, true) => "|   ",
                (false, false) => "    ",
            };
            let margin = if is_across {
                format!("{:>2} ", row + 1)
            } else {
                "   ".into()
            };
            lines.push(
                format!(
                    "{}{}",
                    if f.alternate() { &margin } else { "" },
                    (0..=self.columns).map(component).collect::<String>()
                )
                .trim_end()
                .into(),
            );
        }
        f.write_str(&lines.join("\n"))
    }
}
