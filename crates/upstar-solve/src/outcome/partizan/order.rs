//! The order in which a node's children are searched.
//!
//! The best move is likely to win, and cheap to prove if it does. Both are learned. The evaluator's
//! score orders the moves until then, and still has a small part afterwards.
//!
//! The weights were found by trial on Clobber and NoGo. The nodes change by about a
//! tenth when any of them is doubled or halved. To look two moves ahead, or to start again from the
//! root with what has been learned, did not pay.

use upstar_rules::Searchable;
use upstar_value::{Player, Result, Worker};

use super::{Cutoff, Frame, Judgement, PartizanSearch};
use crate::learning::{Lesson, Rates};
use crate::outcome::evaluator::{Outlook, Verdict};
use crate::outcome::state::State;
use crate::scheduler::{Candidate, sort_candidates};

/// A child's score is the logarithm of the inverse of its chance, plus so much of the logarithm of
/// its work, plus so much of the evaluator's score.
const WEIGHT_OF_WORK: f32 = 0.7;
const WEIGHT_OF_SCORE: f32 = 0.1;
const RATES: Rates = Rates {
    odds: 0.018,
    work: 0.006,
};
/// Added to the score of a move that is not on the shortlist, so that it follows those that are.
const OFF_THE_SHORTLIST: f32 = 4096.0;

impl<R: Searchable> PartizanSearch<'_, R> {
    /// Sorts the frame's candidates, and drops those that their bounds refute.
    #[inline(always)]
    pub(super) fn rank_children(
        &mut self,
        worker: &mut Worker,
        frame: &mut Frame<R::Position>,
    ) -> Result<Cutoff> {
        let mut kept = 0;
        for place in 0..frame.candidates.len() {
            let mut candidate = frame.candidates[place];
            let child = &mut frame.children[candidate.index];
            if let Judgement::Hasty(score) = child.judgement {
                candidate.score = OFF_THE_SHORTLIST + score;
            } else {
                let outlook = match self.full_verdict(worker, child)? {
                    Verdict::Lost => return Ok(Cutoff::Break(())),
                    Verdict::Won => continue,
                    Verdict::Open(outlook) => outlook,
                };
                child.judgement = Judgement::Full(outlook);
                self.score(&mut candidate, &child.node.state, outlook);
            }
            frame.candidates[kept] = candidate;
            kept += 1;
        }
        frame.candidates.truncate(kept);
        sort_candidates(&mut frame.candidates);
        Ok(Cutoff::Continue(()))
    }

    #[inline]
    pub(super) fn score(
        &mut self,
        candidate: &mut Candidate,
        child: &State<R::Position>,
        outlook: Outlook,
    ) {
        self.describe(child, outlook);
        let Some(forecaster) = self.learner.forecaster() else {
            candidate.score = outlook.score;
            candidate.chance = Candidate::UNKNOWN_CHANCE;
            return;
        };
        let forecast = forecaster.forecast(&self.features);
        candidate.score = forecast.log_tries()
            + WEIGHT_OF_WORK * forecast.log_work
            + WEIGHT_OF_SCORE * outlook.score;
        if !self.team.is_alone() {
            candidate.chance = forecast.chance();
        }
    }

    /// Learns from a child whose search took so many nodes. Only the work of a proof that a move
    /// wins is of interest.
    pub(super) fn learn(
        &mut self,
        child: &State<R::Position>,
        outlook: Outlook,
        left_wins: bool,
        nodes: u64,
    ) {
        self.describe(child, outlook);
        let succeeded = !left_wins;
        let lesson = Lesson {
            succeeded,
            nodes: succeeded.then_some(nodes),
        };
        if let Some(forecaster) = self.learner.forecaster() {
            forecaster.learn(&self.features, lesson, RATES);
        }
    }

    /// Sets `features` to those of a child, if there is a forecaster to read them.
    #[inline(never)]
    fn describe(&mut self, child: &State<R::Position>, outlook: Outlook) {
        if self.learner.forecaster().is_none() {
            return;
        }
        let features = &mut self.features;
        features.clear();
        features.measures = outlook.measures;
        let mut weight = 0;
        for term in &child.terms {
            let mover = term.sign.role(Player::Left);
            self.rules
                .patterns(&term.position, mover, |pattern| features.add(pattern));
            weight += u64::from(self.rules.weight(&term.position));
        }
        let (shape, _) = child.values.rest.less_stop();
        features.add_tuple([weight]);
        features.add_tuple([1, child.terms.len() as u64]);
        features.add_tuple([2 + weight % 2, shape.to_bits()]);
    }
}
