//! One game's nim sequence, computed as far as it is needed.

use std::sync::{Arc, Mutex};

use upstar_rules::heap::HeapRules;
use upstar_value::{Limit, Meter, PlayConvention, Result, Worker, Working, lock};

use super::dense::Dense;
use super::sparse::Sparse;
use super::{Instructions, Pattern, Proof, Table, proof};
use crate::Solver;

/// About ten seconds of looking for a period.
const PATIENCE: u64 = 400_000_000;
/// A heap is refused if computing up to it is sure to take more than so many times that.
const MOST_PATIENCES: u64 = 1000;

enum Method {
    Sparse(Box<Sparse>),
    Dense(Dense),
}

/// The values found so far, and the proof of their pattern once there is one.
///
/// Under misère play a heap without moves has value 1, and only rules that never split have a sequence.
pub struct Sequence {
    rules: Arc<HeapRules>,
    table: Table,
    method: Method,
    /// The proof of a closed form waits here until the table has its first period.
    known: Option<Proof>,
    proof: Option<Proof>,
    /// The length of the table when a proof was last looked for.
    tried: usize,
}

impl<'s> Solver<'s> {
    /// Works on the engine's one sequence for these rules.
    pub fn with_sequence<T>(
        &mut self,
        rules: &Arc<HeapRules>,
        ending: PlayConvention,
        work: impl FnOnce(&mut Solver<'s>, &mut Sequence) -> T,
    ) -> T {
        let meter = self.store().meter();
        let make = || {
            Mutex::new(Sequence::new(
                rules.clone(),
                ending,
                Instructions::Best,
                meter,
            ))
        };
        work(
            self,
            &mut lock(&self.engine.memo(&(rules.clone(), ending), make).1),
        )
    }
}

impl Sequence {
    /// A sequence with nothing computed.
    pub fn new(
        rules: Arc<HeapRules>,
        ending: PlayConvention,
        instructions: Instructions,
        meter: &Meter,
    ) -> Sequence {
        assert!(
            ending == PlayConvention::Normal || rules.most_heaps() == 1,
            "misère values do not add"
        );
        let method = match rules.cycle.is_empty() && rules.most_heaps() == 2 {
            true => Method::Sparse(Box::new(Sparse::new(&rules, instructions, meter.lease()))),
            false => Method::Dense(Dense::new(&rules, ending, meter.lease())),
        };
        Sequence {
            known: Proof::known(&rules, ending),
            rules,
            table: Table::new(meter),
            method,
            proof: None,
            tried: 0,
        }
    }

    /// The values that have been computed.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The proof, if one has been found.
    pub fn proof(&self) -> Option<Proof> {
        self.proof
    }

    /// Appends a value that was computed earlier.
    pub fn restore(&mut self, worker: &Worker, value: u32) -> Result<()> {
        self.table.push(value, worker.budget())
    }

    /// Computes every heap below `count`, whether or not a period is known.
    pub fn compute(&mut self, worker: &mut Worker, count: usize) -> Result<()> {
        match &mut self.method {
            Method::Sparse(sparse) => sparse.extend(worker, &mut self.table, count),
            Method::Dense(dense) => dense.extend(worker, &self.rules, &mut self.table, count),
        }
    }

    /// The lengths at which a proof is looked for. They are fixed, so that a proof's range does not
    /// depend on what was asked before.
    fn next_try(&self) -> usize {
        std::iter::successors(Some(64), |count| {
            Some(count + count / if *count < 1 << 20 { 2 } else { 8 })
        })
        .find(|&count| count > self.tried)
        .unwrap_or(usize::MAX)
    }

    /// Computes up to heap `last`, but stops as soon as a pattern is proved.
    pub fn advance(&mut self, worker: &mut Worker, last: u64) -> Result<()> {
        if let Some(known) = self.known {
            self.compute(worker, known.checked_to as usize + 1)?;
            self.proof = Some(known);
        }
        let count = last.min(Table::MAX_HEAP) as usize + 1;
        while self.proof.is_none() {
            let next_try = self.next_try();
            self.compute(worker, count.min(next_try))?;
            if self.table.count() < next_try {
                break;
            }
            self.try_proof(worker)?;
        }
        Ok(())
    }

