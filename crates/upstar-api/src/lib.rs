//! The requests and reports that every face of upstar shares.
//!
//! Internal to [upstar](https://docs.rs/upstar), with no stability promise.

mod advice;
#[cfg(feature = "census")]
mod census;
pub mod embedding;
mod explore;
mod figure;
mod fixed_rules;
mod go;
mod heap;
mod proof;
mod quotient;
mod request;
mod session;
mod solution;
mod solution_beyond;
mod solution_text;
mod steps;
mod strategy;
mod teaching;
mod value_table;

#[cfg(feature = "census")]
pub use census::CensusRequest;
pub use explore::{EditableDiagram, Exploration, PlayedMove, RulesetList};
pub use figure::View;
pub use heap::{
    Checkpoint, HeapReport, HeapRequest, Tabulation, Unfinished, heap_expression,
    ruleset_expression,
};
pub use proof::Certificate;
pub use request::error_json;
pub use session::{Answer, Session};
pub use solution::{Effort, Solution};
pub use upstar_lang::steps::Steps;
pub use upstar_lang::{Error, ErrorKind, Excerpt, Result, Style, help};
pub use upstar_teach::{Lesson, LessonState, Report};
pub use value_table::ValueTable;
