//! The value of a region as a game in which each point of territory and each prisoner is a spare
//! move.
//!
//! Captures let positions recur, so each has a lower value, for which Black must make progress,
//! and an upper one. They are found by sidling: a position that is met again stands for its bounds
//! from the round before. Where the two agree, no ko matters and the value is exact under any ko
//! rule.
//!
//! A large region has a guide, an alpha-beta search. The guide says which positions are settled
//! and which moves gain, and only those moves are followed.

use rustc_hash::FxHashMap;
use upstar_value::{ByPlayer, Lease, Options, Player, Result, Value, Worker, Working};

use super::assumptions::Assumptions;
use super::bounds::{ValueBounds, integer};
use super::guide::Guide;
use super::local::LocalBoard;
use super::state::{LocalMove, Moves, State};
use crate::points::PointSet;
use crate::rules::Scoring;

/// The bounds hold after any number of rounds of sidling, so more could only narrow them.
const MOST_ROUNDS: u8 = 3;
const STEPS_FOR_A_MOVE: u64 = 4;
const BYTES_FOR_AN_ENTRY: usize = 128;

struct Entry {
    bounds: ValueBounds,
    /// The last round in which the state was entered.
    round: u8,
}

/// The values of one region's positions.
pub(crate) struct ValueTable {
    /// By area the eyes of a seki count, and by territory they do not.
    scoring: Scoring,
    /// Whether counting those would have changed any value so far.
    pub(super) has_seki_eyes: bool,
    pub(crate) guide: Option<Guide>,
    /// The connected states.
    known: FxHashMap<State, Entry>,
    round: u8,
    lease: Lease,
}

impl ValueTable {
    /// A table that follows every move.
    pub(crate) fn new(worker: &Worker, scoring: Scoring) -> ValueTable {
        ValueTable {
            scoring,
            has_seki_eyes: false,
            guide: None,
            known: FxHashMap::default(),
            round: 0,
            lease: worker.store().meter().lease(),
        }
    }

    /// A table that follows only the moves that gain, under some assumptions.
    pub(super) fn guided(worker: &Worker, assumptions: Assumptions) -> ValueTable {
        ValueTable {
            guide: Some(Guide::new(worker, assumptions)),
            ..ValueTable::new(worker, Scoring::Territory)
        }
    }

    /// The bounds of a state, after as many rounds as help.
    pub(crate) fn settle(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        state: &State,
    ) -> Result<ValueBounds> {
        let mut before = None;
        for _ in 0..MOST_ROUNDS {
            self.round = self.round.wrapping_add(1);
            let bounds = self.bounds(worker, local, state)?;
            if bounds.exact().is_some() || before == Some(bounds) {
                break;
            }
            before = Some(bounds);
        }
        self.bounds(worker, local, state)
    }

    /// The bounds of a connected state, which is settled first if it is new.
    pub(crate) fn look_up(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        part: &State,
    ) -> Result<ValueBounds> {
        match self.known.get(part) {
            Some(entry) => Ok(entry.bounds),
            None => self.settle(worker, local, part),
        }
    }

    /// The bounds of a state in the present round.
    pub(crate) fn bounds(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        state: &State,
    ) -> Result<ValueBounds> {
        self.sum_of_parts(worker, local, state, 0)
    }

    /// The bounds after a move, with its prisoners.
    pub(crate) fn after(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        made: &LocalMove,
    ) -> Result<ValueBounds> {
        self.sum_of_parts(worker, local, &made.next, made.gain)
    }

    /// The bounds of a state, with `gain` more for Black.
    fn sum_of_parts(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        state: &State,
        gain: i64,
    ) -> Result<ValueBounds> {
        let split = local.split(state);
        let mut total = ValueBounds::exactly(integer(worker, split.score + gain));
        for part in &split.parts {
            let bounds = self.of_part(worker, local, part)?;
            total = total.add(worker, bounds)?;
        }
        Ok(total)
    }

    /// The moves of a state that its value is made from.
    pub(crate) fn moves(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        state: &State,
        player: Player,
    ) -> Result<Moves> {
        match &mut self.guide {
            Some(guide) => guide.moves(worker, local, state, player),
            None => Ok(local.moves(*state, player, state.points).collect()),
        }
    }

