//! The value of a region as a game in which each point of territory and each prisoner is a spare move.
//!
//! Captures let positions recur, so each has a lower value, for which Black must make progress, and an
//! upper one. They are found by sidling: a position that is met again stands for its bounds from the round
//! before. Where the two agree, no ko matters and the value is exact under any ko rule.
//!
//! A large region has a guide, an alpha-beta search. The guide says which positions are settled and which
//! moves gain, and only those moves are followed.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_value::{ByPlayer, Lease, Options, Player, Result, Value, Worker, Working};

use super::guide::Guide;
use super::local::{Local, Made, State};
use crate::points::Set;

const ROUNDS: u8 = 3;
const BYTES_FOR_AN_ENTRY: usize = 128;

pub(crate) type Moves = SmallVec<[Made; 16]>;

/// What each player can be sure of: the lower value for Black, and the upper one for White.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds(pub(crate) ByPlayer<Value>);

impl Bounds {
    pub(crate) fn exactly(value: Value) -> Bounds {
        Bounds(ByPlayer([value; 2]))
    }

    pub(crate) fn exact(self) -> Option<Value> {
        let ByPlayer([lower, upper]) = self.0;
        (lower == upper).then_some(lower)
    }

    pub(crate) fn add(self, worker: &mut Worker, other: Bounds) -> Result<Bounds> {
        match self.exact().zip(other.exact()) {
            Some((g, h)) => worker.add(g, h).map(Bounds::exactly),
            None => ByPlayer::try_from_fn(|player| worker.add(self.0[player], other.0[player]))
                .map(Bounds),
        }
    }
}

pub(crate) fn integer(worker: &Worker, points: i64) -> Value {
    Value::number(worker.store().integer(points))
}

struct Entry {
    bounds: Bounds,
    /// The last round in which the state was entered.
    round: u8,
}

/// The values of one region's positions.
pub(crate) struct Values {
    /// Whether the eyes of a seki count, as they do under area scoring.
    counts_eyes: bool,
    /// Whether counting them would have changed any value so far.
    pub(crate) has_seki_eyes: bool,
    pub(crate) guide: Option<Guide>,
    /// The connected states.
    known: FxHashMap<State, Entry>,
    round: u8,
    lease: Lease,
}

impl Values {
    pub(crate) fn new(worker: &Worker, counts_eyes: bool) -> Values {
        Values {
            counts_eyes,
            has_seki_eyes: false,
            guide: None,
            known: FxHashMap::default(),
            round: 0,
            lease: worker.store().meter().lease(),
        }
    }

    pub(crate) fn guided(worker: &Worker, guide: Guide) -> Values {
        Values {
            guide: Some(guide),
            ..Values::new(worker, false)
        }
    }

    /// The bounds of a state, after as many rounds as help.
    pub(crate) fn settle(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        state: &State,
    ) -> Result<Bounds> {
        let mut before = None;
        for _ in 0..ROUNDS {
            self.round = self.round.wrapping_add(1);
            let bounds = self.sum(worker, local, state, 0)?;
            if bounds.exact().is_some() || before.replace(bounds) == Some(bounds) {
                break;
            }
        }
        self.sum(worker, local, state, 0)
    }

    /// The bounds of a connected state, which is settled first if it is new.
    pub(crate) fn look_up(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        part: &State,
    ) -> Result<Bounds> {
        match self.known.get(part) {
            Some(entry) => Ok(entry.bounds),
            None => self.settle(worker, local, part),
        }
    }

    /// The bounds after a move, with its prisoners.
    pub(crate) fn after(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        made: &Made,
    ) -> Result<Bounds> {
        self.sum(worker, local, &made.next, made.gain)
    }

    /// The bounds of a state, with `gain` more for Black.
    pub(crate) fn sum(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        state: &State,
        gain: i64,
    ) -> Result<Bounds> {
        let split = local.split(state);
        let mut total = Bounds::exactly(integer(worker, split.score + gain));
        for part in &split.parts {
            let bounds = self.part(worker, local, part)?;
            total = total.add(worker, bounds)?;
        }
        Ok(total)
    }

