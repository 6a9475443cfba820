//! The value of a region as a game in which each point of territory and each prisoner is a spare move.
//!
//! Captures let positions recur, so each has a lower value, for which Black must make progress, and an
//! upper one. They are found by sidling: a position that is met again stands for its bounds from the round
//! before. Where the two agree, no ko matters and the value is exact under any ko rule.

use rustc_hash::FxHashMap;
use upstar_value::{ByPlayer, Lease, Options, Player, Result, Value, Worker, Working};

use crate::local::{Local, Made, State};
use crate::points::Set;

const ROUNDS: u8 = 3;

/// What each player can be sure of: the lower value for Black, and the upper one for White.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds(pub(crate) ByPlayer<Value>);

impl Bounds {
    pub(crate) fn exactly(value: Value) -> Bounds {
        Bounds(ByPlayer([value; 2]))
    }

    pub(crate) fn exact(self) -> Option<Value> {
        (self.0.0[0] == self.0.0[1]).then_some(self.0.0[0])
    }

    pub(crate) fn add(self, worker: &mut Worker, other: Bounds) -> Result<Bounds> {
        match self.exact().zip(other.exact()) {
            Some((g, h)) => worker.add(g, h).map(Bounds::exactly),
            None => ByPlayer::try_from_fn(|player| worker.add(self.0[player], other.0[player])).map(Bounds),
        }
    }
}

pub(crate) fn integer(worker: &Worker, points: i64) -> Value {
    Value::number(worker.store().integer(points))
}

/// The values of one region's positions.
pub(crate) struct Values {
    /// Whether the eyes of a seki count, as they do under area scoring.
    counts_eyes: bool,
    /// Whether counting them would have changed any value so far.
    pub(crate) has_seki_eyes: bool,
    /// Each connected state's bounds, and the last round in which it was entered.
    known: FxHashMap<State, (Bounds, u8)>,
    round: u8,
    lease: Lease,
}

impl Values {
    pub(crate) fn new(worker: &Worker, counts_eyes: bool) -> Values {
        Values {
            counts_eyes,
            has_seki_eyes: false,
            known: FxHashMap::default(),
            round: 0,
            lease: worker.store().meter().lease(),
        }
    }

    /// The bounds of a state, after as many rounds as help. If this fails, the table must not be used again.
    pub(crate) fn settle(&mut self, worker: &mut Worker, local: &Local, state: &State) -> Result<Bounds> {
        let mut before = None;
        for count in 1.. {
            self.round = self.round.wrapping_add(1);
            let bounds = Some(self.sum(worker, local, state, 0)?);
            if bounds.is_some_and(|bounds| bounds.exact().is_some())
                || std::mem::replace(&mut before, bounds) == bounds
                || count == ROUNDS
            {
                break;
            }
        }
        self.sum(worker, local, state, 0)
    }

    /// The bounds after a move, with its prisoners.
    pub(crate) fn after(&mut self, worker: &mut Worker, local: &Local, made: &Made) -> Result<Bounds> {
        self.sum(worker, local, &made.next, made.gain)
    }

    pub(crate) fn sum(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        state: &State,
        gain: i64,
    ) -> Result<Bounds> {
        let (score, parts) = local.split(state);
        parts.iter().try_fold(Bounds::exactly(integer(worker, score + gain)), |total, part| {
            self.part(worker, local, part).and_then(|bounds| total.add(worker, bounds))
        })
    }

    /// The bounds of a connected state.
    pub(crate) fn part(&mut self, worker: &mut Worker, local: &Local, state: &State) -> Result<Bounds> {
        let (most, mut is_new) = (2 * i64::from(state.points.count()) + 2, false);
        let (bounds, round) = self.known.entry(*state).or_insert_with(|| {
            is_new = true;
            (
                Bounds(ByPlayer::from_fn(|player| integer(worker, player.signed(-most)))),
                self.round.wrapping_sub(1),
            )
        });
        if bounds.exact().is_some() || std::mem::replace(round, self.round) == self.round {
            return Ok(*bounds);
        }
        self.lease.grow(if is_new { 128 } else { 0 }, worker.budget())?;
        worker.counters.positions += 1;
        let mut options = ByPlayer::<ByPlayer<Options>>::default();
        for player in Player::BOTH {
            for made in state.empty().each().filter_map(|point| local.play(state, player, point)) {
                worker.spend(4)?;
                let next = worker.deeper(|worker| self.after(worker, local, &made))?;
                Player::BOTH.into_iter().for_each(|side| options[side][player].push(next.0[side]));
            }
        }
        let bounds = match options.0[0] == options.0[1] {
            true => Bounds::exactly(self.simplify(worker, local, state, &options.0[0])?),
            false => {
                Bounds(ByPlayer::try_from_fn(|side| self.simplify(worker, local, state, &options[side]))?)
            }
        };
        self.known.insert(*state, (bounds, self.round));
        Ok(bounds)
    }

    /// Where neither player wants to move, as in a seki, the simplicity rule gives the score nearest 0.
    /// Under area scoring it is the score nearest to the points that are surrounded.
    fn simplify(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        state: &State,
        options: &ByPlayer<Options>,
    ) -> Result<Value> {
        let value = worker.simplify(&mut options.clone())?;
        let (store, eyes) = (worker.store(), if value.is_number() { local.surrounded(state) } else { 0 });
        if eyes == 0 {
            return Ok(value);
        }
        let mut less = ByPlayer::from_fn(|player| {
            options[player].iter().map(|&option| store.translate(option, store.integer(-eyes))).collect()
        });
        let with_eyes = store.translate(worker.simplify(&mut less)?, store.integer(eyes));
        self.has_seki_eyes |= with_eyes != value;
        Ok(if self.counts_eyes { with_eyes } else { value })
    }
}
