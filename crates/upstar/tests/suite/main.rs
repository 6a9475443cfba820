//! The tests of the whole engine, in one binary so that it is linked once.
//!
//! Tests marked `ignore` are the long suite.

mod api;
mod boards;
mod cases;
mod command;
mod errors;
mod language;
mod limits;
mod manual;
mod notation;
mod solving;
mod support;
mod values;
