//! Lists in CSV: which columns hold the positions.

use upstar_draw::spreadsheet;

use super::{Entry, HEADINGS, LeftOut, List, Role, Source, is_comment, is_heading};
use crate::Failure;

const DELIMITERS: [u8; 3] = [b'\t', b';', b','];
/// The headings are looked for in so many rows from the top.
const ROWS_OF_TITLES: usize = 10;

struct Row {
    line: usize,
    /// Without the empty ones at the end.
    cells: Vec<String>,
    /// Whether a quotation mark that is not closed has drawn later lines into it.
    is_unclosed: bool,
}

/// The rows that hold anything.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let next = move || {
        let start = reader.position().clone();
        // Text in memory, with rows of any length, gives the reader nothing to fail on.
        if !reader.read_record(&mut record).ok()? {
            return None;
        }
        let written = text.get(start.byte() as usize..reader.position().byte() as usize)?;
        let blank_lines = written.bytes().take_while(|&byte| byte == b'\n').count();
        let is_quoted =
            |cell: &str| written.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        let mut cells: Vec<String> = record.iter().map(|cell| cell.trim().into()).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        Some(Row {
            line: start.line() as usize + blank_lines,
            cells,
            is_unclosed: record
                .iter()
                .any(|cell| cell.contains('\n') && !is_quoted(cell)),
        })
    };
    std::iter::from_fn(next).filter(|row| row.is_unclosed || !row.cells.is_empty())
}

/// Whether a text that has no name to go by begins with several headings, as a program writes them.
pub(super) fn begins_with_headings(text: &str) -> bool {
    let first = text.lines().next().unwrap_or_default();
    let cells: Vec<String> = first
        .split(DELIMITERS.map(char::from))
        .map(str::to_lowercase)
        .collect();
    let is_usual = |cell: &String| HEADINGS.contains(&cell.trim_matches('"'));
    let is_prose = is_comment(first) || cells.iter().any(|cell| cell.starts_with(' '));
    cells.len() > 1 && !is_prose && (cells.iter().any(is_usual) || heaps_of_table(&cells).is_some())
}

/// In the headings of a table that `upstar heap` wrote, how many are for the position.
fn heaps_of_table(cells: &[String]) -> Option<usize> {
    match cells {
        [heaps @ .., value, outcome] if value.ends_with("value") && outcome == "outcome" => {
            Some(heaps.len()).filter(|count| (1..=2).contains(count))
        }
        _ => None,
    }
}

fn ask_for_column(cause: String) -> Failure {
    Failure::hinted(
        cause,
        "say which column has the positions, with --column NAME or --column NUMBER",
    )
}

impl Row {
    fn is_comment(&self) -> bool {
        self.cells.first().is_some_and(|cell| is_comment(cell))
    }

    /// The columns with a usual heading. A plural counts only if there is no singular: `query` writes a
    /// count of `positions` beside its `example`.
    fn usual_columns(&self) -> Vec<usize> {
        let with = |is_usual: fn(&str) -> bool| -> Vec<usize> {
            (0..self.cells.len())
                .filter(|&index| is_usual(&self.cells[index]))
                .collect()
        };
        let singular = with(|cell| {
            let unnumbered =
                cell.trim_end_matches(|c: char| c.is_ascii_digit() || " _".contains(c));
            HEADINGS.contains(&&*unnumbered.to_lowercase())
        });
        if singular.is_empty() {
            with(is_heading)
        } else {
            singular
        }
    }

    /// Whether these headings leave it open which column is meant.
    fn has_rival_columns(&self, chosen: &[String]) -> bool {
        let count = |name: &String| {
            self.cells
                .iter()
                .filter(|cell| cell.eq_ignore_ascii_case(name.trim()))
                .count()
        };
        if chosen.is_empty() {
            self.usual_columns().len() > 1
        } else {
            chosen.iter().any(|name| count(name) > 1)
        }
    }

    /// The columns that hold positions, if this is the row of headings.
    fn columns(&self, chosen: &[String]) -> Option<Vec<usize>> {
        let find = |name: &String| {
            self.cells
                .iter()
                .position(|cell| cell.eq_ignore_ascii_case(name.trim()))
        };
        let usual = self.usual_columns();
        match numbered(chosen) {
            _ if self.is_comment() => None,
            Some(columns) => usual.contains(&columns[0]).then_some(columns),
            None if !chosen.is_empty() => chosen.iter().map(find).collect(),
            None if usual.is_empty() => {
                heaps_of_table(&self.cells).map(|count| (0..count).collect())
            }
            None => Some(usual),
        }
    }
}

