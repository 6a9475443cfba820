//! Bounds on the score that hold however the kos go: from White's winning them all to Black's.

use upstar_solve::{Estimate, Solver};
use upstar_value::{ByPlayer, Player, Result, Value, Working};

use super::{rounded_against, score_of};
use crate::partition::Shared;
use crate::rules::Scoring;

const STEPS_FOR_THE_SUM: u64 = 40_000_000;

/// The least and the most that the regions can give Black.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) at_least: i64,
    pub(crate) at_most: i64,
    /// Whether the regions could be added up. If not, the bounds come from their thermographs.
    pub(crate) is_added: bool,
}

pub(super) fn span(
    solver: &mut Solver,
    regions: &[Shared],
    scoring: Scoring,
    first: Player,
) -> Result<Span> {
    let store = solver.store();
    let mut terms = ByPlayer::<Vec<Value>>::default();
    for region in regions {
        let mut region = region.borrow_mut();
        let state = region.state;
        let (local, values) = region.under(scoring);
        let bounds = values.sum(solver, local, &state, 0)?;
        for side in Player::BOTH {
            terms[side].push(bounds.0[side]);
        }
    }
    let sums = solver.attempt(STEPS_FOR_THE_SUM, |solver| {
        ByPlayer::try_from_fn(|side| solver.sum(&terms[side]))
    })?;
    let ByPlayer([at_least, at_most]) = ByPlayer::try_from_fn(|side| match sums {
        Some(sums) => Ok(score_of(store, sums[side], scoring, first, side)),
        None => Estimate::new(solver, &terms[side]).map(|estimate| {
            let last_stone = first.signed(i64::from(scoring == Scoring::Area && side != first));
            rounded_against(
                store,
                estimate.scores[first][side as usize],
                side.opponent(),
            ) + last_stone
        }),
    })?;
    Ok(Span {
        at_least,
        at_most,
        is_added: sums.is_some(),
    })
}
