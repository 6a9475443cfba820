//! Recognising safety without search, by pairs of points that are miai (Müller 1997).
//!
//! The defender answers a move at one point of a pair with the other. Some pairs join the chains into one.
//! Others lie beside an inner point, which thus becomes a liberty, so that the attacker makes no eye and cannot
//! fill the space. Two such spaces are two eyes, and so is one with a pair of points of which either divides it.

use upstar_value::Player;

use crate::points::{Layout, Set};
use crate::region::{Local, State};

/// The empty points that no pair has taken yet.
struct Spare(u64);

impl Spare {
    /// Sets aside two of some points, if there are two.
    fn pair(&mut self, points: u64) -> Option<u64> {
        let pair: u64 = (points & self.0).each().take(2).map(u64::single).sum();
        (pair.count() == 2).then(|| {
            self.0 &= !pair;
            pair
        })
    }

    /// Gives a pair of liberties to each inner point that can have one, and returns the other inner points.
    fn spoil(&mut self, local: &Local, mut inner: u64, liberties: u64) -> u64 {
        let mut unspoiled = 0;
        // The point with the least choice goes first.
        while let Some(point) = inner
            .each()
            .min_by_key(|&point| (local.around(u64::single(point)) & liberties & self.0).count())
        {
            inner &= !u64::single(point);
            let near = local.around(u64::single(point)) & liberties;
            let unshared = near & !local.around(inner);
            let first_choice =
                unshared | (near & self.0 & !unshared).first().map_or(0, u64::single);
            if self
                .pair(unshared)
                .or_else(|| self.pair(first_choice))
                .or_else(|| self.pair(near))
                .is_none()
            {
                unspoiled |= u64::single(point);
            }
        }
        unspoiled
    }
}

/// Whether the attacker cannot make two eyes in a part, all round which the defender's stones are safe.
pub(super) fn is_eyeless(local: &Local, part: &State, defender: Player) -> bool {
    let guarded = part.guarded[defender];
    if guarded == 0 || part.guarded[defender.opponent()] != 0 {
        return false;
    }
    let unspoiled = Spare(part.empty()).spoil(local, part.points & !guarded, guarded);
    !local.has_room_for_eyes(unspoiled, 0)
}

/// Whether the defender keeps every stone of a part that has no safe ones, with two eyes. With `keeps_space`,
/// every other point too.
pub(super) fn is_alive(local: &Local, part: &State, defender: Player, keeps_space: bool) -> bool {
    let stones = part.stones[defender];
    let others = part.points & !stones;
    let exposed = local.flood(others & part.guarded[defender.opponent()], others);
    if part.guarded[defender] != 0 || keeps_space && exposed != 0 {
        return false;
    }
    let mut spare = Spare(part.empty());
    let Some(connections) = connections(local, stones, &mut spare) else {
        return false;
    };

    let near = local.around(stones);
    let unspoiled = spare.spoil(local, others & !exposed & !near, near);
    if keeps_space && unspoiled != 0 {
        return false;
    }
    // A space of nothing but connections could be filled by the defender's own answers.
    let eyes = |space: u64| {
        local
            .pieces(space)
            .filter(|&piece| piece & !connections != 0)
            .count()
    };
    let spaces = others & !exposed & !local.flood(unspoiled, others);
    let divides = |&point: &usize| eyes(spaces & !u64::single(point)) >= 2;
    eyes(spaces) >= 2
        || (spaces & near & spare.0)
            .each()
            .filter(divides)
            .nth(1)
            .is_some()
}

/// The pairs that join some stones into one chain, if there are such.
fn connections(local: &Local, stones: u64, spare: &mut Spare) -> Option<u64> {
    let mut joined = local.flood(u64::single(stones.first()?), stones);
    let mut pairs = 0;
    while joined != stones {
        let liberties = local.around(joined);
        let (chain, pair) = local
            .pieces(stones & !joined)
            .find_map(|chain| Some((chain, spare.pair(local.around(chain) & liberties)?)))?;
        joined |= chain;
        pairs |= pair;
    }
    Some(pairs)
}
