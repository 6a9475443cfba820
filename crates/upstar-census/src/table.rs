//! The answer to a question: a table that can be written as text, CSV or JSON.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Map, Value as Json};
use upstar_draw::{Page, spreadsheet};

/// A statistic nearer to zero than this would be shown as `-0.0000` if it were negative.
const ROUNDS_TO_ZERO: f64 = 5e-5;

/// Exact values as strings, counts as integers, statistics as floats, and null where there is none.
pub(crate) type Row = Vec<Json>;

/// A row of anything that converts to JSON.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$(serde_json::Value::from($cell)),*] };
}
pub(crate) use row;

/// A table with its notes. As JSON it is an object with some totals, `title`, `notes`, and in
/// `rows` an object for each row.
#[derive(Clone, Debug)]
pub struct Table {
    title: &'static str,
    columns: Vec<&'static str>,
    pub(crate) rows: Vec<Row>,
    /// What a reader should know besides.
    pub notes: Vec<String>,
    /// What the notes say in words, for a program to read.
    totals: Vec<(&'static str, Json)>,
}

impl Table {
    pub(crate) fn new(title: &'static str, columns: &[&'static str], rows: Vec<Row>) -> Table {
        Table {
            title,
            columns: columns.into(),
            rows,
            notes: Vec::new(),
            totals: Vec::new(),
        }
    }

    pub(crate) fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// Adds a key to its JSON.
    pub(crate) fn total(&mut self, key: &'static str, value: impl Into<Json>) {
        self.totals.push((key, value.into()));
    }

    /// Tells how many positions the ruleset forbade.
    pub(crate) fn note_illegal(&mut self, illegal: u64) {
        self.total("illegal", illegal);
        match illegal {
            0 => {}
            1 => self.note("1 position was passed over, since it is not legal."),
            _ => self.note(format!(
                "{illegal} positions were passed over, since they are not legal."
            )),
        }
    }

    /// Adds it to a page, with statistics to four places.
    pub fn write(&self, page: &mut Page) {
        page.heading(self.title);
        for note in &self.notes {
            page.say(note);
        }
        let headings = Vec::from_iter(self.columns.iter().map(|name| name.replace('_', " ")));
        let rows = self.rows.iter().map(|row| row.iter().map(shown).collect());
        page.table(&headings, rows.collect());
    }

    /// The columns and the rows as CSV.
    pub fn to_csv(&self) -> String {
        let cell = |cell: &Json| match cell {
            Json::String(text) => spreadsheet::text_cell(text),
            Json::Null => String::new(),
            _ => cell.to_string(),
        };
        let headings = self.columns.iter().map(ToString::to_string).collect();
        let rows = self.rows.iter().map(|row| row.iter().map(cell).collect());
        spreadsheet::to_csv([headings].into_iter().chain(rows))
    }

    fn named(&self, row: &Row) -> Map<String, Json> {
        let names = self.columns.iter().map(ToString::to_string);
        names.zip(row.iter().cloned()).collect()
    }
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        for (key, value) in &self.totals {
            object.serialize_entry(key, value)?;
        }
        object.serialize_entry("title", self.title)?;
        object.serialize_entry("notes", &self.notes)?;
        let rows = Vec::from_iter(self.rows.iter().map(|row| self.named(row)));
        object.serialize_entry("rows", &rows)?;
        object.end()
    }
}

/// A cell as a person reads it.
fn shown(cell: &Json) -> String {
    match cell {
        Json::String(text) => text.clone(),
        Json::Null => String::new(),
        Json::Bool(true) => "yes".into(),
        Json::Bool(false) => "no".into(),
        _ => match cell.as_f64().filter(|_| cell.is_f64()) {
            Some(statistic) if statistic.abs() < ROUNDS_TO_ZERO => "0.0000".into(),
            Some(statistic) => format!("{statistic:.4}"),
            None => cell.to_string(),
        },
    }
}
