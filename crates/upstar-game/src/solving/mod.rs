//! The main question: who wins, by how much, and with which moves.
//!
//! The winner comes first. The value and the lists of moves can cost far more, so each gets an
//! allowance of steps, and is left out if that runs out.

mod advice;
mod any_kind;
mod findings;
mod found_move;
mod misere;
mod normal;
mod stage;

use upstar_solve::Solver;
use upstar_value::Outcome;

pub use advice::{Advice, PartAdvice, ScoreBounds};
pub use findings::{Findings, FoundPart, FoundValue, Scoring};
pub use found_move::{FoundMove, lines_drawn_by};
pub use stage::Effort;

use crate::error::Result;
use crate::kind::Game;
use crate::referee::Referee;
use crate::style::Style;
use stage::StageRunner;

/// What is known of a game with no search at all.
pub fn unsolved(solver: &mut Solver, game: &Game) -> Findings {
    Findings {
        has_moves: game.check_moves(&mut Referee::new(solver)).is_ok(),
        ..Findings::new(game)
    }
}

/// Solves a game of any kind. If the winner is found by search, `announce` is told at once.
pub fn solve(
    solver: &mut Solver,
    game: &Game,
    effort: Effort,
    style: Style,
    announce: &mut dyn FnMut(Outcome),
) -> Result<Findings> {
    let mut stage = StageRunner::new(solver, effort, style, announce);
    let mut findings = Findings::new(game);
    if let Some(position) = game.as_normal() {
        normal::solve(&mut stage, position, &mut findings)?;
    } else if let Some(position) = game.as_misere() {
        misere::solve(&mut stage, position, &mut findings)?;
    } else {
        any_kind::solve(&mut stage, game, &mut findings)?;
    }
    findings.stopped_by = stage.stopped_by;
    Ok(findings)
}