    /// The bounds of a connected state in the present round.
    pub(crate) fn of_part(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        part: &State,
    ) -> Result<ValueBounds> {
        let round = self.round;
        match self.known.get_mut(part) {
            Some(entry) if entry.bounds.exact().is_some() || entry.round == round => {
                return Ok(entry.bounds);
            }
            Some(entry) => entry.round = round,
            None => {
                self.lease.grow(BYTES_FOR_AN_ENTRY, worker.budget())?;
                let bounds = widest_bounds(worker, local, part);
                self.known.insert(*part, Entry { bounds, round });
            }
        }
        worker.counters.positions += 1;

        let found = self.work_out(worker, local, part);
        if let Ok(bounds) = found {
            self.known.insert(*part, Entry { bounds, round });
        } else {
            // The widest bounds would pass for a ko, if the table were used again after a search
            // that was cut short.
            self.known.remove(part);
        }
        found
    }

    fn work_out(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        part: &State,
    ) -> Result<ValueBounds> {
        if let Some(guide) = &mut self.guide
            && let Some(score) = guide.settled_score(worker, local, part)?
        {
            return settled_value(worker, local, part, score).map(ValueBounds::exactly);
        }

        let options = self.options(worker, local, part)?;
        if options[Player::Left] == options[Player::Right] {
            let value = self.simplify(worker, local, part, &options[Player::Left])?;
            return Ok(ValueBounds::exactly(value));
        }
        let bound = |side| self.simplify(worker, local, part, &options[side]);
        ByPlayer::try_from_fn(bound).map(ValueBounds)
    }

    /// For the bound that each side can be sure of, the options of each mover.
    fn options(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        part: &State,
    ) -> Result<ByPlayer<ByPlayer<Options>>> {
        let mut options = ByPlayer::<ByPlayer<Options>>::default();
        for mover in Player::BOTH {
            for made in self.moves(worker, local, part, mover)? {
                worker.spend(STEPS_FOR_A_MOVE)?;
                let next = worker.deeper(|worker| self.after(worker, local, &made))?;
                for side in Player::BOTH {
                    options[side][mover].push(next.sure_for(side));
                }
            }
        }
        let Some(guide) = &mut self.guide else {
            return Ok(options);
        };
        // The best move may be a pass, where a ko is best left alone. Its score stands in for it.
        for mover in Player::BOTH {
            if options[mover][mover].is_empty() {
                let score = guide.stops.stop(worker, local, part, mover)?;
                for side in Player::BOTH {
                    options[side][mover].push(integer(worker, score));
                }
            }
        }
        Ok(options)
    }

    /// The canonical form with these options. Where neither player wants to move, as in a seki,
    /// the simplicity rule gives the score nearest 0. Under area scoring it is the score nearest
    /// to the points that are surrounded.
    fn simplify(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        part: &State,
        options: &ByPlayer<Options>,
    ) -> Result<Value> {
        let store = worker.store();
        let by_territory = worker.simplify(&mut options.clone())?;
        if !by_territory.is_number() || self.guide.is_some() {
            return Ok(by_territory);
        }
        let eyes = local.surrounded(part);
        if eyes == 0 {
            return Ok(by_territory);
        }

        let less_eyes = |&option: &Value| store.translate(option, store.integer(-eyes));
        let mut shifted = ByPlayer::from_fn(|mover| options[mover].iter().map(less_eyes).collect());
        let by_area = store.translate(worker.simplify(&mut shifted)?, store.integer(eyes));
        self.has_seki_eyes |= by_area != by_territory;
        Ok(match self.scoring {
            Scoring::Territory => by_territory,
            Scoring::Area => by_area,
        })
    }
}

/// Where sidling starts: for each player, a loss of more than the whole part.
fn widest_bounds(worker: &Worker, local: &LocalBoard, part: &State) -> ValueBounds {
    let most = 2 * local.size(part.points) + 2;
    ValueBounds(ByPlayer::new(integer(worker, -most), integer(worker, most)))
}

/// The value of a state in which it does not matter who starts. Every empty point is filled or
/// counted in the end, so parity tells whether a neutral point, which is a star, is left over.
fn settled_value(
    worker: &mut Worker,
    local: &LocalBoard,
    part: &State,
    score: i64,
) -> Result<Value> {
    let store = worker.store();
    let empty_points = i64::from((part.empty() & !local.stand_ins).count());
    let neutral_points = (empty_points - score).rem_euclid(2);
    let star = worker.nimber(neutral_points as u64)?;
    Ok(store.translate(star, store.integer(score)))
}
