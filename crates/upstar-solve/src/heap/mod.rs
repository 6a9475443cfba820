//! The nim sequences of heap games, and their periods.

mod dense;
mod formulas;
mod hexadecimal;
mod marks;
mod moves;
mod pattern;
mod proof;
mod sequence;
mod sparse;
mod splits;
mod table;

pub use formulas::suggest_formulas;
pub(crate) use moves::Heaps;
pub use pattern::Pattern;
pub use proof::{Proof, Theorem};
pub use sequence::Sequence;
pub use sparse::Instructions;
pub use table::Table;
