//! Following a line of moves, and saying where play then stands.

use std::sync::Arc;

use serde::Serialize;
use upstar_game::{Error, Game, Referee, Result, Scene};
use upstar_solve::Solver;
use upstar_solve::loony::Boxes;
use upstar_value::{ByPlayer, Outcome, PlayConvention, Player};

use super::dots::{Capture, DotsPicture, complete_boxes};
use super::moves::MoveList;

/// A move that has been made.
#[derive(Clone, Debug)]
pub struct PlayedMove {
    /// Who made it.
    pub player: Player,
    /// Its words.
    pub text: String,
}

/// A game after a line of moves.
pub(super) struct Followed {
    pub(super) game: Game,
    /// There is none at the start, where either player may move.
    last_turn: Option<LastTurn>,
    captures: Vec<Capture>,
}

#[derive(Clone, Copy)]
struct LastTurn {
    mover: Player,
    to_move: Player,
}

/// Whose turn it is.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Turn {
    player: &'static str,
    /// Whether the position means nothing with the other player to move, since a move in this game
    /// can earn another or force the reply.
    is_binding: bool,
    /// Whether the player has no move.
    is_over: bool,
    /// All that as a sentence, with the winner if it is over.
    text: String,
    /// How it ends with best play from here, if it is not over and that is known.
    forecast: Option<String>,
}

/// The board of a game that is one board of dots and no more.
fn only_dots(game: &Game) -> Option<Arc<Boxes>> {
    match &game.parts()[..] {
        [only] => match &only.scene {
            Some(Scene::Dots(boxes)) => Some(boxes.clone()),
            _ => None,
        },
        _ => None,
    }
}

impl Followed {
    /// Makes the moves. The players need not take turns.
    pub(super) fn new(solver: &mut Solver, start: Game, line: &[PlayedMove]) -> Result<Followed> {
        let referee = &mut Referee::new(solver);
        let mut followed = Followed {
            game: start,
            last_turn: None,
            captures: Vec::new(),
        };
        for PlayedMove { player, text } in line {
            let moves = followed.game.moves(referee, *player)?;
            let Some(made) = moves.iter().find(|made| made.text == *text) else {
                let cause = format!("{} has no move {text:.60}", player.name());
                return Err(Error::input(cause));
            };
            followed.note_captures(*player, &made.next);
            followed.game = made.labelled_next();
            followed.last_turn = Some(LastTurn {
                mover: *player,
                to_move: made.to_move,
            });
        }
        Ok(followed)
    }

    fn note_captures(&mut self, player: Player, next: &Game) {
        let (Some(before), Some(after)) = (only_dots(&self.game), only_dots(next)) else {
            return;
        };
        let complete_before = complete_boxes(&before);
        for top_left in complete_boxes(&after) {
            if !complete_before.contains(&top_left) {
                self.captures.push(Capture { top_left, player });
            }
        }
    }

    /// The board, if the game is one board of dots.
    pub(super) fn dots(&self) -> Option<DotsPicture> {
        only_dots(&self.game).map(|boxes| DotsPicture::new(&boxes, &self.captures))
    }

    /// Whose turn it is, once a move has been made.
    pub(super) fn turn(
        &self,
        moves: &ByPlayer<MoveList>,
        outcome: Option<Outcome>,
    ) -> Option<Turn> {
        let LastTurn { mover, to_move } = self.last_turn?;
        let name = to_move.name();
        let is_over = moves[to_move].is_known_empty();
        let entailed = self.game.parts().iter().position(|part| part.is_entailed);
        let text = match entailed {
            _ if is_over => self.ending(to_move),
            Some(part) => format!("{name} must reply in part {}", part + 1),
            None if mover == to_move => format!("{name} moves again"),
            None => format!("{name} to move"),
        };
        let forecast = |outcome: Outcome| match outcome.winner(to_move) {
            Some(winner) => format!("{} can win", winner.name()),
            None => "best play draws".into(),
        };
        Some(Turn {
            player: to_move.pick("left", "right"),
            is_binding: self.game.has_forcing_moves(),
            is_over,
            text,
            forecast: outcome.filter(|_| !is_over).map(forecast),
        })
    }

    fn ending(&self, stuck: Player) -> String {
        let Some(winner) = self.game.final_winner(stuck) else {
            return "The game is over, and it is a draw".into();
        };
        match self.game.convention() {
            PlayConvention::Normal | PlayConvention::Misere => {
                format!("{} has no move, so {} wins", stuck.name(), winner.name())
            }
            PlayConvention::Goal | PlayConvention::Score => {
                format!("The game is over, and {} wins", winner.name())
            }
        }
    }
}
