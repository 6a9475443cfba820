//! The requests and reports that every face of upstar shares.
//!
//! A face turns its input into a [`Request`], has [`Session::answer`] make a [`Report`] of it, and
//! renders that in a [`Format`]. The faces that speak JSON do all three with [`Session::respond`].
//!
//! Internal to [upstar](https://docs.rs/upstar), with no stability promise.

mod answer;
mod census;
pub mod cluster;
pub mod embedding;
mod explore;
mod figure;
mod go;
mod grouped;
mod heap;
mod json;
mod lattice;
mod overview;
mod proof;
mod quotient;
pub mod report;
pub mod request;
mod session;
mod shorthand;
mod solution;
mod steps;
mod teaching;
mod value_table;

pub use answer::Hooks;
#[cfg(feature = "census")]
pub use census::SweepStorage;
pub use explore::{EditorReport, Exploration, PlayedMove, RulesetList};
pub use figure::View;
pub use grouped::Grouped;
pub use heap::{Checkpoint, HeapReport, TableSettings, Tabulation, Unfinished};
pub use json::error_json;
pub use lattice::LatticeReport;
pub use overview::Overview;
pub use proof::{Certificate, CertificateOutput, WinnerQuestion, check_stream};
pub use quotient::QuotientReport;
pub use report::{Format, Report};
pub use request::Request;
pub use session::{Answer, Session};
pub use shorthand::heap_expression;
pub use solution::Solution;
pub use upstar_game::Effort;
pub use upstar_lang::steps::Steps;
pub use upstar_lang::{Error, ErrorKind, Excerpt, Result, Style, help};
pub use upstar_teach::{Lesson, LessonState};
pub use value_table::ValueTable;
