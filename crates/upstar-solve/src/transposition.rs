//! The transposition table of the searches for the winner.
//!
//! It has a bounded size, and threads share it without locks. It may forget but never lies, since
//! keys are compared whole.
//!
//! # Layout
//!
//! Keys differ in length, so the table is a row of *size classes*, each with entries of one width.
//! A key goes to the narrowest class that holds it, where its hash chooses a bucket of two entries.
//! An entry is a run of 64-bit words:
//!
//! | Word | Content |
//! |---|---|
//! | 0 | The [`Header`] |
//! | 1 | [`Record::data`] |
//! | 2 and on | The key, and then padding up to the class's width |
//!
//! So an entry with a key of one word takes 24 bytes.
//!
//! # Threads
//!
//! Each entry is a sequence lock. A writer sets the header's lock bit, writes, and then stores a
//! header with a new version. A reader that finds the header unlocked, and unchanged after it has
//! read the rest, has a whole entry. Nobody waits: a locked entry is a miss to a reader, and a
//! second writer gives up.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, fence};

use upstar_value::table::hash;
use upstar_value::{Budget, Lease, Meter, Result, prefetch};

/// The words in an entry of each size class. A key that fits none is not kept.
const WIDTHS: [usize; 10] = [3, 4, 5, 6, 8, 12, 16, 32, 64, 128];
const HEADER_WORD: usize = 0;
const DATA_WORD: usize = 1;
const FIRST_KEY_WORD: usize = 2;
const BUCKET_ENTRIES: usize = 2;

/// A size class starts with this many buckets.
const LEAST_BUCKETS: usize = 1 << 9;
/// Up to this many buckets a class grows fourfold, and then twofold.
const MOST_QUADRUPLED_BUCKETS: usize = 1 << 19;
/// A class that could not grow tries again after this many new entries, or more.
const LEAST_ENTRIES_BEFORE_RETRY: usize = 1 << 20;
/// Only one new entry in this many is counted, so that threads seldom write to the same counter.
const SAMPLE: usize = 16;
/// Moving so many entries to a larger class takes about a millisecond.
const ENTRIES_BETWEEN_POLLS: usize = 1 << 14;

/// What is known of a position. Each search gives the fields its own meaning.
#[derive(Clone, Copy, Default)]
pub(crate) struct Record {
    pub(crate) flags: u8,
    pub(crate) data: u64,
}

/// The first word of an entry. It is 0 in an entry that is empty.
///
/// | Bits | Content |
/// |---|---|
/// | 0 | The lock |
/// | 1 to 8 | The key's length in words |
/// | 9 to 15 | The work behind the entry: the number of binary digits in its count of steps |
/// | 16 to 23 | [`Record::flags`] |
/// | 24 to 63 | The version, which counts writes |
#[derive(Clone, Copy, PartialEq, Eq)]
struct Header(u64);

impl Header {
    const LOCK: u64 = 1;
    const LENGTH_SHIFT: u32 = 1;
    const WORK_SHIFT: u32 = 9;
    const FLAGS_SHIFT: u32 = 16;
    const VERSION_SHIFT: u32 = 24;

    /// The bits below `end`.
    #[inline]
    fn below(self, end: u32) -> u64 {
        self.0 & ((1 << end) - 1)
    }

    #[inline]
    fn key_length(self) -> usize {
        (self.below(Self::WORK_SHIFT) >> Self::LENGTH_SHIFT) as usize
    }

    #[inline]
    fn is_unlocked_with_length(self, key_length: usize) -> bool {
        self.below(Self::WORK_SHIFT) == (key_length as u64) << Self::LENGTH_SHIFT
    }

    #[inline]
    fn work(self) -> u64 {
        self.below(Self::FLAGS_SHIFT) >> Self::WORK_SHIFT
    }

    #[inline]
    fn flags(self) -> u8 {
        (self.0 >> Self::FLAGS_SHIFT) as u8
    }

