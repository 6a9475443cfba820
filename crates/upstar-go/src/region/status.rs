//! The life and death of one chain of a region.

use upstar_value::{Player, Result, Worker};

use super::assumptions::Assumptions;
use super::local::LocalBoard;
use super::state::State;
use super::stops::StopSearch;
use crate::points::PointSet;

/// Whether a chain dies although its owner starts and plays only to save it. It is searched with a
/// weight that outweighs all else, so the score tells its fate.
pub(super) fn is_dead(
    worker: &mut Worker,
    local: &LocalBoard,
    state: &State,
    assumptions: Assumptions,
    owner: Player,
    chain: u64,
) -> Result<bool> {
    let Some(stone) = chain.first() else {
        return Ok(false);
    };
    let all_else = 2 * local.size(state.points);
    let weighted = local.with_weight(stone, 2 * all_else);
    let mut search = StopSearch::new(worker, assumptions);
    let is_saved = search.gets(worker, &weighted, state, owner, -2 * all_else)?;
    Ok(!is_saved)
}
