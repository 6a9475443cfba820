//! The rows of a CSV file, with the lines that they came from.

use super::entries::is_comment;

/// The usual one is last.
pub(super) const DELIMITERS: [u8; 3] = [b'\t', b';', b','];

pub(super) struct Row {
    pub(super) line: usize,
    /// Without the empty ones at the end.
    pub(super) cells: Vec<String>,
    /// Whether a quotation mark that is not closed has drawn later lines into it.
    pub(super) is_unclosed: bool,
}

impl Row {
    /// `written` is the text that the reader took for the record, from `first_line` on.
    fn new(record: &csv::StringRecord, written: &str, first_line: usize) -> Row {
        let blank_lines = written.bytes().take_while(|&byte| byte == b'\n').count();
        let mut cells: Vec<String> = record.iter().map(|cell| cell.trim().into()).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let is_unclosed = |cell: &str| {
            cell.contains('\n') && !written.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
        };
        Row {
            line: first_line + blank_lines,
            cells,
            is_unclosed: record.iter().any(is_unclosed),
        }
    }

    pub(super) fn is_comment(&self) -> bool {
        self.cells.first().is_some_and(|cell| is_comment(cell))
    }
}

/// The rows that hold anything.
pub(super) fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let next = move || {
        let start = reader.position().clone();
        // Text in memory, with rows of any length, gives the reader nothing to fail on.
        if !reader.read_record(&mut record).ok()? {
            return None;
        }
        let written = text.get(start.byte() as usize..reader.position().byte() as usize)?;
        Some(Row::new(&record, written, start.line() as usize))
    };
    std::iter::from_fn(next).filter(|row| row.is_unclosed || !row.cells.is_empty())
}
