//! The score of a sum of regions in which kos are fought, by alpha-beta search over the whole board.
//!
//! The parts without a ko are added into one value, whose options are their moves. Ko threats are a number
//! of spare threats for one player, since one of each cancel. On a small board nothing is added up while a ko
//! is open, so that the threats are played as the moves that they are.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_value::{Lease, Player, Result, Value, Worker, Working};

use super::{rounded_against, score_of};
use crate::partition::Shared;
use crate::region::{Bounds, Made, State, Stops, integer};
use crate::rules::Scoring;

const STEPS_FOR_A_MOVE: u64 = 30;
const BYTES_FOR_AN_ENTRY: usize = 400;
/// Neutral points and the last stone move a score by area at most so far from the sum of the stops.
const AREA_SLACK: i64 = 2;

/// A connected part of a region.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Part {
    pub(super) region: usize,
    pub(super) state: State,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Sum {
    /// The parts that have been added up.
    pub(super) rest: Value,
    /// Those that are played move by move.
    pub(super) parts: SmallVec<[Part; 4]>,
}

/// Whose move it is, and what has just happened.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Turn {
    pub(super) mover: Player,
    /// The place on the board where the mover may not take a ko back.
    pub(super) ban: Option<usize>,
    pub(super) has_passed: bool,
    /// Black's spare threats, or White's if negative.
    pub(super) threats: i64,
    /// Neutral points that cancel in the sum. Under area scoring they let a ko's winner put off filling it.
    pub(super) dame: u32,
}

pub(super) struct Fight<'a> {
    pub(super) regions: &'a [Shared],
    pub(super) scoring: Scoring,
    /// Whether every legal move is played while a ko is open.
    pub(super) is_exhaustive: bool,
    /// Bounds on each position's score, in the mover's favour.
    table: FxHashMap<(Sum, Turn), [i64; 2]>,
    /// The positions of the line in hand, each with its goal.
    path: Vec<(Sum, Turn, i64)>,
    lease: Lease,
}

impl Turn {
    pub(super) fn after_move(self, ban: Option<usize>) -> Turn {
        Turn {
            mover: self.mover.opponent(),
            ban,
            has_passed: false,
            ..self
        }
    }

    pub(super) fn after_pass(self) -> Turn {
        Turn {
            has_passed: true,
            ..self.after_move(None)
        }
    }

    /// The turn after the mover has lifted the ban by a threat that is answered, if there is one.
    pub(super) fn after_threat(self) -> Option<Turn> {
        let threats = self.threats - self.mover.signed(1);
        (self.ban.is_some() && self.mover.signed(threats) >= 0).then_some(Turn {
            ban: None,
            threats,
            ..self
        })
    }
}

