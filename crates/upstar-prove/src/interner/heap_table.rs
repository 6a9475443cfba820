//! The table of nim values that a certificate gives for a heap game.

use std::sync::Arc;

use upstar_rules::heap::HeapRules;
use upstar_solve::Solver;
use upstar_solve::heap::{Pattern, Proof, Theorem};
use upstar_value::{Lease, PlayConvention};

use crate::failure::{Failure, Result};

/// The longest table of heaps in a certificate.
const MOST_HEAPS: u64 = 1 << 22;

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
            if length > MOST_HEAPS {
                return Err(Failure::Unsupported(format!(
                    "a certificate lists at most {MOST_HEAPS} heaps, and this needs more"
                )));
            }
            lease.grow(length as usize * size_of::<u64>(), solver.budget())?;
            let values = (0..length).map(|heap| sequence.value(heap));
            Ok(HeapTable {
                values: values.collect::<upstar_value::Result<_>>()?,
                pattern: proof.map(|proof| proof.pattern()),
            })
        })
    }

    pub(super) fn reaches(&self, heap: u64) -> bool {
        self.pattern.is_some() || heap < self.values.len() as u64
    }

    /// The nim value of a heap, if the table or its pattern gives one that fits.
    pub(super) fn value(&self, heap: u64) -> Option<u64> {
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
