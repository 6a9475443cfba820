//! The requests of the classroom.

use serde::Deserialize;
use upstar_value::Player;

use super::fields;

/// Asks for the winning strategy in words, or for what a change of rules does to it.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Explain {
    /// A position or a ruleset.
    pub position: String,
    /// Who starts, if not each in turn.
    #[serde(default, deserialize_with = "fields::player")]
    pub first: Option<Player>,
    /// Another position or ruleset to compare it with.
    pub change: Option<String>,
    /// With `change`, the last size in the tables.
    pub up_to: Option<u64>,
}

/// Asks for a test of a strategy against every reply.
#[derive(Clone, Debug, Deserialize)]
pub struct Strategy {
    /// A position, a ruleset, or an expression in the size `n`.
    pub position: String,
    /// A short name like `mirror`, or an expression.
    pub strategy: String,
    /// Whose strategy it is.
    #[serde(rename = "as", default = "left", deserialize_with = "fields::player")]
    pub player: Player,
    /// For one position, who starts, if not each in turn.
    #[serde(default, deserialize_with = "fields::player")]
    pub first: Option<Player>,
    /// The last size to try.
    pub up_to: Option<u64>,
}

/// Asks for practice questions.
#[derive(Clone, Debug, Deserialize)]
pub struct Worksheet {
    /// A ruleset, or one of the topics `hackenbush`, `forms` and `thermographs`.
    pub ruleset: String,
    /// The same seed gives the same sheet.
    #[serde(default = "fields::default_seed")]
    pub seed: u64,
}

/// Asks for a whole sitting, from the lines that have been typed.
#[derive(Clone, Debug, Deserialize)]
pub struct Play {
    /// The start.
    pub position: String,
    /// The side of the one who types.
    #[serde(rename = "as", default = "left", deserialize_with = "fields::player")]
    pub player: Player,
    /// Who starts, if not `player`.
    #[serde(default, deserialize_with = "fields::player")]
    pub first: Option<Player>,
    /// The same seed gives the same replies.
    #[serde(default = "fields::default_seed")]
    pub seed: u64,
    /// Whether a second person types the other moves, in place of the computer.
    #[serde(default)]
    pub friend: bool,
    /// What has been typed.
    #[serde(default, deserialize_with = "fields::texts")]
    pub lines: Vec<String>,
    /// Whether the lesson record is wanted too.
    #[serde(default)]
    pub record: bool,
}

/// Asks for the next step of a sitting.
#[derive(Clone, Debug)]
pub struct Turn {
    /// The start.
    pub position: String,
    /// All that has happened so far.
    pub lesson: upstar_teach::Lesson,
    /// What has been typed now, or nothing to begin the game.
    pub line: Option<String>,
}

/// Asks for the page of a lesson record.
#[derive(Clone, Debug, Deserialize)]
pub struct Lesson {
    /// The record's text.
    pub record: String,
}

fn left() -> Player {
    Player::Left
}
