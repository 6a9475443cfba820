//! Making a node's moves, and looking up the states that they leave.

use upstar_rules::{Key, Searchable};
use upstar_value::table::hash;
use upstar_value::{Result, Value, Worker};

use super::{Child, Cutoff, Frame, Judgement, PartizanSearch};
use crate::outcome::evaluator::Verdict;
use crate::outcome::node::Node;
use crate::outcome::state::{Sign, State, StateMove, Term};
use crate::scheduler::Candidate;
use crate::share;

/// A child is looked up this many moves after it is made, so that its entry has time to arrive.
const LOOK_UP_LAG: usize = 2;

impl<R: Searchable> PartizanSearch<'_, R> {
    /// Makes the listed moves, and sets the frame's candidates to the children that the table does
    /// not settle.
    #[inline(always)]
    pub(super) fn make_children(
        &mut self,
        worker: &mut Worker,
        frame: &mut Frame<R::Position>,
    ) -> Result<Cutoff> {
        frame.candidates.clear();
        self.places.clear();
        let mut looked_up = 0;
        loop {
            let is_done = self.moves.is_empty();
            if self.make_child(worker, frame)?.is_break() {
                return Ok(Cutoff::Break(()));
            }
            let lag = if is_done { 0 } else { LOOK_UP_LAG };
            while looked_up + lag < self.places.len() {
                let node = &frame.children[looked_up].node;
                match node.read(self.places[looked_up], worker.store()) {
                    Some(false) => return Ok(Cutoff::Break(())),
                    Some(true) => {}
                    None => frame
                        .candidates
                        .push(Candidate::unranked(looked_up, node.mark())),
                }
                looked_up += 1;
            }
            if is_done {
                return Ok(Cutoff::Continue(()));
            }
        }
    }

    /// Makes the last listed move, if there is one. Unless it leaves only values that decide, its
    /// child is the frame's next, and has the next of `places`.
    #[inline(always)]
    fn make_child(
        &mut self,
        worker: &mut Worker,
        frame: &mut Frame<R::Position>,
    ) -> Result<Cutoff> {
        let Some(listed) = self.moves.pop() else {
            return Ok(Cutoff::Continue(()));
        };
        let index = self.places.len();
        if index == frame.children.len() {
            frame.children.push(Child {
                node: Node::new(State::new()),
                judgement: Judgement::None,
            });
        }
        let before = &frame.negative;
        let child = &mut frame.children[index];
        let state = &mut child.node.state;
        self.play(worker, before, &listed.made, state)?;

        // A child that has split is judged again, now that its small components have values.
        let has_split = state.terms.len() != before.terms.len()
            || state.values.rest != before.values.rest
            || state.values.deep.len() != before.values.deep.len();
        child.judgement = if state.terms.is_empty() {
            match self.evaluator.judge(worker, state)? {
                Verdict::Lost => return Ok(Cutoff::Break(())),
                Verdict::Won => return Ok(Cutoff::Continue(())),
                Verdict::Open(outlook) => Judgement::Full(outlook),
            }
        } else if has_split {
            Judgement::None
        } else {
            listed.judgement
        };
        self.places.push(child.node.locate(self.table));
        Ok(Cutoff::Continue(()))
    }

    /// Sets `after` to the state that a move leaves.
    #[inline(always)]
    fn play(
        &mut self,
        worker: &mut Worker,
        before: &State<R::Position>,
        made: &StateMove<R::Position>,
        after: &mut State<R::Position>,
    ) -> Result<()> {
        let moved = match made {
            StateMove::InTerm { index, .. } => Some(*index),
            StateMove::InValues(_) => None,
        };
        after.values.clone_from(&before.values);
        after.terms.clear();
        for (index, term) in before.terms.iter().enumerate() {
            if Some(index) != moved {
                after.terms.push(term.clone());
            }
        }
        match made {
            StateMove::InTerm { index, option } => {
                let negated = before.terms[*index].sign == Sign::Minus;
                self.add_position(worker, after, option, negated)
            }
            StateMove::InValues(made) => {
                worker.spend((2 + after.terms.len() + after.values.deep.len()) as u64)?;
                after.values.play(worker, *made)
            }
        }
    }

    /// Adds a position, or its negative, to a state. Small components go in as their values.
    pub(in crate::outcome) fn add_position(
        &mut self,
        worker: &mut Worker,
        state: &mut State<R::Position>,
        position: &R::Position,
        negated: bool,
    ) -> Result<()> {
        let rules = self.rules;
        worker.spend((2 + state.terms.len() + position.length()) as u64)?;
        rules.split(position, |component| self.components.push(component));
        while let Some(component) = self.components.pop() {
            let normal_form = rules.normalize(component);
            let position = normal_form.game;
            let negated = negated != normal_form.negated;
            if let Some(value) = self.value_if_cheap(worker, &position)? {
                let value = if negated { worker.neg(value)? } else { value };
                state.values.add(worker, value)?;
                continue;
            }
            let sign = if rules.is_own_negative(&position) {
                Sign::Either
            } else if negated {
                Sign::Minus
            } else {
                Sign::Plus
            };
            state.add_term(Term {
                hash: position.with_words(hash),
                position,
                sign,
            });
        }
        Ok(())
    }

    /// The value of a component in normal form, if it is to stand in the component's place.
    #[inline(always)]
    fn value_if_cheap(
        &mut self,
        worker: &mut Worker,
        component: &R::Position,
    ) -> Result<Option<Value>> {
        let rules = self.rules;
        let is_small = rules.is_small(component) || rules.solitaire(component).is_some();
        let is_promoted = !is_small && rules.weight(component) <= self.promoted_weight;
        if !(is_small || is_promoted || self.looks_up_large_values) {
            return Ok(None);
        }
        let known = self.evaluator.values.look_up(component);
        let has_room = || {
            let used = worker.memory_held();
            let for_values = used.saturating_sub(self.table.bytes());
            share::PROMOTED_VALUES.left(worker.budget(), for_values) > 0
        };
        if known.is_none() && (is_small || is_promoted && has_room()) {
            return self.find_value(worker, component).map(Some);
        }
        Ok(known)
    }

    #[inline(never)]
    fn find_value(&mut self, worker: &mut Worker, component: &R::Position) -> Result<Value> {
        let start = worker.steps();
        let value = self.evaluator.values.leaf_value(worker, component)?;
        // A solitaire is cheap at any weight, and says nothing of what others cost.
        if self.rules.solitaire(component).is_none() {
            let weight = self.rules.weight(component);
            let promotion = self.learner.promotion();
            promotion.count_value(weight, worker.steps() - start);
        }
        Ok(value)
    }
}
