//! Writing values. Every text written here reads back as the same value.

mod compact;
mod order;
mod spelling;
mod symbols;
mod writer;

pub use order::StructuralOrder;
pub use symbols::Notation;
