//! Boards as JSON, for a page that draws them itself.

use serde_json::{Value as Json, json};
use upstar_value::Player;

use super::json::by_first;
use crate::board::Goban;
use crate::{Analysis, Failure, Record};

fn stones(board: &Goban, last: Option<usize>) -> Json {
    json!({
        "black": board.names(board.stones[Player::Left]),
        "white": board.names(board.stones[Player::Right]),
        "last": last.map(|point| board.name(point)),
    })
}

impl Record {
    /// The board after so many moves or at the end, with nothing analysed.
    pub fn board_json(&self, moves: Option<usize>) -> Result<Json, Failure> {
        let scene = self.scene(moves)?;
        let mut report = stones(&scene.board, scene.last_point);
        report["columns"] = (0..scene.board.columns)
            .map(|column| scene.board.column_name(column))
            .collect();
        report["rows"] = (0..scene.board.rows)
            .map(|row| scene.board.row_name(row).to_string())
            .collect();
        report["move"] = scene.moves.into();
        report["moves"] = self.moves().len().into();
        Ok(report)
    }
}

impl Analysis {
    /// With each player starting, the stones after each move of the best line.
    pub fn line_boards(&self) -> Json {
        by_first(|first| {
            let line = self.own_ending(first).confirmed_line();
            self.scene
                .along(first, line)
                .map(|scene| stones(&scene.board, scene.last_point))
                .collect()
        })
    }
}
