//! Nim values of games that split a heap in two, by the sparse-space method.
//!
//! A mask divides the values into *rare* and *common*, so that the nim-sum of two common
//! values is rare. An option with a common value then has a rare heap in it, and there are few of
//! those. So the least common value that is no option is found quickly: that is the *guess*.
//! It is the heap's value exactly when every smaller rare value is an option, which a
//! *check* of the splits soon shows. If the check fails, the value that it missed is the
//! heap's. No value is accepted without its check.
//!
//! Guesses need only earlier guesses. So one thread guesses a block ahead while all check the block
//! before, and a failed check throws away what was guessed after it.

mod check;
mod guess;
mod marks;
mod mask;
mod space;
mod splits;

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use upstar_rules::heap::HeapRules;
use upstar_value::{Lease, Limit, Platform, Result, Worker, lock};

use super::table::{Column, NimTable, Nimber};
use check::{Checked, Checks, Correction};
use guess::{guess, steps_per_guess};
use space::SparseSpace;

/// The steps in a block: some milliseconds, so that waking the threads costs little.
const BLOCK_STEPS: u64 = 400_000;
/// A block whose guesses take fewer steps stays on one thread.
const LEAST_SHARED_STEPS: u64 = 20_000;
/// The checks of a block are dealt out to the threads in this many shares.
const SHARES: usize = 64;

/// Which instructions the searches use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Instructions {
    /// The widest vectors that the processor turns out to have.
    #[default]
    Best,
    /// Only those that every processor of the architecture has.
    Portable,
}

/// The state of the method. All of it but the size of a block follows from the table.
pub(super) struct Sparse {
    space: SparseSpace,
    arch: pulp::Arch,
    /// How many heaps to guess at once. It grows while guesses pass, and shrinks when one fails.
    block: usize,
}

/// What the threads find while they are on one block.
struct BlockResult<T> {
    checked: Checked,
    /// The guesses for the next block, if a thread was spared for them.
    guessed_ahead: Vec<T>,
}

impl Sparse {
    pub(super) fn new(rules: &HeapRules, instructions: Instructions, lease: Lease) -> Sparse {
        Sparse {
            space: SparseSpace::new(rules, lease),
            arch: match instructions {
                Instructions::Best => pulp::Arch::new(),
                Instructions::Portable => pulp::Arch::Scalar,
            },
            block: 1,
        }
    }

    /// Extends the table to `count` heaps.
    pub(super) fn extend(
        &mut self,
        worker: &mut Worker,
        table: &mut NimTable,
        count: usize,
    ) -> Result<()> {
        while table.count() < count {
            self.space.catch_up(table);
            let end = count.min(self.space.next_choice);
            table.reserve(end - table.count(), worker.budget())?;
            let unguessed = match &mut table.column {
                Column::Bytes(values) => self.append_guesses(worker, values, end)?,
                Column::Shorts(values) => self.append_guesses(worker, values, end)?,
                Column::Words(_) => return Err(Limit::NimValue.into()),
            };
            if let Some(value) = unguessed {
                table.push(value as u32, worker.budget())?;
            }
        }
        Ok(())
    }

    /// Appends guesses that pass their checks, up to `end` heaps. If it stops short, it returns the
    /// value of the next heap, which is rare, or larger than any before.
    fn append_guesses<T: Nimber>(
        &mut self,
        worker: &mut Worker,
        values: &mut Vec<T>,
        end: usize,
    ) -> Result<Option<usize>> {
        let mut guesses = Vec::new();
        while values.len() < end {
            let start = values.len();
            if guesses.is_empty() {
                guesses = self.guess_block(values, end);
            }
            if guesses.is_empty() {
                // Every common value is an option. If every rare one is too, the mex is the bound.
                let Checked { correction, steps } = self.check(values, start..start + 1);
                worker.spend(steps)?;
                let bound = self.space.value_bound();
                return Ok(Some(correction.map_or(bound, |found| found.value)));
            }

            let length = guesses.len() as u64;
            values.append(&mut guesses);
            let BlockResult {
                checked,
                guessed_ahead,
            } = self.check_block(worker.budget().platform(), values, start, end);
            let steps = checked.steps + length * steps_per_guess(&self.space);
            worker.counters.positions += length;
            // Wrong guesses must be gone before `spend` can end the computation.
            if let Some(Correction { heap, value }) = checked.correction {
                values.truncate(heap);
                self.block = (self.block / 4).max(1);
                worker.spend(steps)?;
                return Ok(Some(value));
            }
            let longest_block = 1 + (length * BLOCK_STEPS / steps) as usize;
            self.block = (self.block + self.block / 4 + 1).min(longest_block);
            worker.spend(steps)?;
            guesses = guessed_ahead;
        }
        Ok(None)
    }

    fn guess_block<T: Nimber>(&self, values: &[T], end: usize) -> Vec<T> {
        guess(&self.space, values, self.block.min(end - values.len()))
    }

    fn check<T: Nimber>(&self, values: &[T], heaps: Range<usize>) -> Checked {
        let checks = Checks {
            space: &self.space,
            arch: self.arch,
            values,
            heaps,
        };
        checks.run()
    }

    /// Checks the guesses from `start` on. If the block is worth sharing among threads, the first
    /// of them begins by guessing the next block, as far as `end`.
    fn check_block<T: Nimber>(
        &self,
        platform: &dyn Platform,
        values: &[T],
        start: usize,
        end: usize,
    ) -> BlockResult<T> {
        let length = values.len() - start;
        let share = length.div_ceil(SHARES);
        let next_share = AtomicUsize::new(0);
        let total = Mutex::new(Checked::default());
        // Shares are taken in order, so after a failure those that are left do not matter.
        let check_shares = || {
            while lock(&total).correction.is_none() {
                let first = start + share * next_share.fetch_add(1, Relaxed);
                if first >= values.len() {
                    return;
                }
                let checked = self.check(values, first..values.len().min(first + share));
                lock(&total).merge(checked);
            }
        };

        let guessed_ahead = Mutex::new(Vec::new());
        let guess_steps = length as u64 * steps_per_guess(&self.space);
        if platform.threads() > 1 && guess_steps >= LEAST_SHARED_STEPS {
            let arrivals = AtomicUsize::new(0);
            platform.in_parallel(&|| {
                if arrivals.fetch_add(1, Relaxed) == 0 {
                    *lock(&guessed_ahead) = self.guess_block(values, end);
                }
                check_shares();
            });
        } else {
            check_shares();
        }
        let checked = std::mem::take(&mut *lock(&total));
        let guessed_ahead = std::mem::take(&mut *lock(&guessed_ahead));
        BlockResult {
            checked,
            guessed_ahead,
        }
    }
}
