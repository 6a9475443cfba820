//! Writing out the proof that the engine's own search has found, for a sum under normal play.
//!
//! The search has left the winning reply to each move in its table. A [`Scribe`] plays every move of
//! the opponent with the checker's plain rules, and asks a [`Guide`] which reply wins. No step is
//! ever taken back, so each lemma is written as soon as those that it relies on are, and every line
//! is needed.
//!
//! Every lemma is for Left. A claim for Right is proved of the negative.
//!
//! | File | Job |
//! |---|---|
//! | `translation` | Which sums have a transcript, and the engine's form of a plain position |
//! | `scribe` | One thread's walk through the lemmas |
//! | `replies` | The choice of a reply |
//! | `sums` | Which parts of a sum are taken as values, and the lines for those |
//! | `cuts` | Replies that cut a board into bands |
//! | `lemmas`, `page` | What the threads share: the lemmas in force, and the text |
//!
//! [`Guide`]: upstar_solve::guide::Guide

mod cuts;
mod lemmas;
mod page;
mod replies;
mod scribe;
mod sums;
mod translation;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use upstar_check::certificate::Version;
use upstar_game::Game;
use upstar_solve::Solver;
use upstar_value::{Player, Value, lock};

use crate::Sink;
use crate::claim::{Claim, Start};
use crate::failure::{Failure, Result};
use crate::interner::PositionInterner;
use crate::script::Script;
use crate::text::Claimed;
use lemmas::{Lemmas, PlanSlot};
use page::Page;
use scribe::Scribe;
use sums::Sum;
use translation::Translation;

/// One thing that the claim needs: Left wins this sum if `first` starts.
struct Obligation {
    sum: Sum,
    first: Player,
    /// Whether the claim is of the negative of the sum, which Right wins.
    is_swapped: bool,
}

/// What the threads share.
struct Transcript<'a, 'w> {
    translation: &'a Translation,
    obligations: Vec<Obligation>,
    /// It has a reply for each obligation.
    plan: PlanSlot,
    lemmas: Lemmas,
    page: Page<'w>,
    /// Whether some thread has failed, so that the others should stop.
    is_abandoned: AtomicBool,
}

/// Writes a certificate, if the game is one that has a transcript. It says whether it has.
pub(crate) fn write(
    solver: &mut Solver,
    game: &Game,
    claim: &Claim,
    sink: &mut Sink,
) -> Result<bool> {
    let Some(source) = translation::Source::of(solver, game)? else {
        return Ok(false);
    };
    let subtracted = claim.subtracted(solver)?;
    let Some((translation, sum)) = source.translate(solver, subtracted)? else {
        return Ok(false);
    };
    let heading = Script::new(solver, &source.interner, Version::Searches)?;
    sink(&heading.into_text())?;

    let transcript = Transcript {
        translation: &translation,
        obligations: obligations(solver, &sum, &claim.starts())?,
        plan: PlanSlot::default(),
        lemmas: Lemmas::new(solver),
        page: Page::new(solver, sink),
        is_abandoned: false.into(),
    };
    transcript.write_lemmas(solver)?;
    transcript.write_claim(solver, &source.interner, &source.claimed, claim)?;
    Ok(true)
}

fn obligations(solver: &mut Solver, sum: &Sum, starts: &[Start]) -> Result<Vec<Obligation>> {
    let mut obligations = Vec::new();
    for &Start { first, winner } in starts {
        obligations.push(match winner.ok_or(Failure::Refuted)? {
            Player::Left => Obligation {
                sum: sum.clone(),
                first,
                is_swapped: false,
            },
            Player::Right => Obligation {
                sum: sum.negative(solver)?,
                first: first.opponent(),
                is_swapped: true,
            },
        });
    }
    Ok(obligations)
}

impl Transcript<'_, '_> {
    fn write_lemmas(&self, solver: &Solver) -> Result<()> {
        let first_failure = Mutex::new(None);
        solver.on_each_thread(&|solver| {
            let mut result = Ok(());
            let guidebook = &self.translation.guidebook;
            let consulted = guidebook.consult(solver, &mut |worker, guide| {
                result = Scribe::new(worker, guide, self).and_then(Scribe::run);
                Ok(())
            });
            if let Err(failure) = consulted.map_err(Failure::from).and(result) {
                lock(&first_failure).get_or_insert(failure);
                self.is_abandoned.store(true, Relaxed);
            }
        });
        lock(&first_failure).take().map_or(Ok(()), Err)
    }

    fn write_claim(
        self,
        solver: &mut Solver,
        interner: &PositionInterner,
        claimed: &[Claimed],
        claim: &Claim,
    ) -> Result<()> {
        let plan = self.plan.get().expect("every thread has seen to the plan");
        let mut text = self.page.text();
        text.write_nim_values(solver, &plan)?;

        let mut names = String::new();
        let mut label = 0;
        for summand in claimed {
            names.push(' ');
            names += &match *summand {
                Claimed::Value(value) => text.name(solver, value)?,
                Claimed::Position(term) => {
                    label += 1;
                    let ruleset = interner.ruleset_index(term.position);
                    let position = interner.position(term.position);
                    text.write_position(label, ruleset, position)?;
                    format!("{}{label}", if term.negated { "-" } else { "" })
                }
            };
        }
        let assertion = claim.assertion(|value: Value| text.name(solver, value))?;
        let mut line = format!("claim {assertion} of{names} by");
        for (reply, obligation) in plan.replies.iter().zip(&self.obligations) {
            reply.spell(&mut line, obligation.is_swapped);
        }
        text.games.require_small(interner.largest_heap_value())?;
        text.finish(&line)
    }
}
