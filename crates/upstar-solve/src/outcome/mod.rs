//! Searches for the winner, where the value is out of reach.

mod gauge;
mod goal;
mod impartial;
mod judge;
mod partizan;
mod pruning;
mod state;
mod table;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{OnceLock, PoisonError, RwLock};

use upstar_rules::Searchable;
use upstar_value::{Halt, Player, Result, Value, Worker, Working};

use crate::{Solver, value_search};
pub(crate) use table::{Record, Table};

/// A search that ends within this many steps never starts a thread.
const STEPS_BEFORE_THREADS: u64 = 200_000;

/// Why a search was left unfinished.
pub(crate) enum Stop {
    Halt(Halt),
    /// The table must grow, or another thread has finished.
    Recalled,
    /// It has taken the steps that it was allowed.
    Spent,
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Stop {
        Stop::Halt(halt)
    }
}

pub(crate) type Step<T> = std::result::Result<T, Stop>;

/// What the threads of one search share.
#[derive(Clone, Copy)]
pub(crate) struct Team<'a> {
    pub(crate) table: &'a Table,
    /// Whether there are other threads.
    pub(crate) is_shared: bool,
    recalled: &'a AtomicBool,
}

impl Team<'_> {
    /// Fails if the search must be left.
    #[inline(always)]
    pub(crate) fn go_on(self) -> Step<()> {
        if self.recalled.load(Relaxed) || self.table.is_crowded() {
            Err(Stop::Recalled)
        } else {
            Ok(())
        }
    }
}

/// Runs a search on all threads. Whenever the table is crowded, they leave, it grows, and they start
/// again; the table soon brings them back to where they were.
pub(crate) fn drive<T: Send + Sync>(
    worker: &mut Worker,
    table: &RwLock<Table>,
    search: &(dyn Fn(&mut Worker, Team) -> Step<T> + Sync),
) -> Result<T> {
    let (store, budget, start) = (worker.store(), worker.budget(), worker.steps());
    loop {
        table
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .grow(budget)?;
        let (table, recalled) = (
            &*table.read().unwrap_or_else(PoisonError::into_inner),
            &AtomicBool::new(false),
        );
        let run = |worker: &mut Worker, is_shared| match search(
            worker,
            Team {
                table,
                is_shared,
                recalled,
            },
        ) {
            Ok(found) => Ok(Some(found)),
            Err(Stop::Recalled) => Ok(None),
            Err(Stop::Spent) => Err(Halt::Allowance),
            Err(Stop::Halt(halt)) => Err(halt),
        };
        let found = match STEPS_BEFORE_THREADS.checked_sub(worker.steps() - start) {
            _ if budget.platform().threads() == 1 || worker.is_attempting() => run(worker, false)?,
            Some(steps @ 1..) => worker.within(steps, |worker| run(worker, false))?.flatten(),
            _ => {
                let first = OnceLock::new();
                budget.platform().in_parallel(&|| {
                    run(&mut Worker::new(store, budget), true)
                        .transpose()
                        .map(|result| first.set(result));
                    recalled.store(true, Relaxed);
                });
                first.into_inner().transpose()?
            }
        };
        if let Some(found) = found {
            return Ok(found);
        }
    }
}

/// Whether `player` wins by starting in a sum of values and positions, each with whether it counts negatively.
pub(crate) fn partizan_wins<R: Searchable>(
    solver: &mut Solver,
    rules: &R,
    terms: &[(R::Position, bool)],
    values: &[Value],
    player: Player,
) -> Result<bool> {
    partizan(solver, rules, &|search, worker| {
        search.start(worker, terms, values, player)
    })
}

/// The value of a position of a ruleset that has bands.
pub(crate) fn pruned_value<R: Searchable>(
    solver: &mut Solver,
    rules: &R,
    position: &R::Position,
) -> Result<Value> {
    partizan(solver, rules, &|search, worker| {
        search.finds_values = true;
        search.value(worker, position)
    })
}

type Question<'a, R, T> = &'a (dyn Fn(&mut partizan::Search<R>, &mut Worker) -> Step<T> + Sync);

fn partizan<R: Searchable, T: Send + Sync>(
    solver: &mut Solver,
    rules: &R,
    question: Question<R, T>,
) -> Result<T> {
    let (known, memo) = (
        value_search::known(solver, rules),
        solver
            .engine
            .memo(rules, || RwLock::new(Table::new(solver.store().meter()))),
    );
    drive(solver, &memo.1, &|worker, team| {
        question(
            &mut partizan::Search::new(worker, rules, &known.1, team),
            worker,
        )
    })
}

/// Whether the first player wins a sum of impartial positions and a Nim heap.
pub(crate) fn impartial_wins<R: Searchable>(
    solver: &mut Solver,
    rules: &R,
    terms: &[(R::Position, bool)],
    heap: u64,
) -> Result<bool> {
    let positions: Vec<_> = terms.iter().map(|(position, _)| position.clone()).collect();
    let (known, memo) = (
        value_search::known(solver, rules),
        solver
            .engine
            .memo(rules, || impartial::Nimbers::new(solver.store().meter())),
    );
    drive(solver, &memo.1.0, &|worker, team| {
        impartial::Search::new(worker, rules, &known.1, team).wins(worker, &positions, heap)
    })
}

/// The value of an impartial position, if its components' nim values are small enough to be found one by one.
pub(crate) fn small_nimber<R: Searchable>(
    solver: &mut Solver,
    rules: &R,
    position: &R::Position,
) -> Result<Option<Value>> {
    let (known, memo) = (
        value_search::known(solver, rules),
        solver
            .engine
            .memo(rules, || impartial::Nimbers::new(solver.store().meter())),
    );
    let found = drive(solver, &memo.1.0, &|worker, team| {
        impartial::Search::new(worker, rules, &known.1, team).small_nimber(worker, position)
    })?;
    found.map(|n| solver.nimber(n)).transpose()
}
