//! Sharing out batches among threads, and gathering their tallies into the census.

use std::collections::hash_map::Entry;
use std::mem::take;
use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;
use upstar_game::Result;
use upstar_solve::Solver;
use upstar_value::{Lease, Value, lock};

use super::facts::Facts;
use super::ledger::Ledger;
use super::solving::BatchSolver;
use super::tally::Tally;
use crate::database::Wait;

/// The longest that a thread gathers light batches before it submits them.
const SUBMIT_EVERY: Duration = Duration::from_millis(250);
/// Until then, it gathers for so many times as long as it has run, so that even a brief run gets
/// further.
const GATHERING_GROWTH: u32 = 4;
/// With more kept positions than this in memory, a thread waits for the file.
const MOST_UNSAVED_POSITIONS: usize = 1 << 19;
/// Roughly what is remembered of each distinct value.
const BYTES_PER_VALUE: usize = 64;

/// What the threads of a sweep share.
pub(super) struct Collector<'a> {
    pub(super) ledger: Mutex<Ledger>,
    wait: Wait<'a>,
    unsaved: Mutex<Tally>,
    /// The values whose facts have been submitted.
    described: Mutex<FxHashSet<Value>>,
    lease: Lease,
}

impl<'a> Collector<'a> {
    pub(super) fn new(solver: &Solver, ledger: Ledger, wait: Wait<'a>) -> Collector<'a> {
        Collector {
            ledger: Mutex::new(ledger),
            wait,
            unsaved: Mutex::default(),
            described: Mutex::default(),
            lease: solver.store().meter().lease(),
        }
    }

    /// Solves some batches on all threads, and tells `advance` the length of each. The first error
    /// stops every thread at the end of its batch.
    pub(super) fn collect(
        &self,
        solver: &mut Solver,
        batch_solver: &BatchSolver,
        batches: impl Iterator<Item = Range<u64>> + Send,
        advance: &(dyn Fn(u64) + Sync),
    ) -> Result<()> {
        let batches = Mutex::new(batches);
        let first_error = Mutex::new(None);
        let next = || {
            lock(&batches)
                .next()
                .filter(|_| lock(&first_error).is_none())
        };
        solver.on_each_thread(&|solver| {
            let batches = std::iter::from_fn(next);
            if let Err(error) = self.work(solver, batch_solver, batches, advance) {
                lock(&first_error).get_or_insert(error);
            }
        });
        lock(&first_error).take().map_or(Ok(()), Err)
    }

    /// What one thread does.
    fn work(
        &self,
        solver: &mut Solver,
        batch_solver: &BatchSolver,
        batches: impl Iterator<Item = Range<u64>>,
        advance: &(dyn Fn(u64) + Sync),
    ) -> Result<()> {
        let start = Instant::now();
        let mut tally = Tally::default();
        let mut due = Duration::ZERO;
        for batch in batches {
            let length = batch.end - batch.start;
            batch_solver.solve(solver, batch, &mut tally)?;
            advance(length);
            let age = start.elapsed();
            if !batch_solver.has_light_batches() || age >= due {
                self.submit(solver, take(&mut tally))?;
                due = start.elapsed() + SUBMIT_EVERY.min(GATHERING_GROWTH * age);
            }
        }
        self.submit(solver, tally)
    }

    /// Adds a tally to what is unsaved, and saves that if it is time.
    fn submit(&self, solver: &mut Solver, mut tally: Tally) -> Result<()> {
        self.describe_new_values(solver, &mut tally)?;
        let mut unsaved = lock(&self.unsaved);
        // Under this lock, no tally that relies on these facts can be saved before them.
        lock(&self.described).extend(tally.facts.keys());
        unsaved.absorb(tally);
        let is_large = unsaved.kept_positions() > MOST_UNSAVED_POSITIONS;
        drop(unsaved);

        if is_large {
            return self.save();
        }
        match self.ledger.try_lock() {
            Ok(mut ledger) if ledger.is_save_due() => {
                self.hand_over(|tally| ledger.save_if_free(tally))
            }
            _ => Ok(()),
        }
    }

    fn describe_new_values(&self, solver: &mut Solver, tally: &mut Tally) -> Result<()> {
        let described = lock(&self.described);
        let values = tally.short.groups.keys().map(|key| key.result);
        let new = Vec::from_iter(values.filter(|g| !described.contains(g)));
        drop(described);
        for g in new {
            if let Entry::Vacant(entry) = tally.facts.entry(g) {
                entry.insert(Facts::new(solver, g)?);
                self.lease.grow(BYTES_PER_VALUE, solver.budget())?;
            }
        }
        Ok(())
    }

    /// Saves all that has been submitted, as soon as the file is free.
    pub(super) fn save(&self) -> Result<()> {
        let mut ledger = lock(&self.ledger);
        self.hand_over(|tally| ledger.save(tally, self.wait).map(|()| true))
    }

    /// Gives what is unsaved to `save`, which says whether it saved it. If not, it is put back,
    /// since later tallies rely on its facts.
    fn hand_over(&self, save: impl FnOnce(&Tally) -> Result<bool>) -> Result<()> {
        let tally = take(&mut *lock(&self.unsaved));
        let saved = save(&tally);
        if saved != Ok(true) {
            lock(&self.unsaved).absorb(tally);
        }
        saved.map(drop)
    }
}
