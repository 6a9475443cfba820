//! One thread's memory of whole positions that it has just met.

use upstar_rules::Key;
use upstar_value::Value;
use upstar_value::table::{SharedTable, hash};

/// Small enough to stay near the processor.
const MOST_SLOTS: usize = 1 << 14;

/// Calls `use_key` with the words of a position.
#[inline(always)]
pub(crate) fn with_key<P: Key, T>(position: &P, use_key: impl FnOnce(&[u64]) -> T) -> T {
    let mut words = [0; SharedTable::MAX_KEY_WORDS];
    position.pack(&mut words[..P::WORDS]);
    use_key(&words[..P::WORDS])
}

/// A direct-mapped cache. A hit saves splitting the position, normalising its parts and adding them.
pub(crate) struct Recent<P> {
    /// Every slot holds a true entry, since new slots are copies of old ones.
    slots: Vec<(P, Value)>,
    writes: usize,
}

impl<P: Key> Recent<P> {
    pub(crate) fn new() -> Self {
        Recent { slots: Vec::new(), writes: 0 }
    }

    #[inline(always)]
    fn index(&self, position: &P) -> usize {
        with_key(position, hash) as usize & self.slots.len().wrapping_sub(1)
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, position: &P) {
        upstar_value::prefetch(self.slots.as_ptr().wrapping_add(self.index(position) % MOST_SLOTS));
    }

    #[inline(always)]
    pub(crate) fn get(&self, position: &P) -> Option<Value> {
        self.slots.get(self.index(position)).filter(|(known, _)| known == position).map(|&(_, value)| value)
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, position: P, value: Value) {
        self.writes += 1;
        if self.slots.len() < self.writes.min(MOST_SLOTS) {
            self.slots.resize((2 * self.slots.len()).max(1), (position.clone(), value));
        }
        let index = self.index(&position);
        self.slots[index] = (position, value);
    }
}
