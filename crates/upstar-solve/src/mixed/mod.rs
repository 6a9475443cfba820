//! Positions of any rulesets as one ruleset, with their types erased.
//!
//! [`Mixed`] serves sums that mix rulesets, variants of a ruleset, and rulesets that have no
//! searches of their own. So every search is compiled for it once, and for a few others besides.

mod erased;
mod parts;
mod ruleset;
mod term;

pub(crate) use erased::{Adopted, ErasedRules, MoveSet, NumberedMove};
pub use ruleset::Variant;
pub(crate) use ruleset::{Mixed, Summand};
pub(crate) use term::terms;
