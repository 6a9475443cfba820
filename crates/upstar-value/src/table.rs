//! A hash table from a few words to one, shared between threads, in which a hit takes no lock.
//!
//! Each thread reads through its own [`View`], which holds a snapshot of every shard. A shard that
//! grows is copied, so a snapshot can be out of date but never wrong: whatever it lacks is looked
//! up again under the shard's lock. Keys are compared whole.
//!
//! The top bits of a key's hash choose the shard, and the low bits the first slot to probe. A slot
//! takes one word more than the key:
//!
//! | Word | Content |
//! |---|---|
//! | 0 | the entry, or 0 if the slot is vacant |
//! | 1 and on | the key |
//!
//! The entry is written last, with release ordering, so a reader that sees it sees the whole key.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::{Arc, Mutex};

use crate::{Budget, Lease, Meter, Result, lock, prefetch};

const SHARD_BITS: u32 = 6;
const SHARDS: usize = 1 << SHARD_BITS;
/// The slots in a shard after its first write.
const FIRST_CAPACITY: usize = 16;
const VACANT: u64 = 0;

/// Open addressing with linear probing, in a power of two of slots.
#[derive(Clone)]
struct Slots {
    words: Arc<[AtomicU64]>,
    /// One less than the number of slots.
    mask: usize,
}

/// Where a probe ended.
struct Probe<'t> {
    slot: &'t [AtomicU64],
    /// What the slot held, which may be [`VACANT`].
    entry: u64,
}

impl Slots {
    fn new(capacity: usize, key_words: usize) -> Slots {
        Slots {
            words: (0..capacity * (key_words + 1))
                .map(|_| AtomicU64::new(VACANT))
                .collect(),
            mask: capacity - 1,
        }
    }

    #[inline]
    fn capacity(&self) -> usize {
        self.mask + 1
    }

    /// The slot that holds `key` with an accepted entry, or else a vacant one.
    #[inline(always)]
    fn probe(&self, hash: u64, key: &[u64], accept: impl Fn(u64) -> bool) -> Probe<'_> {
        let mut index = hash as usize;
        loop {
            index &= self.mask;
            let slot = &self.words[index * (key.len() + 1)..][..key.len() + 1];
            let entry = slot[0].load(Acquire);
            if entry == VACANT || (holds_key(slot, key) && accept(entry)) {
                return Probe { slot, entry };
            }
            index += 1;
        }
    }
}

#[inline(always)]
fn holds_key(slot: &[AtomicU64], key: &[u64]) -> bool {
    let mut pairs = slot[1..].iter().zip(key);
    pairs.all(|(word, &wanted)| word.load(Relaxed) == wanted)
}

#[inline(always)]
fn fill(slot: &[AtomicU64], key: &[u64], entry: u64) {
    for (word, &content) in slot[1..].iter().zip(key) {
        word.store(content, Relaxed);
    }
    slot[0].store(entry, Release);
}

/// It has a cache line to itself, so that writers to different shards do not slow each other.
#[repr(align(64))]
struct Shard(Mutex<ShardState>);

struct ShardState {
    slots: Slots,
    /// The slots that are not vacant.
    count: usize,
}

impl ShardState {
    /// Probes grow long past a load of three quarters.
    #[inline]
    fn is_full(&self) -> bool {
        self.count >= self.slots.capacity() / 4 * 3
    }
}

/// The table itself. Entries are non-zero words, and nothing is ever removed.
///
/// A hit costs a hash and usually one cache miss. A write takes the lock of one shard in 64.
///
/// ```
/// use upstar_value::{Budget, Meter, table::SharedTable};
///
/// let table = SharedTable::new(2, &Meter::default());
/// let mut view = table.view();
/// view.insert(&[3, 4], 7, &Budget::unlimited())?;
/// assert_eq!(view.get(&[3, 4]), Some(7));
/// assert_eq!(view.get(&[4, 3]), None);
/// # Ok::<(), upstar_value::Halt>(())
/// ```
pub struct SharedTable {
    shards: Box<[Shard; SHARDS]>,
    lease: Lease,
}

/// Mixes words into one, by a folded multiplication for each. The constants are arbitrary odd
/// numbers with well-mixed bits. It is not meant to resist chosen keys.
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
            Shard(Mutex::new(ShardState {
                slots: empty.clone(),
                count: 0,
            }))
        }));
        let lease = meter.lease();
        lease.force(size_of::<[Shard; SHARDS]>() + SHARDS * size_of_val(&*empty.words));
        SharedTable { shards, lease }
    }

    /// The number of entries.
    pub fn count(&self) -> usize {
        self.shards.iter().map(|shard| lock(&shard.0).count).sum()
    }

    /// A way in for one thread.
    pub fn view(&self) -> View<'_> {
        View {
            table: self,
            snapshots: Box::new(std::array::from_fn(|i| {
                lock(&self.shards[i].0).slots.clone()
            })),
        }
    }

    /// A copy with twice the slots. The old ones live on in the snapshots that still hold them.
    #[inline]
    fn grown(&self, old: &Slots, key_words: usize, budget: &Budget) -> Result<Slots> {
        let capacity = (2 * old.capacity()).max(FIRST_CAPACITY);
        self.lease
            .grow(capacity * (key_words + 1) * size_of::<u64>(), budget)?;
        let new = Slots::new(capacity, key_words);
        let mut buffer = [0; Self::MAX_KEY_WORDS];
        let key = &mut buffer[..key_words];
        for slot in old.words.chunks_exact(key_words + 1) {
            let entry = slot[0].load(Relaxed);
            if entry == VACANT {
                continue;
            }
            for (word, stored) in key.iter_mut().zip(&slot[1..]) {
                *word = stored.load(Relaxed);
            }
            let vacant = new.probe(hash(key), key, |_| false).slot;
            fill(vacant, key, entry);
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
        let first_word = (hash as usize & slots.mask) * (key.len() + 1);
        prefetch(slots.words.as_ptr().wrapping_add(first_word));
    }

    /// Like [`View::get`], for a table in which several entries share a key.
    #[inline(always)]
    pub fn find(&self, key: &[u64], accept: impl Fn(u64) -> bool) -> Option<u64> {
        let hash = hash(key);
        let entry = self.snapshots[shard_of(hash)]
            .probe(hash, key, accept)
            .entry;
        (entry != VACANT).then_some(entry)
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
        if shard.is_full() {
            shard.slots = self.table.grown(&shard.slots, key.len(), budget)?;
        }
        let ShardState { slots, count } = &mut *shard;
        let snapshot = &mut self.snapshots[shard_of(hash)];
        if snapshot.mask != slots.mask {
            *snapshot = slots.clone();
        }
        let Probe { slot, entry: old } = slots.probe(hash, key, accept);
        let new = change((old != VACANT).then_some(old))?;
        debug_assert_ne!(new, VACANT);
        *count += usize::from(old == VACANT);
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
        let table = SharedTable::new(2, &Meter::default());
        let budget = Budget::unlimited();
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
        let meter = Meter::default();
        let budget = Budget::new(&Unattended, 100_000);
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
