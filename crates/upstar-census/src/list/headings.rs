//! The headings that mark a column of positions.

use super::entries::is_comment;
use super::rows::DELIMITERS;

/// The heading under which `upstar query` writes positions.
pub(super) const EXAMPLE: &str = "example";

const USUAL: [&str; 7] = [
    "position", "board", "strip", "graph", "graph6", EXAMPLE, "heap",
];

pub(super) fn is_usual_or_plural(word: &str) -> bool {
    let word = word.trim().to_lowercase();
    USUAL.contains(&word.strip_suffix('s').unwrap_or(&word))
}

/// Like `Heap` or `heap_2`.
fn is_usual_or_numbered(word: &str) -> bool {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit() || " _".contains(c));
    USUAL.contains(&stem.to_lowercase().as_str())
}

/// Whether a text begins with several headings, as a program writes them.
pub(super) fn begin(text: &str) -> bool {
    let first = text.lines().next().unwrap_or_default();
    let cells = first.split(DELIMITERS.map(char::from));
    let cells = Vec::from_iter(cells.map(str::to_lowercase));
    let is_prose = is_comment(first) || cells.iter().any(|cell| cell.starts_with(' '));
    let has_usual = cells.iter().any(|c| USUAL.contains(&c.trim_matches('"')));
    cells.len() > 1 && !is_prose && (has_usual || heap_columns(&cells).is_some())
}

/// In the headings of a table that `upstar heap` wrote, the columns that hold the position.
pub(super) fn heap_columns(cells: &[String]) -> Option<Vec<usize>> {
    let [heaps @ .., value, outcome] = cells else {
        return None;
    };
    let is_table = value.ends_with("value") && outcome == "outcome" && matches!(heaps.len(), 1 | 2);
    is_table.then(|| (0..heaps.len()).collect())
}

/// The columns whose headings pass a test.
pub(super) fn columns_where(cells: &[String], test: impl Fn(&str) -> bool) -> Vec<usize> {
    (0..cells.len())
        .filter(|&index| test(&cells[index]))
        .collect()
}

/// The columns with a usual heading. A plural counts only if there is no singular: `query` writes a
/// count of `positions` beside its `example`.
pub(super) fn usual_columns(cells: &[String]) -> Vec<usize> {
    let singular = columns_where(cells, is_usual_or_numbered);
    if singular.is_empty() {
        columns_where(cells, is_usual_or_plural)
    } else {
        singular
    }
}
