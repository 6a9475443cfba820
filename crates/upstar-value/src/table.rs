//! A hash table from a few words to one, shared between threads, in which a hit takes no lock.
//!
//! Each thread reads through its own [`View`], which holds a snapshot of every shard. A shard that
//! grows is copied, so a snapshot can be out of date but never wrong: whatever it lacks is looked up
//! again under the shard's lock. Keys are compared whole.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::{Arc, Mutex};

use crate::memory::{lock, prefetch};
use crate::{Budget, Lease, Meter, Result};

const SHARD_BITS: u32 = 6;
const SHARDS: usize = 1 << SHARD_BITS;

/// Open addressing. A slot is the entry, 0 when vacant, and then the key.
#[derive(Clone)]
struct Slots {
    words: Arc<[AtomicU64]>,
    mask: usize,
}

impl Slots {
    fn new(capacity: usize, key_words: usize) -> Slots {
        Slots {
            words: (0..capacity * (key_words + 1))
                .map(|_| AtomicU64::new(0))
                .collect(),
            mask: capacity - 1,
        }
    }

    /// The slot that holds `key` with an accepted entry, or else a vacant one; and its entry.
    #[inline(always)]
    fn probe(&self, hash: u64, key: &[u64], accept: impl Fn(u64) -> bool) -> (&[AtomicU64], u64) {
        let mut index = hash as usize;
        loop {
            index &= self.mask;
            let slot = &self.words[index * (key.len() + 1)..][..key.len() + 1];
            let entry = slot[0].load(Acquire);
            if entry == 0
                || (slot[1..]
                    .iter()
                    .zip(key)
                    .all(|(a, &b)| a.load(Relaxed) == b)
                    && accept(entry))
            {
                return (slot, entry);
            }
            index += 1;
        }
    }
}

#[inline(always)]
fn fill(slot: &[AtomicU64], key: &[u64], entry: u64) {
    for (word, &content) in slot[1..].iter().zip(key) {
        word.store(content, Relaxed);
    }
    slot[0].store(entry, Release);
}

#[repr(align(64))]
struct Shard(Mutex<(Slots, usize)>);

/// The table itself. Entries are non-zero words, and nothing is ever removed.
pub struct SharedTable {
    shards: Box<[Shard; SHARDS]>,
    lease: Lease,
}

/// Mixes words into one.
#[inline(always)]
pub fn hash(key: &[u64]) -> u64 {
    key.iter().fold(0x243f_6a88_85a3_08d3, |state, &word| {
        let product = u128::from(state ^ word) * 0x9e37_79b9_7f4a_7c15;
        let folded = product as u64 ^ (product >> 64) as u64;
        folded.wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(32)
    })
}

#[inline(always)]
fn shard_of(hash: u64) -> usize {
    (hash >> (64 - SHARD_BITS)) as usize
}

impl SharedTable {
    /// The longest key.
    pub const MAX_KEY_WORDS: usize = 8;

    /// An empty table, all of whose keys will have `key_words` words.
    pub fn new(key_words: usize, meter: &Meter) -> SharedTable {
        assert!(key_words <= Self::MAX_KEY_WORDS);
        // One vacant slot counts as full, so it can stand for every shard until the first write.
        let empty = Slots::new(1, key_words);
        let shards = Box::new(std::array::from_fn(|_| {
            Shard(Mutex::new((empty.clone(), 0)))
        }));
        let lease = meter.lease();
        lease.force(size_of::<[Shard; SHARDS]>() + SHARDS * size_of_val(&*empty.words));
        SharedTable { shards, lease }
    }

    /// The number of entries.
    pub fn count(&self) -> usize {
        self.shards.iter().map(|shard| lock(&shard.0).1).sum()
    }

    /// A way in for one thread.
    pub fn view(&self) -> View<'_> {
        View {
            table: self,
            snapshots: Box::new(std::array::from_fn(|i| lock(&self.shards[i].0).0.clone())),
        }
    }

    #[inline]
    fn grown(&self, old: &Slots, key_words: usize, budget: &Budget) -> Result<Slots> {
        let capacity = (2 * (old.mask + 1)).max(16);
        self.lease.grow(capacity * (key_words + 1) * 8, budget)?;
        let new = Slots::new(capacity, key_words);
        for slot in old.words.chunks_exact(key_words + 1) {
            let entry = slot[0].load(Relaxed);
            if entry != 0 {
                let key: [u64; Self::MAX_KEY_WORDS] = std::array::from_fn(|i| {
                    if i < key_words {
                        slot[i + 1].load(Relaxed)
                    } else {
                        0
                    }
                });
                let key = &key[..key_words];
                fill(new.probe(hash(key), key, |_| false).0, key, entry);
            }
        }
        self.lease.shrink(size_of_val(&*old.words));
        Ok(new)
    }
}

