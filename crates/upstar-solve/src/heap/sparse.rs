//! Nim values of games that split a heap in two, by the sparse-space method.
//!
//! A mask divides the values into *rare* and *common*, so that the nim-sum of two common values is
//! rare. An option with a common value then has a rare heap in it, and there are few of those. So the
//! least common value that is no option is found quickly: call it the *guess*. It is the heap's value
//! exactly when every smaller rare value is an option, which a search of the splits soon shows. If
//! the search fails, the value that it missed is the heap's. No value is accepted without that search.
//!
//! Guesses need only earlier guesses. So one thread guesses a block ahead while all check the block
//! before, and a failed check throws away what was guessed after it.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use upstar_rules::heap::{Digit, HeapRules};
use upstar_value::{Lease, Limit, Result, Worker, lock};

use super::marks::{LANES, Marks};
use super::splits::has_split;
use super::table::{Column, Nimber, Table};

/// The steps in a block: some milliseconds, so that starting threads costs little.
const BLOCK_STEPS: u64 = 400_000;
const LEAST_SHARED_STEPS: u64 = 20_000;
/// Each share of a block's checks is this much of it.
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

/// Which values are common. If all takes that split have one parity, the heap's parity may join in.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Mask {
    bits: usize,
    /// The parity of those takes, if it joins in.
    parity: Option<usize>,
}

impl Mask {
    #[inline(always)]
    fn is_common(self, heap: usize, value: usize) -> bool {
        ((value & self.bits).count_ones() as usize + self.parity.map_or(0, |parity| heap + parity))
            % 2
            == 1
    }
}

/// The state of the method. All of it follows from the table.
pub(super) struct Sparse {
    digits: Vec<(usize, Digit)>,
    splits: Vec<(usize, Digit)>,
    arch: pulp::Arch,
    mask: Mask,
    /// The heaps from 1 up that have rare values, with those values. It is empty without a mask.
    rare: Vec<(u32, u32)>,
    /// How often each value occurs at even and at odd heaps. Its length is a power of two above every value.
    counts: Vec<[i64; 2]>,
    /// For even and odd heaps, 1 at each rare value; and then 1 at each common value.
    blanks: [[Vec<u8>; 2]; 2],
    /// How many heaps are accounted for above, and at how many the mask is next chosen.
    known: usize,
    next_choice: usize,
    /// How many heaps to guess at once.
    block: usize,
    lease: Lease,
}

impl Sparse {
    pub(super) fn new(rules: &HeapRules, instructions: Instructions, lease: Lease) -> Sparse {
        let digits: Vec<_> = rules
            .digits
            .iter()
            .map(|&(take, digit)| (take as usize, digit))
            .collect();
        Sparse {
            splits: digits
                .iter()
                .copied()
                .filter(|(_, digit)| digit.leaves(2))
                .collect(),
            digits,
            arch: if instructions == Instructions::Best {
                pulp::Arch::new()
            } else {
                pulp::Arch::Scalar
            },
            mask: Mask::default(),
            rare: Vec::new(),
            counts: vec![[0; 2]; 8],
            blanks: Default::default(),

            known: 0,
            next_choice: 0,
            block: 1,
            lease,
        }
    }

    /// Extends the table to `count` heaps.
    pub(super) fn extend(
        &mut self,
        worker: &mut Worker,
        table: &mut Table,
        count: usize,
    ) -> Result<()> {
        while table.count() < count {
            self.catch_up(table);
            let (start, end) = (table.count(), count.min(self.next_choice));
            table.reserve(end - start, worker.budget())?;
            let surprise = match &mut table.column {
                Column::Bytes(values) => self.run(worker, values, end)?,
                Column::Shorts(values) => self.run(worker, values, end)?,
                Column::Words(_) => return Err(Limit::NimValue.into()),
            };
            surprise.map_or(Ok(()), |value| table.push(value as u32, worker.budget()))?;
        }
        Ok(())
    }

