//! One thread's walk through the lemmas.
//!
//! Every thread starts from the claim, and leaves a lemma on which another has begun for last, as in
//! ABDADA. They follow one plan for each lemma, so that no thread writes what another makes needless.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;
use upstar_check::rules::{Move, Rules};
use upstar_solve::guide::Guide;
use upstar_value::{Halt, Player, StructuralOrder, Worker, Working};

use super::Transcript;
use super::cuts::Bands;
use super::lemmas::{Lemma, Plan};
use super::replies::Reuse;
use super::sums::{KnownPart, PartKey, Sum, Term};
use crate::failure::Result;
use crate::game_lines::listed_options;
use crate::interner::side;
use crate::metering::run_plain_rules;

/// The steps that are counted for each move that the plain rules list or make.
const STEPS_PER_MOVE: u64 = 8;

pub(super) struct Scribe<'a, 's, 'w> {
    pub(super) worker: &'a mut Worker<'s>,
    pub(super) guide: &'a mut dyn Guide,
    pub(super) transcript: &'a Transcript<'a, 'w>,
    /// In the order of their labels.
    pub(super) rules: Vec<Rc<Rules>>,
    /// The parts that this thread has taken as values.
    pub(super) known_parts: FxHashMap<PartKey, KnownPart>,
    pub(super) bands: Bands,
    order: StructuralOrder,
}

impl<'s> Working<'s> for Scribe<'_, 's, '_> {
    fn worker(&mut self) -> &mut Worker<'s> {
        self.worker
    }
}

impl<'a, 's, 'w> Scribe<'a, 's, 'w> {
    pub(super) fn new(
        worker: &'a mut Worker<'s>,
        guide: &'a mut dyn Guide,
        transcript: &'a Transcript<'a, 'w>,
    ) -> Result<Self> {
        Ok(Scribe {
            rules: transcript.translation.plain_rules(worker)?,
            worker,
            guide,
            transcript,
            known_parts: FxHashMap::default(),
            bands: Bands::default(),
            order: StructuralOrder::default(),
        })
    }

    /// Returns once all that the claim needs is written.
    pub(super) fn run(mut self) -> Result<()> {
        let plan = self.plan_of_the_claim()?;
        self.write_needs(&plan)
    }

    /// Makes plans, breadth first, until so many lemmas lack one or none does. It returns those.
    pub(super) fn plan_the_top(mut self, wanted: usize) -> Result<Vec<Arc<Lemma>>> {
        let mut open = VecDeque::new();
        let mut plan = self.plan_of_the_claim()?;
        loop {
            let new = plan
                .needs()
                .filter(|lemma| !lemma.is_begun.swap(true, Relaxed));
            open.extend(new.cloned());
            if open.is_empty() || open.len() >= wanted {
                return Ok(open.into());
            }
            let lemma: Arc<Lemma> = open.pop_front().expect("it is not empty");
            let made = lemma.plan.get_or_make(|| self.plan_lemma(&lemma.sum))?;
            plan = made.expect("nothing has been written");
        }
    }

    fn plan_of_the_claim(&mut self) -> Result<Arc<Plan>> {
        let slot = &self.transcript.plan;
        let plan = slot.get_or_make(|| self.plan_claim())?;
        Ok(plan.expect("the plan of the claim is never spent"))
    }

    fn plan_claim(&mut self) -> Result<Plan> {
        let mut plan = Plan::default();
        for obligation in &self.transcript.obligations {
            let reply = match obligation.first {
                Player::Left => self.reply(&obligation.sum, Reuse::Any, &mut plan)?,
                Player::Right => self.hold(&obligation.sum, &mut plan)?,
            };
            plan.replies.push(reply);
        }
        Ok(plan)
    }

    /// A reply to each of Right's moves, in the checker's order.
    fn plan_lemma(&mut self, sum: &Sum) -> Result<Plan> {
        self.worker.counters.positions += 1;
        let mut plan = Plan::default();
        for (index, term) in sum.terms.iter().enumerate() {
            for left in self.moves(term, Player::Right)? {
                let next = self.after(sum, index, &left)?;
                let reply = self.reply(&next, Reuse::Any, &mut plan)?;
                plan.replies.push(reply);
            }
        }
        for value in listed_options(self.worker, &mut self.order, sum.value, Player::Right)? {
            let next = Sum {
                terms: sum.terms.clone(),
                value,
            };
            let reply = self.reply(&next, Reuse::Written, &mut plan)?;
            plan.replies.push(reply);
        }
        Ok(plan)
    }

    fn write_needs(&mut self, plan: &Plan) -> Result<()> {
        for lemma in plan.needs() {
            if !lemma.is_begun.swap(true, Relaxed) {
                self.deeper(|scribe| scribe.write(lemma))?;
            }
        }
        for lemma in plan.needs().filter(|lemma| !lemma.is_written()) {
            self.deeper(|scribe| scribe.write(lemma))?;
        }
        Ok(())
    }

    /// Writes a lemma after all that it relies on, or helps another thread to.
    fn write(&mut self, lemma: &Arc<Lemma>) -> Result<()> {
        let transcript = self.transcript;
        if transcript.is_abandoned.load(Relaxed) {
            // The failure that counts is that of the thread which gave up first.
            return Err(Halt::Interrupted.into());
        }
        let start = self.worker.steps();
        let Some(plan) = lemma.plan.get_or_make(|| self.plan_lemma(&lemma.sum))? else {
            return Ok(());
        };
        self.write_needs(&plan)?;

        let freed = transcript.lemmas.make_room(self.worker);
        let mut text = transcript.page.text();
        text.free_labels.extend(freed);
        text.write_lemma(self.worker, lemma, &plan)?;
        drop(text);
        lemma.plan.spend();
        lemma.steps.fetch_add(self.worker.steps() - start, Relaxed);
        Ok(())
    }

    /// What each of a player's moves leaves of a term, in the checker's order.
    pub(super) fn moves(&mut self, term: &Term, player: Player) -> Result<Vec<Move>> {
        let rules = &self.rules[term.ruleset];
        let mover = side(term.role(player));
        let moves = run_plain_rules(self.worker, |meter| {
            rules.moves(&term.position, mover, meter)
        })?;
        self.worker.spend(STEPS_PER_MOVE * moves.len() as u64)?;
        Ok(moves)
    }

    /// The parts of some positions that have come from a term.
    pub(super) fn parts(
        &mut self,
        term: &Term,
        left: &Move,
    ) -> Result<impl Iterator<Item = Term> + use<>> {
        self.worker.spend(STEPS_PER_MOVE)?;
        let rules = &self.rules[term.ruleset];
        let parts = run_plain_rules(self.worker, |meter| rules.parts(left, meter))?;
        let Term {
            ruleset,
            negated,
            route,
            ..
        } = *term;
        Ok(parts.into_iter().map(move |position| Term {
            ruleset,
            position,
            negated,
            route,
        }))
    }

    /// A sum with one term replaced by the parts of what a move leaves of it.
    pub(super) fn after(&mut self, sum: &Sum, index: usize, left: &Move) -> Result<Sum> {
        let parts = self.parts(&sum.terms[index], left)?;
        let before = sum.terms[..index].iter().cloned();
        let after = sum.terms[index + 1..].iter().cloned();
        Ok(Sum {
            terms: before.chain(parts).chain(after).collect(),
            value: sum.value,
        })
    }
}
