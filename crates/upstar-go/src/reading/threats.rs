//! The ko threats on a board: moves that threaten to capture living stones, each with its answer.

use upstar_value::{Player, Result, Worker};

use super::tactics::Tactics;
use crate::board::Goban;
use crate::points::{PointSet, Points};

/// No ko needs more threats than this.
const MOST_THREATS: usize = 24;
/// A chain with more liberties cannot be threatened by one move.
const MOST_LIBERTIES: u32 = 4;
/// A capture also breaks into the territory behind, which is taken to gain so much.
const BREACH: i64 = 2;

#[derive(Clone, Copy)]
pub(crate) struct Threat {
    pub(crate) play: usize,
    pub(crate) answer: usize,
    /// The least that it gains if it is ignored.
    pub(crate) size: i64,
}

/// The threats that a player can make one after another against the `targets`, without playing at
/// the `reserved` points.
pub(crate) fn ko_threats(
    worker: &mut Worker,
    board: &Goban,
    player: Player,
    targets: Points,
    reserved: Points,
) -> Result<Vec<Threat>> {
    let mut tactics = Tactics::new(player, Points::NONE, targets);
    let mut board = Goban {
        ko: None,
        ..board.clone()
    };
    let mut threats = Vec::new();
    let chains: Vec<Points> = board.chains_among(targets).collect();
    for stone in chains.into_iter().filter_map(Points::first) {
        while threats.len() < MOST_THREATS {
            let chain = board.chains_at(Points::single(stone));
            let Some((threat, next)) = threaten(worker, &mut tactics, &board, chain, reserved)?
            else {
                break;
            };
            threats.push(threat);
            board = next;
        }
    }
    Ok(threats)
}

/// A threat against a chain that cannot be captured now, and the board after its answer.
fn threaten(
    worker: &mut Worker,
    tactics: &mut Tactics,
    board: &Goban,
    chain: Points,
    reserved: Points,
) -> Result<Option<(Threat, Goban)>> {
    let liberties = board.liberties(chain);
    let Some(defender) = chain.first().and_then(|stone| board.owner(stone)) else {
        return Ok(None);
    };
    if liberties.count() > MOST_LIBERTIES || tactics.attack(worker, board, chain)?.is_some() {
        return Ok(None);
    }
    let one_step_away = board.liberties(liberties) - liberties;
    for play in (liberties - reserved)
        .iter()
        .chain((one_step_away - reserved).iter())
    {
        let Some(threatened) = tactics.after(worker, board, defender.opponent(), play)? else {
            continue;
        };
        let Some(attack) = tactics.attack(worker, &threatened, chain)? else {
            continue;
        };
        let answer = tactics
            .defence(worker, &threatened, chain)?
            .filter(|&answer| !reserved.contains(answer));
        if let Some(answer) = answer
            && let Some(next) = tactics.after(worker, &threatened, defender, answer)?
        {
            let size = 2 * i64::from(attack.victims.count()) + BREACH;
            return Ok(Some((Threat { play, answer, size }, next)));
        }
    }
    Ok(None)
}
