//! One digit of an octal or hexadecimal code.

use std::fmt;

use crate::Meter;
use crate::fault::{Result, expected, require};

/// What a take may leave of a heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Digit {
    /// The bit 2ʲ allows j heaps to be left.
    bits: u8,
    /// Whether the two heaps of a split must differ.
    pub(crate) is_unequal: bool,
}

impl Digit {
    pub(super) const NONE: Digit = Digit {
        bits: 0,
        is_unequal: false,
    };
    /// Anything but a split.
    pub(crate) const TAKE: Digit = Digit {
        bits: 3,
        is_unequal: false,
    };
    pub(crate) const SPLIT: Digit = Digit {
        bits: 4,
        is_unequal: false,
    };

    pub(super) fn leaves(self, heaps: usize) -> bool {
        self.bits >> heaps & 1 == 1
    }

    /// The most heaps that it allows to be left, but at least 1.
    pub(crate) fn most_heaps(self) -> usize {
        (2..=3).rfind(|&heaps| self.leaves(heaps)).unwrap_or(1)
    }

    /// Reads hexadecimal digits, each of which may have `!` after it.
    pub(super) fn read_all(text: &str) -> Result<Vec<Digit>> {
        let mut digits = Vec::new();
        let mut characters = text.chars().peekable();
        while let Some(character) = characters.next() {
            let bits = character
                .to_digit(16)
                .ok_or_else(|| expected("digits from 0 to F", text))?;
            let digit = Digit {
                bits: bits as u8,
                is_unequal: characters.next_if_eq(&'!').is_some(),
            };
            require(
                !digit.is_unequal || digit.most_heaps() == 2,
                "only the digits 4 to 7 can be marked !",
            )?;
            digits.push(digit);
        }
        Ok(digits)
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:X}{}",
            self.bits,
            if self.is_unequal { "!" } else { "" }
        )
    }
}

/// Visits the heaps that a digit allows so many counters to be left in.
pub(super) fn each_leaving(
    rest: u64,
    digit: Digit,
    meter: &Meter,
    visit: &mut impl FnMut(&[u64]) -> Result<()>,
) -> Result<()> {
    meter.spend(1)?;
    if rest == 0 && digit.leaves(0) {
        visit(&[])?;
    }
    if rest > 0 && digit.leaves(1) {
        visit(&[rest])?;
    }
    if digit.leaves(2) {
        for a in (1..=rest / 2).filter(|a| !digit.is_unequal || 2 * a != rest) {
            visit(&[a, rest - a])?;
        }
    }
    if digit.leaves(3) {
        for a in 1..=rest / 3 {
            for b in a..=(rest - a) / 2 {
                visit(&[a, b, rest - a - b])?;
            }
        }
    }
    Ok(())
}
