//! Boards, the ruleset traits and the built-in rulesets.
//!
//! Internal to [upstar](https://docs.rs/upstar), with no stability promise.
//!
//! This crate says what the moves are, and knows nothing of how they are searched. A ruleset is one
//! file under `games/` and one line in [`registry`].

mod arguments;
mod board;
mod diagram;
pub mod file;
pub mod foreign;
mod games;
pub mod goal;
pub mod graph;
pub mod grid;
pub mod heap;
mod key;
mod registry;
mod ruleset;
mod strip;

pub use arguments::{Argument, Arguments, Place, Refusal};
pub use board::{Bitboard, Board, Cell, Content, Letters, Tiling};
pub use diagram::{Change, Diagram, Mark, Move};
pub use games::partizan_heaps::{OutcomeCycle, PartizanHeaps};
pub use key::{Key, Words};
pub use registry::{Entry, Host, Listing, Namer, Setup, Turn, registry};
pub use ruleset::Ruleset as Searchable;
pub use ruleset::{Flow, Ruleset, TALLEST_BAND, Theory, Tuning};
