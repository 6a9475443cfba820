//! The clock and the threads, as the engine sees them.

use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use upstar_value::{Budget, Counters, Halt, Platform};

use crate::{Error, ErrorKind, Limits, allocator};

/// So much of what is measured is the program's own: its fixed tables, and the start of an empty store.
const PROGRAM_BYTES: usize = 4 << 20;
/// Each thread has caches of its own, which would otherwise fill a small limit before any table did.
const BYTES_PER_THREAD: usize = 4 << 20;

/// Told of the time that has passed and the work done, from any thread and very often.
pub(crate) type Observer<'a> = &'a (dyn Fn(Duration, &Counters) + Sync);

struct Machine<'a> {
    limits: &'a Limits,
    start: Instant,
    observer: Observer<'a>,
    /// The bytes that the request holds, as far as its threads have reported.
    allocated: AtomicIsize,
}

impl Platform for Machine<'_> {
    fn poll(&self, done: &Counters) -> Result<(), Halt> {
        let elapsed = self.start.elapsed();
        (self.observer)(elapsed, done);
        if self
            .limits
            .cancel
            .as_ref()
            .is_some_and(|flag| flag.load(Relaxed))
        {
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
        match self.limits.reads_files {
            true => crate::text_file::read_rules(path, self.limits.script_folder.as_deref()),
            false => Err("this calculator does not read files".into()),
        }
    }

    fn threads(&self) -> usize {
        self.limits
            .threads
            .min(self.limits.memory / BYTES_PER_THREAD)
            .max(1)
    }

    fn in_parallel(&self, job: &(dyn Fn() + Sync)) {
        let job = &|| {
            job();
            // What a thread has not reported when it ends would never be counted.
            self.allocated();
        };
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let _ = (1..self.threads())
                .try_for_each(|_| thread::Builder::new().spawn_scoped(scope, job).map(drop));
            job();
        });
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
        let allocated = AtomicIsize::new(self.held as isize);
        let machine = Machine {
            limits: self,
            start: Instant::now(),
            observer,
            allocated,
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

fn size_text(bytes: usize) -> String {
    let (unit, size) = [("GB", 1 << 30), ("MB", 1 << 20), ("kB", 1 << 10)]
        .into_iter()
        .find(|&(_, size)| bytes >= size)
        .unwrap_or(("bytes", 1));
    format!(
        "{} {unit}",
        (bytes as f64 / size as f64 * 10.0).round() / 10.0
    )
}