/// One thread's access to a [`SharedTable`].
pub struct View<'t> {
    table: &'t SharedTable,
    snapshots: Box<[Slots; SHARDS]>,
}

impl View<'_> {
    /// The entry for `key`. What another thread wrote lately may be missed.
    #[inline(always)]
    pub fn get(&self, key: &[u64]) -> Option<u64> {
        self.find(key, |_| true)
    }

    /// Prepares for a lookup of `key`.
    #[inline(always)]
    pub fn prefetch(&self, key: &[u64]) {
        let hash = hash(key);
        let slots = &self.snapshots[shard_of(hash)];
        prefetch(
            slots
                .words
                .as_ptr()
                .wrapping_add((hash as usize & slots.mask) * (key.len() + 1)),
        );
    }

    /// Like [`View::get`], for a table in which several entries share a key.
    #[inline(always)]
    pub fn find(&self, key: &[u64], accept: impl Fn(u64) -> bool) -> Option<u64> {
        let hash = hash(key);
        let entry = self.snapshots[shard_of(hash)].probe(hash, key, accept).1;
        (entry != 0).then_some(entry)
    }

    /// Sets the entry for `key`.
    #[inline]
    pub fn insert(&mut self, key: &[u64], entry: u64, budget: &Budget) -> Result<()> {
        self.update(key, |_| true, budget, |_| Ok(entry)).map(drop)
    }

    /// Under the lock, replaces the accepted entry for `key`, or its absence, by what `change`
    /// makes of it. Returns the new entry.
    #[inline]
    pub fn update(
        &mut self,
        key: &[u64],
        accept: impl Fn(u64) -> bool,
        budget: &Budget,
        change: impl FnOnce(Option<u64>) -> Result<u64>,
    ) -> Result<u64> {
        let hash = hash(key);
        let mut shard = lock(&self.table.shards[shard_of(hash)].0);
        let (slots, count) = &mut *shard;
        if *count >= (slots.mask + 1) / 4 * 3 {
            *slots = self.table.grown(slots, key.len(), budget)?;
        }
        let snapshot = &mut self.snapshots[shard_of(hash)];
        if snapshot.mask != slots.mask {
            *snapshot = slots.clone();
        }
        let (slot, old) = slots.probe(hash, key, accept);
        let new = change((old != 0).then_some(old))?;
        debug_assert_ne!(new, 0);
        *count += usize::from(old == 0);
        fill(slot, key, new);
        Ok(new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Halt, Unattended};

    #[test]
    fn threads_agree_on_the_first_entry_while_the_table_grows() {
        let (table, budget) = (SharedTable::new(2, &Meter::default()), Budget::unlimited());
        let write = |thread: u64| -> Vec<u64> {
            let mut view = table.view();
            let mut claim = |k| {
                view.update(
                    &[k, !k],
                    |_| true,
                    &budget,
                    |old| Ok(old.unwrap_or(4 * k + thread)),
                )
            };
            (0..50_000).map(|k| claim(k).unwrap()).collect()
        };
        let (a, b) = std::thread::scope(|scope| {
            let other = scope.spawn(|| write(1));
            (write(2), other.join().unwrap())
        });
        assert_eq!(a, b);
        assert_eq!(table.count(), 50_000);
        let view = table.view();
        assert!(
            (0..50_000)
                .all(|k| view.get(&[k, !k]) == Some(a[k as usize]) && view.get(&[k, k]).is_none())
        );
    }

    #[test]
    fn growth_stops_at_the_memory_limit_and_dropping_gives_it_back() {
        let (meter, budget) = (Meter::default(), Budget::new(&Unattended, 100_000));
        let table = SharedTable::new(1, &meter);
        let mut view = table.view();
        assert_eq!(
            (1..100_000).try_for_each(|k| view.insert(&[k], k, &budget)),
            Err(Halt::Memory)
        );
        assert!((50_000..=100_000).contains(&meter.used()));
        drop(view);
        drop(table);
        assert_eq!(meter.used(), 0);
    }
}
