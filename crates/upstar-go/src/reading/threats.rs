//! The ko threats on a board: moves that threaten to capture living stones, each with its answer.

use upstar_value::{ByPlayer, Player, Result, Worker};

use super::Tactics;
use crate::board::Goban;
use crate::points::{Points, Set};

/// No ko needs more threats than this.
const MOST_THREATS: usize = 24;
/// A chain with more liberties cannot be threatened by one move.
const MOST_LIBERTIES: u32 = 4;
const BREACH: i64 = 2;

#[derive(Clone, Copy)]
pub(crate) struct Threat {
    pub(crate) play: usize,
    pub(crate) answer: usize,
    /// The least that it gains if it is ignored.
    pub(crate) size: i64,
}

/// The threats that a player can make one after another, without playing at the `reserved` points.
pub(crate) fn ko_threats(
    worker: &mut Worker,
    board: &Goban,
    player: Player,
    living: ByPlayer<Points>,
    reserved: Points,
) -> Result<Vec<Threat>> {
    let targets = living[player.opponent()];
    let mut tactics = Tactics::new(player, Points::default(), targets);
    let mut board = Goban {
        ko: None,
        ..board.clone()
    };
    let mut threats = Vec::new();
    for stone in board
        .chains_among(targets)
        .filter_map(Points::first)
        .collect::<Vec<_>>()
    {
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
    for play in (liberties - reserved)
        .each()
        .chain((board.liberties(liberties) - liberties - reserved).each())
    {
        let Some(threatened) = tactics.after(worker, board, defender.opponent(), play)? else {
            continue;
        };
        let Some(attack) = tactics.attack(worker, &threatened, chain)? else {
            continue;
        };
        let answer = tactics
            .defence(worker, &threatened, chain)?
            .filter(|&answer| !reserved.has(answer));
        if let Some(answer) = answer
            && let Some(next) = tactics.after(worker, &threatened, defender, answer)?
        {
            // A capture also breaks into the territory behind.
            let size = 2 * i64::from(attack.victims.count()) + BREACH;
            return Ok(Some((Threat { play, answer, size }, next)));
        }
    }
    Ok(None)
}
