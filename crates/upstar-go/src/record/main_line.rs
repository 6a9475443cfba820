//! The main line of a game, and playing it up to some move.

use super::komi::Komi;
use super::situation::Situation;
use super::step::{Move, Step};
use crate::board::{FULL_SIZE, Goban};
use crate::failure::Failure;
use crate::points::{PointSet, Points, of_either};
use crate::rules::Rules;

/// What a file says of its game, besides the moves.
#[derive(Clone)]
pub(crate) struct GameInfo {
    pub(crate) komi: Komi,
    /// The rules, in the file's words.
    pub(crate) rules: Option<String>,
    pub(crate) handicap: u32,
    /// The result, in the file's words. It is only shown.
    pub(crate) result: Option<String>,
    /// Which game of the file it is, from 1.
    pub(crate) number: usize,
    pub(crate) games: usize,
}

/// The main line of a game.
#[derive(Clone)]
pub struct Record {
    /// The board with no stones.
    pub(crate) board: Goban,
    pub(crate) steps: Vec<Step>,
    pub(crate) info: GameInfo,
    /// What was wrong with the next move, if the record has been cut short before it.
    pub(crate) illegal_move: Option<String>,
}

pub(super) fn board_too_large() -> Failure {
    Failure::TooLarge(format!("a board is at most {FULL_SIZE}x{FULL_SIZE}"))
}

/// A cause, with the move at which it arose.
fn at_move(number: usize, cause: String) -> String {
    match number {
        0 => cause,
        _ => format!("at move {number}: {cause}"),
    }
}

impl Record {
    /// Each move, passes included.
    pub(crate) fn moves(&self) -> Vec<Move> {
        self.steps.iter().filter_map(|step| step.made).collect()
    }

    /// The record as far as it is legal. One whose first position is illegal stays as it is.
    #[must_use]
    pub fn legal_part(mut self) -> Record {
        let mut situation = self.start();
        let Err(cause) = self.play_up_to(&mut situation, usize::MAX) else {
            return self;
        };
        let Some(legal_moves) = situation.moves.checked_sub(1) else {
            return self;
        };
        let steps = self.steps.iter().enumerate();
        let mut moves = steps.filter_map(|(index, step)| Some((index, step.made?)));
        let (index, made) = moves.nth(legal_moves).expect("that move has been tried");
        self.steps.truncate(index + 1);
        self.steps[index] = Step {
            setup: self.steps[index].setup,
            turn: Some(made.player),
            ..Step::default()
        };
        self.illegal_move = Some(at_move(situation.moves, cause));
        self
    }

    /// For each point, the move at which a stone was last put there, up to the position after so
    /// many moves.
    pub(crate) fn placements(&self, after_moves: usize) -> Vec<usize> {
        let mut placed_at = vec![0; Points::CAPACITY];
        let mut moves = 0;
        for step in &self.steps {
            for point in of_either(step.setup.unwrap_or_default().added).iter() {
                placed_at[point] = moves;
            }
            let Some(made) = step.made else { continue };
            if moves == after_moves {
                break;
            }
            moves += 1;
            if let Some(point) = made.point {
                placed_at[point] = moves;
            }
        }
        placed_at
    }

    /// The empty board, under the file's rules.
    fn start(&self) -> Situation {
        let rules = self.info.rules.as_deref().and_then(Rules::named);
        let rules = rules.unwrap_or(Rules::JAPANESE);
        Situation::new(self.board.clone(), rules, self.info.handicap)
    }

    /// The position just before the next move after so many, or at the end. Its komi is left at 0.
    pub(crate) fn situation(&self, after_moves: Option<usize>) -> Result<Situation, Failure> {
        let moves = self.moves();
        let wanted = after_moves.unwrap_or(moves.len());
        if wanted > moves.len() {
            return Err(Failure::Input(format!(
                "there is no move {wanted}: the main line has {}",
                moves.len()
            )));
        }

        let mut situation = self.start();
        if let Err(cause) = self.play_up_to(&mut situation, wanted) {
            return Err(Failure::Input(at_move(situation.moves, cause)));
        }

        if let Some(next) = moves.get(wanted) {
            situation.turn = Some(next.player);
        }
        // The ban binds only the player whose stone was taken.
        let last_mover = moves[..wanted].last().map(|made| made.player);
        if last_mover == situation.turn {
            situation.board.ko = None;
        }
        Ok(situation)
    }

    fn play_up_to(&self, situation: &mut Situation, last_move: usize) -> Result<(), String> {
        for step in &self.steps {
            // Some editors put handicap stones in the node of the first move.
            if let Some(setup) = step.setup {
                situation.set_up(setup)?;
            }
            if let Some(made) = step.made {
                if situation.moves == last_move {
                    break;
                }
                situation.play(made)?;
                // A file's marks hold for one position, which a pass does not change.
                if made.point.is_some() {
                    situation.clear_marks();
                }
            }
            situation.take_marks(step);
        }
        Ok(())
    }
}
