//! Counting work and memory, so that whoever calls the checker can stop it.

use std::cell::Cell;

/// A step is about the work of handling one byte, so this is about a millisecond.
const STEPS_BETWEEN_POLLS: usize = 1 << 16;
/// Memory counts as work at this rate, so that little is taken between two polls.
const BYTES_PER_STEP: usize = 4;
/// The steps of one look-up in a table.
pub(crate) const LOOKUP: usize = 8;
/// What the allocator adds to a small block.
pub(crate) const ALLOCATION: usize = 24;

/// The budget has ended the work. Whoever gave the budget knows why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// Called about once a millisecond, with an estimate of the bytes that are held or about to be.
/// An error stops the work.
pub type Budget<'a> = dyn Fn(usize) -> Result<(), Stopped> + 'a;

/// The bytes for one entry of a vector or a hash table, with the room that it needs while it
/// doubles.
pub(crate) const fn entry_bytes<T>() -> usize {
    4 * size_of::<T>()
}

/// The work and the memory that have been used under one budget.
pub struct Meter<'a> {
    budget: &'a Budget<'a>,
    /// Those before the last poll.
    earlier_steps: Cell<u64>,
    steps_since_poll: Cell<usize>,
    kept: Cell<usize>,
    borrowed: Cell<usize>,
}

/// When this is dropped, the bytes that were borrowed during its life are given back.
#[must_use]
pub(crate) struct Scratch<'m> {
    borrowed: &'m Cell<usize>,
    before: usize,
}

impl Drop for Scratch<'_> {
    fn drop(&mut self) {
        self.borrowed.set(self.before);
    }
}

impl<'a> Meter<'a> {
    /// A meter that reports to this budget.
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Meter {
            budget,
            earlier_steps: Cell::new(0),
            steps_since_poll: Cell::new(0),
            kept: Cell::new(0),
            borrowed: Cell::new(0),
        }
    }

    /// A meter that never stops anything.
    pub fn unlimited() -> Self {
        Meter::new(&|_| Ok(()))
    }

    /// The work so far.
    pub fn steps(&self) -> u64 {
        let recent = self.steps_since_poll.get() as u64;
        self.earlier_steps.get().saturating_add(recent)
    }

    /// Counts work.
    pub(crate) fn spend(&self, steps: usize) -> Result<(), Stopped> {
        let total = self.steps_since_poll.get().saturating_add(steps);
        if total < STEPS_BETWEEN_POLLS {
            self.steps_since_poll.set(total);
            return Ok(());
        }
        self.steps_since_poll.set(0);
        self.earlier_steps
            .set(self.steps().saturating_add(total as u64));
        self.poll(0)
    }

    /// Asks the budget now, with so many bytes held besides those that this meter has counted.
    pub(crate) fn poll(&self, more_bytes: usize) -> Result<(), Stopped> {
        (self.budget)(
            self.kept
                .get()
                .saturating_add(self.borrowed.get())
                .saturating_add(more_bytes),
        )
    }

    /// Counts bytes that are held to the end.
    pub(crate) fn keep(&self, bytes: usize) -> Result<(), Stopped> {
        self.kept.set(self.kept.get().saturating_add(bytes));
        self.spend(bytes / BYTES_PER_STEP)
    }

    /// Gives back bytes that were kept.
    pub(crate) fn release(&self, bytes: usize) {
        self.kept.set(self.kept.get().saturating_sub(bytes));
    }

    /// Counts bytes that are held until the innermost [`Scratch`] ends.
    pub(crate) fn borrow(&self, bytes: usize) -> Result<(), Stopped> {
        self.borrowed.set(self.borrowed.get().saturating_add(bytes));
        self.spend(bytes / BYTES_PER_STEP)
    }

    pub(crate) fn scratch(&self) -> Scratch<'_> {
        Scratch {
            borrowed: &self.borrowed,
            before: self.borrowed.get(),
        }
    }
}
