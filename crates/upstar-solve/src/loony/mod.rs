//! Impartial games in which a move can force the reply, or earn another move.
//!
//! A position has a nim value, or is loony: whoever starts in it wins, whatever is added. `None`
//! stands for loony. See *Winning Ways*, chapters 12 and 16.

mod boxes;
mod boxes_text;
mod coins;
mod endgame;
mod search;
mod string_set;
mod top_entails;

pub use boxes::{Boxes, Dot, Line};
pub use boxes_text::Misreading;
pub use coins::Coins;
pub use search::Cut;
pub use top_entails::{StackMove, TopEntails};
