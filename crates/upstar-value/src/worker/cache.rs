//! One thread's memory of recent comparisons.

use crate::store::Shape;
use crate::table::hash;
use crate::{Budget, Lease, Num, Player, Value};

/// A comparison, as the key of the cache.
///
/// | Field | Between two values | Between a value and a form that is being simplified |
/// |---|---|---|
/// | `subject` | the two shapes | the value |
/// | `detail`, bit 0 | the answer, once it is in a slot | the same |
/// | bit 1 | 0 | 1 |
/// | the rest | the lead, in the high half | a bit for the player, then the form's serial number |
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Question {
    subject: u64,
    detail: u64,
}

const _: () = assert!(size_of::<Question>() == 16);

const ANSWER_BIT: u64 = 1;
const FORM_BIT: u64 = 2;
/// No shape is zero, so this matches no question.
const VACANT: Question = Question {
    subject: 0,
    detail: 0,
};

impl Question {
    /// Is `low ≤ high + lead`?
    #[inline]
    pub(crate) fn new(low: Shape, high: Shape, lead: Num) -> Question {
        Question {
            subject: u64::from(low.0) << 32 | u64::from(high.0),
            detail: u64::from(lead.0 as u32) << 32,
        }
    }

    /// Is `g` at least as good for `player` as the form with this serial number?
    #[inline]
    pub(crate) fn about_form(player: Player, g: Value, serial: u64) -> Question {
        Question {
            subject: g.to_bits(),
            detail: serial << 3 | u64::from(player == Player::Left) << 2 | FORM_BIT,
        }
    }

    /// The two words are first folded into one, which is cheaper than a second round of hashing.
    #[inline]
    fn hash(self) -> usize {
        let spread = self
            .detail
            .wrapping_mul(0xff51_afd7_ed55_8ccd)
            .rotate_left(29);
        hash(&[self.subject ^ spread]) as usize
    }
}

const FIRST_SLOTS: usize = 1 << 8;
/// Up to this size the cache stays near the processor, and doubles after one miss a slot.
const NEAR_SLOTS: usize = 1 << 14;
/// A larger cache doubles only after so many misses a slot.
const MISSES_PER_FAR_SLOT: usize = 8;
const MOST_SLOTS: usize = 1 << 24;
/// The caches of all threads stop doubling once they hold one part in so many of the memory.
const MEMORY_SHARE: usize = 16;

/// A direct-mapped cache that doubles while it keeps missing. It forgets, but never lies.
pub(crate) struct ComparisonCache {
    /// A power of two of questions, each with its answer.
    slots: Vec<Question>,
    /// Since it last tried to grow.
    misses: usize,
    lease: Lease,
}

impl ComparisonCache {
    pub(crate) fn new(lease: Lease) -> ComparisonCache {
        ComparisonCache {
            slots: vec![VACANT; FIRST_SLOTS],
            misses: 0,
            lease,
        }
    }

    #[inline]
    pub(crate) fn get(&self, question: Question) -> Option<bool> {
        let slot = self.slots[question.hash() & (self.slots.len() - 1)];
        let is_hit =
            slot.subject == question.subject && slot.detail & !ANSWER_BIT == question.detail;
        is_hit.then_some(slot.detail & ANSWER_BIT != 0)
    }

    #[inline]
    pub(crate) fn set(&mut self, question: Question, answer: bool, budget: &Budget) {
        let size = self.slots.len();
        self.slots[question.hash() & (size - 1)] = Question {
            detail: question.detail | u64::from(answer),
            ..question
        };
        self.misses += 1;
        let patience = if size < NEAR_SLOTS {
            size
        } else {
            MISSES_PER_FAR_SLOT * size
        };
        if self.misses > patience {
            self.grow(budget);
        }
    }

    #[cold]
    fn grow(&mut self, budget: &Budget) {
        self.misses = 0;
        let bytes = size_of_val(&*self.slots);
        let is_affordable = bytes * MEMORY_SHARE * budget.platform().threads() <= budget.memory();
        if self.slots.len() < MOST_SLOTS && is_affordable && self.lease.grow(bytes, budget).is_ok()
        {
            // Each entry now stands in both of the slots where a longer mask may look for it.
            self.slots.extend_from_within(..);
        }
    }
}
