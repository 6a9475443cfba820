//! How a search is spread over threads.
//!
//! Every parallel search here is written as a plain depth-first recursion, and is run by ABDADA
//! (Weill's *Alpha-Bêta Distribué avec Droit d'Aînesse*): all threads start at the root and share
//! one table, and a thread defers a move on which another is busy. No work is handed from thread to
//! thread, so the recursion is the same on one thread as on many.
//!
//! - This file decides when threads start and stop. A search first runs alone on the caller's
//!   thread, since most searches are over before a second thread would help.
//! - [`deferral`] decides which moves are deferred in a search for values, which needs them all.
//! - [`teamwork`] does so in a search for the winner, where one good move settles a node.
//! - [`trail`] keeps the top of that search's line, for checkpoints, clusters and progress.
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
mod steering;
mod teamwork;
mod trail;

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use upstar_value::{Halt, Result, Worker, Working};

pub(crate) use deferral::{IfBusy, MoveQueue, Threading, Visit};
pub use steering::{Fork, Steering, Turn};
use teamwork::Marks;
pub(crate) use teamwork::sort_candidates;
pub use teamwork::{Candidate, Teamwork};
pub use trail::{Entered, Trail};

use crate::engine::Solver;

/// A value search that ends within this many steps, a few milliseconds, uses no other thread.
const VALUE_STEPS_ALONE: u64 = 50_000;
/// The same for a search for the winner, which may not need all that other threads would find.
const WINNER_STEPS_ALONE: u64 = 200_000;

/// Why a thread left a search unfinished.
pub enum Stop {
    /// The request has reached a limit.
    Halt(Halt),
    /// Another thread has finished.
    Recalled,
    /// Another thread has solved the node at this depth in this thread's line of play.
    Overtaken {
        /// The number of nodes above it.
        depth: usize,
    },
    /// The search has taken the steps that its caller allowed it.
    OutOfSteps,
}

impl Stop {
    /// Whether a result is that of a search which a limit has stopped.
    #[inline]
    pub fn is_halt<T>(result: &SearchResult<T>) -> bool {
        matches!(result, Err(Stop::Halt(_)))
    }

    /// The limit that has stopped a search which is [apart](run_apart), as nothing else can.
    pub(crate) fn into_halt(self) -> Halt {
        match self {
            Stop::Halt(halt) => halt,
            _ => unreachable!("only a limit stops a search that is apart"),
        }
    }
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Stop {
        Stop::Halt(halt)
    }
}

/// The result of a search that can be left unfinished.
pub type SearchResult<T> = std::result::Result<T, Stop>;

/// Runs a value search.
pub(crate) fn run_value_search<T: Send + Sync>(
    worker: &mut Worker,
    search: &(dyn Fn(&mut Worker, Threading) -> Result<T> + Sync),
) -> Result<T> {
    let alone = &|worker: &mut Worker| search(worker, Threading::Alone);
    if let Some(found) = run_alone(worker, VALUE_STEPS_ALONE, alone)? {
        return Ok(found);
    }
    // If one thread fails, it stops the whole request. If not, the others find all that they still
    // need in the table.
    run_together(worker, &|worker| {
        let result = search(worker, Threading::Together);
        Some(result.map_err(|halt| worker.budget().stop(halt)))
    })
}

/// Runs a search for the winner.
pub fn run_winner_search<T: Send + Sync>(
    solver: &mut Solver,
    search: &(dyn Fn(&mut Worker, Teamwork) -> SearchResult<T> + Sync),
) -> Result<T> {
    let is_recalled = &AtomicBool::new(false);
    let trail = &Trail::new(solver);
    let run = |worker: &mut Worker, marks: Option<&Marks>| match search(
        worker,
        Teamwork::new(marks, is_recalled, trail.twin()),
    ) {
        Ok(found) => Some(Ok(found)),
        Err(Stop::Halt(halt)) => Some(Err(halt)),
        Err(Stop::OutOfSteps) => Some(Err(Halt::Allowance)),
        Err(Stop::Recalled) => None,
        Err(Stop::Overtaken { .. }) => unreachable!("the node that was overtaken takes this"),
    };
    let alone = &|worker: &mut Worker| run(worker, None).expect("nobody recalls a lone thread");
    if let Some(found) = run_alone(solver, WINNER_STEPS_ALONE, alone)? {
        return Ok(found);
    }
    let marks = Marks::new();
    run_together(solver, &|worker| {
        let result = run(worker, Some(&marks));
        is_recalled.store(true, Relaxed);
        result
    })
}

/// Runs a search on the caller's thread, while others may use its table for questions of their own.
/// It tells of no progress, and records no line of play.
pub(crate) fn run_apart<T>(search: impl FnOnce(Teamwork) -> T) -> T {
    let is_recalled = AtomicBool::new(false);
    let marks = Marks::new();
    let mut team = Teamwork::new(Some(&marks), &is_recalled, Trail::unrecorded());
    team.trail.is_leader = false;
    search(team)
}

/// Runs a search on the caller's thread. If there are other threads to be had, it gives up after
/// `steps`.
fn run_alone<T>(
    worker: &mut Worker,
    steps: u64,
    search: &dyn Fn(&mut Worker) -> Result<T>,
) -> Result<Option<T>> {
    // An attempt counts the steps of one worker, so that it ends alike on every machine.
    if worker.budget().platform().threads() == 1 || worker.is_attempting() {
        return search(worker).map(Some);
    }
    worker.within(steps, search)
}

/// Starts a search from its root on every thread, and gives the result of the first that has one.
/// The table soon brings them to where the lone thread was.
fn run_together<T: Send + Sync>(
    worker: &Worker,
    search: &(dyn Fn(&mut Worker) -> Option<Result<T>> + Sync),
) -> Result<T> {
    let store = worker.store();
    let budget = worker.budget();
    let first = OnceLock::new();
    budget.platform().in_parallel(&|| {
        if let Some(result) = search(&mut Worker::new(store, budget)) {
            first.get_or_init(|| result);
        }
    });
    first
        .into_inner()
        .expect("the first thread to leave has a result")
}
