//! The clock and the threads, as the engine sees them.

mod thread_pool;

use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use upstar_value::{Budget, Counters, Halt, Platform};

use crate::{Error, ErrorKind, Limits, allocator};

/// So much of what is measured is the program's own: its fixed tables, and the start of an empty
/// store.
const PROGRAM_BYTES: usize = 4 << 20;
/// A request gets at most one thread for so much of its memory limit. Each thread has caches of its
/// own, which would otherwise fill a small limit before any table did.
const BYTES_PER_THREAD: usize = 4 << 20;

/// Told of the time that has passed and the work done, from any thread and very often.
pub(crate) type Observer<'a> = &'a (dyn Fn(Duration, &Counters) + Sync);

/// The [`Platform`] of one request.
struct Machine<'a> {
    limits: &'a Limits,
    start: Instant,
    observer: Observer<'a>,
    /// The bytes that the request holds, as far as its threads have reported.
    allocated: AtomicIsize,
    /// Whether all its threads are at work on a job.
    is_in_parallel: AtomicBool,
}

impl Platform for Machine<'_> {
    fn poll(&self, done: &Counters) -> Result<(), Halt> {
        let elapsed = self.start.elapsed();
        (self.observer)(elapsed, done);
        let cancel = self.limits.cancel.as_ref();
        if cancel.is_some_and(|flag| flag.load(Relaxed)) {
            Err(Halt::Interrupted)
        } else if self.limits.time.is_some_and(|limit| elapsed >= limit) {
            Err(Halt::Time)
        } else {
            Ok(())
        }
    }

    fn allocated(&self) -> usize {
        let change = allocator::report();
        let total = self.allocated.fetch_add(change, Relaxed) + change;
        (total.max(0) as usize).saturating_sub(PROGRAM_BYTES)
    }

    fn read(&self, path: &str) -> Result<String, String> {
        if !self.limits.reads_files {
            return Err("this calculator does not read files".into());
        }
        crate::text_file::read_rules(path, self.limits.script_folder.as_deref())
    }

    fn threads(&self) -> usize {
        let affordable = self.limits.memory / BYTES_PER_THREAD;
        self.limits.threads.min(affordable).max(1)
    }

    fn in_parallel(&self, job: &(dyn Fn() + Sync)) {
        let helpers = self.threads() - 1;
        // A job within a job stays on its own thread, since the request has no others to spare.
        if helpers == 0 || self.is_in_parallel.swap(true, Relaxed) {
            return job();
        }
        let helper_job = || {
            // A helper serves one request after another. What it allocated before this job is no
            // part of this request, and what it allocates during the job must not pass to the next.
            allocator::report();
            job();
            self.allocated();
        };
        thread_pool::run_with_helpers(helpers, &helper_job, job);
        self.is_in_parallel.store(false, Relaxed);
    }
}

impl Limits {
    /// Runs one request, and puts the figure into the message of a limit that stops it.
    #[doc(hidden)]
    pub fn run<T>(
        &self,
        observer: Observer,
        request: impl FnOnce(&Budget) -> Result<T, Error>,
    ) -> Result<T, Error> {
        // What this thread did before is no part of the request.
        allocator::report();
        let machine = Machine {
            limits: self,
            start: Instant::now(),
            observer,
            allocated: AtomicIsize::new(self.held as isize),
            is_in_parallel: AtomicBool::new(false),
        };
        request(&Budget::new(&machine, self.memory)).map_err(|error| self.explain(error))
    }

    /// Puts the figure into the message of a limit.
    pub(crate) fn explain(&self, error: Error) -> Error {
        match (error.kind(), self.time) {
            (ErrorKind::TimeLimit, Some(limit)) => error
                .reworded(|_| format!("the time limit of {} s was reached", limit.as_secs_f64())),
            (ErrorKind::MemoryLimit, _) => error.reworded(|_| {
                format!("the memory limit of {} was reached", size_text(self.memory))
            }),
            _ => error,
        }
    }
}

/// A size in the largest unit that it fills, to one decimal place.
fn size_text(bytes: usize) -> String {
    let (unit, unit_bytes) = [("GB", 1 << 30), ("MB", 1 << 20), ("kB", 1 << 10)]
        .into_iter()
        .find(|&(_, unit_bytes)| bytes >= unit_bytes)
        .unwrap_or(("bytes", 1));
    let tenths = (bytes as f64 / unit_bytes as f64 * 10.0).round();
    format!("{} {unit}", tenths / 10.0)
}
