//! The answer to a question: a table that can be written as text, CSV or JSON.

use serde_json::{Map, Value as Json};
use upstar_draw::{Page, spreadsheet};

/// Rows of exact values as strings, counts as integers, and statistics as floats or null.
#[derive(Clone, Debug)]
pub struct Table {
    /// What it shows.
    pub title: String,
    /// The names of the columns.
    pub columns: Vec<&'static str>,
    /// The rows.
    pub rows: Vec<Vec<Json>>,
    /// What a reader should know besides.
    pub notes: Vec<String>,
    /// More keys for its JSON.
    pub facts: Json,
}

macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$(serde_json::json!($cell)),*] };
}
pub(crate) use cells;

impl Table {
    pub(crate) fn new(
        title: impl Into<String>,
        columns: &[&'static str],
        rows: Vec<Vec<Json>>,
    ) -> Table {
        Table {
            title: title.into(),
            columns: columns.into(),
            rows,
            notes: Vec::new(),
            facts: serde_json::json!({}),
        }
    }

    pub(crate) fn noting(mut self, note: impl Into<String>) -> Table {
        self.notes.push(note.into());
        self
    }

    /// Adds it to a page, with statistics to four places.
    pub fn write(&self, page: &mut Page) {
        let text = |cell: &Json| match cell {
            Json::String(text) => text.clone(),
            Json::Null => String::new(),
            Json::Bool(truth) => if *truth { "yes" } else { "no" }.into(),
            _ => cell
                .as_f64()
                .filter(|_| cell.is_f64())
                .map_or(cell.to_string(), |number| {
                    format!("{:.4}", if number.abs() < 5e-5 { 0.0 } else { number })
                }),
        };
        page.heading(&self.title);
        self.notes.iter().for_each(|note| page.say(note));
        page.table(
            &self
                .columns
                .iter()
                .map(|column| column.replace('_', " "))
                .collect::<Vec<_>>(),
            self.rows
                .iter()
                .map(|row| row.iter().map(text).collect())
                .collect(),
        );
    }

    /// An object with the title, the notes, and an object for each row.
    pub fn to_json(&self) -> Json {
        let row = |row: &Vec<Json>| {
            self.columns
                .iter()
                .map(|column| column.to_string())
                .zip(row.iter().cloned())
                .collect::<Map<_, _>>()
        };
        let mut table = self.facts.clone();
        (table["title"], table["notes"], table["rows"]) = (
            self.title.clone().into(),
            self.notes.clone().into(),
            self.rows.iter().map(row).collect(),
        );
        table
    }

    /// The columns and the rows as CSV.
    pub fn to_csv(&self) -> String {
        let cell = |cell: &Json| match cell {
            Json::String(text) => spreadsheet::text_cell(text),
            Json::Null => String::new(),
            _ => cell.to_string(),
        };
        let heading = self
            .columns
            .iter()
            .map(|column| column.to_string())
            .collect();
        let rows = self.rows.iter().map(|row| row.iter().map(cell).collect());
        spreadsheet::to_csv([heading].into_iter().chain(rows))
    }
}
