//! The nim values of single heaps, and their proved periods.

use std::sync::Arc;

use upstar_rules::heap::HeapRules;
use upstar_rules::{OutcomeCycle, PartizanHeaps};
use upstar_solve::heap::Pattern;
use upstar_solve::{Misere, Part, Solver};
use upstar_value::PlayConvention;

use crate::error::{Error, Result};

/// What a period is the period of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Periodic {
    /// The nim values, perhaps with a saltus.
    NimValues,
    /// Who wins.
    Outcomes,
}

/// Whether the nim value of a heap follows from those of smaller ones.
///
/// Misère nim values do not add, so under misère play it does only if no move splits a heap.
pub fn has_nim_sequence(rules: &HeapRules, convention: PlayConvention) -> bool {
    convention == PlayConvention::Normal || rules.most_heaps() == 1
}

/// Adds to the nim values of the first heaps those of the others up to `last`.
///
/// Each goes into `values` as it is found, so that a halt keeps those before it.
pub fn extend_nim_values(
    solver: &mut Solver,
    rules: &Arc<HeapRules>,
    convention: PlayConvention,
    values: &mut Vec<u64>,
    last: u64,
) -> Result<()> {
    let heaps = values.len() as u64..=last;
    if has_nim_sequence(rules, convention) {
        return solver.with_sequence(rules, convention, |solver, sequence| {
            sequence.reach(solver, last)?;
            for heap in heaps {
                solver.spend(1)?;
                values.push(sequence.value(heap)?);
            }
            Ok(())
        });
    }
    let mut search = Misere::new(solver);
    for heap in heaps {
        let position = Part::from_heap("", rules.clone(), heap).into();
        let value = search.nim_value(&position)?;
        values.push(value.expect("heap games are impartial"));
    }
    Ok(())
}

/// The least period that is proved for every heap, for rules that [have a nim
/// sequence](has_nim_sequence). The proof is looked for up to the heap `last`, if that is given.
pub fn proved_period(
    solver: &mut Solver,
    rules: &Arc<HeapRules>,
    convention: PlayConvention,
    periodic: Periodic,
    last: Option<u64>,
) -> Result<Pattern> {
    solver.with_sequence(rules, convention, |solver, sequence| {
        let of_values = sequence.prove(solver, last)?;
        let proof = match periodic {
            Periodic::NimValues => of_values,
            Periodic::Outcomes => sequence.outcome_proof(solver)?,
        };
        let Some(proof) = proof else {
            let reached = sequence.table().count() - 1;
            let message = format!("no period is proved by the heaps up to {reached}");
            let hint = "look further with up_to=…, or see what is observed with `upstar heap`";
            return Err(Error::too_large(message).with_hint(hint));
        };
        Ok(proof.pattern())
    })
}

/// A game of one heap in which each player has a code or a set.
pub struct PartizanHeapGame {
    /// The moves.
    pub rules: PartizanHeaps,
    /// Normal or misère play.
    pub convention: PlayConvention,
}

impl PartizanHeapGame {
    /// The proved cycle of its outcomes, if it has one.
    pub fn outcome_cycle(&self, solver: &mut Solver) -> Result<Option<OutcomeCycle>> {
        let is_misere = self.convention == PlayConvention::Misere;
        Ok(self.rules.outcome_cycle(solver, is_misere)?)
    }
}