    /// The moves of a state that its value is made from.
    pub(crate) fn moves(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        state: &State,
        player: Player,
    ) -> Result<Moves> {
        match &mut self.guide {
            Some(guide) => guide.moves(worker, local, state, player),
            None => Ok(local.moves(*state, player, state.points).collect()),
        }
    }

    /// The bounds of a connected state.
    pub(crate) fn part(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        state: &State,
    ) -> Result<Bounds> {
        match self.known.get_mut(state) {
            Some(entry) if entry.bounds.exact().is_some() || entry.round == self.round => {
                return Ok(entry.bounds);
            }
            Some(entry) => entry.round = self.round,
            None => {
                self.lease.grow(BYTES_FOR_AN_ENTRY, worker.budget())?;
                let most = 2 * local.size(state.points) + 2;
                let widest = Bounds(ByPlayer::from_fn(|player| {
                    integer(worker, player.signed(-most))
                }));
                self.known.insert(
                    *state,
                    Entry {
                        bounds: widest,
                        round: self.round,
                    },
                );
            }
        }
        worker.counters.positions += 1;
        let bounds = self
            .settled_value(worker, local, state)
            .and_then(|value| match value {
                Some(value) => Ok(Bounds::exactly(value)),
                None => self.bounds_from_moves(worker, local, state),
            });
        // The widest bounds would pass for a ko, if the table were used after a search that was cut short.
        if bounds.is_err() {
            self.known.remove(state);
        }
        let bounds = bounds?;
        self.known.insert(
            *state,
            Entry {
                bounds,
                round: self.round,
            },
        );
        Ok(bounds)
    }

    /// The value of a state in which the guide finds that it does not matter who starts. Every empty point
    /// is filled or counted in the end, so parity tells whether a neutral point is left over.
    fn settled_value(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        state: &State,
    ) -> Result<Option<Value>> {
        let Some(guide) = &mut self.guide else {
            return Ok(None);
        };
        let Some(score) = guide.settled_score(worker, local, state)? else {
            return Ok(None);
        };
        let neutral_points =
            (i64::from((state.empty() & !local.stand_ins).count()) - score).rem_euclid(2);
        let star = worker.nimber(neutral_points as u64)?;
        Ok(Some(
            worker
                .store()
                .translate(star, worker.store().integer(score)),
        ))
    }

    fn bounds_from_moves(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        state: &State,
    ) -> Result<Bounds> {
        let mut options = ByPlayer::<ByPlayer<Options>>::default();
        for player in Player::BOTH {
            for made in self.moves(worker, local, state, player)? {
                worker.spend(4)?;
                let next = worker.deeper(|worker| self.after(worker, local, &made))?;
                for side in Player::BOTH {
                    options[side][player].push(next.0[side]);
                }
            }
        }
        if let Some(guide) = &mut self.guide {
            // The best move may be a pass, where a ko is best left alone. Its score stands in for it.
            for player in Player::BOTH {
                if options[player][player].is_empty() {
                    let score = guide.stops.stop(worker, local, state, player)?;
                    for side in Player::BOTH {
                        options[side][player].push(integer(worker, score));
                    }
                }
            }
        }
        if options[Player::Left] == options[Player::Right] {
            return self
                .simplify(worker, local, state, &options[Player::Left])
                .map(Bounds::exactly);
        }
        ByPlayer::try_from_fn(|side| self.simplify(worker, local, state, &options[side]))
            .map(Bounds)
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
        let store = worker.store();
        let value = worker.simplify(&mut options.clone())?;
        let eyes = if value.is_number() && self.guide.is_none() {
            local.surrounded(state)
        } else {
            0
        };
        if eyes == 0 {
            return Ok(value);
        }
        let mut without_eyes = ByPlayer::from_fn(|player| {
            options[player]
                .iter()
                .map(|&option| store.translate(option, store.integer(-eyes)))
                .collect()
        });
        let with_eyes = store.translate(worker.simplify(&mut without_eyes)?, store.integer(eyes));
        self.has_seki_eyes |= with_eyes != value;
        Ok(if self.counts_eyes { with_eyes } else { value })
    }
}