    fn catch_up(&mut self, table: &Table) {
        let (bound, rare) = (self.counts.len(), self.rare.len());
        for heap in self.known.max(1)..table.count() {
            let value = table.get(heap) as usize;
            if value >= self.counts.len() {
                self.counts.resize((value + 1).next_power_of_two(), [0; 2]);
            }
            self.counts[value][heap % 2] += 1;
            self.note_if_rare(heap, value);
        }
        self.known = table.count();
        let old = self.mask;
        if self.known >= self.next_choice {
            self.next_choice = self.known + 64 + self.known / 8;
            self.mask = self.best_mask();
        }
        if self.mask != old {
            self.rare.clear();
            (1..table.count()).for_each(|heap| self.note_if_rare(heap, table.get(heap) as usize));
        }
        if self.mask != old || self.counts.len() != bound || self.blanks[0][0].is_empty() {
            let blank = |common, heap| {
                (0..self.counts.len())
                    .map(|value| u8::from(self.mask.is_common(heap, value) == common))
                    .collect()
            };
            self.blanks = [false, true].map(|common| [0, 1].map(|heap| blank(common, heap)));
        }
        self.lease.force(16 * self.rare.len().saturating_sub(rare));
    }

    #[inline]
    fn note_if_rare(&mut self, heap: usize, value: usize) {
        if !self.mask.is_common(heap, value) && self.mask != Mask::default() {
            self.rare.push((heap as u32, value as u32));
        }
    }

    /// A Walsh–Hadamard transform of the counts scores all masks at once. If even the best leaves
    /// too many heaps rare, there is none: every value is then rare, and the search finds the mex.
    fn best_mask(&self) -> Mask {
        let parity = self.splits[0].0 % 2;
        let may_join = self.splits.iter().all(|(take, _)| take % 2 == parity);
        let scored = [None, Some(parity)]
            .into_iter()
            .take(1 + usize::from(may_join))
            .flat_map(|parity| {
                let sign = |heap: usize| {
                    if parity.is_some_and(|parity| (heap + parity) % 2 == 1) {
                        -1
                    } else {
                        1
                    }
                };
                let mut excess: Vec<i64> = self
                    .counts
                    .iter()
                    .map(|[even, odd]| sign(0) * even + sign(1) * odd)
                    .collect();
                for half in (0..excess.len().ilog2()).map(|bit| 1 << bit) {
                    for index in (0..excess.len()).filter(|index| index & half == 0) {
                        (excess[index], excess[index + half]) = (
                            excess[index] + excess[index + half],
                            excess[index] - excess[index + half],
                        );
                    }
                }
                excess
                    .into_iter()
                    .enumerate()
                    .map(move |(bits, rare_less_common)| (rare_less_common, Mask { bits, parity }))
            });
        let (excess, mask) = scored.min_by_key(|&(excess, _)| excess).expect("some mask");
        let rare = (self.known as i64 + excess) / 2;
        if rare * 6 < self.known as i64 {
            mask
        } else {
            Mask::default()
        }
    }

