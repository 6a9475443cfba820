//! Computing the nim values of a heap game, so that a run which is stopped keeps those that it has.

use std::ops::RangeInclusive;
use std::sync::Arc;

use upstar_rules::heap::HeapRules;
use upstar_solve::Solver;
use upstar_solve::heap::{Sequence, Table};
use upstar_value::{PlayConvention, Working};

use super::HeapRequest;
use crate::{Error, Result};
use upstar_lang::eval::Evaluator;
use upstar_lang::heap_game::{HeapGame, room_for_values};

/// A checkpoint is saved after about half a second of work.
const STEPS_BETWEEN_SAVES: u64 = 20_000_000;
/// An octal game that has cost less than this is taken ten times as far by default.
const CHEAP: u64 = 4_000_000;
/// How far an octal game is taken by default.
const USUAL_OCTAL_REACH: u64 = 100_000;
/// How far a game that is searched heap by heap is taken by default, if it is cheap.
const USUAL_SEARCH_REACH: u64 = 1000;

/// Where the values of a long run are kept.
pub trait Checkpoint {
    /// Gives `restore` the values that were saved for the rules that `rules` spells out.
    fn load(&mut self, rules: &str, restore: &mut dyn FnMut(u32) -> Result<()>) -> Result<()>;

    /// Saves the values that are new.
    fn save(&mut self, table: &Table) -> Result<()>;
}

/// A heap game, and the nim values that have been computed.
#[derive(Clone, Default)]
pub(super) struct HeapValues {
    pub(super) ruleset: String,
    /// What its rule file says of it.
    pub(super) about: Vec<String>,
    pub(super) counts_up: bool,
    pub(super) source: Source,
}

/// Where the values are.
#[derive(Clone)]
pub(super) enum Source {
    /// In the engine's sequence for these rules.
    Sequence(Arc<HeapRules>, PlayConvention),
    /// Here, since each took a search of its own.
    Searched(Vec<u64>),
}

impl Default for Source {
    fn default() -> Source {
        Source::Searched(Vec::new())
    }
}

/// How far a table can be taken in about a second.
pub(super) fn default_reach(game: &HeapGame, rules: &HeapRules) -> u64 {
    match rules.most_heaps() {
        _ if !game.has_sequence(rules) => 24,
        _ if rules.is_partial => 1000,
        1 => {
            (100_000_000 / (rules.digits.len() as u64 + 100)).max(4 * rules.last_take().min(10_000))
        }
        2 if rules.cycle.is_empty() => USUAL_OCTAL_REACH,
        2 => 10_000,
        _ => 5000,
    }
}

impl HeapValues {
    pub(super) fn new(game: &HeapGame, about: Vec<String>) -> HeapValues {
        HeapValues {
            ruleset: game.label(),
            about,
            ..HeapValues::default()
        }
    }

