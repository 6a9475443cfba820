//! Lists in CSV: which columns hold the positions.

use upstar_draw::spreadsheet;
use upstar_game::{Error, Result};

use super::entries::{Entry, List, Role, Source};
use super::headings::{self, EXAMPLE};
use super::rows::{DELIMITERS, Row, rows};

/// The headings are looked for in so many rows from the top.
const ROWS_OF_TITLES: usize = 10;

fn ask_for_column(cause: String) -> Error {
    Error::input(cause)
        .with_hint("say which column has the positions, with --column NAME or --column NUMBER")
}

/// The columns that the user chose.
struct Choice<'a>(&'a [String]);

fn columns_named(row: &Row, name: &str) -> Vec<usize> {
    headings::columns_where(&row.cells, |cell| cell.eq_ignore_ascii_case(name.trim()))
}

impl Choice<'_> {
    fn is_made(&self) -> bool {
        !self.0.is_empty()
    }

    /// The columns, counted from 0, if they were chosen by number.
    fn numbers(&self) -> Option<Vec<usize>> {
        let index = |number: &String| number.trim().parse::<usize>().ok()?.checked_sub(1);
        let columns: Vec<usize> = self.0.iter().map(index).collect::<Option<_>>()?;
        self.is_made().then_some(columns)
    }

    /// The columns that hold positions, if this is the row of headings.
    fn columns_under(&self, row: &Row) -> Option<Vec<usize>> {
        if row.is_comment() {
            return None;
        }
        let usual = headings::usual_columns(&row.cells);
        if let Some(columns) = self.numbers() {
            usual.contains(&columns[0]).then_some(columns)
        } else if self.is_made() {
            let find = |name: &String| columns_named(row, name).first().copied();
            self.0.iter().map(find).collect()
        } else if usual.is_empty() {
            headings::heap_columns(&row.cells)
        } else {
            Some(usual)
        }
    }

    /// Whether these headings leave it open which column is meant.
    fn is_ambiguous_under(&self, row: &Row) -> bool {
        if self.is_made() {
            self.0.iter().any(|name| columns_named(row, name).len() > 1)
        } else {
            headings::usual_columns(&row.cells).len() > 1
        }
    }
}

/// How the rows of a file are read.
struct Dialect {
    delimiter: u8,
    columns: Vec<usize>,
    headings: Option<Row>,
}

impl Dialect {
    /// The dialect in which some row near the top is the headings.
    fn with_headings(text: &str, choice: &Choice) -> Option<Dialect> {
        let with_delimiter = |delimiter| {
            rows(text, delimiter).take(ROWS_OF_TITLES).find_map(|row| {
                Some(Dialect {
                    delimiter,
                    columns: choice.columns_under(&row)?,
                    headings: Some(row),
                })
            })
        };
        // Under a single heading any delimiter fits. Of equals this takes the last, the comma.
        let width = |dialect: &Dialect| dialect.headings.as_ref().map(|row| row.cells.len());
        let dialects = DELIMITERS.into_iter().filter_map(with_delimiter);
        dialects.max_by_key(width)
    }

    fn without_headings(text: &str, choice: &Choice) -> Result<Dialect> {
        let columns = match choice.numbers() {
            Some(columns) => columns,
            None if choice.is_made() => {
                let names = choice.0.join(" and ");
                return Err(ask_for_column(format!("the list has no column {names}")));
            }
            None => vec![0],
        };
        let parts_first_row = |&delimiter: &u8| {
            let first = rows(text, delimiter).find(|row| !row.is_comment());
            first.is_some_and(|row| row.cells.len() > 1)
        };
        Ok(Dialect {
            delimiter: DELIMITERS.into_iter().find(parts_first_row).unwrap_or(b','),
            columns,
            headings: None,
        })
    }

    fn position(&self, row: &Row) -> Result<Entry> {
        let line = row.line;
        let headings = self.headings.as_ref().map(|headings| &headings.cells);
        if headings.is_some_and(|headings| row.cells.len() > headings.len()) {
            let cause = format!("line {line} of the list has more cells than there are headings");
            let hint = "put a position that has commas in quotes, or end the file's name in .txt";
            return Err(Error::input(cause).with_hint(hint));
        }
        let cell = |&column: &usize| {
            spreadsheet::cell_text(row.cells.get(column).map_or("", String::as_str))
        };
        let cells: Vec<&str> = self.columns.iter().map(cell).collect();
        // Among the examples that `query` writes is the empty strip.
        let heading = headings.and_then(|headings| headings.get(self.columns[0]));
        let may_be_empty = heading.is_some_and(|heading| heading == EXAMPLE);
        if cells.contains(&"") && !may_be_empty {
            let cause = format!("line {line} of the list has no position");
            return Err(Error::input(cause));
        }
        let text = cells.join(", ").replace('\n', "|");
        Ok(Entry { line, text })
    }
}

pub(super) fn read(text: &str, chosen: &[String]) -> Result<List> {
    let choice = Choice(chosen);
    let dialect = match Dialect::with_headings(text, &choice) {
        Some(dialect) => dialect,
        None => Dialect::without_headings(text, &choice)?,
    };
    let (source, heading_line) = match &dialect.headings {
        Some(row @ Row { line, .. }) if choice.is_ambiguous_under(row) => {
            let cause = format!("line {line} of the list has several headings of positions");
            return Err(ask_for_column(cause));
        }
        Some(row) => (Source::ColumnsWithHeadings, row.line),
        None => (Source::BareColumns, 0),
    };
    let is_guess = source == Source::BareColumns && !choice.is_made();

    let mut list = List::empty(source);
    for row in rows(text, dialect.delimiter) {
        let line = row.line;
        if row.is_unclosed {
            let cause = format!("line {line} of the list has a quotation mark that is not closed");
            let hint = "close it, and write a quotation mark inside a cell twice";
            return Err(Error::input(cause).with_hint(hint));
        }
        // A cell like `# 1` makes no comment of a row that has its position further on.
        let has_later_position =
            line > heading_line && (1..row.cells.len()).contains(&dialect.columns[0]);
        if row.is_comment() && !has_later_position {
            list.leave_out(line, &row.cells[0], Role::Comment);
        } else if line < heading_line {
            for cell in &row.cells {
                list.leave_out(line, cell, Role::Title);
            }
        } else if line > heading_line {
            list.entries.push(dialect.position(&row)?);
            if is_guess {
                for cell in &row.cells[1..] {
                    list.leave_out(line, cell, Role::Remark);
                }
            }
        }
    }
    Ok(list)
}
