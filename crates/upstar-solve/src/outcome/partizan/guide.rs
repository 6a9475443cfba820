//! The partizan search as a [`Guide`].

use upstar_rules::{Key, Searchable, Signed};
use upstar_value::{Result, Value, Worker};

use super::PartizanSearch;
use crate::guide::{Effort, Guide, GuidedPosition, Prospect};
use crate::outcome::evaluator::Verdict;
use crate::outcome::node::Node;
use crate::outcome::state::State;
use crate::scheduler::{Candidate, IfBusy, Stop};

impl<R: Searchable> PartizanSearch<'_, R> {
    /// The negative of a sum, which Left loses by starting exactly if she wins the sum when Right
    /// starts. Its values are added up, so that its key does not depend on the way to it.
    fn negated_state(
        &mut self,
        worker: &mut Worker,
        terms: &[Signed<&GuidedPosition>],
        value: Value,
    ) -> Result<State<R::Position>> {
        let mut state = State::new();
        for term in terms {
            let position = Key::unpack(&term.game.0);
            self.add_position(worker, &mut state, &position, !term.negated)?;
        }
        let mut total = worker.sub(state.values.rest, value)?;
        for deep in state.values.deep.drain(..) {
            total = worker.add(total, deep)?;
        }
        state.values.rest = Value::ZERO;
        state.values.add(worker, total)?;
        Ok(state)
    }

    /// What is known of a negated state without a search.
    fn look_at(
        &mut self,
        worker: &mut Worker,
        state: State<R::Position>,
        effort: Effort,
    ) -> Result<Prospect> {
        let mut node = Node::new(state);
        node.locate(self.table);
        if let Some(left_wins) = node.look_up(self.table, worker.store()) {
            return Ok(Prospect::decided(!left_wins));
        }
        let state = &node.state;
        if effort == Effort::Glance && self.rules.has_bands() && !state.terms.is_empty() {
            let view = self.evaluator.view(worker, state)?;
            let score = self.evaluator.score_by_upper_bound(worker, view)?;
            return Ok(score.map_or(Prospect::Wins, Prospect::Open));
        }
        Ok(match self.evaluator.judge(worker, state)? {
            Verdict::Won => Prospect::Loses,
            Verdict::Lost => Prospect::Wins,
            Verdict::Open(outlook) => {
                let mut candidate = Candidate::unranked(0, 0);
                self.score(&mut candidate, state, outlook);
                Prospect::Open(candidate.score)
            }
        })
    }
}

impl<R: Searchable> Guide for PartizanSearch<'_, R> {
    fn prospect(
        &mut self,
        worker: &mut Worker,
        terms: &[Signed<&GuidedPosition>],
        value: Value,
        effort: Effort,
    ) -> Result<Prospect> {
        let state = self.negated_state(worker, terms, value)?;
        if effort != Effort::Search {
            return self.look_at(worker, state, effort);
        }
        let visit = self.search_root(worker, state, IfBusy::Join);
        Ok(Prospect::decided(!visit.map_err(Stop::into_halt)?.joined()))
    }

    fn value(&mut self, worker: &mut Worker, position: &GuidedPosition) -> Result<Value> {
        let values = &mut self.evaluator.values;
        values.position_value(worker, &Key::unpack(&position.0))
    }

    fn weight(&self, position: &GuidedPosition) -> u32 {
        self.rules.weight(&Key::unpack(&position.0))
    }

    fn is_small(&self, position: &GuidedPosition) -> bool {
        let position = Key::unpack(&position.0);
        self.rules.is_small(&position) || self.rules.solitaire(&position).is_some()
    }
}
