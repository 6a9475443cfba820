//! Searches over any ruleset, and questions about sums of positions.
//!
//! Internal to [upstar](https://docs.rs/upstar), with no stability promise.

mod advice;
pub mod bidding;
mod component;
mod engine;
mod form;
mod game;
mod graph;
pub mod heap;
mod listing;
pub mod loony;
mod loops;
pub mod misere;
mod mixed;
mod outcome;
mod position;
mod question;
mod recent;
mod scheduler;
mod searched;
mod steps;
mod thermography;
mod transposition;
mod tree;
mod value_search;
mod vetting;
mod winning;

pub use advice::{Estimate, Timing, weight};
pub use component::{Component, Presolved, PresolvedMove};
pub use engine::{Engine, Solver};
pub use form::{Form, FormNode};
pub use game::{Game, Identity, Referee, Successor};
pub use loops::MoveGraph;
pub use misere::Misere;
pub use mixed::Variant;
pub use position::{Origin, Part, Position};
pub use searched::Components;
pub use steps::{Simplification, Step};
pub use tree::TreeNode;
pub use winning::Play;
