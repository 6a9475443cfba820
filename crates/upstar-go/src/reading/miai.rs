//! Recognising safety without search, by pairs of points that are miai (Müller 1997).
//!
//! The defender answers a move at one point of a pair with the other. Some pairs join the chains
//! into one. Others lie beside an inner point, which thus becomes a liberty, so that the attacker
//! makes no eye and cannot fill the space. Two such spaces are two eyes, and so is one with a pair
//! of points of which either divides it.

use upstar_value::Player;

use crate::points::{Adjacency, PointSet};
use crate::region::{LocalBoard, State};

/// The empty points that no pair has taken yet.
struct Spare(u64);

impl Spare {
    /// Sets aside two of some points, if there are two.
    fn take_pair(&mut self, points: u64) -> Option<u64> {
        let pair: u64 = (points & self.0).iter().take(2).map(u64::single).sum();
        if pair.count() < 2 {
            return None;
        }
        self.0 &= !pair;
        Some(pair)
    }

    /// Gives a pair of liberties to each inner point that can have one, greedily, and returns the
    /// other inner points, at which the attacker might make an eye.
    fn spoil(&mut self, local: &LocalBoard, mut inner: u64, liberties: u64) -> u64 {
        let beside = |point: usize| local.neighbours(u64::single(point)) & liberties;
        let mut unspoiled = 0;
        // The point with the least choice goes first.
        while let Some(point) = inner
            .iter()
            .min_by_key(|&point| (beside(point) & self.0).count())
        {
            inner &= !u64::single(point);
            // It takes as few as it can of the liberties that other inner points may need.
            let near = beside(point);
            let unshared = near & !local.neighbours(inner);
            let one_shared = (near & self.0 & !unshared).first().map_or(0, u64::single);
            let mut preferences = [unshared, unshared | one_shared, near].into_iter();
            if preferences
                .find_map(|points| self.take_pair(points))
                .is_none()
            {
                unspoiled |= u64::single(point);
            }
        }
        unspoiled
    }
}

/// Whether the attacker cannot make two eyes in a part, all round which the defender's stones are
/// safe.
pub(super) fn is_eyeless(local: &LocalBoard, part: &State, defender: Player) -> bool {
    let guarded = part.guarded[defender];
    if guarded == 0 || part.guarded[defender.opponent()] != 0 {
        return false;
    }
    let unspoiled = Spare(part.empty()).spoil(local, part.points & !guarded, guarded);
    !local.has_room_for_eyes(unspoiled, 0)
}

/// Whether the defender keeps every stone of a part that has no safe ones, with two eyes. With
/// `keeps_space`, every other point too.
pub(super) fn is_alive(
    local: &LocalBoard,
    part: &State,
    defender: Player,
    keeps_space: bool,
) -> bool {
    let stones = part.stones[defender];
    let others = part.points & !stones;
    let exposed = local.flood(others & part.guarded[defender.opponent()], others);
    if part.guarded[defender] != 0 || (keeps_space && exposed != 0) {
        return false;
    }
    let mut spare = Spare(part.empty());
    let Some(connections) = connections(local, stones, &mut spare) else {
        return false;
    };

    let near = local.neighbours(stones);
    let unspoiled = spare.spoil(local, others & !exposed & !near, near);
    if keeps_space && unspoiled != 0 {
        return false;
    }
    // A space of nothing but connections could be filled by the defender's own answers.
    let eyes = |spaces: u64| {
        let is_eye = |space: &u64| space & !connections != 0;
        local.components(spaces).filter(is_eye).count()
    };
    let spaces = others & !exposed & !local.flood(unspoiled, others);
    if eyes(spaces) >= 2 {
        return true;
    }
    let makes_two_eyes = |&point: &usize| eyes(spaces & !u64::single(point)) >= 2;
    let vital_points = (spaces & near & spare.0).iter().filter(makes_two_eyes);
    vital_points.take(2).count() == 2
}

/// The pairs that join some stones into one chain, if there are such.
fn connections(local: &LocalBoard, stones: u64, spare: &mut Spare) -> Option<u64> {
    let mut joined = local.flood(u64::single(stones.first()?), stones);
    let mut pairs = 0;
    while joined != stones {
        let liberties = local.neighbours(joined);
        let (chain, pair) = local.components(stones & !joined).find_map(|chain| {
            Some((chain, spare.take_pair(local.neighbours(chain) & liberties)?))
        })?;
        joined |= chain;
        pairs |= pair;
    }
    Some(pairs)
}
