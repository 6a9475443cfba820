//! Writing values. Every text written here reads back as the same value.

mod compact;
mod layout;
mod order;
mod spelling;
mod symbols;
mod writer;

pub use order::StructuralOrder;
pub use symbols::Notation;
