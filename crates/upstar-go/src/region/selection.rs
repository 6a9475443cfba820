//! Which moves the alpha-beta search tries, and in what order.

use smallvec::SmallVec;
use upstar_value::{ByPlayer, Player};

use super::agreement::Agreement;
use super::local::{Local, Made, State};
use super::stops::{PASS, Stops, Turn};
use crate::points::{Layout, Set};

/// A chain with more liberties than this does not lose a capturing race to dead stones.
const RACE_LIBERTIES: u32 = 4;
/// A chain with more liberties than this is in no danger yet.
const FEW_LIBERTIES: u32 = 3;

impl Stops {
    /// A move, unless it is suicide, or is assumed to be useless.
    #[inline]
    pub(super) fn play(
        &self,
        local: &Local,
        state: &State,
        player: Player,
        point: usize,
    ) -> Option<Made> {
        let made = local.play(state, player, point)?;
        let own = made.next.stones[player];
        if !local.assumes || made.captured != 0 || self.assumptions.eye_space.has(point) {
            return Some(made);
        } else if self.assumptions.rim[player.opponent()].has(point) {
            return None;
        } else if !own.has(point) {
            return Some(made);
        }
        let empty = made.next.empty();
        let chain = local.flood(u64::single(point), own);
        let near = local.around(chain);
        let liberties = (near & empty).count();
        let living = self.living(local, &made.next, player);
        let links = made.next.guarded[player] | local.around(living & !chain);
        if liberties > 1 && (chain.meets(living) || links.meets(near & empty)) {
            return Some(made);
        }
        // Stones that are cut off, or in atari, are of use only against a weak chain beside them.
        let enemies = state.stones[player.opponent()];
        let is_weak = |enemy: u64| {
            let left = (local.around(enemy) & empty).count();
            let is_pressed = local.around(enemy).has(point);
            left <= 2 && (is_pressed || liberties > 1) || left <= RACE_LIBERTIES.min(liberties)
        };
        let has_target = local
            .pieces(local.flood(near & enemies, enemies))
            .any(is_weak);
        (has_target && (liberties > 1 || !chain.meets(local.blocks))).then_some(made)
    }

    /// The moves to try, most promising first.
    pub(super) fn ordered(
        &self,
        local: &Local,
        state: &State,
        turn: Turn,
        hint: Option<u8>,
    ) -> SmallVec<[u8; 32]> {
        let mut urgent = 0;
        let mut skipped = 0;
        let empty = state.empty();
        let inner = local.around(empty);
        for owner in Player::BOTH {
            for chain in local.pieces(state.stones[owner]) {
                let liberties = local.around(chain) & empty;
                urgent |= if liberties.count() == 1 { liberties } else { 0 };
                // Outside liberties that touch nothing else in play are all alike, so one of them will do.
                let outside =
                    liberties & state.guarded[owner.opponent()] & !state.guarded[owner] & !inner;
                if outside != 0 {
                    let alike = outside & !local.around(state.all_stones() & !chain);
                    let is_useless = owner == turn.mover
                        && chain.meets(self.assumptions.living[owner] & local.blocks);
                    skipped |= if is_useless {
                        alike
                    } else {
                        alike & alike.wrapping_sub(1)
                    };
                }
            }
        }
        let contested =
            local.liberties(state, Player::Left) & local.liberties(state, Player::Right);
        let points = (self.candidates(local, state, turn) & !skipped).each();
        let mut moves: SmallVec<[u8; 32]> = points.map(|point| point as u8).chain([PASS]).collect();
        let countermove = self
            .last_point
            .map(|last| self.countermoves[turn.mover][last])
            .filter(|&choice| choice != PASS);
        let near_last = self
            .last_point
            .map_or(0, |last| local.around(u64::single(last)));
        moves.sort_by_cached_key(|&choice| {
            let point = usize::from(choice);
            let promise = (choice != PASS).then(|| {
                (
                    Some(choice) == countermove,
                    urgent.has(point),
                    near_last.has(point),
                    contested.has(point),
                    self.history[turn.mover][point],
                )
            });
            std::cmp::Reverse((Some(choice) == hint, promise))
        });
        moves
    }

    /// A player's chains in play that hold a stone which seems alive.
    fn living(&self, local: &Local, state: &State, player: Player) -> u64 {
        local.flood(
            self.assumptions.living[player] & state.stones[player],
            state.stones[player],
        )
    }

    /// The points worth a move. Where the search may assume, those are the liberties of weak chains, doubtful
    /// eye spaces, and the points within two steps of both players' living stones. In the second phase they
    /// lie near a disputed stone.
    #[inline]
    pub(super) fn candidates(&self, local: &Local, state: &State, turn: Turn) -> u64 {
        let empty = state.empty();
        let allowed = empty & !turn.ban.map_or(0, |point| u64::single(point.into()));
        if !local.assumes {
            return allowed;
        }
        let and_neighbours = |points: u64| points | local.around(points & empty);
        let living = ByPlayer::from_fn(|player| self.living(local, state, player));
        let disputed = match turn.is_second_phase {
            true => Agreement::new(local, state, &self.assumptions).disputed,
            false => state.all_stones() & !living[Player::Left] & !living[Player::Right],
        };
        let mut points = self.assumptions.eye_space;
        let mut stones = state.all_stones();
        if turn.is_second_phase {
            points |= local.around(disputed);
            stones &= disputed | local.around(disputed);
        } else {
            let near = |player: Player| {
                and_neighbours(state.guarded[player] | local.around(living[player]))
            };
            points |= near(Player::Left) & near(Player::Right);
        }
        for owner in Player::BOTH {
            let own = state.stones[owner];
            for chain in local.pieces(local.flood(stones & own, own)) {
                let liberties = local.around(chain) & empty;
                let is_disputed = chain.meets(disputed);
                points |= match liberties.count() {
                    // A net, or a hanging connection.
                    2 if is_disputed != (owner == turn.mover) => and_neighbours(liberties),
                    ..=FEW_LIBERTIES => liberties,
                    _ if is_disputed && owner != turn.mover => liberties,
                    _ => 0,
                };
            }
        }
        allowed & points
    }
}
