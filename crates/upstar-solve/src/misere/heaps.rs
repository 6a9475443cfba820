//! Sums of heaps under misère play, without search: by Bouton's rule, or by a quotient.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use upstar_rules::heap::HeapRules;
use upstar_value::{Limit, Result, Worker};

use super::monoid::IDENTITY;
use super::quotient::Quotient;
use crate::heap::Heaps;
use crate::{Play, Position};

/// The most moves of one heap that are tried against a quotient, and the steps for each.
const MOST_TRIED: u64 = Limit::MAX_MOVES / 8;
const STEPS_PER_MOVE: u64 = 4;

/// How many winning moves to find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    One,
    All,
}

/// A position whose components are all heaps.
pub(super) struct HeapSum<'a> {
    position: &'a Position,
    components: Vec<&'a Heaps>,
}

impl<'a> HeapSum<'a> {
    pub(super) fn of(position: &'a Position) -> Option<HeapSum<'a>> {
        let components = position.components().map(|component| component.as_heaps());
        Some(HeapSum {
            position,
            components: components.collect::<Option<_>>()?,
        })
    }

    pub(super) fn sizes(&self) -> impl Iterator<Item = u64> {
        let components = self.components.iter();
        components.flat_map(|heaps| heaps.sizes.iter().copied())
    }

    pub(super) fn is_nim(&self) -> bool {
        self.components.iter().all(|heaps| heaps.rules.is_nim())
    }

    /// The rules, if there are heaps and they all have the same.
    pub(super) fn common_rules(&self) -> Option<&'a Arc<HeapRules>> {
        let rules = &self.components.first()?.rules;
        let is_common = self.components.iter().all(|heaps| heaps.rules == *rules);
        is_common.then_some(rules)
    }

    /// The only heap, if there is just one and it never splits.
    pub(super) fn lone_heap(&self) -> Option<&'a Heaps> {
        match self.components[..] {
            [only] if only.sizes.len() == 1 && only.rules.most_heaps() == 1 => Some(only),
            _ => None,
        }
    }

    fn nim_sum(&self) -> u64 {
        self.sizes().fold(0, |sum, heap| sum ^ heap)
    }

    /// The misère nim value of Nim, by Bouton's rule: it is as under normal play, except when no
    /// heap has more than one counter.
    pub(super) fn bouton_value(&self) -> u64 {
        let has_only_ones = self.sizes().all(|heap| heap <= 1);
        self.nim_sum() ^ u64::from(has_only_ones)
    }

    /// The moves in Nim that may win. By Bouton's rule those leave 0, 1, or the heap that makes the
    /// nim-sum 0.
    pub(super) fn bouton_candidates(&self) -> Vec<Play> {
        let nim_sum = self.nim_sum();
        let mut plays = Vec::new();
        for (place, heaps) in self.position.places().zip(&self.components) {
            for (index, &heap) in heaps.sizes.iter().enumerate() {
                for &size in BTreeSet::from([0, 1, heap ^ nim_sum]).range(..heap).rev() {
                    let left: &[u64] = if size == 0 { &[] } else { &[size] };
                    plays.push(Play::in_heaps(place, heaps.after(index, heap - size, left)));
                }
            }
        }
        plays
    }

    /// Whether the first player wins, by a quotient that reaches every heap.
    pub(super) fn is_won_by(&self, quotient: &Quotient) -> bool {
        let element = quotient.product(IDENTITY, self.sizes());
        element.is_some_and(|element| !quotient.is_lost(element))
    }

    /// The winning moves, by a quotient that reaches every heap.
    pub(super) fn winning_moves_by(
        &self,
        worker: &mut Worker,
        quotient: &Quotient,
        wanted: Wanted,
    ) -> Result<Vec<Play>> {
        // A split whose smaller heap is past the first period repeats an earlier split.
        let widest = match (wanted, quotient.period()) {
            (Wanted::One, Some((preperiod, period))) => (preperiod + period) as u64,
            _ => u64::MAX,
        };
        let mut plays = Vec::new();
        let mut heaps_before = 0;
        for (place, heaps) in self.position.places().zip(&self.components) {
            for (index, heap) in heaps.distinct() {
                worker.handle(size_of_val(&self.components[..]))?;
                let others = self.sizes().take(heaps_before + index);
                let others = others.chain(self.sizes().skip(heaps_before + index + 1));
                let rest = quotient.product(IDENTITY, others);

                let mut tried = 0;
                // Says whether enough has been found.
                let mut try_move = |take, left: &[u64]| -> Result<bool> {
                    let after = rest.and_then(|rest| quotient.product(rest, left.iter().copied()));
                    if after.is_some_and(|element| quotient.is_lost(element)) {
                        plays.push(Play::in_heaps(place, heaps.after(index, take, left)));
                    }
                    tried += 1;
                    if tried > MOST_TRIED {
                        return Err(Limit::Moves.into());
                    }
                    worker.spend(STEPS_PER_MOVE)?;
                    Ok(wanted == Wanted::One && !plays.is_empty())
                };
                let takes = heaps.rules.cycle_takes(heap);
                let stopped = heaps.rules.some_moves(heap, takes, widest, |take, left| {
                    match try_move(take, left) {
                        Ok(false) => ControlFlow::Continue(()),
                        finished => ControlFlow::Break(finished),
                    }
                });
                if let ControlFlow::Break(finished) = stopped {
                    finished?;
                    return Ok(plays);
                }
            }
            heaps_before += heaps.sizes.len();
        }
        Ok(plays)
    }
}
