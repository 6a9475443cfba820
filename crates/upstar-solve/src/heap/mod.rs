//! The nim sequences of heap games, and their periods.
//!
//! An impartial heap game needs no search of positions: the value of each heap follows from those
//! of the smaller ones, so they are computed in order into a [`NimTable`]. A [`Sequence`] extends its
//! table by one of two methods, and stops once a [`Proof`] shows that a [`Pattern`] holds for ever.
//!
//! - `sparse` is the sparse-space method, for finite codes in which a heap can be split in two but
//!   not in three.
//! - `dense` takes the mex of all options, and serves for any rules.

mod dense;
mod formulas;
mod hexadecimal;
mod moves;
mod pattern;
mod proof;
mod sequence;
mod sparse;
mod table;
mod theorems;
mod value_set;

pub use formulas::suggest_formulas;
pub(crate) use moves::Heaps;
pub use pattern::Pattern;
pub use proof::{Proof, Theorem};
pub use sequence::Sequence;
pub use sparse::Instructions;
pub use table::NimTable;
