//! The order in which a node's children are searched.
//!
//! Several options usually have the value wanted, so it matters more to try a cheap one than a
//! likely one. They are tried in order of their work divided by their chance, both of which are
//! learned. The weights were found by trial on Cram.

use upstar_rules::Searchable;
use upstar_value::Player;

use super::HashedComponent;
use super::ImpartialSearch;
use super::record::NimRecord;
use crate::learning::{Lesson, Rates};
use crate::scheduler::Candidate;

/// The guess at the logarithm of a child's work, before anything is learned: this much for each
/// small value that the table has not ruled out, for each unit of weight, and for each unit of
/// mobility.
const WORK_PER_VALUE_LEFT: f32 = 0.16;
const WORK_PER_WEIGHT: f32 = 0.12;
const WORK_PER_MOBILITY: f32 = 0.0003;
/// What it adds to that logarithm if the values of the child's other components are not known.
pub(super) const WORK_FOR_OTHERS: f32 = 0.5;
const RATES: Rates = Rates {
    odds: 0.006,
    work: 0.0015,
};

impl<R: Searchable> ImpartialSearch<'_, R> {
    /// Sets `features` to those of a component, given what the table knew and the value wanted.
    #[inline]
    fn describe(&mut self, position: &R::Position, record: NimRecord, wanted: u64) {
        let weight = self.rules.weight(position);
        let values_left = record.small_values_left();
        let features = &mut self.features;
        features.prior_log_work = WORK_PER_VALUE_LEFT * values_left.count_ones() as f32
            + WORK_PER_WEIGHT * weight as f32
            + WORK_PER_MOBILITY * self.rules.mobility(position) as f32;
        if self.learner.forecaster().is_some() {
            features.clear();
            features.add_tuple([0, weight.into(), wanted]);
            features.add_tuple([1, values_left.into(), wanted]);
            self.rules
                .patterns(position, Player::Left, |pattern| features.add(pattern));
        }
    }

    /// The child with this index, with its score.
    #[inline]
    pub(super) fn candidate(&mut self, index: usize, wanted: u64) -> Candidate {
        let child = &self.children[index];
        let HashedComponent { position, hash } = child.largest.clone();
        let mut candidate = Candidate {
            index,
            score: f32::MIN,
            chance: Candidate::UNKNOWN_CHANCE,
            hash,
        };
        if self.rules.is_zero(&position) {
            return candidate;
        }
        let others_work = child.rest.map_or(WORK_FOR_OTHERS, |_| 0.0);
        let wanted = wanted ^ child.rest.unwrap_or(0);
        candidate.score = others_work + self.score(&position, child.record, wanted);
        candidate
    }

    /// The score of a component, given what the table knew and the value wanted.
    #[inline]
    pub(super) fn score(&mut self, position: &R::Position, record: NimRecord, wanted: u64) -> f32 {
        self.describe(position, record, wanted);
        match self.learner.forecaster() {
            Some(forecaster) => {
                let forecast = forecaster.forecast(&self.features);
                forecast.log_work + forecast.log_tries()
            }
            None => self.features.prior_log_work,
        }
    }

    /// Learns from the search of the child with this index, which took so many nodes.
    pub(super) fn learn(&mut self, index: usize, wanted: u64, succeeded: bool, nodes: u64) {
        let child = &self.children[index];
        self.describe(&child.largest.position.clone(), child.record, wanted);
        if let Some(forecaster) = self.learner.forecaster() {
            let nodes = Some(nodes);
            forecaster.learn(&self.features, Lesson { succeeded, nodes }, RATES);
        }
    }
}
