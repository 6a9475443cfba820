//! One thread's memory of recent comparisons.

use crate::table::hash;
use crate::value::Shape;
use crate::{Budget, Lease, Num};

/// Is `low ≤ high + lead`? A form under construction stands in as a shape with a fresh `serial`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Question {
    shapes: u64,
    lead: u64,
}

impl Question {
    #[inline]
    pub(crate) fn new(low: Shape, high: Shape, lead: Num) -> Question {
        Question {
            shapes: u64::from(low.0) << 32 | u64::from(high.0),
            lead: u64::from(lead.0 as u32) << 32,
        }
    }

    /// A question about a value and the form with this serial number, in one direction.
    #[inline]
    pub(crate) fn about_form(value: u64, serial: u64, direction: bool) -> Question {
        Question {
            shapes: value,
            lead: serial << 3 | u64::from(direction) << 2 | 2,
        }
    }

    #[inline]
    fn hash(self) -> usize {
        hash(&[self.shapes
            ^ self
                .lead
                .wrapping_mul(0xff51_afd7_ed55_8ccd)
                .rotate_left(29)]) as usize
    }
}

/// A direct-mapped cache that doubles while it keeps missing. It forgets, but never lies.
pub(crate) struct AnswerCache {
    /// Questions, with the answer in the lowest bit of `lead`.
    slots: Vec<Question>,
    misses: usize,
    lease: Lease,
}

const VACANT: Question = Question { shapes: 0, lead: 0 };
const FIRST_SIZE: usize = 1 << 8;
/// Up to this size the cache stays near the processor, and grows eagerly.
const NEAR_SIZE: usize = 1 << 14;
const LAST_SIZE: usize = 1 << 24;

impl AnswerCache {
    pub(crate) fn new(lease: Lease) -> AnswerCache {
        AnswerCache {
            slots: vec![VACANT; FIRST_SIZE],
            misses: 0,
            lease,
        }
    }

    #[inline]
    pub(crate) fn get(&self, question: Question) -> Option<bool> {
        let slot = self.slots[question.hash() & (self.slots.len() - 1)];
        (slot.shapes == question.shapes && slot.lead & !1 == question.lead)
            .then_some(slot.lead & 1 == 1)
    }

    #[inline]
    pub(crate) fn set(&mut self, question: Question, answer: bool, budget: &Budget) {
        let size = self.slots.len();
        self.slots[question.hash() & (size - 1)] = Question {
            lead: question.lead | u64::from(answer),
            ..question
        };
        self.misses += 1;
        if self.misses > if size < NEAR_SIZE { size } else { 8 * size } {
            self.grow(budget);
        }
    }

    #[cold]
    fn grow(&mut self, budget: &Budget) {
        self.misses = 0;
        let bytes = size_of_val(&*self.slots);
        let affordable = bytes * 16 * budget.platform().threads() <= budget.memory();
        if self.slots.len() < LAST_SIZE && affordable && self.lease.grow(bytes, budget).is_ok() {
            // Each entry now stands in both of the slots where a longer mask may look for it.
            self.slots.extend_from_within(..);
        }
    }
}
