//! Plain move generators. Each takes a whole position, and neither splits nor reflects it.

mod board;
pub mod grids;
pub mod heaps;

pub use board::Board;
