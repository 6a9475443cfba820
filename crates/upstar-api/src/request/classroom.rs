//! The request of the page's Classroom.

use serde::Deserialize;

use super::fields;

/// Asks one thing about a game of counters.
#[derive(Clone, Debug, Deserialize)]
pub struct Classroom {
    /// The game.
    pub game: TypedGame,
    /// What is wanted.
    pub show: Question,
    /// Whether two people play, and not a pupil and the computer.
    #[serde(default)]
    pub friend: bool,
    /// Whether the computer has the first move.
    #[serde(default)]
    pub computer_starts: bool,
    /// The same seed gives the same replies, and the same worksheet.
    #[serde(default = "fields::default_seed")]
    pub seed: u64,
    /// All that has been said in the game: moves, `undo`, `hint` and `why`.
    #[serde(default, deserialize_with = "fields::texts")]
    pub lines: Vec<String>,
    /// For `why`: how many of the moves have been made, if not all.
    pub step: Option<usize>,
    /// For `why`: which branch of each round of replies is open.
    #[serde(default)]
    pub opened: Vec<usize>,
    /// For `strategy`: its words.
    #[serde(default)]
    pub strategy: String,
    /// For `change`: the other game.
    pub changed: Option<TypedGame>,
}

/// A game as a teacher types it.
#[derive(Clone, Debug, Deserialize)]
pub struct TypedGame {
    /// Piles or a target.
    pub kind: GameKind,
    /// The counters in each pile, or the target.
    pub size: String,
    /// The allowed moves.
    pub takes: String,
    /// What the last move does.
    pub ending: Ending,
}

/// What is played with.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameKind {
    /// Counters are taken from piles.
    Piles,
    /// Numbers are added to a total.
    Target,
}

/// What the last move does for the player who makes it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// Normal play.
    Wins,
    /// Misère play.
    Loses,
}

/// What the page can show of a game.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Question {
    /// The counters, the moves so far and those on offer.
    Board,
    /// The explanation.
    Why,
    /// The lesson record.
    Record,
    /// Who wins from each position.
    Table,
    /// The test of a strategy.
    Strategy,
    /// What a change of rules does.
    Change,
    /// Questions to print.
    Worksheet,
}
