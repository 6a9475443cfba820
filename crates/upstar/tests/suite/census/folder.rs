//! A temporary folder of census files.

use std::ops::Deref;
use std::path::Path;

use rusqlite::Connection;
use rusqlite::types::Value as Cell;
use serde_json::Value as Json;

use crate::folder::{Folder, Run};

/// How [`Censuses::rows`] shows a null.
pub const NULL: &str = "(null)";

pub struct Censuses(Folder);

impl Deref for Censuses {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.0
    }
}

impl Censuses {
    pub fn new() -> Censuses {
        Censuses(Folder::new())
    }

    /// Copies one of the frozen samples here.
    pub fn thaw(&self, sample: &str, name: &str) {
        let formats = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats");
        self.write(name, std::fs::read(formats.join(sample)).unwrap());
    }

    /// The ruleset may have spaces.
    pub fn try_sweep(&self, name: &str, ruleset: &str, flags: &str) -> Run {
        let mut command = self.command(&format!("census --db {name} {flags}"));
        Run::of(command.arg(ruleset))
    }

    /// What the sweep prints.
    #[track_caller]
    pub fn sweep(&self, name: &str, ruleset: &str, flags: &str) -> String {
        let run = self.try_sweep(name, ruleset, flags);
        assert_eq!(run.status, 0, "{ruleset} {flags}: {}", run.errors);
        run.output
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Json {
        let run = self.run(&format!("{line} --json"));
        assert_eq!(run.status, 0, "{line}: {run:?}");
        serde_json::from_str(&run.output).unwrap()
    }

    /// Checks that a command is refused as bad input, for some cause.
    #[track_caller]
    pub fn assert_refused(&self, line: &str, cause: &str) {
        let run = self.run(line);
        assert_eq!(run.status, 2, "{line}: {run:?}");
        assert!(run.errors.contains(cause), "{line}: {run:?}");
    }

    pub fn rows(&self, name: &str, query: &str) -> Vec<Vec<String>> {
        let connection = Connection::open(self.path(name)).unwrap();
        let mut statement = connection.prepare(query).unwrap();
        let width = statement.column_count();
        let texts = |row: &rusqlite::Row| (0..width).map(|i| row.get(i).map(text)).collect();
        let rows = statement.query_map([], texts).unwrap();
        rows.map(Result::unwrap).collect()
    }

    /// All that a user can see.
    pub fn contents(&self, name: &str) -> [Vec<Vec<String>>; 3] {
        ["values", "counts", "positions"].map(|view| {
            let mut rows = self.rows(name, &format!("SELECT * FROM census_{view}"));
            rows.sort();
            rows
        })
    }
}

fn text(cell: Cell) -> String {
    match cell {
        Cell::Null => NULL.into(),
        Cell::Integer(number) => number.to_string(),
        Cell::Real(number) => number.to_string(),
        Cell::Text(text) => text,
        Cell::Blob(_) => panic!("a census has no blobs"),
    }
}
