//! A transposition table of bounded size, with whole keys, that threads share without locks.
//!
//! Keys of about one length share a shelf, in which each has a bucket of two entries. An entry is a
//! head, a word of data and the key. The head has, from its lowest bit: a lock, the key's length (8
//! bits), the work behind the entry (7), flags (8) and a count of writes (40). A reader that finds the
//! head unchanged and unlocked after reading the rest has a whole entry.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize, fence};

use upstar_value::{Budget, Lease, Meter, Result, prefetch};

/// The words in an entry of each shelf. A longer key is not kept.
const WIDTHS: [usize; 10] = [3, 4, 5, 6, 8, 12, 16, 32, 64, 128];
const LEAST_BUCKETS: usize = 1 << 9;
/// One write in this many is counted.
const SAMPLE: u64 = 16;
/// Moving so many entries to a larger shelf takes about a millisecond.
const ENTRIES_BETWEEN_POLLS: usize = 1 << 14;
const BUSY_SLOTS: usize = 1 << 12;

/// What is known of a position.
#[derive(Clone, Copy, Default)]
pub(crate) struct Record {
    pub(crate) flags: u8,
    pub(crate) data: u64,
}

#[derive(Default)]
#[repr(align(64))]
struct Shelf {
    words: Box<[AtomicU64]>,
    buckets: usize,
    /// How many new entries it takes before it should grow.
    room: usize,
    written: AtomicUsize,
}

pub(crate) struct Table {
    shelves: [Shelf; WIDTHS.len()],
    is_crowded: AtomicBool,
    /// Hashes of the positions that some thread is in. They only steer the others away.
    busy: Box<[AtomicU32]>,
    lease: Lease,
}

#[inline(always)]
fn shelf_for(key_words: usize) -> Option<usize> {
    WIDTHS.iter().position(|&width| width >= key_words + 2)
}

#[inline(always)]
fn read(entry: &[AtomicU64], key: &[u64]) -> Option<(u64, Record)> {
    let head = entry[0].load(Acquire);
    if head & 0x1ff != (key.len() as u64) << 1
        || !entry[2..]
            .iter()
            .zip(key)
            .all(|(held, &word)| held.load(Relaxed) == word)
    {
        return None;
    }
    let data = entry[1].load(Relaxed);
    fence(Acquire);
    (entry[0].load(Relaxed) == head).then_some((
        head,
        Record {
            flags: (head >> 16) as u8,
            data,
        },
    ))
}

impl Shelf {
    #[inline(always)]
    fn bucket(&self, width: usize, hash: u64) -> Option<[&[AtomicU64]; 2]> {
        let start = ((u128::from(hash) * self.buckets as u128) >> 64) as usize * 2 * width;
        Some(
            self.words
                .get(start..start + 2 * width)?
                .split_at(width)
                .into(),
        )
    }

    /// Writes over the entry for `key`, or else over the one with less work behind it. If another
    /// thread is writing there, nothing is written. Says whether the key is new.
    #[inline(always)]
    fn write(
        &self,
        width: usize,
        hash: u64,
        key: &[u64],
        work: u64,
        change: impl FnOnce(Option<Record>) -> Record,
    ) -> bool {
        let Some(bucket) = self.bucket(width, hash) else {
            return true;
        };
        let (entry, head, old) = match bucket
            .iter()
            .find_map(|entry| Some((entry, read(entry, key)?)))
        {
            Some((entry, (head, old))) => (entry, head, Some(old)),
            None => {
                let heads = bucket.map(|entry| entry[0].load(Relaxed));
                let lesser = usize::from(heads[1] & 0xfffe < heads[0] & 0xfffe);
                (&bucket[lesser], heads[lesser] & !1, None)
            }
        };
        if entry[0]
            .compare_exchange(head, head | 1, Acquire, Relaxed)
            .is_ok()
        {
            fence(Release);
            let (record, work) = (
                change(old),
                work.max(if old.is_some() { head >> 9 & 127 } else { 0 }),
            );
            entry[1].store(record.data, Relaxed);
            entry[2..]
                .iter()
                .zip(key)
                .for_each(|(held, &word)| held.store(word, Relaxed));
            entry[0].store(
                ((head >> 24) + 1) << 24
                    | u64::from(record.flags) << 16
                    | work << 9
                    | (key.len() as u64) << 1,
                Release,
            );
        }
        old.is_none()
    }
}

impl Table {
    pub(crate) fn new(meter: &Meter) -> Table {
        Table {
            shelves: Default::default(),
            is_crowded: AtomicBool::new(false),
            busy: bytemuck::zeroed_slice_box(BUSY_SLOTS),
            lease: meter.lease(),
        }
    }

    /// How many entries it has room for.
    pub(super) fn room(&self) -> usize {
        self.shelves.iter().map(|shelf| 2 * shelf.buckets).sum()
    }

    /// Whether [`Table::grow`] is due.
    #[inline(always)]
    pub(super) fn is_crowded(&self) -> bool {
        self.is_crowded.load(Relaxed)
    }