/// The chosen columns, if they are given as numbers.
fn numbered(chosen: &[String]) -> Option<Vec<usize>> {
    let index = |number: &String| number.trim().parse::<usize>().ok()?.checked_sub(1);
    chosen
        .iter()
        .map(index)
        .collect::<Option<Vec<_>>>()
        .filter(|columns| !columns.is_empty())
}

/// How the rows of a file are read.
struct Dialect {
    delimiter: u8,
    columns: Vec<usize>,
    headings: Option<Row>,
}

impl Dialect {
    fn of(text: &str, chosen: &[String]) -> Result<Dialect, Failure> {
        let with_headings = |delimiter| {
            rows(text, delimiter).take(ROWS_OF_TITLES).find_map(|row| {
                Some(Dialect {
                    delimiter,
                    columns: row.columns(chosen)?,
                    headings: Some(row),
                })
            })
        };
        // Under a single heading any delimiter fits, and the last is the usual one.
        let width = |dialect: &Dialect| dialect.headings.as_ref().map(|row| row.cells.len());
        if let Some(dialect) = DELIMITERS
            .into_iter()
            .filter_map(with_headings)
            .max_by_key(width)
        {
            return Ok(dialect);
        }
        let columns = match numbered(chosen) {
            Some(columns) => columns,
            None if chosen.is_empty() => vec![0],
            None => {
                return Err(ask_for_column(format!(
                    "the list has no column {}",
                    chosen.join(" and ")
                )));
            }
        };
        let parts_first_row = |&delimiter: &u8| {
            rows(text, delimiter)
                .find(|row| !row.is_comment())
                .is_some_and(|row| row.cells.len() > 1)
        };
        let delimiter = DELIMITERS.into_iter().find(parts_first_row).unwrap_or(b',');
        Ok(Dialect {
            delimiter,
            columns,
            headings: None,
        })
    }

    fn position(&self, row: &Row) -> Result<String, Failure> {
        let line = row.line;
        if self
            .headings
            .as_ref()
            .is_some_and(|headings| row.cells.len() > headings.cells.len())
        {
            return Err(Failure::hinted(
                format!("line {line} of the list has more cells than there are headings"),
                "put a position that has commas in quotes, or end the file's name in .txt",
            ));
        }
        let cell = |&column: &usize| {
            spreadsheet::cell_text(row.cells.get(column).map_or("", String::as_str))
        };
        let cells: Vec<&str> = self.columns.iter().map(cell).collect();
        // Among the examples that `query` writes is the empty strip.
        let is_example = self
            .headings
            .as_ref()
            .and_then(|row| row.cells.get(self.columns[0]));
        if cells.contains(&"") && is_example.is_none_or(|heading| heading != "example") {
            return Err(Failure::input(format!(
                "line {line} of the list has no position"
            )));
        }
        Ok(cells.join(", ").replace('\n', "|"))
    }
}

pub(super) fn read(text: &str, chosen: &[String]) -> Result<List, Failure> {
    let dialect = Dialect::of(text, chosen)?;
    if let Some(row) = dialect
        .headings
        .as_ref()
        .filter(|row| row.has_rival_columns(chosen))
    {
        let line = row.line;
        return Err(ask_for_column(format!(
            "line {line} of the list has several headings of positions"
        )));
    }
    let heading_line = dialect.headings.as_ref().map_or(0, |row| row.line);
    let mut list = List {
        source: Source::Columns {
            has_headings: heading_line > 0,
        },
        ..List::default()
    };
    for row in rows(text, dialect.delimiter) {
        if row.is_unclosed {
            return Err(Failure::hinted(
                format!(
                    "line {} of the list has a quotation mark that is not closed",
                    row.line
                ),
                "close it, and write a quotation mark inside a cell twice",
            ));
        } else if row.line == heading_line {
            continue;
        }
        let left_out = |role| {
            move |text: &String| LeftOut {
                entry: Entry {
                    line: row.line,
                    text: text.clone(),
                },
                role,
            }
        };
        // A cell like `# 1` makes no comment of a row that has its position further on.
        let has_later_position =
            row.line > heading_line && (1..row.cells.len()).contains(&dialect.columns[0]);
        if row.is_comment() && !has_later_position {
            list.left_out.push(left_out(Role::Comment)(&row.cells[0]));
        } else if row.line < heading_line {
            list.left_out
                .extend(row.cells.iter().map(left_out(Role::Title)));
        } else {
            list.entries.push(Entry {
                line: row.line,
                text: dialect.position(&row)?,
            });
            if dialect.headings.is_none() && chosen.is_empty() {
                list.left_out
                    .extend(row.cells[1..].iter().map(left_out(Role::Remark)));
            }
        }
    }
    Ok(list)
}
