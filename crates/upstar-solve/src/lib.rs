//! Searches over any ruleset, and questions about sums of positions.
//!
//! Internal to [upstar](https://docs.rs/upstar), with no stability promise.

mod engine;
mod form;
mod piece;
mod position;
mod recent;
mod value_search;
mod winning;

pub use engine::{Engine, Solver};
pub use form::{Form, FormNode};
pub use piece::{Piece, Pieces};
pub use position::{Part, Position};
pub use winning::Play;
