//! Scoring a region in which both players have passed, as players agree on it.
//!
//! Each has had the chance to capture whatever gains. So a chain that can still join a safe one is
//! alive, and one that is shut in among the other player's living stones is dead.

use upstar_value::{ByPlayer, Player};

use super::assumptions::Assumptions;
use super::local::LocalBoard;
use super::state::State;
use crate::points::{Adjacency, PointSet, of_both, of_either};

/// A chain with more liberties is in no capturing race or seki.
pub(super) const RACE_LIBERTIES: u32 = 4;
/// A chain is alive if it can join a living one, or can join a chain that can.
const MOST_LINKS: usize = 2;

/// Which chains of a state are agreed to be alive.
pub(super) struct Agreement {
    /// Those that can join a safe chain.
    anchored: ByPlayer<u64>,
    /// Those, the blocks that seem alive, and what can join them.
    pub(super) alive: ByPlayer<u64>,
    /// All others.
    pub(super) disputed: u64,
}

/// The last liberties of those chains among some stones that have at most so many among the `open`
/// points.
#[inline]
fn last_liberties(local: &LocalBoard, stones: u64, open: u64, most: u32) -> u64 {
    let mut all = 0;
    for chain in local.components(stones) {
        let liberties = local.neighbours(chain) & open;
        if liberties.count() <= most {
            all |= liberties;
        }
    }
    all
}

/// The empty points that only a seki leaves: chains of both colours share them, and neither can
/// fill them.
fn seki_liberties(local: &LocalBoard, state: &State) -> u64 {
    let needed = |player: Player| last_liberties(local, state.stones[player], state.empty(), 2);
    of_both(ByPlayer::from_fn(needed)) & !of_either(state.guarded)
}

/// Black's lead in territory, if only the `dead` stones are. Stones in seki have none.
pub(super) fn count(local: &LocalBoard, state: &State, dead: u64) -> i64 {
    let open = state.empty() | dead;
    let shared = seki_liberties(local, state) & !local.neighbours(dead);
    let seki = local.flood(shared, state.points);
    let living = ByPlayer::from_fn(|player| state.stones[player] & !dead);
    let reached = ByPlayer::from_fn(|player| {
        local.flood(local.touched(state, player, living[player]) & open, open)
    });
    let points = |player: Player| {
        // A chain in atari has to connect, and that is how a ko comes to be filled.
        let connections = last_liberties(local, living[player], open, 1) & !dead;
        let territory = reached[player] & !reached[player.opponent()] & !seki & !connections;
        let prisoners = territory & state.stones[player.opponent()];
        i64::from((territory & !dead).count()) + 2 * local.size(prisoners)
    };
    points(Player::Left) - points(Player::Right)
}

/// Some stones that are alive, with the player's chains that can join them or a safe chain.
fn with_links(local: &LocalBoard, state: &State, player: Player, mut alive: u64) -> u64 {
    let own = state.stones[player];
    for _ in 0..MOST_LINKS {
        let links = local.touched(state, player, alive) & state.empty();
        alive = local.flood(alive | (local.neighbours(links) & own), own);
    }
    alive
}

impl Agreement {
    pub(super) fn new(local: &LocalBoard, state: &State, assumptions: &Assumptions) -> Agreement {
        let anchored = ByPlayer::from_fn(|player| with_links(local, state, player, 0));
        let alive = ByPlayer::from_fn(|player| {
            let own = state.stones[player];
            let blocks = assumptions.living[player] & local.blocks & own & !anchored[player];
            if blocks == 0 {
                return anchored[player];
            }
            with_links(
                local,
                state,
                player,
                anchored[player] | local.flood(blocks, own),
            )
        });
        Agreement {
            anchored,
            alive,
            disputed: state.all_stones() & !of_either(alive),
        }
    }

    /// Black's lead in territory, unless the life of some stones has to be shown by playing on.
    pub(super) fn score(
        &self,
        local: &LocalBoard,
        state: &State,
        assumptions: &Assumptions,
    ) -> Option<i64> {
        let is_in_race = |chain: u64| local.liberties(state, chain).count() <= RACE_LIBERTIES;
        for owner in Player::BOTH {
            let disputed = self.disputed & state.stones[owner];
            let near = local.neighbours(disputed);
            let loose_enemies = state.stones[owner.opponent()] & !self.anchored[owner.opponent()];
            let may_live = disputed.intersects(assumptions.living[owner])
                || near.intersects(assumptions.eye_space);
            if may_live {
                return None;
            }
            let captors = local.flood(near & loose_enemies, loose_enemies);
            if local.components(captors).any(is_in_race) {
                return None;
            }
        }
        Some(count(local, state, self.disputed))
    }
}
