//! The games of a classroom, in a pupil's words: taking counters from piles, and adding up to a
//! target.
//!
//! Each kind has one vocabulary, which the page, the commands and the worksheet share. A position
//! that loses for the player to move is a *trap*, or in a race to a target a *landmark*.

mod aim;
mod board;
mod change;
mod described;
mod idea;
mod person;
mod plan;
mod replies;
mod setup;
mod solution;
mod story;
mod table;
mod tokens;
mod typed;
mod vocabulary;
mod why;
mod worksheet;

pub use board::Board;
pub use change::comparison;
pub(crate) use person::Person;
pub use plan::{examples_of_strategies, read_plan};
pub(crate) use setup::Move;
pub use setup::{LastMove, Layout, Setup, Takes};
pub(crate) use solution::Repetition;
pub use solution::{MOST_COUNTERS, Solution};
pub use story::{Opening, Story};
pub use table::Table;
pub use typed::{read_piles, read_takes, read_target};
pub use why::Why;
pub use worksheet::worksheet;