    /// Appends guesses that pass their checks, up to `end` heaps. Returns the value of the next heap
    /// if it was not the guess, or is too large for the tables here.
    fn run<T: Nimber>(
        &mut self,
        worker: &mut Worker,
        values: &mut Vec<T>,
        end: usize,
    ) -> Result<Option<usize>> {
        let (platform, mut guesses) = (worker.budget().platform(), Vec::new());
        loop {
            let start = values.len();
            if guesses.is_empty() {
                guesses = self.guess(values, self.block.min(end - start));
            }
            if guesses.is_empty() {
                let (value, steps) = self.arch.dispatch(Checks {
                    sparse: self,
                    values,
                    heaps: start..start + 1,
                });
                return worker
                    .spend(steps)
                    .map(|()| Some(value.map_or(self.counts.len(), |(_, value)| value)));
            }
            values.append(&mut guesses);
            let (length, cost) = (values.len() - start, self.guess_steps());
            let found = Mutex::new((Vec::new(), None, 0));
            let (next_job, share) = (AtomicUsize::new(0), length.div_ceil(SHARES));
            let is_shared = platform.threads() > 1 && length as u64 * cost >= LEAST_SHARED_STEPS;
            let work = || loop {
                match next_job.fetch_add(1, Relaxed) {
                    0 if is_shared => {
                        let ahead = self.guess(values, self.block.min(end - values.len()));
                        lock(&found).0 = ahead;
                    }
                    0 => {}
                    job if (job - 1) * share >= length || lock(&found).1.is_some() => return,
                    job => {
                        let heaps =
                            start + (job - 1) * share..values.len().min(start + job * share);
                        let (failure, steps) = self.arch.dispatch(Checks {
                            sparse: self,
                            values,
                            heaps,
                        });
                        let mut found = lock(&found);
                        (found.1, found.2) =
                            (found.1.into_iter().chain(failure).min(), found.2 + steps);
                    }
                }
            };
            if is_shared {
                platform.in_parallel(&work)
            } else {
                work()
            }
            let (ahead, failure, steps) = std::mem::take(&mut *lock(&found));
            let steps = steps + length as u64 * cost;
            worker.counters.positions += length as u64;
            if let Some((heap, value)) = failure {
                values.truncate(heap);
                self.block = (self.block / 4).max(1);
                return worker.spend(steps).map(|()| Some(value));
            }
            self.block = (self.block + self.block / 4 + 1)
                .min(1 + (length as u64 * BLOCK_STEPS / steps) as usize);
            worker.spend(steps)?;
            if values.len() == end {
                return Ok(None);
            }
            guesses = ahead;
        }
    }

    fn guess_steps(&self) -> u64 {
        1 + (self.rare.len() * self.splits.len() + self.digits.len()) as u64 / 48
    }

