//! A game record or a diagram, and the position at each of its moves.

mod forum;
mod komi;
mod other_formats;
mod scene;
mod sgf;
mod sgf_syntax;

use upstar_value::{ByPlayer, Player};

use crate::Failure;
use crate::board::Goban;
use crate::points::Points;
use crate::rules::Rules;
pub(crate) use komi::{Komi, decimal};
pub(crate) use scene::Scene;

/// A stone that is played, or a pass if it has no point.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Move {
    pub(crate) player: Player,
    pub(crate) point: Option<usize>,
}

/// One node of the main line.
#[derive(Clone, Default)]
pub(crate) struct Step {
    /// Points that are set or cleared.
    pub(crate) setup: Vec<(Points, Option<Player>)>,
    pub(crate) made: Option<Move>,
    pub(crate) turn: Option<Player>,
    pub(crate) safe: Points,
    pub(crate) dead: Points,
    /// Marked territory, in which the other player's stones are dead.
    pub(crate) territory: ByPlayer<Points>,
}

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
    pub(crate) board: Goban,
    pub(crate) steps: Vec<Step>,
    pub(crate) info: GameInfo,
}

impl Record {
    /// Reads a forum's diagram, or a game of an SGF file. Games are numbered from 1.
    pub fn read(bytes: &[u8], game: Option<usize>) -> Result<Record, Failure> {
        let (text, encoding, is_malformed) = sgf_syntax::encoding(bytes).decode(bytes);
        // A broken character in a comment does no harm, unless its last byte escapes the closing bracket.
        let is_wide = text.trim_end_matches('\0').contains('\0');
        if is_wide || (is_malformed && has_doubtful_escape(&text)) {
            let name = encoding.name();
            return Err(Failure::Input(format!(
                "it is not text in the encoding {name}; save it as UTF-8"
            )));
        }
        other_formats::refuse(&text)?;
        let games = sgf_syntax::games(&text);
        let number = game.unwrap_or(1);
        if !(1..=games.len().max(1)).contains(&number) {
            return Err(Failure::Input(format!(
                "there is no game {number}: the file has {}",
                games.len().max(1)
            )));
        }
        let record = if games.is_empty() {
            forum::read(&text)
        } else {
            sgf::read(&text, &games, number)
        };
        record.map_err(|failure| match failure {
            Failure::Input(cause) if is_malformed || encoding != encoding_rs::UTF_8 => {
                Failure::Input(format!(
                    "{cause} (the encoding was taken to be {})",
                    encoding.name()
                ))
            }
            other => other,
        })
    }

    /// Each move, passes included.
    pub(crate) fn moves(&self) -> Vec<Move> {
        self.steps.iter().filter_map(|step| step.made).collect()
    }

    /// The position just before the next move after so many, or at the end. Its komi is left at 0.
    pub(crate) fn scene(&self, moves: Option<usize>) -> Result<Scene, Failure> {
        let all = self.moves();
        let wanted = moves.unwrap_or(all.len());
        if wanted > all.len() {
            return Err(Failure::Input(format!(
                "there is no move {wanted}: the main line has {}",
                all.len()
            )));
        }
        let rules = self
            .info
            .rules
            .as_deref()
            .and_then(Rules::named)
            .unwrap_or(Rules::JAPANESE);
        let mut scene = Scene::new(self.board.clone(), rules, self.info.handicap);
        let at_move = |moves: usize, cause: String| {
            Failure::Input(if moves == 0 {
                cause
            } else {
                format!("at move {moves}: {cause}")
            })
        };
        for step in &self.steps {
            // Some editors put handicap stones in the node of the first move.
            if !step.setup.is_empty() {
                step.setup
                    .iter()
                    .for_each(|&(points, owner)| scene.board.set(points, owner));
                scene.board.ko = None;
                scene
                    .board
                    .check()
                    .map_err(|cause| at_move(scene.moves, cause))?;
            }
            if let Some(made) = step.made {
                if scene.moves == wanted {
                    break;
                }
                scene
                    .play(made)
                    .map_err(|cause| at_move(scene.moves, cause))?;
                if made.point.is_some() {
                    scene.safe = Points::default();
                    scene.dead = Points::default();
                }
            }
            scene.mark(step);
        }
        if let Some(next) = all.get(wanted) {
            scene.turn = Some(next.player);
        }
        // The ban binds only the player whose stone was taken.
        if all[..wanted].last().map(|made| made.player) == scene.turn {
            scene.board.ko = None;
        }
        Ok(scene)
    }
}

/// Whether a backslash follows a character that is not ASCII, and so may be a part of that character.
fn has_doubtful_escape(text: &str) -> bool {
    text.match_indices('\\')
        .any(|(place, _)| text[..place].ends_with(|before: char| !before.is_ascii()))
}
