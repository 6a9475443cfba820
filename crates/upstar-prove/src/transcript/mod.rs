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
//! | `translation`, `reader` | Which sums have a transcript, and the engine's form of a plain position |
//! | `scribe` | One thread's walk through the lemmas |
//! | `replies` | The choice of a reply |
//! | `sums`, `values` | Which parts of a sum are taken as values, and the lines for those |
//! | `cuts` | Replies that cut a board into bands |
//! | `lemmas`, `page` | What the threads share: the lemmas in force, and the text |
//! | `parts` | A transcript that the workers of a cluster write |
//!
//! [`Guide`]: upstar_solve::guide::Guide

mod cuts;
mod lemmas;
mod page;
mod parts;
mod reader;
mod replies;
mod scribe;
mod sums;
mod translation;
mod values;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use upstar_check::certificate::Version;
use upstar_game::Game;
use upstar_solve::Solver;
use upstar_value::{Player, lock};

use crate::Sink;
use crate::claim::{Claim, Start};
use crate::failure::{Failure, Result};
use crate::script::Script;
use crate::text::Claimed;
use lemmas::{Lemmas, PlanSlot};
use page::Page;
pub use parts::{Outline, PartOrder, outline, write_part};
use scribe::Scribe;
use sums::Sum;
use translation::{Source, Translation};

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

/// A claim about a game that has a transcript.
struct Prepared {
    source: Source,
    /// The indices of the parts that are searched.
    large: Vec<usize>,
    translation: Translation,
    /// The game, less any value that is claimed for it.
    sum: Sum,
}

impl Prepared {
    fn new(solver: &mut Solver, game: &Game, claim: &Claim) -> Result<Option<Prepared>> {
        let Some(mut source) = Source::of(solver, game)? else {
            return Ok(None);
        };
        let subtracted = claim.subtracted(solver)?;
        let value = solver.sub(source.value(), subtracted)?;
        let (large, of_small) = source.large_parts(solver)?;
        let known_total = solver.add(value, of_small)?;
        let translated = source.translate(solver, &large, known_total)?;
        Ok(translated.map(|(translation, terms)| Prepared {
            source,
            large,
            translation,
            sum: Sum {
                terms: terms.into(),
                value,
            },
        }))
    }

    fn heading(&self, solver: &mut Solver) -> Result<String> {
        Ok(Script::new(solver, &self.source.interner, Version::Searches)?.into_text())
    }

    fn transcript<'w>(
        &self,
        solver: &mut Solver,
        claim: &Claim,
        sink: &'w mut Sink<'w>,
    ) -> Result<Transcript<'_, 'w>> {
        let obligations = obligations(solver, &self.sum, &claim.starts())?;
        Ok(Transcript::new(
            solver,
            &self.translation,
            obligations,
            sink,
        ))
    }
}

/// Writes a certificate, if the game is one that has a transcript. It says whether it has.
pub(crate) fn write(
    solver: &mut Solver,
    game: &Game,
    claim: &Claim,
    sink: &mut Sink,
) -> Result<bool> {
    let Some(prepared) = Prepared::new(solver, game, claim)? else {
        return Ok(false);
    };
    sink(&prepared.heading(solver)?)?;
    let transcript = prepared.transcript(solver, claim, sink)?;
    transcript.write_lemmas(solver)?;
    transcript.write_claim(solver, &prepared.source, claim)?;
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

impl<'a, 'w> Transcript<'a, 'w> {
    fn new(
        solver: &Solver,
        translation: &'a Translation,
        obligations: Vec<Obligation>,
        sink: &'w mut Sink<'w>,
    ) -> Self {
        Transcript {
            translation,
            obligations,
            plan: PlanSlot::default(),
            lemmas: Lemmas::new(solver),
            page: Page::new(solver, sink),
            is_abandoned: false.into(),
        }
    }

    fn with_scribe<T>(&self, solver: &mut Solver, work: impl Fn(Scribe) -> Result<T>) -> Result<T> {
        let mut result = None;
        let guidebook = &self.translation.guidebook;
        guidebook.consult(solver, &mut |worker, guide| {
            result = Some(Scribe::new(worker, guide, self).and_then(&work));
            Ok(())
        })?;
        result.expect("the guide has been consulted")
    }

    /// Writes all that the claim needs, on every thread.
    fn write_lemmas(&self, solver: &Solver) -> Result<()> {
        let first_failure = Mutex::new(None);
        solver.on_each_thread(&|solver| {
            if let Err(failure) = self.with_scribe(solver, |scribe| scribe.run()) {
                lock(&first_failure).get_or_insert(failure);
                self.is_abandoned.store(true, Relaxed);
            }
        });
        lock(&first_failure).take().map_or(Ok(()), Err)
    }

    fn write_claim(self, solver: &mut Solver, source: &Source, claim: &Claim) -> Result<()> {
        let Source {
            interner, claimed, ..
        } = source;
        let plan = self.plan.get().expect("every thread has seen to the plan");
        let mut text = self.page.text();
        text.write_values(solver, &plan)?;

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
        let assertion = claim.assertion(|value| text.name(solver, value))?;
        let mut line = format!("claim {assertion} of{names} by");
        for (reply, obligation) in plan.replies.iter().zip(&self.obligations) {
            reply.spell(&mut line, obligation.is_swapped);
        }
        text.games.require_small(interner.largest_heap_value())?;
        text.finish(&line)
    }
}
