//! Boards as JSON, for a page that draws them itself.

use serde_json::{Value as Json, json};
use upstar_value::Player;

use crate::board::Goban;
use crate::{Analysis, Failure, Record};

fn stones(board: &Goban, last: Option<usize>) -> Json {
    json!({"black": board.names(board.stones[Player::Left]), "white": board.names(board.stones[Player::Right]), "last": last.map(|point| board.name(point))})
}

impl Record {
    /// The board after so many moves or at the end, with nothing analysed.
    pub fn board_json(&self, moves: Option<usize>) -> Result<Json, Failure> {
        let (scene, all) = (self.scene(moves, Some(&Default::default()))?, self.moves());
        let mut report = stones(&scene.board, all[..scene.moves].last().and_then(|made| made.1));
        report["columns"] = (0..scene.board.columns).map(|column| scene.board.column_name(column)).collect();
        report["rows"] = (0..scene.board.rows).map(|row| scene.board.row_name(row).to_string()).collect();
        (report["move"], report["moves"]) = (scene.moves.into(), all.len().into());
        Ok(report)
    }
}

impl Analysis {
    /// With each player starting, the stones after each move of the best line.
    pub fn line_boards(&self) -> Json {
        let boards = |first: Player| {
            let (mut board, players) =
                (self.scene.board.clone(), [first, first.opponent()].into_iter().cycle());
            let after = |(&point, player): (&Option<usize>, Player)| {
                point
                    .map_or(Ok(Default::default()), |point| board.play(player, point))
                    .ok()
                    .map(|_| stones(&board, point))
            };
            self.lines[first].iter().zip(players).map_while(after).collect::<Json>()
        };
        json!({"black_first": boards(Player::Left), "white_first": boards(Player::Right)})
    }
}
