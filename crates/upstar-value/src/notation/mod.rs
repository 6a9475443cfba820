//! Writing values. Every text written here reads back as the same value.
//!
//! `spelling` decides what a value is written as, with its options in the order of `order`.
//! `layout` looks ahead for the length of each bar. `writer` then puts out the symbols of a
//! [`Notation`], and in the compact one first names the subterms that `compact` finds repeated.

mod compact;
mod layout;
mod order;
mod spelling;
mod symbols;
mod writer;

pub use order::StructuralOrder;
pub(crate) use symbols::MAX_BARS;
pub use symbols::Notation;
