//! What a sweep has found and not yet saved.

use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;
use upstar_value::Value;

use super::facts::Facts;
use crate::finding::Class;

/// The results of some whole batches.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) batches: Vec<DoneBatch>,
    /// Short values are kept apart, so that counting a board hashes two words and clones nothing.
    pub(super) short: Counts<Value>,
    pub(super) other: Counts<Class>,
    /// Of the short values that no earlier tally has had.
    pub(super) facts: FxHashMap<Value, Facts>,
}

pub(super) struct DoneBatch {
    pub(super) stratum: u64,
    pub(super) indices: Range<u64>,
    pub(super) illegal: u64,
}

/// Positions, by a result of type `R` and by size.
pub(super) struct Counts<R> {
    pub(super) groups: FxHashMap<Key<R>, Group>,
    /// Each of them, in a sweep that keeps its positions.
    pub(super) positions: Vec<(Key<R>, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key<R> {
    pub(super) result: R,
    pub(super) size: u64,
}

/// The positions that have one key.
pub(super) struct Group {
    pub(super) count: u64,
    /// The first as text.
    pub(super) example: String,
}

impl<R> Default for Counts<R> {
    fn default() -> Self {
        Counts {
            groups: FxHashMap::default(),
            positions: Vec::new(),
        }
    }
}

impl<R: Eq + Hash> Counts<R> {
    /// Lists a position, which must be counted too.
    pub(super) fn keep(&mut self, key: Key<R>, text: String) {
        self.positions.push((key, text));
    }

    /// Counts a position.
    pub(super) fn add(&mut self, key: Key<R>, text: String) {
        let group = Group {
            count: 1,
            example: text,
        };
        self.add_group(key, group);
    }

    /// Counts a position that comes later as text than all before it, and so is seldom spelled.
    #[inline]
    pub(super) fn add_in_order(&mut self, key: Key<R>, text: impl FnOnce() -> String) {
        let group = self.groups.entry(key).or_insert_with(|| Group {
            count: 0,
            example: text(),
        });
        group.count += 1;
    }

    fn add_group(&mut self, key: Key<R>, group: Group) {
        match self.groups.entry(key) {
            Entry::Vacant(entry) => {
                entry.insert(group);
            }
            Entry::Occupied(entry) => {
                let known = entry.into_mut();
                known.count += group.count;
                if group.example < known.example {
                    known.example = group.example;
                }
            }
        }
    }

    fn absorb(&mut self, other: Counts<R>) {
        for (key, group) in other.groups {
            self.add_group(key, group);
        }
        self.positions.extend(other.positions);
    }
}

impl Tally {
    /// Adds another's results.
    pub(super) fn absorb(&mut self, other: Tally) {
        self.batches.extend(other.batches);
        self.short.absorb(other.short);
        self.other.absorb(other.other);
        self.facts.extend(other.facts);
    }

    pub(super) fn kept_positions(&self) -> usize {
        self.short.positions.len() + self.other.positions.len()
    }
}