    /// Orders entries by their work, and then by the length of their keys.
    #[inline]
    fn worth(self) -> u64 {
        self.unlocked().below(Self::FLAGS_SHIFT)
    }

    #[inline]
    fn unlocked(self) -> Header {
        Header(self.0 & !Self::LOCK)
    }

    /// The header of the next version of the entry.
    #[inline]
    fn rewritten(self, key_length: usize, work: u64, flags: u8) -> Header {
        let version = (self.0 >> Self::VERSION_SHIFT) + 1;
        Header(
            version << Self::VERSION_SHIFT
                | u64::from(flags) << Self::FLAGS_SHIFT
                | work << Self::WORK_SHIFT
                | (key_length as u64) << Self::LENGTH_SHIFT,
        )
    }
}

const _: () = {
    let longest_key = WIDTHS[WIDTHS.len() - 1] - FIRST_KEY_WORD;
    assert!(longest_key < 1 << (Header::WORK_SHIFT - Header::LENGTH_SHIFT));
    assert!(u64::BITS < 1 << (Header::FLAGS_SHIFT - Header::WORK_SHIFT));
    assert!(Header::VERSION_SHIFT - Header::FLAGS_SHIFT == u8::BITS);
    assert!(WIDTHS[0] * size_of::<AtomicU64>() == 24);
    // One cache line each, so that counting in one class does not slow reading in another.
    assert!(size_of::<SizeClass>() == 64);
};

type Entry = [AtomicU64];

/// The header and the record of an entry, if it holds `key` and nobody is writing it.
#[inline(always)]
fn read(entry: &Entry, key: &[u64]) -> Option<(Header, Record)> {
    let header = Header(entry[HEADER_WORD].load(Acquire));
    let holds_key = header.is_unlocked_with_length(key.len())
        && entry[FIRST_KEY_WORD..]
            .iter()
            .zip(key)
            .all(|(held, &word)| held.load(Relaxed) == word);
    if !holds_key {
        return None;
    }
    let record = Record {
        flags: header.flags(),
        data: entry[DATA_WORD].load(Relaxed),
    };
    fence(Acquire);
    let is_unchanged = entry[HEADER_WORD].load(Relaxed) == header.0;
    is_unchanged.then_some((header, record))
}

/// The entries of one width.
///
/// Its methods are told the width, which is a constant wherever the length of the key is one.
#[derive(Default)]
#[repr(align(64))]
struct SizeClass {
    words: Box<[AtomicU64]>,
    buckets: usize,
    /// About how many new entries have been written.
    written: AtomicUsize,
    /// It should grow when `written` passes this.
    growth_threshold: usize,
}

/// The index of the narrowest class that holds a key.
#[inline(always)]
fn class_for(key_length: usize) -> Option<usize> {
    WIDTHS
        .iter()
        .position(|&width| width >= FIRST_KEY_WORD + key_length)
}

impl SizeClass {
    /// The bucket for a hash, unless the class has no memory yet.
    #[inline(always)]
    fn bucket(&self, width: usize, hash: u64) -> Option<[&Entry; BUCKET_ENTRIES]> {
        // Lemire's multiplication reduces a hash to any range without a division.
        let index = ((u128::from(hash) * self.buckets as u128) >> 64) as usize;
        let start = index * BUCKET_ENTRIES * width;
        let words = self.words.get(start..start + BUCKET_ENTRIES * width)?;
        Some(words.split_at(width).into())
    }

