//! Boards as JSON, for a page that draws them itself.

use serde::Serialize;
use upstar_value::Player;

use super::keys::ByFirst;
use super::numbers::points_text;
use crate::analysis::Analysis;
use crate::board::{OpenSides, colour_name};
use crate::failure::Failure;
use crate::options::Options;
use crate::points::{PointSet, Points};
use crate::record::{Record, Situation};
use crate::rules::Rules;

/// The names of the points that have stones, and of the point of the last move.
#[derive(Serialize)]
struct Stones {
    black: Vec<String>,
    white: Vec<String>,
    last: Option<String>,
}

impl Stones {
    fn new(situation: &Situation) -> Stones {
        let board = &situation.board;
        Stones {
            black: board.names(board.stones[Player::Left]),
            white: board.names(board.stones[Player::Right]),
            last: situation.last_point.map(|point| board.name(point)),
        }
    }
}

/// A position of a record, with nothing analysed, to be serialised.
#[derive(Serialize)]
pub struct BoardView {
    #[serde(flatten)]
    stones: Stones,
    chains: Vec<Vec<String>>,
    columns: Vec<String>,
    rows: Vec<String>,
    open_sides: OpenSides,
    /// The points that could hold anything, apart from those on the open sides.
    unknown: Vec<String>,
    /// The stones that have a mark here, be it the file's or the user's.
    safe: Vec<String>,
    dead: Vec<String>,
    #[serde(rename = "move")]
    move_number: usize,
    /// How many moves the whole record has.
    moves: usize,
    /// Why the record ends there, if it was cut short at an illegal move.
    illegal_move: Option<String>,
    /// Whose turn it is by the record, if that is known.
    to_play: Option<&'static str>,
    /// The file's komi and rules, if it has any that are understood.
    komi: Option<String>,
    rules: Option<&'static str>,
    known_rules: Vec<&'static str>,
}

/// With each player starting, the stones after each move of the best line, to be serialised.
#[derive(Serialize)]
pub struct LineViews(ByFirst<Vec<Stones>>);

impl BoardView {
    /// The board at the move that is asked for. A fault in the komi, the rules or the marks is no
    /// reason to withhold it, since the user needs it to mend them.
    pub fn new(record: &Record, options: &Options) -> Result<BoardView, Failure> {
        let situation = options.marked_position(record, options.moves)?;
        let board = &situation.board;
        let open_sides = board.open_sides();
        let unknown: Points = board
            .border
            .iter()
            .filter(|&point| !board.is_on_side(point, open_sides))
            .collect();
        let file_rules = record.info.rules.as_deref().and_then(Rules::named);
        Ok(BoardView {
            stones: Stones::new(&situation),
            chains: board
                .chains()
                .map(|(_, chain)| board.names(chain))
                .collect(),
            columns: board.column_names(),
            rows: (0..board.rows).map(|row| board.row_name(row)).collect(),
            open_sides,
            unknown: board.names(unknown),
            safe: board.names(situation.safe),
            dead: board.names(situation.dead),
            move_number: situation.moves,
            moves: record.moves().len(),
            illegal_move: record.illegal_move.clone(),
            to_play: situation.turn.map(colour_name),
            komi: record.info.komi.points().map(points_text),
            rules: file_rules.map(|rules| rules.name),
            known_rules: Rules::names(),
        })
    }
}

impl Analysis {
    /// The boards along the best lines.
    pub fn line_views(&self) -> LineViews {
        LineViews(ByFirst::from_fn(|first| {
            let line = self.best_play(first).confirmed_line();
            let situations = self.situation.along(first, line);
            situations.iter().map(Stones::new).collect()
        }))
    }
}
