//! Which moves the alpha-beta search tries. Where it may assume, this is forward pruning, which
//! can change the score.

use upstar_value::{ByPlayer, Player};

use super::agreement::{Agreement, RACE_LIBERTIES};
use super::assumptions::Assumptions;
use super::local::LocalBoard;
use super::state::{LocalMove, State};
use super::turn::Turn;
use crate::points::{Adjacency, PointSet, of_both, of_either};

/// A chain with more liberties than this is in no danger yet.
const FEW_LIBERTIES: u32 = 3;

impl Assumptions {
    /// A move, unless it is suicide, or is assumed to be useless.
    #[inline]
    pub(super) fn useful_move(
        &self,
        local: &LocalBoard,
        state: &State,
        player: Player,
        point: usize,
    ) -> Option<LocalMove> {
        let made = local.play(state, player, point)?;
        if !local.assumes || made.captured != 0 || self.eye_space.contains(point) {
            return Some(made);
        }
        if self.rim[player.opponent()].contains(point) {
            return None;
        }
        let own = made.next.stones[player];
        let has_joined_safe_stones = !own.contains(point);
        if has_joined_safe_stones {
            return Some(made);
        }

        let chain = local.flood(u64::single(point), own);
        let near = local.neighbours(chain);
        let liberties = near & made.next.empty();
        let is_in_atari = liberties.count() <= 1;
        let living = self.living_chains(local, &made.next, player);
        let links = local.touched(&made.next, player, living & !chain);
        if !is_in_atari && (chain.intersects(living) || links.intersects(liberties)) {
            return Some(made);
        }

        // Stones that are cut off, or in atari, are of use only against a weak chain beside them.
        let is_weak = |enemy: u64| {
            let left = local.liberties(&made.next, enemy).count();
            let is_pressed = local.neighbours(enemy).contains(point);
            let is_behind_in_race = left <= RACE_LIBERTIES.min(liberties.count());
            (left <= 2 && (is_pressed || !is_in_atari)) || is_behind_in_race
        };
        let enemies = state.stones[player.opponent()];
        let adjacent_enemies = local.flood(near & enemies, enemies);
        let has_target = local.components(adjacent_enemies).any(is_weak);
        let sacrifices_block = is_in_atari && chain.intersects(local.blocks);
        (has_target && !sacrifices_block).then_some(made)
    }

    /// A player's chains in play that hold a stone which seems alive.
    fn living_chains(&self, local: &LocalBoard, state: &State, player: Player) -> u64 {
        let own = state.stones[player];
        local.flood(self.living[player] & own, own)
    }

    /// The points worth a move. Where the search may assume, those are the liberties of weak
    /// chains, doubtful eye spaces, and the points within two steps of both players' living
    /// stones. In the second phase they lie near a disputed stone.
    #[inline]
    pub(super) fn candidates(&self, local: &LocalBoard, state: &State, turn: Turn) -> u64 {
        let empty = state.empty();
        let banned = turn.ban.map_or(0, |point| u64::single(point.into()));
        let allowed = empty & !banned;
        if !local.assumes {
            return allowed;
        }
        let one_step_further = |points: u64| points | local.neighbours(points & empty);

        let mut points = self.eye_space;
        let mut stones_of_interest = state.all_stones();
        let disputed;
        if turn.is_second_phase {
            disputed = Agreement::new(local, state, self).disputed;
            points |= local.neighbours(disputed);
            stones_of_interest &= disputed | local.neighbours(disputed);
        } else {
            let living = ByPlayer::from_fn(|player| self.living_chains(local, state, player));
            disputed = state.all_stones() & !of_either(living);
            let near = |player| one_step_further(local.touched(state, player, living[player]));
            points |= of_both(ByPlayer::from_fn(near));
        }

        for owner in Player::BOTH {
            let own = state.stones[owner];
            let is_enemy = owner != turn.mover;
            for chain in local.components(local.flood(stones_of_interest & own, own)) {
                let liberties = local.neighbours(chain) & empty;
                let is_disputed = chain.intersects(disputed);
                points |= match liberties.count() {
                    // A net for a disputed enemy, or a hanging connection for a living friend.
                    2 if is_disputed == is_enemy => one_step_further(liberties),
                    ..=FEW_LIBERTIES => liberties,
                    _ if is_disputed && is_enemy => liberties,
                    _ => 0,
                };
            }
        }
        allowed & points
    }
}
