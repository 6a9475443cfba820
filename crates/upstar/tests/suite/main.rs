//! The tests of the whole engine, in one binary so that it is linked once.
//!
//! Tests marked `ignore` are the long suite.

mod advice;
mod api;
mod boards;
mod cases;
mod command;
mod errors;
mod heap_command;
mod heaps;
mod infinitesimals;
mod language;
mod limits;
mod manual;
mod misere;
mod notation;
mod pictures;
mod solving;
mod steps;
mod support;
mod temperature;
mod values;
