//! Which values have been seen among the options of a few heaps.

use std::cell::Cell;

use crate::heap::table::Nimber;

/// How many heaps are marked at once, each in a lane of its own.
pub(super) const LANES: usize = 8;
/// Keeps the lanes in different sets of the processor's cache, and lets a word be read at any
/// value.
const GAP: usize = 576;

/// A heap with a rare value.
#[derive(Clone, Copy)]
pub(super) struct RareHeap {
    pub(super) size: u32,
    pub(super) value: u32,
}

/// For each lane, a byte for each value: 1 if it is marked, and otherwise 0. There is room for
/// every value of the type, so that no index needs a test.
pub(super) struct Marks {
    bytes: Vec<u8>,
    /// Only values below this are of interest.
    bound: usize,
}

thread_local! {
    /// The bytes of this thread's last [`Marks`]. They can be half a megabyte, and are needed
    /// often.
    static SPARE: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// The distance from one lane to the next.
const fn stride<T: Nimber>() -> usize {
    T::RANGE + GAP
}

impl Marks {
    /// For values below `bound`. Each lane must be reset before it is used.
    pub(super) fn new<T: Nimber>(bound: usize) -> Marks {
        let mut bytes = SPARE.take();
        bytes.resize(bytes.len().max(LANES * stride::<T>()), 1);
        Marks { bytes, bound }
    }

    #[inline(always)]
    pub(super) fn lane<T: Nimber>(&mut self, lane: usize) -> &mut [u8] {
        &mut self.bytes[lane * stride::<T>()..][..T::RANGE]
    }

    /// Gives a lane these marks to start from.
    #[inline(always)]
    pub(super) fn reset<T: Nimber>(&mut self, lane: usize, start: &[u8]) -> &mut [u8] {
        let seen = self.lane::<T>(lane);
        seen[..start.len()].copy_from_slice(start);
        seen
    }

    /// Marks the splits that have one of these heaps in them: of `end` counters in the first lane,
    /// of one more in the second, and so on. `end` is an index into `window`.
    #[inline(never)]
    pub(super) fn mark_lanes<T: Nimber>(&mut self, window: &[T], end: usize, heaps: &[RareHeap]) {
        let bytes = &mut self.bytes[..LANES * stride::<T>()];
        for heap in heaps {
            let value = T::from_index(heap.value as usize);
            let partners = &window[end - heap.size as usize..][..LANES];
            for (lane, &partner) in partners.iter().enumerate() {
                bytes[lane * stride::<T>() + (partner ^ value).index()] = 1;
            }
        }
    }

    /// The first value from `from` on that is not marked. It reads eight marks at a time.
    #[inline(always)]
    pub(super) fn unseen<T: Nimber>(&self, lane: usize, mut from: usize) -> Option<usize> {
        const EIGHT_MARKS: u64 = 0x0101_0101_0101_0101;
        let seen = &self.bytes[lane * stride::<T>()..];
        while from < self.bound {
            let unmarked = !u64::from_le_bytes(*seen[from..].first_chunk()?) & EIGHT_MARKS;
            if unmarked != 0 {
                let value = from + unmarked.trailing_zeros() as usize / 8;
                return (value < self.bound).then_some(value);
            }
            from += 8;
        }
        None
    }
}

impl Drop for Marks {
    fn drop(&mut self) {
        SPARE.set(std::mem::take(&mut self.bytes));
    }
}
