//! The life and death of one chain of a region.

use upstar_value::{Player, Result, Worker};

use super::local::{Local, State};
use super::stops::{Assumptions, Stops};
use crate::points::Set;

/// Whether a chain dies although its owner starts and plays only to save it. It is searched with a weight that
/// outweighs all else, so the score tells its fate.
pub(super) fn is_dead(
    worker: &mut Worker,
    local: &Local,
    state: &State,
    assumptions: Assumptions,
    chain: u64,
) -> Result<bool> {
    let Some(stone) = chain.first() else {
        return Ok(false);
    };
    let owner = if state.stones[Player::Left].has(stone) {
        Player::Left
    } else {
        Player::Right
    };
    let all_else = 2 * local.size(state.points);
    let weighted = local.with_weight(stone, 2 * all_else);
    Ok(!Stops::new(worker, assumptions).gets(worker, &weighted, state, owner, -2 * all_else)?)
}
