//! The calculator: its syntax, its evaluator and its table of functions.
//!
//! Internal to [upstar](https://docs.rs/upstar), with no stability promise. Nothing here does I/O.

#![allow(missing_docs)]

pub mod derived;
pub mod eval;
pub mod functions;
pub mod heap_game;
pub mod help;
pub mod object;
pub mod quotient;
pub mod show;
pub mod steps;
pub mod syntax;

pub use upstar_game::{Error, ErrorKind, Excerpt, Result, Style};
