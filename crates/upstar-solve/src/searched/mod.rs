//! A position of a ruleset, with the ruleset's type erased.
//!
//! A question goes to a search that was compiled for that ruleset alone if there is one
//! (`tuned.rs`), and else to the one that all rulesets share, through [`Mixed`](crate::mixed).

mod adoption;
mod family;
mod moves;
mod position;
mod tuned;

pub use adoption::Components;
pub(crate) use adoption::vary;
pub(crate) use position::{SearchedRef, wins};
pub(crate) use tuned::TunedRules;
