//! The check of a guess: every smaller rare value must be an option.
//!
//! Everything here is inlined into [`Checks`], so that it is compiled for each set of instructions.

use std::ops::Range;

use super::marks::Marks;
use super::space::{SPLITS_PER_STEP, SparseSpace, Take};
use super::splits::Splits;
use crate::heap::table::Nimber;

/// Most values turn up among the first splits, which are marked one by one: this many for each
/// value below the guess. The few values left are then searched for.
const MARKS_PER_VALUE: usize = 2;

/// A heap whose guess was wrong, and its true value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Correction {
    pub(super) heap: usize,
    pub(super) value: usize,
}

/// What came of some checks.
#[derive(Default)]
pub(super) struct Checked {
    /// The first that failed.
    pub(super) correction: Option<Correction>,
    pub(super) steps: u64,
}

impl Checked {
    /// Takes in the result of other checks.
    pub(super) fn merge(&mut self, other: Checked) {
        let corrections = [self.correction, other.correction];
        self.correction = corrections.into_iter().flatten().min();
        self.steps += other.steps;
    }
}

/// The checks of some heaps, whose guesses are in `values`. The heap just past the end of `values`
/// has no guess, and all its rare values are checked.
pub(super) struct Checks<'a, T> {
    pub(super) space: &'a SparseSpace,
    pub(super) arch: pulp::Arch,
    pub(super) values: &'a [T],
    pub(super) heaps: Range<usize>,
}

impl<T: Nimber> pulp::WithSimd for Checks<'_, T> {
    type Output = Checked;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Checked {
        let bound = self.space.value_bound();
        let mut marks = Marks::new::<T>(bound);
        let mut work = 0;
        let mut correction = None;
        for heap in self.heaps.clone() {
            let guess = self.values.get(heap).map_or(bound, |value| value.index());
            if let Some(value) = self.missing_value(&mut marks, heap, guess, &mut work) {
                correction = Some(Correction { heap, value });
                break;
            }
        }
        Checked {
            correction,
            steps: 1 + work as u64 / SPLITS_PER_STEP,
        }
    }
}

impl<T: Nimber> Checks<'_, T> {
    pub(super) fn run(self) -> Checked {
        self.arch.dispatch(self)
    }

    /// The least rare value below `guess` that is no option of `heap`.
    #[inline(always)]
    fn missing_value(
        &self,
        marks: &mut Marks,
        heap: usize,
        guess: usize,
        work: &mut usize,
    ) -> Option<usize> {
        let space = self.space;
        let values = &self.values[..heap];
        let takes = &space.splitting_takes;
        let seen = marks.reset::<T>(0, &space.common_marks[heap % 2]);
        space.mark_unsplit(seen, values, heap);

        let marked = (MARKS_PER_VALUE * guess).div_ceil(takes.len());
        for take in takes {
            *work += splits_after(take, values).mark_first(marked, seen);
        }

        #[cfg(target_arch = "x86_64")]
        if let pulp::Arch::V4(simd) = self.arch
            && size_of::<T>() == size_of::<u16>()
        {
            for take in takes {
                if let Some(rest) = splits_after(take, values).skip(marked) {
                    *work += rest.cast().sift(simd, &mut seen[..guess]);
                }
            }
            return marks.unseen::<T>(0, 0).filter(|&value| value < guess);
        }

        let mut from = 0;
        'values: while let Some(value) = marks.unseen::<T>(0, from).filter(|&value| value < guess) {
            from = value + 1;
            for take in takes {
                if let Some(rest) = splits_after(take, values).skip(marked)
                    && rest.contains(T::from_index(value), work)
                {
                    continue 'values;
                }
            }
            return Some(value);
        }
        None
    }
}

/// The splits that a take leaves of the heap after `values`.
#[inline(always)]
fn splits_after<'a, T>(take: &Take, values: &'a [T]) -> Splits<'a, T> {
    let heap = values.len();
    let rest = heap.saturating_sub(take.counters);
    let count = take.digit.widest_split(rest as u64) as usize;
    Splits {
        small: &values[heap.min(1)..][..count],
        large: &values[rest - count..rest],
    }
}
