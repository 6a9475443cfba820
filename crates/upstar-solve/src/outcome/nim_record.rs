//! What the impartial search keeps in the transposition table.

use crate::transposition::Record;

/// A set of nim values below 64.
#[derive(Clone, Copy, Default)]
pub(super) struct NimSet(u64);

impl NimSet {
    /// Every value above `n`, which must be less than 63.
    #[inline]
    pub(super) fn above(n: u64) -> NimSet {
        NimSet(u64::MAX << (n + 1))
    }

    #[inline]
    pub(super) fn contains(self, n: u64) -> bool {
        n < 64 && self.0 >> n & 1 == 1
    }

    /// Adds a value, unless it is too large to hold.
    #[inline]
    pub(super) fn insert(&mut self, n: u64) {
        self.0 |= 1u64.unbounded_shl(n.min(64) as u32);
    }

    #[inline]
    pub(super) fn union(self, other: NimSet) -> NimSet {
        NimSet(self.0 | other.0)
    }
}

/// What is known of a component's nim value.
#[derive(Clone, Copy)]
pub(super) enum NimRecord {
    Exact(u64),
    /// It is none of these. The set is empty for a component that the table lacks.
    Excluded(NimSet),
}

/// The flag of a record whose data is the nim value. Without it the data is a set.
const IS_EXACT: u8 = 1;

impl NimRecord {
    #[inline]
    pub(super) fn unpack(record: Option<Record>) -> NimRecord {
        let Record { flags, data } = record.unwrap_or_default();
        if flags == IS_EXACT {
            NimRecord::Exact(data)
        } else {
            NimRecord::Excluded(NimSet(data))
        }
    }

    #[inline]
    pub(super) fn pack(self) -> Record {
        match self {
            NimRecord::Exact(data) => Record {
                flags: IS_EXACT,
                data,
            },
            NimRecord::Excluded(NimSet(data)) => Record { flags: 0, data },
        }
    }

    /// All that two records of one component show.
    #[inline]
    pub(super) fn merge(self, other: NimRecord) -> NimRecord {
        match (self, other) {
            (NimRecord::Exact(n), _) | (_, NimRecord::Exact(n)) => NimRecord::Exact(n),
            (NimRecord::Excluded(a), NimRecord::Excluded(b)) => NimRecord::Excluded(a.union(b)),
        }
    }

    #[inline]
    pub(super) fn exact(self) -> Option<u64> {
        match self {
            NimRecord::Exact(n) => Some(n),
            NimRecord::Excluded(_) => None,
        }
    }

    /// Whether the nim value is `n`, if that is known.
    #[inline]
    pub(super) fn equals(self, n: u64) -> Option<bool> {
        match self {
            NimRecord::Exact(value) => Some(value == n),
            NimRecord::Excluded(set) => set.contains(n).then_some(false),
        }
    }

    /// How many of the values 0 to 7 a search may still have to try.
    #[inline]
    pub(super) fn small_values_left(self) -> u32 {
        match self {
            NimRecord::Exact(_) => 0,
            NimRecord::Excluded(NimSet(bits)) => (bits as u8).count_zeros(),
        }
    }
}
