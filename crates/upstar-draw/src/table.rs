//! Tables in plain text, with each column aligned on the right.

use std::fmt::{self, Formatter};

/// Writes rows under their headings, with two spaces before each column.
pub fn write(f: &mut Formatter<'_>, headings: &[&str], rows: &[Vec<String>]) -> fmt::Result {
    let headings: Vec<String> = headings.iter().map(|&heading| heading.into()).collect();
    let widths: Vec<usize> = widths(&headings, rows).map(|width| width + 2).collect();
    write_rows(f, &widths, &headings, rows)
}

/// The same, with all columns but the first equally wide and close together.
pub fn write_evenly(
    f: &mut Formatter<'_>,
    headings: &[String],
    rows: &[Vec<String>],
) -> fmt::Result {
    let mut widths: Vec<usize> = widths(headings, rows).map(|width| width + 1).collect();
    let widest = widths[1..].iter().copied().max().unwrap_or(0);
    widths[1..].fill(widest);
    write_rows(f, &widths, headings, rows)
}

/// The same, with each column as narrow as it can be.
pub fn write_closely(
    f: &mut Formatter<'_>,
    headings: &[String],
    rows: &[Vec<String>],
) -> fmt::Result {
    let widths: Vec<usize> = widths(headings, rows)
        .map(|width| width.max(2) + 1)
        .collect();
    write_rows(f, &widths, headings, rows)
}

/// The number of characters in the longest cell of each column.
pub(crate) fn widths(headings: &[String], rows: &[Vec<String>]) -> impl Iterator<Item = usize> {
    headings.iter().enumerate().map(move |(column, heading)| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .fold(heading.chars().count(), usize::max)
    })
}

fn write_rows(
    f: &mut Formatter<'_>,
    widths: &[usize],
    headings: &[String],
    rows: &[Vec<String>],
) -> fmt::Result {
    for row in std::iter::once(headings).chain(rows.iter().map(Vec::as_slice)) {
        let mut line = String::new();
        for (cell, width) in row.iter().zip(widths) {
            // A cell can be wider than the formatter's own padding allows.
            line += &" ".repeat(width - cell.chars().count());
            line += cell;
        }
        writeln!(f, "{}", line.trim_end())?;
    }
    Ok(())
}
