//! The values and outcomes of a partizan heap game, or of a game of two numbers.

mod filling;
mod json;
mod latex;
mod overview;
mod patterns;
mod picture;
mod table;
mod text;

pub use table::ValueTable;
