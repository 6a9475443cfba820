//! One digit of an octal or hexadecimal code.

use std::fmt;

/// What may be left of a heap after a take, as a digit of the game's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Digit {
    /// Bit n is set if the take may leave n heaps.
    bits: u8,
    /// Whether the two heaps of a split must differ.
    pub unequal: bool,
}

impl Digit {
    /// The take may leave anything but a split.
    pub const TAKE: Digit = Digit::new(3);
    pub(super) const NONE: Digit = Digit::new(0);
    pub(super) const SPLIT: Digit = Digit::new(4);

    pub(super) const fn new(bits: u8) -> Digit {
        Digit {
            bits,
            unequal: false,
        }
    }

    /// Whether the take may leave exactly so many heaps, from 0 to 3.
    #[inline]
    pub fn leaves(self, heaps: u32) -> bool {
        self.bits >> heaps & 1 == 1
    }

    /// The most heaps that the take may leave.
    pub(super) fn most_heaps(self) -> u32 {
        self.bits.checked_ilog2().unwrap_or(0)
    }

    /// The largest that the smaller heap can be, when `rest` counters are split in two.
    #[inline]
    pub fn widest_split(self, rest: u64) -> u64 {
        if self.leaves(2) {
            rest.saturating_sub(self.unequal.into()) / 2
        } else {
            0
        }
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:X}{}", self.bits, if self.unequal { "!" } else { "" })
    }
}
