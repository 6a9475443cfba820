//! The table of nim values, or of margins, that a certificate gives for a heap game.

use std::sync::Arc;

use upstar_game::scoring::{CumulativeSubtraction, score_period};
use upstar_rules::heap::HeapRules;
use upstar_solve::Solver;
use upstar_solve::heap::{Pattern, Proof, Theorem};
use upstar_value::{Lease, PlayConvention};

use crate::failure::{Failure, Result};

/// The longest table of heaps in a certificate.
const MOST_HEAPS: u64 = 1 << 22;

#[derive(Clone)]
pub(crate) struct HeapTable {
    /// From heap 0.
    pub(crate) values: Vec<u64>,
    /// How they go on, if the table is long enough for the checker to prove it.
    pub(crate) pattern: Option<Pattern>,
}

/// The checker's theorems need the length at which the engine's held, and two whole periods.
fn length_for_checker(proof: Proof) -> u64 {
    let Pattern {
        preperiod, period, ..
    } = proof.pattern();
    1 + proof.checked_to().max(preperiod + 2 * period)
}

fn make_room(solver: &Solver, length: u64, lease: &Lease) -> Result<()> {
    if length > MOST_HEAPS {
        return Err(Failure::Unsupported(format!(
            "a certificate lists at most {MOST_HEAPS} heaps, and this needs more"
        )));
    }
    Ok(lease.grow(length as usize * size_of::<u64>(), solver.budget())?)
}

impl HeapTable {
    /// A table that reaches `heap`, or a shorter one that proves a period. Its memory is counted on
    /// `lease`.
    pub(super) fn reaching(
        solver: &mut Solver,
        rules: &Arc<HeapRules>,
        convention: PlayConvention,
        heap: u64,
        lease: &Lease,
    ) -> Result<HeapTable> {
        solver.with_sequence(rules, convention, |solver, sequence| {
            sequence.reach(solver, heap)?;
            // The checker does not know the theorem for hexadecimal games.
            let proof = sequence.proof().filter(|&proof| {
                proof.theorem() != Theorem::Hexadecimal && length_for_checker(proof) <= heap
            });
            let length = proof.map_or(heap.saturating_add(1), length_for_checker);
            make_room(solver, length, lease)?;
            let values = (0..length).map(|heap| sequence.value(heap));
            Ok(HeapTable {
                values: values.collect::<upstar_value::Result<_>>()?,
                pattern: proof.map(|proof| proof.pattern()),
            })
        })
    }

    /// The same for the starter's margins in cumulative subtraction.
    pub(super) fn of_margins(
        solver: &mut Solver,
        rules: &CumulativeSubtraction,
        heap: u64,
        lease: &Lease,
    ) -> Result<HeapTable> {
        let takes = rules.takes();
        let last_take = takes.last().copied().unwrap_or_default();
        // The checker needs two whole periods, and one past the last take.
        let needed =
            |pattern: Pattern| pattern.preperiod + pattern.period + pattern.period.max(last_take);
        let proof =
            score_period(solver, rules, heap.min(MOST_HEAPS)).map_err(upstar_game::Error::from)?;
        let pattern = proof.map(|proof| Pattern {
            preperiod: proof.preperiod(),
            period: proof.period(),
            saltus: 0,
        });
        let length = pattern.map_or(heap.saturating_add(1), needed);
        make_room(solver, length, lease)?;
        let mut values: Vec<u64> = Vec::with_capacity(length as usize);
        for size in 0..length {
            solver.spend(takes.len() as u64)?;
            // The largest take that fits is at least what it leaves the opponent, so none is lost.
            let fitting = takes.iter().take_while(|&&take| take <= size);
            let margins = fitting.map(|&take| take.saturating_sub(values[(size - take) as usize]));
            values.push(margins.max().unwrap_or(0));
        }
        Ok(HeapTable { values, pattern })
    }

    pub(super) fn reaches(&self, heap: u64) -> bool {
        self.pattern.is_some() || heap < self.values.len() as u64
    }

    /// The nim value of a heap, if the table or its pattern gives one that fits.
    pub(crate) fn value(&self, heap: u64) -> Option<u64> {
        if heap < self.values.len() as u64 {
            return Some(self.values[heap as usize]);
        }
        let Pattern {
            preperiod,
            period,
            saltus,
        } = self.pattern?;
        let first_alike = preperiod + (heap - preperiod) % period;
        let rise = ((heap - preperiod) / period).checked_mul(saltus)?;
        self.values[first_alike as usize].checked_add(rise)
    }
}
