//! How a search is spread over threads.
//!
//! Every parallel search here is written as a plain depth-first recursion, and is run by ABDADA
//! (Weill's *Alpha-Bêta Distribué avec Droit d'Aînesse*): all threads start at the root and share
//! one table, and a thread defers a move on which another is busy. No work is handed from thread to
//! thread, so the recursion is the same on one thread as on many.
//!
//! - This file decides when threads start and stop. A search first runs alone on the caller's
//!   thread, since most searches are over before a second thread would help.
//! - [`deferral`] decides which moves are deferred.
//!
//! Every search has one outline, and numbers those of its steps that it needs:
//!
//! 1. Trivial cases, which a theorem or the rules settle.
//! 2. Table look-up. This comes first where it is the cheaper of the two.
//! 3. Bounds, and other cutoffs that need no recursion.
//! 4. Move order.
//! 5. Recursion, with deferral.
//! 6. Store.
//!
//! Steps 3 to 5 are a method called `expand`, which is never inlined. It is called through
//! [`Working::deeper`], which would otherwise compile it three times for each ruleset.

mod deferral;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{OnceLock, PoisonError, RwLock};

use upstar_value::{Halt, Result, Worker, Working};

use crate::transposition::TranspositionTable;
use deferral::{BusyMark, BusyNodes};
pub(crate) use deferral::{IfBusy, MoveQueue, Threading, Visit};

/// A value search that ends within this many steps, a few milliseconds, uses no other thread.
const VALUE_STEPS_ALONE: u64 = 50_000;
/// The same for a search for the winner, which may not need all that other threads would find.
const WINNER_STEPS_ALONE: u64 = 200_000;

/// Why a thread left a search unfinished.
pub(crate) enum Stop {
    /// The request has reached a limit.
    Halt(Halt),
    /// The table must grow, or another thread has finished.
    Recalled,
    /// The search has taken the steps that its caller allowed it.
    OutOfSteps,
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Stop {
        Stop::Halt(halt)
    }
}

/// The result of a search that can be left unfinished.
pub(crate) type SearchResult<T> = std::result::Result<T, Stop>;

/// What the threads of one search for the winner share.
#[derive(Clone, Copy)]
pub(crate) struct SharedSearch<'a> {
    pub(crate) table: &'a TranspositionTable,
    /// A thread that is alone has none.
    busy: Option<&'a BusyNodes>,
    is_recalled: &'a AtomicBool,
}

impl<'a> SharedSearch<'a> {
    #[inline]
    pub(crate) fn threading(self) -> Threading {
        match self.busy {
            Some(_) => Threading::Together,
            None => Threading::Alone,
        }
    }

    /// Fails if the search must be left. A search asks before it expands a node.
    #[inline]
    pub(crate) fn check_recall(self) -> SearchResult<()> {
        if self.is_recalled.load(Relaxed) || self.table.is_crowded() {
            Err(Stop::Recalled)
        } else {
            Ok(())
        }
    }

    /// Whether to leave the node with this hash for later, since another thread seems to be in it.
    #[inline]
    pub(crate) fn should_defer(self, hash: u64, if_busy: IfBusy) -> bool {
        if_busy == IfBusy::Defer && self.busy.is_some_and(|busy| busy.contains(hash))
    }

    /// Steers other threads away from the node with this hash, until the mark is dropped.
    #[inline]
    pub(crate) fn mark_busy(self, hash: u64) -> Option<BusyMark<'a>> {
        self.busy.map(|busy| busy.mark(hash))
    }
}

/// Runs a value search. Its table grows in place, so no thread has to leave before the end.
pub(crate) fn run_value_search<T: Send + Sync>(
    worker: &mut Worker,
    search: &(dyn Fn(&mut Worker, Threading) -> Result<T> + Sync),
) -> Result<T> {
    let alone_until = worker.steps() + VALUE_STEPS_ALONE;
    let search = |worker: &mut Worker, threading| Ok(search(worker, threading)?);
    loop {
        if let Some(found) = run_round(worker, alone_until, Recall::ByBudget, &search)? {
            return Ok(found);
        }
    }
}

/// Runs a search for the winner.
///
/// Whenever the table is crowded the threads leave, the table grows, and they start again from the
/// root. The table soon brings them back to where they were.
pub(crate) fn run_winner_search<T: Send + Sync>(
    worker: &mut Worker,
    table: &RwLock<TranspositionTable>,
    search: &(dyn Fn(&mut Worker, SharedSearch) -> SearchResult<T> + Sync),
) -> Result<T> {
    let alone_until = worker.steps() + WINNER_STEPS_ALONE;
    let busy = OnceLock::new();
    loop {
        table
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .grow(worker.budget())?;
        let table = &*table.read().unwrap_or_else(PoisonError::into_inner);
        let is_recalled = &AtomicBool::new(false);
        let search = |worker: &mut Worker, threading| {
            let busy = match threading {
                Threading::Alone => None,
                Threading::Together => Some(busy.get_or_init(BusyNodes::new)),
            };
            let shared = SharedSearch {
                table,
                busy,
                is_recalled,
            };
            search(worker, shared)
        };
        let recall = Recall::ByFlag(is_recalled);
        if let Some(found) = run_round(worker, alone_until, recall, &search)? {
            return Ok(found);
        }
    }
}

/// How the first thread to leave a search brings the others back.
#[derive(Clone, Copy)]
enum Recall<'a> {
    /// If it failed, it stops the whole request. If not, the others find all that they still need
    /// in the table.
    ByBudget,
    /// It sets a flag, which the others read at each node.
    ByFlag(&'a AtomicBool),
}

/// Starts a search from its root: alone until the worker has taken `alone_until` steps, and after
/// that on every thread. Gives nothing if the search must be started again.
fn run_round<T: Send + Sync>(
    worker: &mut Worker,
    alone_until: u64,
    recall: Recall,
    search: &(dyn Fn(&mut Worker, Threading) -> SearchResult<T> + Sync),
) -> Result<Option<T>> {
    let store = worker.store();
    let budget = worker.budget();
    let run = |worker: &mut Worker, threading| match search(worker, threading) {
        Ok(found) => Ok(Some(found)),
        Err(Stop::Recalled) => Ok(None),
        Err(Stop::OutOfSteps) => Err(Halt::Allowance),
        Err(Stop::Halt(halt)) => Err(halt),
    };

    // An attempt counts the steps of one worker, so that it ends alike on every machine.
    if budget.platform().threads() == 1 || worker.is_attempting() {
        return run(worker, Threading::Alone);
    }
    if worker.steps() < alone_until {
        let steps = alone_until - worker.steps();
        let found = worker.within(steps, |worker| run(worker, Threading::Alone))?;
        return Ok(found.flatten());
    }

    let first = OnceLock::new();
    budget.platform().in_parallel(&|| {
        let result = run(&mut Worker::new(store, budget), Threading::Together);
        if let Some(result) = result.transpose() {
            first.get_or_init(|| match recall {
                Recall::ByBudget => result.map_err(|halt| budget.stop(halt)),
                Recall::ByFlag(_) => result,
            });
        }
        if let Recall::ByFlag(is_recalled) = recall {
            is_recalled.store(true, Relaxed);
        }
    });
    first.into_inner().transpose()
}