    /// Writes over the entry for `key`, or else over the one with less work behind it. If another
    /// thread is writing there, nothing is written. Says whether the key is new.
    #[inline(always)]
    fn write(
        &self,
        width: usize,
        hash: u64,
        key: &[u64],
        mut work: u64,
        change: impl FnOnce(Option<Record>) -> Record,
    ) -> bool {
        let Some(bucket) = self.bucket(width, hash) else {
            return true;
        };
        let found = bucket
            .iter()
            .find_map(|&entry| Some((entry, read(entry, key)?)));
        let (entry, header, old) = match found {
            Some((entry, (header, old))) => {
                work = work.max(header.work());
                (entry, header, Some(old))
            }
            None => {
                let headers = bucket.map(|entry| Header(entry[HEADER_WORD].load(Relaxed)));
                let victim = usize::from(headers[1].worth() < headers[0].worth());
                (bucket[victim], headers[victim].unlocked(), None)
            }
        };
        let has_lock = entry[HEADER_WORD]
            .compare_exchange(header.0, header.0 | Header::LOCK, Acquire, Relaxed)
            .is_ok();
        if has_lock {
            fence(Release);
            let record = change(old);
            entry[DATA_WORD].store(record.data, Relaxed);
            for (held, &word) in entry[FIRST_KEY_WORD..].iter().zip(key) {
                held.store(word, Relaxed);
            }
            let header = header.rewritten(key.len(), work, record.flags);
            entry[HEADER_WORD].store(header.0, Release);
        }
        old.is_none()
    }

    /// An empty class to take this one's place, if one that is worth the move fits in `bytes`.
    fn larger(&self, width: usize, bytes: usize) -> Option<SizeClass> {
        let mut affordable = bytes / (BUCKET_ENTRIES * width * size_of::<AtomicU64>());
        if self.buckets == 0 {
            // A class may turn out to be little used, so it starts with no more than an eighth.
            affordable /= 8;
        }
        let factor = if self.buckets < MOST_QUADRUPLED_BUCKETS {
            4
        } else {
            2
        };
        let buckets = (factor * self.buckets).max(LEAST_BUCKETS).min(affordable);
        if buckets <= self.buckets + self.buckets / 4 {
            return None;
        }
        let words = bytemuck::try_zeroed_slice_box(BUCKET_ENTRIES * width * buckets).ok()?;
        upstar_value::prefer_huge_pages::<AtomicU64>(&words);
        Some(SizeClass {
            words,
            buckets,
            written: AtomicUsize::new(self.written.load(Relaxed).min(self.buckets)),
            // That is five eighths of the entries.
            growth_threshold: buckets + buckets / 4,
        })
    }

    /// Copies every entry. No other thread may be writing.
    fn rehash_into(&self, larger: &SizeClass, width: usize, budget: &Budget) -> Result<()> {
        let mut key = Vec::new();
        for (count, entry) in (1usize..).zip(self.words.chunks_exact(width)) {
            if count.is_multiple_of(ENTRIES_BETWEEN_POLLS) {
                budget.poll()?;
            }
            let header = Header(entry[HEADER_WORD].load(Relaxed));
            let key_words = &entry[FIRST_KEY_WORD..][..header.key_length()];
            if key_words.is_empty() {
                continue;
            }
            key.clear();
            key.extend(key_words.iter().map(|word| word.load(Relaxed)));
            let record = Record {
                flags: header.flags(),
                data: entry[DATA_WORD].load(Relaxed),
            };
            larger.write(width, hash(&key), &key, header.work(), |_| record);
        }
        Ok(())
    }
}

/// A [`Record`] for each of some keys. Wherever a method takes a hash, it must be that of the key.
pub(crate) struct TranspositionTable {
    classes: [SizeClass; WIDTHS.len()],
    is_crowded: AtomicBool,
    lease: Lease,
}

impl TranspositionTable {
    /// A table that takes no memory until its first [`grow`](Self::grow) after a write.
    pub(crate) fn new(meter: &Meter) -> TranspositionTable {
        TranspositionTable {
            classes: Default::default(),
            is_crowded: AtomicBool::new(false),
            lease: meter.lease(),
        }
    }

    /// How many entries it has room for.
    pub(crate) fn capacity(&self) -> usize {
        let buckets: usize = self.classes.iter().map(|class| class.buckets).sum();
        BUCKET_ENTRIES * buckets
    }

