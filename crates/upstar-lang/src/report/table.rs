//! Tables in plain text.

use std::fmt::{self, Formatter};

/// Writes rows under their headings, indented, with each column aligned on the right.
pub(super) fn write(f: &mut Formatter<'_>, headings: &[&str], rows: &[Vec<String>]) -> fmt::Result {
    let headings: Vec<String> = headings.iter().map(|heading| heading.to_string()).collect();
    let all = || [&headings].into_iter().chain(rows);
    let widths: Vec<usize> = (0..headings.len())
        .map(|column| all().map(|row| row[column].chars().count()).max().unwrap_or(0))
        .collect();
    all().try_for_each(|row| {
        let cells =
            row.iter().zip(&widths).map(|(cell, width)| " ".repeat(width + 2 - cell.chars().count()) + cell);
        writeln!(f, "{}", cells.collect::<String>().trim_end())
    })
}
