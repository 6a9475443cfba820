//! Comparing stoppers. G ≥ H if Left can survive G − H with Right starting, for ever if need be.
//!
//! That is a greatest fixed point, which a depth-first search finds by coinduction. A state is
//! assumed to be safe while it is searched. A loss is final even so. Survival is final once it
//! rests on no earlier assumption, and is forgotten if an assumption fails.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::arena::Positions;
use super::draft::Id;
use crate::{Player, Result, Worker, Working};

/// An allowance for a verdict, with its place among the assumptions.
const BYTES_PER_VERDICT: usize = 64;

/// A position of G − H, and who is to move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    g: Id,
    h: Id,
    mover: Player,
}

/// How Left fares.
#[derive(Clone, Copy)]
enum Verdict {
    Loses,
    /// Provided that she does in the assumptions from this index on.
    Survives {
        rests_on: usize,
    },
}

/// An index past every assumption.
const NO_ASSUMPTION: usize = usize::MAX;

impl Verdict {
    fn certain(survives: bool) -> Verdict {
        if survives {
            Verdict::Survives {
                rests_on: NO_ASSUMPTION,
            }
        } else {
            Verdict::Loses
        }
    }

    fn survives(self) -> bool {
        matches!(self, Verdict::Survives { .. })
    }
}

/// What is known of the order of the positions in one arena.
#[derive(Default)]
pub(super) struct Order {
    known: FxHashMap<State, Verdict>,
    /// The states whose survival is not yet final, in the order in which they were entered.
    assumed: Vec<State>,
}

impl Order {
    /// Whether `g` is at least as good as `h` for `player`.
    pub(super) fn at_least(
        &mut self,
        worker: &mut Worker,
        positions: &mut Positions,
        player: Player,
        g: Id,
        h: Id,
    ) -> Result<bool> {
        let (g, h) = player.pick((g, h), (h, g));
        let start = State {
            g,
            h,
            mover: Player::Right,
        };
        Ok(self.verdict(worker, positions, start)?.survives())
    }

    fn verdict(
        &mut self,
        worker: &mut Worker,
        positions: &mut Positions,
        state: State,
    ) -> Result<Verdict> {
        let State { g, h, mover } = state;
        worker.spend(1)?;
        // Left copies every move.
        if g == h && mover == Player::Right {
            return Ok(Verdict::certain(true));
        }
        if let (Some(g), Some(h)) = (positions.as_short(g), positions.as_short(h)) {
            let order = worker.compare(g, h)?;
            return Ok(Verdict::certain(match mover {
                Player::Left => order.is_none_or(Ordering::is_gt),
                Player::Right => order.is_some_and(Ordering::is_ge),
            }));
        }
        if let Some(&known) = self.known.get(&state) {
            return Ok(known);
        }

        let index = self.assumed.len();
        self.assumed.push(state);
        self.known
            .insert(state, Verdict::Survives { rests_on: index });
        positions.lease.force(BYTES_PER_VERDICT);
        let verdict = self.search(worker, positions, state)?;
        if matches!(verdict, Verdict::Survives { rests_on } if rests_on < index) {
            return Ok(verdict);
        }

        // This state is settled, and with it all that were assumed since.
        let verdict = Verdict::certain(verdict.survives());
        for later in self.assumed.drain(index..) {
            if verdict.survives() {
                self.known.insert(later, verdict);
            } else {
                self.known.remove(&later);
            }
        }
        self.known.insert(state, verdict);
        Ok(verdict)
    }

    /// Left needs one move that survives, and must survive every move of Right's.
    fn search(
        &mut self,
        worker: &mut Worker,
        positions: &mut Positions,
        state: State,
    ) -> Result<Verdict> {
        let State { g, h, mover } = state;
        let of_g = positions.options(worker, g)?;
        let of_h = positions.options(worker, h)?;
        let next = State {
            mover: mover.opponent(),
            ..state
        };
        let in_g = of_g[mover].iter().map(|&g| State { g, ..next });
        let in_h = of_h[mover.opponent()].iter().map(|&h| State { h, ..next });
        let mut earliest = NO_ASSUMPTION;
        for next in in_g.chain(in_h) {
            let verdict = worker.deeper(|worker| self.verdict(worker, positions, next))?;
            match (mover, verdict) {
                (Player::Left, Verdict::Survives { .. }) | (Player::Right, Verdict::Loses) => {
                    return Ok(verdict);
                }
                (Player::Left, Verdict::Loses) => {}
                (Player::Right, Verdict::Survives { rests_on }) => {
                    earliest = earliest.min(rests_on)
                }
            }
        }
        Ok(match mover {
            Player::Left => Verdict::Loses,
            Player::Right => Verdict::Survives { rests_on: earliest },
        })
    }
}