    /// Guesses for up to `count` more heaps. It stops at one that has no common value left.
    fn guess<T: Nimber>(&self, values: &[T], count: usize) -> Vec<T> {
        let reach = self.rare.last().map_or(0, |&(heap, _)| heap as usize)
            + self.digits[self.digits.len() - 1].0
            + 1;
        let (start, mut marks) = (values.len(), Marks::new::<T>(self.counts.len()));
        if count == 1 || self.mask == Mask::default() {
            marks.reset::<T>(0, &self.blanks[0][start % 2]);
            return Vec::from_iter(
                self.guess_one(&mut marks, 0, &self.rare, values, start)
                    .map(T::from_index),
            );
        }
        // Only so many of the last values are looked at, so a copy of those can grow while the table is shared.
        let mut window = values[start.saturating_sub(reach)..].to_vec();
        let kept = window.len();
        let near = self
            .rare
            .partition_point(|&(heap, _)| (heap as usize) < LANES);
        'heaps: for first in (start..start + count).step_by(LANES) {
            // A large rare heap's partners are known for several heaps ahead, and lie side by side.
            let (singly, together) = self.rare.split_at(if first >= reach && count >= LANES {
                near
            } else {
                self.rare.len()
            });
            for lane in 0..LANES {
                marks.reset::<T>(lane, &self.blanks[0][(first + lane) % 2]);
            }
            for &(take, _) in self.splits.iter().filter(|_| !together.is_empty()) {
                marks.mark_lanes(&window, window.len() - take, together);
            }
            for (lane, heap) in (first..start + count).take(LANES).enumerate() {
                let Some(value) = self.guess_one(&mut marks, lane, singly, &window, heap) else {
                    break 'heaps;
                };
                window.push(T::from_index(value));
            }
        }
        window.split_off(kept)
    }

    /// `window` ends with the value of the heap before `heap`. Splits with rare heaps other than these are marked already.
    #[inline(always)]
    fn guess_one<T: Nimber>(
        &self,
        marks: &mut Marks,
        lane: usize,
        rare: &[(u32, u32)],
        window: &[T],
        heap: usize,
    ) -> Option<usize> {
        let seen = marks.lane::<T>(lane);
        self.mark_unsplit(seen, window, heap);
        for &(take, _) in self.splits.iter().filter(|(take, _)| *take < heap) {
            // An equal split gives 0, which counts as rare there, so it does no harm where it is illegal.
            let usable = rare.len()
                - rare
                    .iter()
                    .rev()
                    .take_while(|(small, _)| *small as usize + take >= heap)
                    .count();
            let rest = &window[..window.len() - take];
            for &(small, value) in &rare[..usable] {
                seen[(rest[rest.len() - small as usize] ^ T::from_index(value as usize)).index()] =
                    1;
            }
        }
        marks.unseen::<T>(lane, 0)
    }

    #[inline(always)]
    fn mark_unsplit<T: Nimber>(&self, seen: &mut [u8], window: &[T], heap: usize) {
        for &(take, digit) in &self.digits {
            if take == heap && digit.leaves(0) {
                seen[0] = 1;
            } else if take < heap && digit.leaves(1) {
                seen[window[window.len() - take].index()] = 1;
            }
        }
    }

    /// The least rare value below `guess` that is no option of the heap after `values`.
    #[inline(always)]
    fn check<T: Nimber>(
        &self,
        marks: &mut Marks,
        values: &[T],
        guess: usize,
        work: &mut usize,
    ) -> Option<usize> {
        let heap = values.len();
        let seen = marks.reset::<T>(0, &self.blanks[1][heap % 2]);
        self.mark_unsplit(seen, values, heap);
        // Most values turn up among the first splits, which are marked one by one.
        let first = (MARKS_PER_VALUE * guess).div_ceil(self.splits.len());
        let sides = |&(take, digit): &(usize, Digit)| {
            let rest = heap.saturating_sub(take);
            let widest = digit.widest_split(rest as u64) as usize;
            (
                &values[heap.min(1)..][..widest],
                &values[rest - widest..rest],
            )
        };
        for (small, large) in self.splits.iter().map(sides) {
            small
                .iter()
                .zip(large.iter().rev())
                .take(first)
                .for_each(|(&a, &b)| seen[(a ^ b).index()] = 1);
            *work += first.min(small.len());
        }
        #[cfg(target_arch = "x86_64")]
        if let (pulp::Arch::V4(simd), 2) = (self.arch, size_of::<T>()) {
            for (small, large) in self
                .splits
                .iter()
                .map(sides)
                .filter(|(small, _)| small.len() > first)
            {
                let [small, large] =
                    [&small[first..], &large[..large.len() - first]].map(bytemuck::cast_slice);
                *work += super::splits::sift(simd, small, large, &mut seen[..guess]);
            }
            return marks.unseen::<T>(0, 0).filter(|&value| value < guess);
        }
        let mut from = 0;
        'values: while let Some(value) = marks.unseen::<T>(0, from).filter(|&value| value < guess) {
            from = value + 1;

            for (small, large) in self
                .splits
                .iter()
                .map(sides)
                .filter(|(small, _)| small.len() > first)
            {
                if has_split(
                    &small[first..],
                    &large[..large.len() - first],
                    T::from_index(value),
                    work,
                ) {
                    continue 'values;
                }
            }
            return Some(value);
        }
        None
    }
}

const MARKS_PER_VALUE: usize = 2;

/// The checks of some heaps, compiled once for each set of instructions. The heap just past the end
/// of `values` has no guess, and all its rare values are checked.
struct Checks<'a, T> {
    sparse: &'a Sparse,
    values: &'a [T],
    heaps: Range<usize>,
}

impl<T: Nimber> pulp::WithSimd for Checks<'_, T> {
    /// The first heap that fails with its true value, and the steps taken.
    type Output = (Option<(usize, usize)>, u64);

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Self::Output {
        let Checks {
            sparse,
            values,
            heaps,
        } = self;
        let (mut marks, mut work) = (Marks::new::<T>(sparse.counts.len()), 0);
        for heap in heaps {
            let guess = values
                .get(heap)
                .map_or(sparse.counts.len(), |value| value.index());
            if let Some(value) = sparse.check(&mut marks, &values[..heap], guess, &mut work) {
                return (Some((heap, value)), 1 + work as u64 / 48);
            }
        }
        (None, 1 + work as u64 / 48)
    }
}