    /// Enlarges the shelves that are crowded, while that leaves half of the memory for values. One
    /// that cannot grow is from then on overwritten.
    pub(super) fn grow(&mut self, budget: &Budget) -> Result<()> {
        for (shelf, width) in self
            .shelves
            .iter_mut()
            .zip(WIDTHS)
            .filter(|(shelf, _)| shelf.written.load(Relaxed) > shelf.room)
        {
            let fits = (budget.memory() / 2).saturating_sub(self.lease.in_use()) / (16 * width);
            let buckets = (shelf.buckets * if shelf.buckets < 1 << 19 { 4 } else { 2 })
                .max(LEAST_BUCKETS)
                .min(if shelf.buckets == 0 { fits / 8 } else { fits });
            let words = (buckets > shelf.buckets + shelf.buckets / 4)
                .then(|| bytemuck::try_zeroed_slice_box(2 * width * buckets).ok())
                .flatten();
            let Some::<Box<[AtomicU64]>>(words) = words else {
                shelf.room = shelf.room.saturating_mul(2).max(1 << 20);
                continue;
            };
            upstar_value::prefer_huge_pages(&words);
            let grown = Shelf {
                words,
                buckets,
                room: buckets + buckets / 4,
                written: AtomicUsize::new(shelf.written.load(Relaxed).min(shelf.buckets)),
            };
            let mut key = Vec::new();
            for (number, entry) in (1usize..).zip(shelf.words.chunks_exact(width)) {
                if number.is_multiple_of(ENTRIES_BETWEEN_POLLS) {
                    budget.poll()?;
                }
                let head = entry[0].load(Relaxed);
                key.clear();
                key.extend(
                    entry[2..][..(head >> 1) as u8 as usize]
                        .iter()
                        .map(|word| word.load(Relaxed)),
                );
                if !key.is_empty() {
                    grown.write(
                        width,
                        upstar_value::table::hash(&key),
                        &key,
                        head >> 9 & 127,
                        |_| Record {
                            flags: (head >> 16) as u8,
                            data: entry[1].load(Relaxed),
                        },
                    );
                }
            }
            self.lease.shrink(size_of_val(&*shelf.words));
            self.lease.force(size_of_val(&*grown.words));
            *shelf = grown;
        }
        self.is_crowded = AtomicBool::new(false);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, hash: u64, key_words: usize) {
        if let Some(bucket) =
            shelf_for(key_words).and_then(|index| self.shelves[index].bucket(WIDTHS[index], hash))
        {
            prefetch(bucket[0].as_ptr());
            prefetch(bucket[1].as_ptr().wrapping_add(key_words + 1));
        }
    }

    /// `hash` must be that of `key`.
    #[inline(always)]
    pub(crate) fn get(&self, hash: u64, key: &[u64]) -> Option<Record> {
        let index = shelf_for(key.len())?;
        let [first, second] = self.shelves[index].bucket(WIDTHS[index], hash)?;
        read(first, key)
            .or_else(|| read(second, key))
            .map(|(_, record)| record)
    }

    /// Replaces the record for `key`, or its absence, by what `change` makes of it. It took `steps` to find.
    #[inline(always)]
    pub(crate) fn update(
        &self,
        hash: u64,
        key: &[u64],
        steps: u64,
        change: impl FnOnce(Option<Record>) -> Record,
    ) {
        let Some(index) = shelf_for(key.len()).filter(|_| !key.is_empty()) else {
            return;
        };
        let shelf = &self.shelves[index];
        let is_new = shelf.write(
            WIDTHS[index],
            hash,
            key,
            u64::from((steps | 1).ilog2() + 1),
            change,
        );
        if is_new
            && (hash.is_multiple_of(SAMPLE) || shelf.buckets == 0)
            && shelf.written.fetch_add(SAMPLE as usize, Relaxed) + SAMPLE as usize > shelf.room
        {
            self.is_crowded.store(true, Relaxed);
        }
    }

    /// Whether some thread seems to be in the position with this hash.
    #[inline(always)]
    pub(crate) fn is_busy(&self, hash: u64) -> bool {
        self.busy[hash as usize % BUSY_SLOTS].load(Relaxed) == (hash >> 32) as u32
    }

    #[inline(always)]
    pub(crate) fn set_busy(&self, hash: u64, is_busy: bool) {
        self.busy[hash as usize % BUSY_SLOTS]
            .store(if is_busy { (hash >> 32) as u32 } else { 0 }, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use upstar_value::Unattended;
    use upstar_value::table::hash;

    use super::*;

    #[test]
    fn a_full_table_under_two_writers_forgets_but_never_lies() {
        let (mut table, budget) = (
            Table::new(&Meter::default()),
            Budget::new(&Unattended, 40_000),
        );
        table.update(1, &[1, 2], 1, |_| Record::default());
        table.grow(&budget).unwrap();
        let work = |seed| {
            let (mut rng, mut hits) = (fastrand::Rng::with_seed(seed), 0);
            for _ in 0..300_000 {
                let key = [rng.u64(..20), rng.u64(..20)];
                let truth = 100 * key[0] + key[1];
                table.get(hash(&key), &key).into_iter().for_each(|record| {
                    assert_eq!((record.data, record.flags), (truth, truth as u8));
                    hits += 1;
                });
                table.update(hash(&key), &key, rng.u64(..9), |_| Record {
                    flags: truth as u8,
                    data: truth,
                });
            }
            assert!((10_000..200_000).contains(&hits), "{hits}");
        };
        std::thread::scope(|scope| {
            scope.spawn(|| work(1));
            work(2);
        });
    }
}