    /// Looks for a proof in the table as it stands.
    pub fn try_proof(&mut self, worker: &mut Worker) -> Result<()> {
        if self.proof.is_none() && self.tried < self.table.count() {
            self.proof = Proof::find(worker, &self.rules, &self.table)?;
            self.tried = self.table.count();
        }
        Ok(())
    }

    /// Looks for a proof up to heap `last`, or else for about ten seconds.
    pub fn prove(&mut self, worker: &mut Worker, last: Option<u64>) -> Result<Option<Proof>> {
        match last {
            Some(last) => self
                .advance(worker, last)
                .and_then(|()| self.try_proof(worker))?,
            None => drop(worker.within(PATIENCE, |worker| self.advance(worker, u64::MAX))?),
        }
        Ok(self.proof)
    }

    /// Makes sure that the values up to `heap` are known, by computing them or by a proof.
    pub fn reach(&mut self, worker: &mut Worker, heap: u64) -> Result<()> {
        let before = self.table.count() as u64;
        if heap < before
            || self.proof.is_some()
            || worker
                .within(PATIENCE, |worker| self.advance(worker, heap))?
                .is_some()
                && heap <= Table::MAX_HEAP
        {
            return Ok(());
        }
        let gained = self.table.count() as u64 - before;
        if self.proof.is_none() && heap > Table::MAX_HEAP.min(gained.saturating_mul(MOST_PATIENCES))
        {
            return Err(Limit::Heap.into());
        }
        self.advance(worker, heap)
    }

    /// The value of a heap that has been reached.
    #[inline]
    pub fn value(&self, heap: u64) -> Result<u64> {
        match self.proof {
            _ if heap < self.table.count() as u64 => Ok(self.table.get(heap as usize)),
            Some(proof) => {
                Ok(u64::try_from(proof.pattern.predict(&self.table, heap))
                    .or(Err(Limit::NimValue))?)
            }
            None => Err(Limit::Heap.into()),
        }
    }

    /// The heaps below `end` that have this value, if a pattern with a saltus makes them few.
    pub(super) fn heaps_with_value(&self, value: u64, end: u64) -> Option<Vec<u64>> {
        let Pattern {
            preperiod,
            period,
            saltus,
        } = self.proof?.pattern;
        let twin = |heap: u64| match value.checked_sub(self.table.get(heap as usize))? {
            0 => Some(heap),
            rise if heap >= preperiod && rise.is_multiple_of(saltus) => {
                heap.checked_add((rise / saltus).checked_mul(period)?)
            }
            _ => None,
        };
        (saltus > 0).then(|| {
            (0..preperiod + period)
                .filter_map(twin)
                .filter(|&heap| heap < end)
                .collect()
        })
    }

    /// A pattern that the table shows, which may not last.
    pub fn observed(&self, worker: &mut Worker) -> Result<Option<Pattern>> {
        Pattern::observed(worker, &self.table)
    }

    /// The least period of the outcomes, where the table proves it.
    pub fn outcome_proof(&self, worker: &mut Worker) -> Result<Option<Proof>> {
        let wins = |heap: u64| self.value(heap) != Ok(0);
        let Some(proof) = self.proof else {
            if self.rules.most_heaps() > 1 || !self.rules.cycle.is_empty() || self.rules.is_partial
            {
                return Ok(None);
            }
            let outcomes = Table::derived(
                self.table.count(),
                worker.store().meter(),
                worker.budget(),
                |heap| wins(heap as u64).into(),
            )?;
            return proof::periodic(worker, &self.rules, &outcomes);
        };
        // With a saltus, no value after the first period is 0.
        let Pattern {
            preperiod,
            period,
            saltus,
        } = proof.pattern;
        let (start, period) = if saltus > 0 {
            (preperiod + period, 1)
        } else {
            (preperiod, period)
        };
        worker.spend((start + period) / 4)?;
        let repeats_at = |heap: u64, shorter: u64| wins(heap) == wins(heap + shorter);
        let is_period = |&shorter: &u64| {
            period.is_multiple_of(shorter)
                && (start..start + period - shorter).all(|heap| repeats_at(heap, shorter))
        };
        let period = (1..period).find(is_period).unwrap_or(period);
        let preperiod = (0..start)
            .rfind(|&heap| !repeats_at(heap, period))
            .map_or(0, |heap| heap + 1);
        Ok(Some(Proof {
            pattern: Pattern {
                preperiod,
                period,
                saltus: 0,
            },
            ..proof
        }))
    }
}
