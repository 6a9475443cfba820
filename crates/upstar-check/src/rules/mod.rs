//! Plain move generators. Each takes a whole position, and neither splits nor reflects it.

mod board;
mod braces;
mod catalogue;
pub mod file;
mod formula;
pub mod goals;
pub mod graphs;
pub mod grids;
pub mod heaps;
pub mod strips;
pub mod tuples;

pub use board::Board;
pub use catalogue::Rules;
