//! Boards as JSON, for a page that draws them itself.

use serde::Serialize;
use serde_json::Value as Json;
use upstar_value::Player;

use super::keys::ByFirst;
use crate::record::Scene;
use crate::{Analysis, Failure, Record};

/// The names of the points that have stones, and of the point of the last move.
#[derive(Serialize)]
struct Stones {
    black: Vec<String>,
    white: Vec<String>,
    last: Option<String>,
}

impl Stones {
    fn new(scene: &Scene) -> Stones {
        let board = &scene.board;
        Stones {
            black: board.names(board.stones[Player::Left]),
            white: board.names(board.stones[Player::Right]),
            last: scene.last_point.map(|point| board.name(point)),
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
        let scene = self.scene(moves)?;
        let board = &scene.board;
        Ok(BoardView {
            stones: Stones::new(&scene),
            columns: (0..board.columns)
                .map(|column| board.column_name(column))
                .collect(),
            rows: (0..board.rows)
                .map(|row| board.row_name(row).to_string())
                .collect(),
            move_number: scene.moves,
            moves: self.moves().len(),
        })
    }

    /// [`Record::board_view`] as JSON.
    pub fn board_json(&self, moves: Option<usize>) -> Result<Json, Failure> {
        Ok(serde_json::to_value(self.board_view(moves)?).expect("every key is a string"))
    }
}

impl Analysis {
    /// The boards along the best lines.
    pub fn line_views(&self) -> LineViews {
        LineViews(ByFirst::from_fn(|first| {
            let line = self.own_ending(first).confirmed_line();
            let scenes = self.scene.along(first, line);
            scenes.map(|scene| Stones::new(&scene)).collect()
        }))
    }

    /// [`Analysis::line_views`] as JSON.
    pub fn line_boards(&self) -> Json {
        serde_json::to_value(self.line_views()).expect("every key is a string")
    }
}