impl<'a> Fight<'a> {
    pub(super) fn new(
        worker: &Worker,
        regions: &'a [Shared],
        scoring: Scoring,
        is_exhaustive: bool,
    ) -> Fight<'a> {
        let lease = worker.store().meter().lease();
        Fight {
            regions,
            scoring,
            is_exhaustive,
            table: FxHashMap::default(),
            path: Vec::new(),
            lease,
        }
    }

    pub(super) fn bounds(&self, worker: &mut Worker, part: &Part) -> Result<Bounds> {
        let mut region = self.regions[part.region].borrow_mut();
        let (local, values) = region.under(self.scoring);
        values.look_up(worker, local, &part.state)
    }

    /// A sum with a state of a region added to it, and `gain` more for Black.
    pub(super) fn with(
        &self,
        worker: &mut Worker,
        mut sum: Sum,
        region: usize,
        state: &State,
        gain: i64,
    ) -> Result<Sum> {
        let split = self.regions[region].borrow().local.split(state);
        sum.rest = worker.add(sum.rest, integer(worker, split.score + gain))?;
        for part in split.parts.into_iter().map(|state| Part { region, state }) {
            match self.bounds(worker, &part)?.exact() {
                Some(value) if !self.is_exhaustive => sum.rest = worker.add(sum.rest, value)?,
                _ => sum.parts.push(part),
            }
        }
        sum.parts
            .sort_by_key(|part| (part.region, part.state.points));
        Ok(sum)
    }

    /// The value of a sum, if it has no ko.
    pub(super) fn without_ko(&self, worker: &mut Worker, sum: &Sum) -> Result<Option<Value>> {
        let mut terms = vec![sum.rest];
        for part in &sum.parts {
            let Some(value) = self.bounds(worker, part)?.exact() else {
                return Ok(None);
            };
            terms.push(value);
        }
        worker.sum(&terms).map(Some)
    }

    /// The moves of a part that the search follows, but for the one that is banned.
    pub(super) fn moves(&self, worker: &mut Worker, part: &Part, turn: Turn) -> Result<Vec<Made>> {
        let mut region = self.regions[part.region].borrow_mut();
        let (local, values) = region.under(self.scoring);
        let mut moves = values
            .moves(worker, local, &part.state, turn.mover)?
            .into_vec();
        moves.retain(|made| Some(local.places[made.point]) != turn.ban);
        moves.sort_by_key(|made| -turn.mover.signed(made.gain));
        Ok(moves)
    }

    /// The turn after a move in a region.
    pub(super) fn turn_after(&self, region: usize, made: &Made, turn: Turn) -> Turn {
        turn.after_move(
            made.ko
                .map(|point| self.regions[region].borrow().local.places[point]),
        )
    }

    /// What placing a stone scores by itself.
    pub(super) fn stone(&self) -> i64 {
        i64::from(self.scoring == Scoring::Area)
    }

    /// The mover's score.
    pub(super) fn score(&mut self, worker: &mut Worker, sum: &Sum, turn: Turn) -> Result<i64> {
        self.path.clear();
        let [mut at_least, mut at_most] = [i64::MIN / 2, i64::MAX / 2];
        let mut guess = turn.mover.signed(score_of(
            worker.store(),
            sum.rest,
            self.scoring,
            turn.mover,
            turn.mover,
        ));
        while at_least < at_most {
            let goal = guess.clamp(at_least + 1, at_most);
            guess = self
                .search(worker, sum.clone(), turn, goal)?
                .unwrap_or(goal);
            if guess >= goal {
                at_least = guess;
            } else {
                at_most = guess;
            }
        }
        Ok(at_least)
    }

    /// Whether the player who has just moved gets at least `goal`.
    pub(super) fn achieves(
        &mut self,
        worker: &mut Worker,
        sum: Sum,
        turn: Turn,
        goal: i64,
    ) -> Result<bool> {
        self.path.clear();
        Ok(self
            .search(worker, sum, turn, 1 - goal)?
            .is_some_and(|score| -score >= goal))
    }

    /// The mover's score: a lower bound if it is at least `goal`, and an upper bound otherwise. Nothing, if the
    /// position has been seen before.
    fn search(
        &mut self,
        worker: &mut Worker,
        mut sum: Sum,
        turn: Turn,
        goal: i64,
    ) -> Result<Option<i64>> {
        let store = worker.store();
        let mover = turn.mover;
        if let Some(mut value) = self.without_ko(worker, &sum)? {
            if turn.dame % 2 == 1 {
                let star = worker.nimber(1)?;
                value = worker.add(value, star)?;
            }
            return Ok(Some(mover.signed(score_of(
                store,
                value,
                self.scoring,
                mover,
                Player::Left,
            ))));
        }

        // Positions that differ only by some points share an entry.
        let [high, low] = Player::BOTH.map(|first| store.stop(sum.rest, first));
        let lead = rounded_against(store, low, Player::Left);
        let is_idle = high == low && self.scoring == Scoring::Territory;
        sum.rest = if is_idle {
            Value::ZERO
        } else {
            store.translate(sum.rest, store.integer(-lead))
        };
        let lead = mover.signed(lead);
        let goal = goal - lead;

        let key = (sum, turn);
        let is_repeated = |(earlier, then, wanted): &(Sum, Turn, i64)| {
            *earlier == key.0
                && Turn {
                    has_passed: false,
                    ..*then
                } == turn
                && *wanted == goal
        };
        if self.path.iter().any(is_repeated) {
            return Ok(None);
        }
        let [mut at_least, mut at_most] = match self.table.get(&key) {
            Some(&known) => known,
            None => {
                self.lease.grow(BYTES_FOR_AN_ENTRY, worker.budget())?;
                self.outer_bounds(worker, &key.0, mover)?
            }
        };
        if (at_least + 1..=at_most).contains(&goal) {
            self.path.push((key.0.clone(), turn, goal));
            let score = worker.deeper(|worker| self.best_move(worker, &key.0, turn, goal));
            self.path.pop();
            let score = score?.clamp(at_least, at_most);
            *(if score >= goal {
                &mut at_least
            } else {
                &mut at_most
            }) = score;
        }
        self.table.insert(key, [at_least, at_most]);
        Ok(Some(
            lead + if at_least >= goal { at_least } else { at_most },
        ))
    }

    /// The mover's score is no worse than moving second in every part and losing every ko, and no better than
    /// the opposite.
    fn outer_bounds(&self, worker: &mut Worker, sum: &Sum, mover: Player) -> Result<[i64; 2]> {
        let store = worker.store();
        let mut terms = vec![Bounds::exactly(sum.rest)];
        for part in &sum.parts {
            terms.push(self.bounds(worker, part)?);
        }
        let worst_for = |player: Player| {
            let stops = terms
                .iter()
                .map(|bounds| store.stop(bounds.0[player], player.opponent()));
            let total: i64 = stops.map(|stop| rounded_against(store, stop, player)).sum();
            mover.signed(total - player.signed(AREA_SLACK * self.stone()))
        };
        Ok([worst_for(mover), worst_for(mover.opponent())])
    }

    /// The positions after each stone that the mover can place, the most promising first.
    fn successors(
        &mut self,
        worker: &mut Worker,
        sum: &Sum,
        turn: Turn,
    ) -> Result<Vec<(Sum, Turn)>> {
        let mut successors = Vec::new();
        for (index, part) in sum.parts.iter().enumerate() {
            for made in self.moves(worker, part, turn)? {
                let mut others = sum.clone();
                others.parts.remove(index);
                let next = self.with(worker, others, part.region, &made.next, made.gain)?;
                successors.push((next, self.turn_after(part.region, &made, turn)));
            }
        }
        if !sum.rest.is_number() {
            for rest in worker.options(sum.rest, turn.mover)? {
                successors.push((
                    Sum {
                        rest,
                        ..sum.clone()
                    },
                    turn.after_move(None),
                ));
            }
        }
        if turn.dame > 0 {
            successors.push((
                sum.clone(),
                Turn {
                    dame: turn.dame - 1,
                    ..turn.after_move(None)
                },
            ));
        }
        let mut ranked = Vec::new();
        for (next, next_turn) in successors {
            let [at_least, at_most] = self.outer_bounds(worker, &next, turn.mover)?;
            ranked.push((at_least + at_most, next, next_turn));
        }
        ranked.sort_by_key(|&(promise, ..)| std::cmp::Reverse(promise));
        Ok(ranked
            .into_iter()
            .map(|(_, next, turn)| (next, turn))
            .collect())
    }

    /// The score of the first move that gets `goal`, or else of the best.
    fn best_move(&mut self, worker: &mut Worker, sum: &Sum, turn: Turn, goal: i64) -> Result<i64> {
        let mut best = i64::MIN;
        for (next, next_turn) in self.successors(worker, sum, turn)? {
            best = best.max(self.after_stone(worker, next, next_turn, goal)?);
            if best >= goal {
                return Ok(best);
            }
        }
        if let Some(lifted) = turn.after_threat() {
            best = best.max(
                self.search(worker, sum.clone(), lifted, goal)?
                    .unwrap_or(i64::MIN),
            );
        }
        if best >= goal {
            return Ok(best);
        }
        Ok(best.max(self.after_pass(worker, sum, turn, goal)?))
    }

    fn after_stone(&mut self, worker: &mut Worker, sum: Sum, turn: Turn, goal: i64) -> Result<i64> {
        worker.spend(STEPS_FOR_A_MOVE)?;
        let stone = self.stone();
        Ok(self
            .search(worker, sum, turn, 1 - (goal - stone))?
            .map_or(i64::MIN, |score| stone - score))
    }

    /// A bound on the mover's score after a pass.
    pub(super) fn after_pass(
        &mut self,
        worker: &mut Worker,
        sum: &Sum,
        turn: Turn,
        goal: i64,
    ) -> Result<i64> {
        if !turn.has_passed {
            return Ok(self
                .search(worker, sum.clone(), turn.after_pass(), 1 - goal)?
                .map_or(i64::MIN, |score| -score));
        }
        // The game is over. By area the stones stand as they are. By territory what is left is played out at
        // no cost, and the other player starts, so that a ko has to be filled.
        let next = turn.mover.opponent();
        let mut score = score_of(worker.store(), sum.rest, self.scoring, next, Player::Left);
        for part in &sum.parts {
            let value = self.bounds(worker, part)?.exact();
            let mut region = self.regions[part.region].borrow_mut();
            let (local, values) = region.under(self.scoring);
            score += match (value, self.scoring, &mut values.guide) {
                (Some(value), ..) => {
                    score_of(worker.store(), value, self.scoring, next, Player::Left)
                }
                (None, Scoring::Area, _) => local.surrounded(&part.state),
                (None, _, Some(guide)) => {
                    guide.stops.adjudicate(worker, local, &part.state, next)?
                }
                (None, _, None) => Stops::new(worker, Default::default()).adjudicate(
                    worker,
                    local,
                    &part.state,
                    next,
                )?,
            };
        }
        Ok(turn.mover.signed(score))
    }
}
