//! The request about a Go endgame.

use serde::Deserialize;
use upstar_go::{Face, MoveMarks, Options};
use upstar_value::Player;

use super::fields;

/// Asks about a position of a Go record.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "GoFields")]
pub struct Go {
    /// The bytes of an SGF file or of a forum's diagram.
    pub record: Vec<u8>,
    /// Which position, and what the user says of it.
    pub options: Options,
    /// Whether the game is taken to end before its first illegal move, and not refused there.
    pub stops_at_illegal_move: bool,
    /// What is wanted.
    pub task: GoTask,
}

/// What is wanted of a Go record.
#[derive(Clone, Copy, Debug)]
pub enum GoTask {
    /// The count, the size of each move, and the best order.
    Analysis,
    /// What each of the last moves lost.
    Review,
    /// Only the stones.
    Board,
    /// The games of the file.
    Games,
}

#[derive(Deserialize)]
struct GoFields {
    record: String,
    /// Whether each character of `record` is a byte of a file, whose encoding is still to be found.
    #[serde(default)]
    bytes: bool,
    game: Option<u64>,
    #[serde(rename = "move")]
    moves: Option<u64>,
    #[serde(default, deserialize_with = "fields::texts")]
    safe: Vec<String>,
    #[serde(default, deserialize_with = "fields::texts")]
    dead: Vec<String>,
    #[serde(default)]
    marks: Vec<MarksFields>,
    #[serde(default)]
    ignore_marks: bool,
    #[serde(default)]
    strict: bool,
    region: Option<String>,
    #[serde(default, deserialize_with = "fields::texts")]
    outline: Vec<String>,
    #[serde(default, deserialize_with = "fields::player")]
    to_play: Option<Player>,
    komi: Option<String>,
    rules: Option<String>,
    #[serde(default, deserialize_with = "fields::player")]
    komaster: Option<Player>,
    last: Option<u64>,
    #[serde(default)]
    plain: bool,
    #[serde(default)]
    review: bool,
    #[serde(default)]
    list_games: bool,
    #[serde(default)]
    legal_part: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct MarksFields {
    #[serde(rename = "move")]
    moves: Option<u64>,
    safe: Vec<String>,
    dead: Vec<String>,
    unmarked: Vec<String>,
}

impl From<MarksFields> for MoveMarks {
    fn from(given: MarksFields) -> MoveMarks {
        MoveMarks {
            moves: given.moves.map(fields::count),
            safe: given.safe,
            dead: given.dead,
            unmarked: given.unmarked,
        }
    }
}

impl From<GoFields> for Go {
    fn from(given: GoFields) -> Go {
        let record = if given.bytes {
            given.record.chars().map(|byte| byte as u8).collect()
        } else {
            // The text has been decoded already. A byte-order mark says that it is now UTF-8,
            // whatever encoding the record names for itself.
            format!("\u{feff}{}", given.record).into_bytes()
        };
        let task = if given.list_games {
            GoTask::Games
        } else if given.plain {
            GoTask::Board
        } else if given.review {
            GoTask::Review
        } else {
            GoTask::Analysis
        };
        let options = Options {
            game: given.game.map(fields::count),
            moves: given.moves.map(fields::count),
            safe: given.safe,
            dead: given.dead,
            marks: given.marks.into_iter().map(MoveMarks::from).collect(),
            ignores_marks: given.ignore_marks,
            is_strict: given.strict,
            region: given.region,
            outline: given.outline,
            to_play: given.to_play,
            komi: given.komi,
            rules: given.rules,
            komaster: given.komaster,
            last: given.last.map(fields::count),
            face: Face::Other,
        };
        Go {
            record,
            options,
            stops_at_illegal_move: given.legal_part,
            task,
        }
    }
}
