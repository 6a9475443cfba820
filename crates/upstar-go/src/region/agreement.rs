//! Scoring a region in which both players have passed, as players agree on it.
//!
//! Each has had the chance to capture whatever gains. So a chain that can still join a safe one is alive, and
//! one that is shut in among the other player's living stones is dead.

use upstar_value::{ByPlayer, Player};

use super::local::{Local, State};
use super::stops::Assumptions;
use crate::points::{Layout, Set};

/// A chain with more liberties is in no capturing race or seki.
const RACE_LIBERTIES: u32 = 4;

/// Which chains of a state are agreed to be alive.
pub(super) struct Agreement {
    /// Those that can join a safe chain.
    anchored: ByPlayer<u64>,
    /// Those, the blocks that seem alive, and what can join them.
    pub(super) alive: ByPlayer<u64>,
    /// All others.
    pub(super) disputed: u64,
}

/// The empty points that only a seki leaves: chains of both colours share them, and neither can fill them.
fn seki_liberties(local: &Local, state: &State) -> u64 {
    let last_liberties = |stones: u64| {
        let liberties = local
            .pieces(stones)
            .map(|chain| local.around(chain) & state.empty());
        liberties
            .filter(|liberties| liberties.count() <= 2)
            .fold(0, |all, liberties| all | liberties)
    };
    let [black, white] = state.stones.0.map(last_liberties);
    black & white & !state.guarded[Player::Left] & !state.guarded[Player::Right]
}

/// Black's lead in territory, if only the `dead` stones are. Stones in seki have none.
pub(super) fn count(local: &Local, state: &State, dead: u64) -> i64 {
    let open = state.empty() | dead;
    let seki = local.flood(
        seki_liberties(local, state) & !local.around(dead),
        state.points,
    );
    let reached = ByPlayer::from_fn(|player| {
        local.flood(
            (state.guarded[player] | local.around(state.stones[player] & !dead)) & open,
            open,
        )
    });
    let points = |player: Player| {
        // A chain in atari has to connect, and that is how a ko comes to be filled.
        let liberties = local
            .pieces(state.stones[player] & !dead)
            .map(|chain| local.around(chain) & open);
        let connections = liberties
            .filter(|liberties| liberties.count() == 1)
            .fold(0, |all, point| all | point);
        let territory =
            reached[player] & !reached[player.opponent()] & !seki & !(connections & !dead);
        i64::from((territory & !dead).count())
            + 2 * local.size(territory & state.stones[player.opponent()])
    };
    points(Player::Left) - points(Player::Right)
}

impl Agreement {
    pub(super) fn new(local: &Local, state: &State, assumptions: &Assumptions) -> Agreement {
        // Two rounds: a chain that can join, and one that can join that.
        let joining = |player: Player, mut alive: u64| {
            let own = state.stones[player];
            for _ in 0..2 {
                let links = (state.guarded[player] | local.around(alive)) & state.empty();
                alive = local.flood(alive | local.around(links) & own, own);
            }
            alive
        };
        let anchored = ByPlayer::from_fn(|player| joining(player, 0));
        let alive = ByPlayer::from_fn(|player| {
            let own = state.stones[player];
            match assumptions.living[player] & local.blocks & own & !anchored[player] {
                0 => anchored[player],
                blocks => joining(player, anchored[player] | local.flood(blocks, own)),
            }
        });
        Agreement {
            anchored,
            alive,
            disputed: state.all_stones() & !alive[Player::Left] & !alive[Player::Right],
        }
    }

    /// Black's lead in territory, unless the life of some stones has to be shown by playing on.
    pub(super) fn score(
        &self,
        local: &Local,
        state: &State,
        assumptions: &Assumptions,
    ) -> Option<i64> {
        for owner in Player::BOTH {
            let disputed = self.disputed & state.stones[owner];
            let near = local.around(disputed);
            let rivals = state.stones[owner.opponent()] & !self.anchored[owner.opponent()];
            let is_in_race =
                |rival: u64| (local.around(rival) & state.empty()).count() <= RACE_LIBERTIES;
            if disputed.meets(assumptions.living[owner])
                || near.meets(assumptions.eye_space)
                || local
                    .pieces(local.flood(near & rivals, rivals))
                    .any(is_in_race)
            {
                return None;
            }
        }
        Some(count(local, state, self.disputed))
    }
}
