//! The calculator, its table of functions, and the reports that every face of upstar shares.
//!
//! Internal to [upstar](https://docs.rs/upstar), with no stability promise. Nothing here does I/O.

mod beyond;
mod derived;
pub mod embedding;
mod error;
mod eval;
mod functions;
mod heap_game;
pub mod help;
mod object;
pub mod report;
mod session;
mod show;
mod syntax;
mod walls;

pub use error::{Error, ErrorKind, Excerpt, Result};
pub use session::{Answer, Session};
pub use show::Style;
