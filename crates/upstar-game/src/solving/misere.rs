//! Solving a sum under misère play. Its canonical form can be vast, so a solution gives no value.

use upstar_solve::Position;
use upstar_value::{ByPlayer, Player};

use super::findings::Findings;
use super::found_move::FoundMove;
use super::stage::StageRunner;
use crate::error::Result;

/// The steps for one winning move, where listing them all has cost too much.
const STEPS_FOR_AN_EXAMPLE: u64 = 60_000_000;

pub(super) fn solve(
    stage: &mut StageRunner,
    position: &Position,
    findings: &mut Findings,
) -> Result<()> {
    let style = stage.style;
    let outcome = stage.referee.misere().outcome(position)?;
    stage.found(outcome);
    findings.outcome = Some(outcome);

    findings.winning = stage.run_within_limits(|referee| {
        ByPlayer::try_from_fn(|player| {
            if !outcome.wins_moving_first(player) {
                return Ok(Vec::new());
            }
            let plays = referee.misere().winning_moves(position, player)?;
            FoundMove::of_plays(referee.solver(), position, &plays, style)
        })
    })?;

    // Only the quotient of an impartial game finds one move sooner than it finds them all.
    if findings.winning.is_some() || stage.stopped_by.is_some() || !position.is_impartial() {
        return Ok(());
    }
    for player in Player::BOTH {
        if outcome.wins_moving_first(player) {
            let found = stage.run_for(STEPS_FOR_AN_EXAMPLE, |referee| {
                let play = referee.misere().some_winning_move(position, player)?;
                FoundMove::of_plays(referee.solver(), position, play.as_slice(), style)
            })?;
            findings.examples[player] = found.and_then(|mut moves| moves.pop());
        }
    }
    Ok(())
}
