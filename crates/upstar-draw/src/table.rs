//! Tables in plain text.

use std::fmt::{self, Formatter};

/// Writes rows under their headings, indented, with each column aligned on the right.
pub fn write(f: &mut Formatter<'_>, headings: &[&str], rows: &[Vec<String>]) -> fmt::Result {
    let headings: Vec<String> = headings.iter().map(|heading| heading.to_string()).collect();
    let widths: Vec<usize> = widths(&headings, rows).map(|width| width + 2).collect();
    write_with(f, &widths, &headings, rows)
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
    write_with(f, &widths, headings, rows)
}

/// The same, with each column as narrow as it can be.
pub fn write_closely(
    f: &mut Formatter<'_>,
    headings: &[String],
    rows: &[Vec<String>],
) -> fmt::Result {
    write_with(
        f,
        &widths(headings, rows)
            .map(|width| width.max(2) + 1)
            .collect::<Vec<_>>(),
        headings,
        rows,
    )
}

fn widths(headings: &[String], rows: &[Vec<String>]) -> impl Iterator<Item = usize> {
    let width = |cell: &String| cell.chars().count();
    headings.iter().enumerate().map(move |(column, heading)| {
        rows.iter()
            .map(|row| width(&row[column]))
            .fold(width(heading), usize::max)
    })
}

fn write_with(
    f: &mut Formatter<'_>,
    widths: &[usize],
    headings: &[String],
    rows: &[Vec<String>],
) -> fmt::Result {
    [headings]
        .into_iter()
        .chain(rows.iter().map(Vec::as_slice))
        .try_for_each(|row| {
            let cells = row
                .iter()
                .zip(widths)
                .map(|(cell, width)| " ".repeat(width - cell.chars().count()) + cell);
            writeln!(f, "{}", cells.collect::<String>().trim_end())
        })
}
