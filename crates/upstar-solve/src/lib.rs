//! Searches over any ruleset, and questions about sums of positions.
//!
//! Internal to [upstar](https://docs.rs/upstar), with no stability promise.

mod advice;
mod engine;
mod form;
mod graph;
pub mod heap;
mod misere;
mod piece;
mod position;
mod recent;
mod steps;
mod thermography;
mod tree;
mod value_search;
mod winning;

pub use advice::{Estimate, Timing, weight};
pub use engine::{Engine, Solver};
pub use form::{Form, FormNode};
pub use misere::Misere;
pub use piece::{Piece, Pieces};
pub use position::{Part, Position};
pub use steps::{Simplification, Step};
pub use tree::TreeNode;
pub use winning::Play;
