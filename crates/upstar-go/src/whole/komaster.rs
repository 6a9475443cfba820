//! Bounds on the score that hold however the kos go: from White's winning them all to Black's.

use upstar_solve::{Estimate, Solver};
use upstar_value::{ByPlayer, Player, Result, Value, Working};

use super::score::{rounded_against, score_of};
use crate::interval::Interval;
use crate::partition::Valued;
use crate::rules::Scoring;

const STEPS_FOR_THE_SUM: u64 = 40_000_000;

pub(super) struct KomasterBounds {
    /// What the regions can give Black.
    pub(super) score: Interval<i64>,
    /// Whether the regions could be added up. If not, the bounds come from their thermographs.
    pub(super) is_added: bool,
}

pub(super) fn komaster_bounds(
    solver: &mut Solver,
    regions: &[Valued],
    scoring: Scoring,
    first: Player,
) -> Result<KomasterBounds> {
    // The values of the regions if each player loses every ko.
    let mut terms = ByPlayer::<Vec<Value>>::default();
    for Valued { region, .. } in regions {
        let mut region = region.borrow_mut();
        let state = region.state;
        let (local, values) = region.under(scoring);
        let bounds = values.bounds(solver, local, &state)?;
        for loser in Player::BOTH {
            terms[loser].push(bounds.sure_for(loser));
        }
    }

    let store = solver.store();
    let sums = solver.attempt(STEPS_FOR_THE_SUM, |solver| {
        ByPlayer::try_from_fn(|loser| solver.sum(&terms[loser]))
    })?;
    let ByPlayer([least, most]) = match sums {
        Some(sums) => {
            ByPlayer::from_fn(|loser| score_of(store, sums[loser], scoring, first, loser))
        }
        None => {
            ByPlayer::try_from_fn(|loser| estimate(solver, &terms[loser], scoring, first, loser))?
        }
    };
    Ok(KomasterBounds {
        score: Interval::new(least, most),
        is_added: sums.is_some(),
    })
}

/// The worst for `loser` that Black's score in a sum can be, from the thermographs of its terms.
fn estimate(
    solver: &mut Solver,
    terms: &[Value],
    scoring: Scoring,
    first: Player,
    loser: Player,
) -> Result<i64> {
    let [least, most] = Estimate::new(solver, terms)?.scores[first];
    // The score is an integer, so a bound on it can be rounded inward.
    let mut score = rounded_against(solver.store(), loser.pick(least, most), loser.opponent());
    if loser != first {
        // The first player may also place the last stone.
        score += first.signed(scoring.points_for_a_stone());
    }
    Ok(score)
}
