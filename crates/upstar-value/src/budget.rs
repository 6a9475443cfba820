//! What a computation may spend, and why it stopped.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::memory::lock;

/// The result of a computation that a limit can stop.
pub type Result<T> = std::result::Result<T, Halt>;

/// Why a computation stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    /// The time limit passed.
    #[error("the time limit was reached")]
    Time,
    /// The memory limit would be passed.
    #[error("the memory limit was reached")]
    Memory,
    /// The user cancelled.
    #[error("interrupted")]
    Interrupted,
    /// An optional step used up the work it was allowed: see [`Working::attempt`](crate::Working::attempt).
    #[error("the step cost more than it was allowed")]
    Allowance,
    /// Something outgrew the engine's representation.
    #[error(transparent)]
    Limit(#[from] Limit),
}

/// A fixed limit of the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    /// See [`Limit::MAX_DEPTH`].
    #[error(
        "the value is nested more than {} deep, which is the limit",
        Limit::MAX_DEPTH
    )]
    Depth,
    /// See [`Limit::MAX_RECURSION`].
    #[error(
        "the calculation looks more than {} moves ahead, which is the limit",
        Limit::MAX_RECURSION
    )]
    Recursion,
    /// See [`Limit::MAX_WIDTH`].
    #[error(
        "a player has more than {} options in one value, which is the limit",
        Limit::MAX_WIDTH
    )]
    Width,
    /// See [`Limit::MAX_MOVES`].
    #[error(
        "this needs a list of more than {} moves or options, which is the limit",
        Limit::MAX_MOVES
    )]
    Moves,
    /// A count of ups does not fit.
    #[error("a value holds at most 2^62 ups or downs")]
    Ups,
    /// A nim value does not fit.
    #[error(
        "a nim value is too large: the limit is 65,535 in a table of splits, and 2^64 − 1 elsewhere"
    )]
    NimValue,
    /// No period was proved, and the heap is too far off to compute.
    #[error(
        "this heap is out of reach: no period has been proved, and it is too large to compute directly"
    )]
    Heap,
    /// A value has no formula, and its table would be too large.
    #[error("this value has no formula, and it is past the limit of 20,000 counters for a table")]
    Table,
    /// See [`Limit::MAX_BITS`].
    #[error(
        "a number has more than {} binary digits, which is the limit",
        Limit::MAX_BITS
    )]
    Bits,
    /// See [`Limit::MAX_GCD_BITS`].
    #[error(
        "this needs the greatest common divisor of two numbers with more than {} binary digits each, \
         which is the limit",
        Limit::MAX_GCD_BITS
    )]
    Gcd,
    /// See [`Limit::MAX_TERMS`].
    #[error(
        "a normal form has at most {} terms, with those of its exponents, and is at most {} exponents high",
        Limit::MAX_TERMS,
        Limit::MAX_TOWER
    )]
    Terms,
    /// Sidling did not settle.
    #[error(
        "no stoppers were found that equal the sides of this loopy game, so it has no canonical form here"
    )]
    Sides,
    /// The arena has no more addresses.
    #[error("the store of values is full (4 GB)")]
    Store,
    /// See [`Limit::MAX_TEXT`].
    #[error(
        "the text would pass {} MB, which is the limit; compact(…) writes a short game under normal play with shared subterms",
        Limit::MAX_TEXT >> 20
    )]
    Text,
}

impl Limit {
    /// The deepest nesting of a canonical form. Numbers, ups and stars count as leaves.
    pub const MAX_DEPTH: usize = 20_000;
    /// The longest line of play that a calculation follows.
    pub const MAX_RECURSION: u32 = 100_000;
    /// The most options for one player in a canonical form other than a nimber.
    pub const MAX_WIDTH: usize = 65_535;
    /// The most moves that are listed one by one.
    pub const MAX_MOVES: u64 = 1 << 21;
    /// The most binary digits in a numerator or a denominator.
    pub const MAX_BITS: usize = 1 << 21;
    /// The most binary digits in the shorter of two numbers whose greatest common divisor is worked out.
    pub const MAX_GCD_BITS: usize = 1 << 19;
    /// The most terms in the normal form of a surreal number.
    pub const MAX_TERMS: usize = 1000;
    /// The highest tower of exponents in one.
    pub const MAX_TOWER: usize = 50;
    /// The most bytes in the text of one result.
    pub const MAX_TEXT: u64 = 256 << 20;
}

