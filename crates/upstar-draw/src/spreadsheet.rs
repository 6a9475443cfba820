//! CSV in which text stays text when a spreadsheet opens it.

/// A spreadsheet rounds a number to so many digits.
const MOST_DIGITS: usize = 15;
/// What marks a cell as text.
const MARK: char = '\'';

/// The cell for a text, such as a value or a position. It gets an apostrophe before it if a
/// spreadsheet would take it for a formula, like `+-1`, or for a date, like `1/2`, or would round
/// it.
pub fn text_cell(text: &str) -> String {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let is_short_integer =
        digits.len() <= MOST_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_formula = text.starts_with(['=', '+', '-', '@', '\t', '\r', MARK]);
    let is_numeric = text
        .bytes()
        .all(|byte| byte.is_ascii_digit() || b"/-".contains(&byte));
    if (is_formula || is_numeric) && !is_short_integer {
        format!("{MARK}{text}")
    } else {
        text.into()
    }
}

/// The text that [`text_cell`] made a cell of.
pub fn cell_text(cell: &str) -> &str {
    cell.strip_prefix(MARK).unwrap_or(cell)
}

/// Rows of cells as CSV.
pub fn to_csv(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("memory takes every row");
    }
    let bytes = writer.into_inner().expect("memory takes every row");
    String::from_utf8(bytes).expect("the cells are text")
}
