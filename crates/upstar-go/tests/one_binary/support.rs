//! Analysing a file, each time with a new engine.

use std::fs;
use std::path::Path;

use serde_json::Value as Json;
use upstar_go::{Analysis, BoardView, Failure, Options, Record, Review};
use upstar_solve::Engine;
use upstar_value::Budget;

fn try_analysis(file: &[u8], options: &Options) -> Result<Analysis, Failure> {
    let record = Record::read(file, options.game)?;
    let engine = Engine::default();
    Analysis::new(&mut engine.solver(&Budget::unlimited()), &record, options)
}

#[track_caller]
pub fn analysis(file: &str, options: &Options) -> Analysis {
    try_analysis(file.as_bytes(), options).unwrap_or_else(|failure| panic!("{failure:?}\n{file}"))
}

pub fn json(report: &impl serde::Serialize) -> Json {
    serde_json::to_value(report).unwrap()
}

/// The analysis as JSON, or why the file is refused.
pub fn with_options(file: &[u8], options: &Options) -> Result<Json, String> {
    match try_analysis(file, options) {
        Ok(analysis) => Ok(json(&analysis)),
        Err(Failure::Input(cause) | Failure::Forbidden(cause) | Failure::TooLarge(cause)) => {
            Err(cause)
        }
        Err(Failure::Halt(halt)) => panic!("there is no limit, but {halt:?}"),
    }
}

#[track_caller]
pub fn analysed(file: &str) -> Json {
    json(&analysis(file, &Options::default()))
}

/// The analysis with nothing assumed.
#[track_caller]
pub fn analysed_strictly(file: &str) -> Json {
    let options = Options {
        is_strict: true,
        ..Options::default()
    };
    json(&analysis(file, &options))
}

/// The report in words.
#[track_caller]
pub fn text(file: &str) -> String {
    analysis(file, &Options::default()).page().to_string()
}

#[track_caller]
pub fn review(file: &str, options: &Options) -> Json {
    let record = Record::read(file.as_bytes(), options.game).unwrap();
    let engine = Engine::default();
    let budget = Budget::unlimited();
    json(&Review::new(&mut engine.solver(&budget), &record, options).unwrap())
}

/// The board as the page gets it, of a record that ends before any illegal move.
#[track_caller]
pub fn board(file: &str, options: &Options) -> Json {
    let record = Record::read(file.as_bytes(), options.game).unwrap();
    json(&BoardView::new(&record.legal_part(), options).unwrap())
}

/// The names of points, from a text like "A9 D6".
pub fn points(names: &str) -> Vec<String> {
    names.split_whitespace().map(String::from).collect()
}

fn read(folder: &str, name: &str) -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    fs::read_to_string(root.join(folder).join(name)).unwrap()
}

pub fn case(name: &str) -> String {
    read("tests/cases", name)
}

/// A file that the manual uses.
pub fn example(name: &str) -> String {
    read("../../examples", name)
}