/// Work done. On one thread these figures are the same on every run, so they fingerprint a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// Positions whose moves were generated.
    pub positions: u64,
    /// Comparisons that neither the stops nor the cache settled.
    pub comparisons: u64,
    /// Sums that were not in the cache.
    pub sums: u64,
}

/// The clock, the threads and the user, which the engine reaches only through this trait.
pub trait Platform: Sync {
    /// Called about once a millisecond from each thread at work. An error stops them all.
    fn poll(&self, _done: &Counters) -> Result<()> {
        Ok(())
    }

    /// The bytes that the request is measured to hold, on a lease or not; or 0 where nothing measures them.
    fn allocated(&self) -> usize {
        0
    }

    /// How many threads [`Platform::in_parallel`] uses.
    fn threads(&self) -> usize {
        1
    }

    /// Runs `job` once on each thread, and waits. It may use fewer threads than it announced.
    fn in_parallel(&self, job: &(dyn Fn() + Sync)) {
        job();
    }

    /// The text of a rule file, or why it cannot be had.
    fn read(&self, _path: &str) -> std::result::Result<String, String> {
        Err("there are no files here".into())
    }
}

/// One thread, no clock and nobody to cancel.
#[derive(Clone, Copy, Debug)]
pub struct Unattended;

impl Platform for Unattended {}

/// The limits of one request, shared by its threads.
pub struct Budget<'a> {
    platform: &'a dyn Platform,
    memory: usize,
    /// Whether [`Platform::allocated`] counts against `memory`, as leases always do.
    is_measured: bool,
    /// The bytes of stack that the threads have added to those that they began with.
    pub(crate) stack: AtomicUsize,
    halt: Mutex<Option<Halt>>,
    counters: Mutex<Counters>,
}

impl<'a> Budget<'a> {
    /// A budget in which the store and its tables may hold `memory` bytes.
    pub fn new(platform: &'a dyn Platform, memory: usize) -> Self {
        Budget {
            platform,
            memory,
            is_measured: true,
            stack: 0.into(),
            halt: Mutex::default(),
            counters: Mutex::default(),
        }
    }

    /// The same limits, for copying values out of a store that has filled the memory. Only the copy counts.
    pub fn for_evacuation(&self) -> Budget<'a> {
        Budget {
            is_measured: false,
            ..Budget::new(self.platform, self.memory)
        }
    }

    /// One thread and no limits.
    pub fn unlimited() -> Self {
        Budget::new(&Unattended, usize::MAX)
    }

    /// The platform.
    pub fn platform(&self) -> &'a dyn Platform {
        self.platform
    }

    /// The memory limit in bytes.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// The work reported so far. A worker reports as it goes, and when it is dropped.
    pub fn counters(&self) -> Counters {
        *lock(&self.counters)
    }

    /// Stops every thread at its next poll, and returns the first reason given.
    pub fn stop(&self, halt: Halt) -> Halt {
        *lock(&self.halt).get_or_insert(halt)
    }

    /// Lets work go on after it was stopped for want of memory.
    pub fn forgive_memory(&self) {
        lock(&self.halt).take_if(|halt| *halt == Halt::Memory);
    }

    /// Fails if the request must stop.
    pub fn poll(&self) -> Result<()> {
        let halt = *lock(&self.halt);
        match halt {
            Some(halt) => Err(halt),
            None => self
                .platform
                .poll(&self.counters())
                .map_err(|halt| self.stop(halt)),
        }
    }

    /// Fails unless there is room for `more` bytes beside those that are `leased`, or that are measured.
    pub(crate) fn check_memory(&self, leased: usize, more: usize) -> Result<()> {
        let measured = if self.is_measured {
            self.platform.allocated()
        } else {
            0
        };
        let held = leased
            .max(measured)
            .saturating_add(self.stack.load(Relaxed));
        if held.saturating_add(more) > self.memory {
            Err(Halt::Memory)
        } else {
            Ok(())
        }
    }

    pub(crate) fn report(&self, done: Counters) {
        let mut total = lock(&self.counters);
        total.positions += done.positions;
        total.comparisons += done.comparisons;
        total.sums += done.sums;
    }
}
