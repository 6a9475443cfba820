//! Where a lesson stands, for a page that shows it.

use serde::Serialize;
use upstar_game::{Game, Referee, Result};
use upstar_value::Player;

use super::history::Lesson;
use crate::view;

/// Where the game of a lesson stands.
#[derive(Clone, Debug, Serialize)]
pub struct LessonState {
    over: bool,
    /// Nobody, until the game is over or if it is drawn.
    winner: Option<Player>,
    to_move: Player,
    /// The heaps, if the position is no more than that.
    numbers: Option<Vec<u64>>,
    moves: Vec<LegalMove>,
    played: Vec<PastMove>,
}

#[derive(Clone, Debug, Serialize)]
struct LegalMove {
    #[serde(rename = "move")]
    text: String,
    /// Counted from 1.
    part: usize,
    /// The heaps that it leaves.
    numbers: Option<Vec<u64>>,
}

#[derive(Clone, Debug, Serialize)]
struct PastMove {
    player: Player,
    #[serde(rename = "move")]
    text: String,
}

impl Lesson {
    /// Where the game stands, the moves so far, and those that may be typed next.
    pub fn state(&self, referee: &mut Referee, start: &Game) -> Result<LessonState> {
        let game = self.position(referee, start)?;
        let to_move = self.mover();
        let moves = referee.moves(&game, to_move)?.into_iter();
        let moves = moves.map(|made| LegalMove {
            part: made.part + 1,
            numbers: view::numbers(&made.next),
            text: made.text,
        });
        let played = self.moves.iter().map(|played| PastMove {
            player: played.player,
            text: played.text.clone(),
        });
        Ok(LessonState {
            over: self.is_over,
            winner: game.final_winner(to_move).filter(|_| self.is_over),
            to_move,
            numbers: view::numbers(&game),
            moves: moves.collect(),
            played: played.collect(),
        })
    }
}
