//! The reports that every face shares. Each is worked out once, then written as text or as JSON.

mod gallery;
mod solution;
mod solution_text;

pub use solution::{Effort, Solution};
