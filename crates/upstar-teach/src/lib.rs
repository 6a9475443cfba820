//! Explanations, tests of strategies, play against perfect replies, and worksheets.
//!
//! Internal to [upstar](https://docs.rs/upstar), with no stability promise. Everything here is derived
//! from a game's moves, and every statement says how far it is established.

mod change;
mod explain;
mod family;
mod play;
mod record;
mod rule;
mod scope;
mod strategy;
mod subtraction;
mod trial;
mod view;
mod words;
pub mod worksheet;

use serde_json::Value as Json;
use upstar_draw::Page;

pub use change::{change_of_positions, change_of_rules};
pub use explain::{explain, explain_rules};
pub use family::{Family, FixedRules, Make};
pub use play::{Lesson, LessonState};
pub use record::{FORMAT as RECORD_FORMAT, read_record};
pub use rule::{Choose, NamedRule, Rule, Turn};
pub use strategy::{test_from, test_up_to};
pub use view::numbers;

/// A page for people, and its chief facts for programs.
#[derive(Clone, Debug)]
pub struct Report {
    /// The words.
    pub page: Page,
    /// An object.
    pub facts: Json,
}

impl Report {
    /// The facts, with the page's title and blocks.
    pub fn to_json(&self) -> Json {
        let (mut report, mut page) = (self.facts.clone(), self.page.to_json());
        (report["title"], report["blocks"]) = (page["title"].take(), page["blocks"].take());
        report
    }
}

impl serde::Serialize for Report {
    fn serialize<S: serde::Serializer>(
        &self,
        serializer: S,
    ) -> std::result::Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}
