//! An analysis and a review as text, JSON, a picture and SGF.

mod annotate;
mod board_view;
mod comparison;
mod json;
mod keys;
mod numbers;
mod picture;
mod result;
mod review;
mod summary;
mod text;

pub use board_view::{BoardView, LineViews};
pub use summary::Summary;
