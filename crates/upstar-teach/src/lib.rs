//! Explanations, tests of strategies, play against perfect replies, and worksheets.
//!
//! Internal to [upstar](https://docs.rs/upstar), with no stability promise. Everything here is
//! derived from a game's moves, and every statement says how far it is established.

mod change;
pub mod classroom;
mod explain;
pub mod facts;
mod family;
mod judge;
mod lesson;
mod reply;
mod report;
mod rule;
mod scope;
mod strategy;
mod subtraction;
mod symmetry;
mod trial;
mod view;
mod words;
pub mod worksheet;

pub use change::{change_of_positions, change_of_rules};
pub use explain::{explain, explain_rules};
pub use family::{Family, FixedRules, Make};
pub use lesson::{Lesson, LessonState, RECORD_FORMAT, read_record};
pub use reply::Reply;
pub use report::Report;
pub use rule::{Choose, NamedRule, Periodicity, Rule, Turn};
pub use scope::Scope;
pub use strategy::{test_from, test_up_to};
pub use view::{numbers, only_board};