    /// Computes as many values as the request asks for.
    pub(super) fn compute(
        &mut self,
        evaluator: &mut Evaluator,
        game: &HeapGame,
        request: HeapRequest,
        checkpoint: Option<&mut (dyn Checkpoint + '_)>,
    ) -> Result<()> {
        let outline = game.rules(evaluator, 0)?;
        self.counts_up = outline.counts_up;
        let is_provable = game.has_sequence(&outline) && !outline.is_partial;
        if !is_provable && (request.until_proved || checkpoint.is_some()) {
            return Err(Error::input(
                "this ruleset can only be observed, with no proof of a period and no checkpoint",
            ));
        }
        let default = if request.until_proved {
            Table::MAX_HEAP
        } else {
            default_reach(game, &outline)
        };
        let least = request.show.unwrap_or(0);
        match &mut self.source {
            Source::Searched(values) if !game.has_sequence(&outline) => {
                let last = match request.up_to {
                    Some(last) => Some(last),
                    None => {
                        game.affordable(evaluator, USUAL_SEARCH_REACH, STEPS_BETWEEN_SAVES, values)?
                    }
                };
                game.extend_values(evaluator, values, last.unwrap_or(default).max(least))
            }
            source => {
                let last = request.up_to.unwrap_or(default).max(least);
                let rules = game.rules(evaluator, last)?;
                *source = Source::Sequence(rules.clone(), game.ending);
                evaluator
                    .solver
                    .with_sequence(&rules, game.ending, |solver, sequence| {
                        let mut run = Run {
                            solver,
                            sequence,
                            checkpoint,
                        };
                        run.restore(&rules, game.ending)?;
                        run.reach(last, request.up_to.is_none())
                    })
            }
        }
    }

    pub(super) fn is_empty(&self, solver: &mut Solver) -> bool {
        match &self.source {
            Source::Sequence(rules, ending) => {
                solver.with_sequence(rules, *ending, |_, sequence| sequence.table().count() == 0)
            }
            Source::Searched(values) => values.is_empty(),
        }
    }

    /// Calls `visit` with each of some heaps whose values are known, and its value.
    pub(super) fn each(
        &self,
        solver: &mut Solver,
        mut heaps: RangeInclusive<u64>,
        visit: &mut dyn FnMut(u64, u64) -> Result<()>,
    ) -> Result<()> {
        match &self.source {
            Source::Sequence(rules, ending) => {
                solver.with_sequence(rules, *ending, |solver, sequence| {
                    // The table is gone if memory ran short.
                    sequence.reach(solver, *heaps.end())?;
                    heaps.try_for_each(|heap| {
                        solver.spend(1)?;
                        visit(heap, sequence.value(heap)?)
                    })
                })
            }
            Source::Searched(values) => {
                heaps.try_for_each(|heap| visit(heap, values[heap as usize]))
            }
        }
    }

    /// The values of the heaps up to `last`, which are known.
    pub(super) fn list(&self, solver: &mut Solver, last: u64) -> Result<Vec<u64>> {
        let _room = room_for_values(solver, last)?;
        let mut values = Vec::new();
        self.each(solver, 0..=last, &mut |_, value| {
            values.push(value);
            Ok(())
        })?;
        Ok(values)
    }
}

/// The computation of one sequence.
struct Run<'a, 's, 'c> {
    solver: &'a mut Solver<'s>,
    sequence: &'a mut Sequence,
    checkpoint: Option<&'a mut (dyn Checkpoint + 'c)>,
}

impl Run<'_, '_, '_> {
    fn restore(&mut self, rules: &HeapRules, ending: PlayConvention) -> Result<()> {
        let Some(checkpoint) = &mut self.checkpoint else {
            return Ok(());
        };
        let ending = if ending == PlayConvention::Misere {
            "misere"
        } else {
            "normal"
        };
        let mut heaps = 0..;
        checkpoint.load(&format!("{ending} {rules}"), &mut |value| {
            if heaps.next() == Some(self.sequence.table().count()) {
                self.sequence.restore(self.solver, value)?;
            }
            Ok(())
        })
    }

    /// Goes up to `last`, or if that `is_default` and costs little, further. Then looks for a proof.
    fn reach(&mut self, last: u64, is_default: bool) -> Result<()> {
        if last > Table::MAX_HEAP {
            self.sequence.reach(self.solver, last)?;
        }
        let start = self.solver.steps();
        self.advance(last)?;
        if is_default && last == USUAL_OCTAL_REACH && self.solver.steps() - start < CHEAP {
            self.advance(10 * last)?;
        }
        self.sequence.try_proof(self.solver)?;
        Ok(())
    }

    fn advance(&mut self, last: u64) -> Result<()> {
        let Run {
            solver,
            sequence,
            checkpoint,
        } = self;
        let Some(checkpoint) = checkpoint else {
            return Ok(sequence.advance(solver, last)?);
        };
        let mut steps = STEPS_BETWEEN_SAVES;
        loop {
            let before = sequence.table().count();
            let result = solver.within(steps, |solver| sequence.advance(solver, last));
            checkpoint.save(sequence.table())?;
            if result?.is_some() {
                return Ok(());
            }
            // One heap, or one search for a period, can take longer than that.
            let is_stuck = sequence.table().count() == before;
            steps = if is_stuck {
                steps.saturating_mul(2)
            } else {
                STEPS_BETWEEN_SAVES
            };
        }
    }
}