    /// Whether [`grow`](Self::grow) is due.
    #[inline]
    pub(crate) fn is_crowded(&self) -> bool {
        self.is_crowded.load(Relaxed)
    }

    /// Enlarges the classes that are crowded, while that leaves half of the memory for values. In
    /// one that cannot grow, new entries replace old ones.
    pub(crate) fn grow(&mut self, budget: &Budget) -> Result<()> {
        for (class, width) in self.classes.iter_mut().zip(WIDTHS) {
            if class.written.load(Relaxed) <= class.growth_threshold {
                continue;
            }
            let free_bytes = (budget.memory() / 2).saturating_sub(self.lease.in_use());
            let Some(larger) = class.larger(width, free_bytes) else {
                let doubled = class.growth_threshold.saturating_mul(2);
                class.growth_threshold = doubled.max(LEAST_ENTRIES_BEFORE_RETRY);
                continue;
            };
            class.rehash_into(&larger, width, budget)?;
            self.lease.shrink(size_of_val(&*class.words));
            self.lease.force(size_of_val(&*larger.words));
            *class = larger;
        }
        self.is_crowded = AtomicBool::new(false);
        Ok(())
    }

    #[inline(always)]
    fn bucket(&self, hash: u64, key_length: usize) -> Option<[&Entry; BUCKET_ENTRIES]> {
        let index = class_for(key_length)?;
        self.classes[index].bucket(WIDTHS[index], hash)
    }

    /// Starts to fetch both ends of a bucket that will be looked up soon.
    #[inline(always)]
    pub(crate) fn prefetch(&self, hash: u64, key_length: usize) {
        if let Some([first, second]) = self.bucket(hash, key_length) {
            prefetch(first.as_ptr());
            prefetch(
                second
                    .as_ptr()
                    .wrapping_add(FIRST_KEY_WORD + key_length - 1),
            );
        }
    }

    /// The record for a key, which must not be empty.
    #[inline(always)]
    pub(crate) fn get(&self, hash: u64, key: &[u64]) -> Option<Record> {
        let [first, second] = self.bucket(hash, key.len())?;
        let (_, record) = read(first, key).or_else(|| read(second, key))?;
        Some(record)
    }

    /// Replaces the record for `key`, or its absence, by what `change` makes of it. That took
    /// `steps` to find. An empty key is not kept.
    #[inline(always)]
    pub(crate) fn update(
        &self,
        hash: u64,
        key: &[u64],
        steps: u64,
        change: impl FnOnce(Option<Record>) -> Record,
    ) {
        if key.is_empty() {
            return;
        }
        let Some(index) = class_for(key.len()) else {
            return;
        };
        let class = &self.classes[index];
        let work = u64::from((steps | 1).ilog2() + 1);
        let is_new = class.write(WIDTHS[index], hash, key, work, change);
        if is_new && (hash.is_multiple_of(SAMPLE as u64) || class.buckets == 0) {
            let written = class.written.fetch_add(SAMPLE, Relaxed) + SAMPLE;
            if written > class.growth_threshold {
                self.is_crowded.store(true, Relaxed);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use upstar_value::Unattended;

    use super::*;

    #[test]
    fn a_full_table_under_two_writers_forgets_but_never_lies() {
        let mut table = TranspositionTable::new(&Meter::default());
        table.update(1, &[1, 2], 1, |_| Record::default());
        table.grow(&Budget::new(&Unattended, 40_000)).unwrap();
        let work = |seed| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut hits = 0;
            for _ in 0..300_000 {
                let key = [rng.u64(..20), rng.u64(..20)];
                let truth = 100 * key[0] + key[1];
                if let Some(record) = table.get(hash(&key), &key) {
                    assert_eq!((record.data, record.flags), (truth, truth as u8));
                    hits += 1;
                }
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
