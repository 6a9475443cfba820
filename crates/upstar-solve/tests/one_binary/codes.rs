//! Random codes of take-and-break games, with their plain moves.

use fastrand::Rng;
use upstar_check::rules::heaps::take_and_break;

/// Added to a digit whose two heaps must be unequal.
pub const UNEQUAL: u32 = 16;

/// A code as digits.
pub struct Code {
    /// By the number taken, from 0.
    pub digits: Vec<u32>,
    /// Those that repeat for ever after them.
    pub cycle: Vec<u32>,
}

/// The digit for taking nothing can only split, and is most often 0.
fn random_digit(rng: &mut Rng, largest: u32, take: usize) -> u32 {
    let bits = match take {
        0 if rng.u8(..4) > 0 => 0,
        0 => rng.u32(..=largest) & 0b1100,
        _ => rng.u32(..=largest),
    };
    if (4..8).contains(&bits) && rng.u8(..8) == 0 {
        bits + UNEQUAL
    } else {
        bits
    }
}

fn digits_text(digits: &[u32]) -> String {
    let text = |&digit: &u32| match digit {
        ..UNEQUAL => format!("{digit:X}"),
        _ => format!("{:X}!", digit - UNEQUAL),
    };
    digits.iter().map(text).collect()
}

impl Code {
    pub fn nim() -> Code {
        Code {
            digits: vec![0],
            cycle: vec![3],
        }
    }

    /// `largest` is 3, 7 or 15.
    pub fn random(rng: &mut Rng, largest: u32, is_endless: bool) -> Code {
        let digits: [u32; 6] = std::array::from_fn(|take| random_digit(rng, largest, take));
        let (digits, cycle) = digits.split_at(4);
        Code {
            digits: digits[..rng.usize(2..=4)].into(),
            cycle: cycle[..if is_endless { rng.usize(1..=2) } else { 0 }].into(),
        }
    }

    pub fn text(&self) -> String {
        let (whole, fraction) = self.digits.split_at(1);
        let mut text = format!("{}.{}", digits_text(whole), digits_text(fraction));
        if !self.cycle.is_empty() {
            text += &format!("[{}]", digits_text(&self.cycle));
        }
        text
    }

    fn digit(&self, take: usize) -> u32 {
        match take.checked_sub(self.digits.len()) {
            None => self.digits[take],
            Some(_) if self.cycle.is_empty() => 0,
            Some(beyond) => self.cycle[beyond % self.cycle.len()],
        }
    }

    /// The heaps that each move leaves.
    pub fn moves(&self, heap: u64) -> Vec<Vec<u64>> {
        take_and_break(heap, &|take: u64| self.digit(take as usize))
    }
}

/// A few numbers from 1 to `largest`.
pub fn random_set(rng: &mut Rng, largest: u64) -> Vec<u64> {
    (0..rng.usize(1..5)).map(|_| rng.u64(1..=largest)).collect()
}
