//! Boards, the ruleset traits and the built-in rulesets.
//!
//! Internal to [upstar](https://docs.rs/upstar), with no stability promise.
//!
//! This crate says what the moves are, and knows nothing of how they are searched. A ruleset is one
//! file under `games/` and one line in [`registry`].

mod arguments;
mod board;
mod diagram;
mod games;
pub mod grid;
pub mod heap;
mod registry;
mod ruleset;

pub use arguments::{Argument, Arguments, Refusal};
pub use board::{Board, Cell, Content, Letters};
pub use diagram::{Change, Diagram, Mark, Move};
pub use registry::{Entry, Host, Namer, Setup, registry};
pub use ruleset::{Key, Ruleset};
