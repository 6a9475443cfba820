//! What the guesses and the checks both know: the rules, the mask and the rare heaps.

use upstar_rules::heap::{Digit, HeapRules};
use upstar_value::Lease;

use super::marks::RareHeap;
use super::mask::{Mask, Occurrences};
use crate::heap::table::{NimTable, Nimber};

/// About how many splits are examined in the time of a step.
pub(super) const SPLITS_PER_STEP: u64 = 48;
/// The mask is chosen afresh when the table has grown by an eighth, and by this many heaps more.
const LEAST_HEAPS_BETWEEN_CHOICES: usize = 64;

/// One digit of the code, and how many counters it takes.
#[derive(Clone, Copy)]
pub(super) struct Take {
    pub(super) counters: usize,
    pub(super) digit: Digit,
}

/// All of this follows from the rules and the table.
pub(super) struct SparseSpace {
    /// In increasing order.
    pub(super) takes: Vec<Take>,
    /// Those of them that can leave two heaps. There is at least one.
    pub(super) splitting_takes: Vec<Take>,
    pub(super) mask: Mask,
    /// The heaps from 1 up that have rare values. It is empty without a mask.
    pub(super) rare_heaps: Vec<RareHeap>,
    /// By value. Its length is a power of two above every value.
    occurrences: Vec<Occurrences>,
    /// For even and for odd heaps, a mark at each rare value. A guess starts from these, so that it
    /// finds only a common value.
    pub(super) rare_marks: [Vec<u8>; 2],
    /// The same for common values, which a check starts from.
    pub(super) common_marks: [Vec<u8>; 2],
    /// How many heaps are accounted for.
    known_heaps: usize,
    /// The number of heaps at which the mask is next chosen.
    pub(super) next_choice: usize,
    lease: Lease,
}

impl SparseSpace {
    pub(super) fn new(rules: &HeapRules, lease: Lease) -> SparseSpace {
        let takes = Vec::from_iter(rules.digits.iter().map(|&(counters, digit)| Take {
            counters: counters as usize,
            digit,
        }));
        let splitting_takes = takes.iter().filter(|take| take.digit.leaves(2));
        SparseSpace {
            splitting_takes: splitting_takes.copied().collect(),
            takes,
            mask: Mask::NONE,
            rare_heaps: Vec::new(),
            occurrences: vec![[0; 2]; 8],
            rare_marks: Default::default(),
            common_marks: Default::default(),
            known_heaps: 0,
            next_choice: 0,
            lease,
        }
    }

    /// A power of two above every value so far, and so above every nim-sum of them.
    #[inline]
    pub(super) fn value_bound(&self) -> usize {
        self.occurrences.len()
    }

    /// Takes in the heaps that the table has gained.
    pub(super) fn catch_up(&mut self, table: &NimTable) {
        let old_bound = self.value_bound();
        let old_rare_count = self.rare_heaps.len();
        let old_mask = self.mask;

        for heap in self.known_heaps.max(1)..table.count() {
            let value = table.get(heap) as usize;
            if value >= self.value_bound() {
                let bound = (value + 1).next_power_of_two();
                self.occurrences.resize(bound, [0; 2]);
            }
            self.occurrences[value][heap % 2] += 1;
            self.note_if_rare(heap, value);
        }
        let heaps = table.count();
        self.known_heaps = heaps;

        if heaps >= self.next_choice {
            self.next_choice = heaps + heaps / 8 + LEAST_HEAPS_BETWEEN_CHOICES;
            self.mask = Mask::best(&self.occurrences, heaps, self.take_parity());
        }
        if self.mask != old_mask {
            self.rare_heaps.clear();
            for heap in 1..heaps {
                self.note_if_rare(heap, table.get(heap) as usize);
            }
        }
        let has_no_marks = self.rare_marks[0].is_empty();
        if self.mask != old_mask || self.value_bound() != old_bound || has_no_marks {
            self.remake_marks();
        }
        // A vector may have room for twice what it holds.
        let new_rare = self.rare_heaps.len().saturating_sub(old_rare_count);
        self.lease.force(2 * size_of::<RareHeap>() * new_rare);
    }

    /// The parity of the takes that split, if they all have one.
    fn take_parity(&self) -> Option<usize> {
        let mut parities = self.splitting_takes.iter().map(|take| take.counters % 2);
        let first = parities.next()?;
        parities.all(|parity| parity == first).then_some(first)
    }

    #[inline]
    fn note_if_rare(&mut self, heap: usize, value: usize) {
        if !self.mask.is_common(heap, value) && self.mask != Mask::NONE {
            self.rare_heaps.push(RareHeap {
                size: heap as u32,
                value: value as u32,
            });
        }
    }

    fn remake_marks(&mut self) {
        for parity in 0..2 {
            let mask = self.mask;
            let is_common = (0..self.value_bound()).map(|value| mask.is_common(parity, value));
            self.common_marks[parity] = is_common.clone().map(u8::from).collect();
            self.rare_marks[parity] = is_common.map(|is_common| u8::from(!is_common)).collect();
        }
    }

    /// Marks the values of a heap's options that are not splits. `window` ends with the value of
    /// the heap before it.
    #[inline(always)]
    pub(super) fn mark_unsplit<T: Nimber>(&self, seen: &mut [u8], window: &[T], heap: usize) {
        for &Take { counters, digit } in &self.takes {
            if counters == heap && digit.leaves(0) {
                seen[0] = 1;
            } else if counters < heap && digit.leaves(1) {
                seen[window[window.len() - counters].index()] = 1;
            }
        }
    }
}
