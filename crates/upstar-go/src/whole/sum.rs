//! The whole board as a sum of the parts of its regions.
//!
//! The parts without a ko are added into one value, whose options are their moves. On a small
//! board nothing is added up while a ko is open, so that the threats are played as the moves that
//! they are.

use std::cell::Ref;

use smallvec::SmallVec;
use upstar_value::{Player, Result, Value, Worker};

use super::score::score_of;
use super::turn::Turn;
use crate::partition::Valued;
use crate::region::{Assumptions, LocalBoard, LocalMove, State, StopSearch, ValueBounds, integer};
use crate::rules::Scoring;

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
    /// Those that are played move by move, in a fixed order.
    pub(super) parts: SmallVec<[Part; 4]>,
}

/// How the ko threats come into a search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Threats {
    /// Every legal move is played while a ko is open.
    Played,
    /// They are a number in the [`Turn`].
    Counted,
}

/// The regions that sums are made of, under one way of scoring.
#[derive(Clone, Copy)]
pub(super) struct Regions<'a> {
    pub(super) all: &'a [Valued],
    pub(super) scoring: Scoring,
    pub(super) threats: Threats,
}

impl Sum {
    pub(super) fn zero() -> Sum {
        Sum {
            rest: Value::ZERO,
            parts: SmallVec::new(),
        }
    }
}

impl<'a> Regions<'a> {
    pub(super) fn local(&self, region: usize) -> Ref<'a, LocalBoard> {
        Ref::map(self.all[region].region.borrow(), |region| &region.local)
    }

    pub(super) fn bounds(&self, worker: &mut Worker, part: &Part) -> Result<ValueBounds> {
        let mut region = self.all[part.region].region.borrow_mut();
        let (local, values) = region.under(self.scoring);
        values.look_up(worker, local, &part.state)
    }

    /// A sum with a state of a region added to it, and `gain` more for Black.
    pub(super) fn add(
        &self,
        worker: &mut Worker,
        mut sum: Sum,
        region: usize,
        state: &State,
        gain: i64,
    ) -> Result<Sum> {
        let split = self.local(region).split(state);
        sum.rest = worker.add(sum.rest, integer(worker, split.score + gain))?;
        for state in split.parts {
            let part = Part { region, state };
            match (self.bounds(worker, &part)?.exact(), self.threats) {
                (Some(value), Threats::Counted) => sum.rest = worker.add(sum.rest, value)?,
                _ => sum.parts.push(part),
            }
        }
        sum.parts
            .sort_by_key(|part| (part.region, part.state.points));
        Ok(sum)
    }

    /// The value of a sum, if it has no ko.
    pub(super) fn exact_value(&self, worker: &mut Worker, sum: &Sum) -> Result<Option<Value>> {
        let mut terms = vec![sum.rest];
        for part in &sum.parts {
            let Some(value) = self.bounds(worker, part)?.exact() else {
                return Ok(None);
            };
            terms.push(value);
        }
        worker.sum(&terms).map(Some)
    }

    /// The moves of a part that its value is made from, but for the one that is banned. The
    /// largest captures come first.
    pub(super) fn moves(
        &self,
        worker: &mut Worker,
        part: &Part,
        turn: Turn,
    ) -> Result<Vec<LocalMove>> {
        let mut region = self.all[part.region].region.borrow_mut();
        let (local, values) = region.under(self.scoring);
        let mut moves = values.moves(worker, local, &part.state, turn.mover)?;
        moves.retain(|made| Some(local.places[made.point]) != turn.ban);
        moves.sort_by_key(|made| -turn.mover.signed(made.gain));
        Ok(moves.into_vec())
    }

    /// The moves that a part still needs although a guide has found it settled.
    pub(super) fn pending_moves(
        &self,
        worker: &mut Worker,
        part: &Part,
        turn: Turn,
    ) -> Result<Vec<LocalMove>> {
        let mut region = self.all[part.region].region.borrow_mut();
        let (local, values) = region.under(self.scoring);
        let Some(guide) = &mut values.guide else {
            return Ok(Vec::new());
        };
        let mut moves = guide.pending_moves(worker, local, &part.state, turn.mover)?;
        moves.retain(|made| Some(local.places[made.point]) != turn.ban);
        Ok(moves.into_vec())
    }

    /// The turn after a move in a region.
    pub(super) fn turn_after(&self, region: usize, made: &LocalMove, turn: Turn) -> Turn {
        turn.after_move(made.ko.map(|point| self.local(region).places[point]))
    }

    /// Black's score when both have passed. By area the stones stand as they are. By territory
    /// what is left is played out at no cost, with `next` to start, so that a ko has to be filled.
    pub(super) fn final_score(&self, worker: &mut Worker, sum: &Sum, next: Player) -> Result<i64> {
        let store = worker.store();
        let score_of = |value: Value| score_of(store, value, self.scoring, next, Player::Left);
        let mut score = score_of(sum.rest);
        for part in &sum.parts {
            if let Some(value) = self.bounds(worker, part)?.exact() {
                score += score_of(value);
                continue;
            }
            let mut region = self.all[part.region].region.borrow_mut();
            let (local, values) = region.under(self.scoring);
            let state = &part.state;
            score += match (self.scoring, &mut values.guide) {
                (Scoring::Area, _) => local.surrounded(state),
                (Scoring::Territory, Some(guide)) => {
                    guide.stops.adjudicate(worker, local, state, next)?
                }
                (Scoring::Territory, None) => {
                    let mut search = StopSearch::new(worker, Assumptions::default());
                    search.adjudicate(worker, local, state, next)?
                }
            };
        }
        Ok(score)
    }
}
