//! One thread's memory of whole positions that it has just met.

use upstar_rules::Key;
use upstar_value::table::hash;

/// A direct-mapped cache. A hit saves splitting the position, normalising its parts and adding them.
///
/// By default it is small enough to stay near the processor.
pub(crate) struct Recent<P, V, const MOST_SLOTS: usize = 16384> {
    /// Every slot holds a true entry, since new slots are copies of old ones.
    slots: Vec<(P, V)>,
    writes: usize,
    /// A power of two, up to `MOST_SLOTS`.
    most_slots: usize,
}

impl<P: Key, V: Copy, const MOST_SLOTS: usize> Recent<P, V, MOST_SLOTS> {
    pub(crate) fn new() -> Self {
        Recent {
            slots: Vec::new(),
            writes: 0,
            most_slots: MOST_SLOTS,
        }
    }

    /// A cache that never takes more than about `bytes`.
    pub(crate) fn within(bytes: usize) -> Self {
        let slots = (bytes / size_of::<(P, V)>()).clamp(1, MOST_SLOTS);
        Recent {
            most_slots: 1 << slots.ilog2(),
            ..Recent::new()
        }
    }

    #[inline(always)]
    fn index(&self, position: &P) -> usize {
        position.with_words(hash) as usize & self.slots.len().wrapping_sub(1)
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, position: &P) {
        upstar_value::prefetch(
            self.slots
                .as_ptr()
                .wrapping_add(self.index(position) % MOST_SLOTS),
        );
    }

    #[inline(always)]
    pub(crate) fn get(&self, position: &P) -> Option<V> {
        self.slots
            .get(self.index(position))
            .filter(|(known, _)| known == position)
            .map(|&(_, value)| value)
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, position: P, value: V) {
        if P::WORDS == 0 && position.length() > 8 {
            return;
        }
        self.writes += 1;
        if self.slots.len() < (4 * self.writes).min(self.most_slots) {
            let count = (2 * self.slots.len()).max(1);
            let mut slots = Vec::with_capacity(count);
            upstar_value::prefer_huge_pages(slots.spare_capacity_mut());
            slots.append(&mut self.slots);
            slots.resize(count, (position.clone(), value));
            self.slots = slots;
        }
        let index = self.index(&position);
        self.slots[index] = (position, value);
    }
}
