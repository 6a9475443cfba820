//! Moves drawn on their boards in characters, several to a row.

use std::fmt::{self, Formatter};
use std::ops::Range;

use upstar_rules::{Board, Cell, Content, Mark, Tiling};

const PAGE_WIDTH: usize = 100;
const GAP: usize = 4;
/// Of a larger board, only the surroundings of the move are drawn.
const MOST_ROWS: usize = 19;
const MOST_COLUMNS: usize = 26;
const SURROUNDINGS: usize = 4;

/// A caption, and the lines of a picture if there is one.
#[derive(Clone, Debug)]
pub struct Card(Vec<String>);

impl Card {
    /// A caption alone.
    pub fn plain(caption: String) -> Card {
        Card(vec![caption])
    }

    /// A board with a move marked on it.
    pub fn with_board(caption: &str, board: &Board, marks: &[(Cell, Mark)]) -> Card {
        let rows = window(
            board.rows(),
            MOST_ROWS,
            marks.iter().map(|(cell, _)| cell.row),
        );
        let columns = window(
            board.columns(),
            MOST_COLUMNS,
            marks.iter().map(|(cell, _)| cell.column),
        );
        let (margin, width) = (
            rows.end.to_string().len(),
            Cell::column_name(columns.end.saturating_sub(1)).len() + 1,
        );
        let symbol = |cell: Cell| match marks.iter().rfind(|(marked, _)| *marked == cell) {
            Some(&(_, Mark::Cover(owner))) => board
                .letters()
                .symbol(owner.map_or(Content::Neutral, Content::Piece))
                .to_ascii_uppercase(),
            Some(&(_, Mark::To(content) | Mark::Put(content))) => {
                board.letters().symbol(content).to_ascii_uppercase()
            }
            Some(&(_, Mark::Shift(content))) => board.letters().symbol(content),
            Some((_, Mark::From | Mark::Take)) => '-',
            Some((_, Mark::Block)) => '*',
            None if board.tiling == Tiling::Triangle && board.at(cell) == Content::Blocked => ' ',
            None => board.symbol(cell),
        };
        let line = |indent: usize, label: String, entry: &dyn Fn(usize) -> String| {
            columns
                .clone()
                .fold(format!("{label:>0$}", margin + indent), |line, column| {
                    line + &format!("{:>width$}", entry(column))
                })
        };
        let indent = |row: usize| match board.tiling {
            Tiling::Squares => 0,
            Tiling::Rhombus => row + 1,
            Tiling::Triangle => board.rows() - 1 - row,
        };
        let mut lines = vec![caption.to_owned()];
        lines.extend(rows.map(|row| {
            line(indent(row), (row + 1).to_string(), &|column| {
                symbol(Cell { row, column }).into()
            })
        }));
        // A triangle's columns lean away from its point, so their names go below.
        lines.insert(
            if board.tiling == Tiling::Triangle {
                lines.len()
            } else {
                1
            },
            line(0, String::new(), &Cell::column_name),
        );
        Card(lines)
    }

    /// The caption, and then the lines of the picture.
    pub fn lines(&self) -> &[String] {
        &self.0
    }

    fn width(&self) -> usize {
        self.0
            .iter()
            .map(|line| line.chars().count())
            .max()
            .unwrap_or(0)
    }
}

fn window(length: usize, most: usize, marked: impl Iterator<Item = usize> + Clone) -> Range<usize> {
    match (marked.clone().min(), marked.max()) {
        (Some(first), Some(last)) if length > most => {
            first.saturating_sub(SURROUNDINGS)..length.min(last + 1 + SURROUNDINGS)
        }
        _ => 0..length,
    }
}

/// Writes cards with pictures side by side, and the others one to a line.
pub fn write(f: &mut Formatter<'_>, cards: &[Card]) -> fmt::Result {
    let (pictures, captions) = cards.split_at(cards.partition_point(|card| card.0.len() > 1));
    let width = pictures.iter().map(Card::width).max().unwrap_or(0) + GAP;
    for row in pictures.chunks((PAGE_WIDTH / width).max(1)) {
        writeln!(f)?;
        for index in 0..row.iter().map(|card| card.0.len()).max().unwrap_or(0) {
            let cells = row
                .iter()
                .map(|card| format!("{:width$}", card.0.get(index).map_or("", String::as_str)));
            writeln!(f, "  {}", cells.collect::<String>().trim_end())?;
        }
    }
    if !captions.is_empty() {
        writeln!(f)?;
    }
    captions
        .iter()
        .try_for_each(|card| writeln!(f, "  {}", card.0[0]))
}
