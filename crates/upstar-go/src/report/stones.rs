//! Boards as JSON, for a page that draws them itself.

use serde::Serialize;
use upstar_value::Player;

use super::keys::ByFirst;
use crate::analysis::Analysis;
use crate::failure::Failure;
use crate::record::{Record, Situation};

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
    columns: Vec<String>,
    rows: Vec<String>,
    #[serde(rename = "move")]
    move_number: usize,
    /// How many moves the whole record has.
    moves: usize,
}

/// With each player starting, the stones after each move of the best line, to be serialised.
#[derive(Serialize)]
pub struct LineViews(ByFirst<Vec<Stones>>);

impl Record {
    /// The board after so many moves, or at the end.
    pub fn board_view(&self, moves: Option<usize>) -> Result<BoardView, Failure> {
        let situation = self.situation(moves)?;
        let board = &situation.board;
        Ok(BoardView {
            stones: Stones::new(&situation),
            columns: board.column_names(),
            rows: (0..board.rows).map(|row| board.row_name(row)).collect(),
            move_number: situation.moves,
            moves: self.moves().len(),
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
