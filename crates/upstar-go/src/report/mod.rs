//! An analysis and a review as text, JSON, a picture and SGF.

mod annotate;
mod comparison;
mod json;
mod keys;
mod numbers;
mod picture;
mod result;
mod review;
mod stones;
mod text;

pub use stones::{BoardView, LineViews};
