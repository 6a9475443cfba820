//! Which values have been seen among the options of a few heaps.

use super::table::Nimber;

/// How many heaps are marked at once.
pub(super) const LANES: usize = 8;
/// Keeps the lanes in different sets of the processor's cache, and lets a word be read at any value.
const GAP: usize = 576;

/// For each lane, a byte for each value. There is room for every value of the type, so that no index
/// needs a test.
pub(super) struct Marks {
    bytes: Vec<u8>,
    bound: usize,
}

thread_local! {
    static SPARE: std::cell::Cell<Vec<u8>> = const { std::cell::Cell::new(Vec::new()) };
}

impl Marks {
    /// For values below `bound`.
    pub(super) fn new<T: Nimber>(bound: usize) -> Marks {
        let mut bytes = SPARE.take();
        bytes.resize(bytes.len().max(LANES * (T::RANGE + GAP)), 1);
        Marks { bytes, bound }
    }

    #[inline(always)]
    pub(super) fn lane<T: Nimber>(&mut self, lane: usize) -> &mut [u8] {
        &mut self.bytes[lane * (T::RANGE + GAP)..][..T::RANGE]
    }

    #[inline(always)]
    pub(super) fn reset<T: Nimber>(&mut self, lane: usize, blank: &[u8]) -> &mut [u8] {
        let seen = self.lane::<T>(lane);
        seen[..blank.len()].copy_from_slice(blank);
        seen
    }

    /// For each heap and its value, marks the nim-sum with the value that far back from `end` in the
    /// first lane, from one past `end` in the second, and so on.
    #[inline(never)]
    pub(super) fn mark_lanes<T: Nimber>(&mut self, window: &[T], end: usize, heaps: &[(u32, u32)]) {
        let bytes = &mut self.bytes[..LANES * (T::RANGE + GAP)];
        for &(back, value) in heaps {
            let partners = &window[end - back as usize..][..LANES];
            for (lane, &partner) in partners.iter().enumerate() {
                bytes
                    [lane * (T::RANGE + GAP) + (partner ^ T::from_index(value as usize)).index()] =
                    1;
            }
        }
    }

    /// The first value from `from` on that is not marked.
    #[inline(always)]
    pub(super) fn unseen<T: Nimber>(&self, lane: usize, mut from: usize) -> Option<usize> {
        let seen = &self.bytes[lane * (T::RANGE + GAP)..];
        while from < self.bound {
            let zeros = !u64::from_le_bytes(*seen[from..].first_chunk()?) & 0x0101_0101_0101_0101;
            if zeros != 0 {
                return Some(from + zeros.trailing_zeros() as usize / 8)
                    .filter(|&value| value < self.bound);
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
