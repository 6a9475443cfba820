//! The clock and the threads, as the engine sees them.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use upstar_value::{Budget, Counters, Halt, Platform};

use crate::{Error, ErrorKind, Limits};

/// Told of the time that has passed and the work done, from any thread and very often.
pub(crate) type Observer<'a> = &'a (dyn Fn(Duration, &Counters) + Sync);

struct Machine<'a> {
    limits: &'a Limits,
    start: Instant,
    observer: Observer<'a>,
}

impl Platform for Machine<'_> {
    fn poll(&self, done: &Counters) -> Result<(), Halt> {
        let elapsed = self.start.elapsed();
        (self.observer)(elapsed, done);
        if self.limits.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed)) {
            Err(Halt::Interrupted)
        } else if self.limits.time.is_some_and(|limit| elapsed >= limit) {
            Err(Halt::Time)
        } else {
            Ok(())
        }
    }

    fn read(&self, path: &str) -> Result<String, String> {
        match self.limits.reads_files {
            true => crate::text_file::read_rules(path, self.limits.script_folder.as_deref()),
            false => Err("this calculator does not read files".into()),
        }
    }

    fn threads(&self) -> usize {
        self.limits.threads
    }

    fn in_parallel(&self, job: &(dyn Fn() + Sync)) {
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let _ = (1..self.limits.threads)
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
        let machine = Machine { limits: self, start: Instant::now(), observer };
        request(&Budget::new(&machine, self.memory)).map_err(|error| match (error.kind(), self.time) {
            (ErrorKind::TimeLimit, Some(limit)) => {
                error.reworded(|_| format!("the time limit of {} s was reached", limit.as_secs_f64()))
            }
            (ErrorKind::MemoryLimit, _) => {
                error.reworded(|_| format!("the memory limit of {} was reached", size_text(self.memory)))
            }
            _ => error,
        })
    }
}

fn size_text(bytes: usize) -> String {
    let (unit, size) = [("GB", 1 << 30), ("MB", 1 << 20), ("kB", 1 << 10)]
        .into_iter()
        .find(|&(_, size)| bytes >= size)
        .unwrap_or(("bytes", 1));
    format!("{} {unit}", (bytes as f64 / size as f64 * 10.0).round() / 10.0)
}
