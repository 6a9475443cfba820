//! Heeding the limits in a loop that cannot have the worker.

use std::cell::{Cell, OnceCell};

use super::budget::Budget;
use super::halt::{Halt, Limit, Result};
use super::memory::{Lease, Meter};

/// Half of a worker's interval. A loop that ends sooner never polls, and its caller pays for it.
const TICKS_BETWEEN_POLLS: u64 = 1024;
/// So many bytes that are held count as a tick, so that little is taken between two polls.
const BYTES_PER_TICK: u64 = 256;

/// The limits, for a generator of moves, whose visitor has the [`Worker`](crate::Worker).
///
/// Its ticks are not a worker's steps, so they count against no allowance.
pub struct Poller<'s> {
    limits: Limits<'s>,
    ticks_to_poll: Cell<u64>,
    /// Bytes that are in use, and that go on the lease at the next poll.
    unleased: Cell<usize>,
    lease: OnceCell<Lease>,
}

#[derive(Clone, Copy)]
enum Limits<'s> {
    /// No poll fails.
    None,
    /// The first poll fails.
    Ticks,
    Request(&'s Budget<'s>, &'s Meter),
}

impl<'s> Poller<'s> {
    #[inline(always)]
    fn new(limits: Limits<'s>, ticks_to_poll: u64) -> Self {
        Poller {
            limits,
            ticks_to_poll: ticks_to_poll.into(),
            unleased: 0.into(),
            lease: OnceCell::new(),
        }
    }

    /// A poller under a request's budget.
    #[inline(always)]
    pub(crate) fn under(budget: &'s Budget<'s>, meter: &'s Meter) -> Self {
        Poller::new(Limits::Request(budget, meter), TICKS_BETWEEN_POLLS)
    }

    /// Runs work that must not be left unfinished.
    pub fn without_limits<T>(work: impl FnOnce(&Poller) -> Result<T>) -> T {
        work(&Poller::new(Limits::None, u64::MAX)).expect("only a poller with limits fails")
    }

    /// A poller for a guess, which fails with [`Halt::Allowance`] after so many ticks.
    pub fn allowing(ticks: u64) -> Self {
        Poller::new(Limits::Ticks, ticks)
    }

    /// Counts work, in units of some nanoseconds, and fails if the budget has ended.
    #[inline(always)]
    pub fn tick(&self, ticks: u64) -> Result<()> {
        match self.ticks_to_poll.get().checked_sub(ticks) {
            Some(left) => {
                self.ticks_to_poll.set(left);
                Ok(())
            }
            None => self.poll(),
        }
    }

    /// Counts `bytes` more, which stay in use as long as the poller.
    #[inline(always)]
    pub fn hold(&self, bytes: usize) -> Result<()> {
        self.unleased.set(self.unleased.get().saturating_add(bytes));
        self.tick(1 + bytes as u64 / BYTES_PER_TICK)
    }

    /// Fails if a list of moves, or of their beginnings, is longer than a request may make one.
    #[inline(always)]
    pub fn check_length(&self, length: usize) -> Result<()> {
        match self.limits {
            Limits::Request(..) if length as u64 > Limit::MAX_MOVES => Err(Limit::Moves.into()),
            _ => Ok(()),
        }
    }

    #[cold]
    #[inline(never)]
    fn poll(&self) -> Result<()> {
        self.ticks_to_poll.set(TICKS_BETWEEN_POLLS);
        match self.limits {
            Limits::None => Ok(()),
            Limits::Ticks => Err(Halt::Allowance),
            Limits::Request(budget, meter) => {
                budget.poll()?;
                budget.check_memory(meter.used(), 0)?;
                self.lease
                    .get_or_init(|| meter.lease())
                    .grow(self.unleased.take(), budget)
            }
        }
    }
}
