//! Octal and hexadecimal codes, as books print them.

use std::fmt;

use super::{Digit, ExtraSplits, HeapRules};
use crate::Refusal;

const MAX_DIGITS: usize = 1 << 16;
const MAX_CYCLE: usize = 64;
const POINTS: &str = ".·⋅•∙．";

/// The characters that matter, each with its place in the text.
struct Reader {
    characters: Vec<(usize, char)>,
    next: usize,
}

impl Reader {
    fn eat(&mut self, wanted: &str) -> bool {
        let found = self
            .characters
            .get(self.next)
            .is_some_and(|(_, character)| wanted.contains(*character));
        self.next += usize::from(found);
        found
    }

    fn refuse<T>(&self, message: &str) -> Result<T, Refusal> {
        let place = self
            .characters
            .get(self.next)
            .or(self.characters.last())
            .map_or(0, |&(place, _)| place);
        Err(Refusal::new(message)
            .hint("a code is like \"0.77\", \"4.33\", \"0.9C\", \"0.[3]\" or \"4!.0\"")
            .at_character(place))
    }

    fn digit(&mut self) -> Result<Option<Digit>, Refusal> {
        let Some(bits) = self
            .characters
            .get(self.next)
            .and_then(|(_, character)| character.to_digit(16))
        else {
            return Ok(None);
        };
        self.next += 1;
        let digit = Digit {
            bits: bits as u8,
            unequal: self.eat("!"),
        };
        if digit.unequal && (!digit.leaves(2) || digit.leaves(3)) {
            self.next -= 1;
            return self.refuse("only the digits 4 to 7 can be marked ! for unequal splits");
        }
        Ok(Some(digit))
    }

    fn digits(&mut self) -> Result<Vec<Digit>, Refusal> {
        std::iter::from_fn(|| self.digit().transpose()).collect()
    }
}

impl HeapRules {
    /// Reads a code. The digit for a take adds 1 if it may leave no heap, 2 for one, 4 for two and 8
    /// for three. `!` after a digit forbids equal halves, and digits in `[…]` repeat for ever.
    pub fn from_code(code: &str) -> Result<HeapRules, Refusal> {
        let characters: Vec<_> = code
            .chars()
            .enumerate()
            .filter(|(_, character)| !character.is_whitespace())
            .take(MAX_DIGITS + 1)
            .collect();
        if characters.len() > MAX_DIGITS {
            return Err(Refusal::limit(format!(
                "a code has at most {MAX_DIGITS} characters"
            )));
        }
        let mut reader = Reader {
            characters,
            next: 0,
        };
        let first = reader.digit()?;
        if !reader.eat(POINTS) {
            return reader.refuse("a code has a point after at most one digit");
        }
        if first.is_some_and(|digit| digit.leaves(0) || digit.leaves(1)) {
            reader.next = 0;
            return reader.refuse(
                "the digit before the point is 0, 4, 8 or C, since a move that takes nothing must split",
            );
        }
        let (mut digits, mut cycle) = (vec![first.unwrap_or(Digit::NONE)], Vec::new());
        digits.extend(reader.digits()?);
        if reader.eat("[(") {
            cycle = reader.digits()?;
            if !(1..=MAX_CYCLE).contains(&cycle.len()) || !reader.eat("])") {
                return reader.refuse(&format!(
                    "the repeating part is 1 to {MAX_CYCLE} digits in brackets"
                ));
            }
        }
        if reader.next < reader.characters.len() {
            return reader.refuse("this is not a digit of a code, from 0 to F");
        }
        if first.is_none() && digits.len() == 1 && cycle.is_empty() {
            return reader.refuse("the code has no digits");
        }
        Ok(HeapRules::from_digits(digits, cycle))
    }

    /// The shortest spelling, so that the same game gets the same rules and the same theorems.
    fn from_digits(mut digits: Vec<Digit>, mut cycle: Vec<Digit>) -> HeapRules {
        let repeats = |length: &usize| {
            cycle.len().is_multiple_of(*length)
                && cycle.iter().zip(&cycle[*length..]).all(|(a, b)| a == b)
        };
        cycle.truncate((1..cycle.len()).find(repeats).unwrap_or(cycle.len()));
        while digits.len() > 1 && digits.last() == cycle.last() {
            digits.pop();
            cycle.rotate_right(1);
        }
        if cycle == [Digit::NONE] {
            cycle.clear();
        }
        let cycle_start = if cycle.is_empty() {
            0
        } else {
            digits.len() as u64
        };
        let digits = (0..)
            .zip(digits)
            .filter(|(_, digit)| *digit != Digit::NONE)
            .collect();
        HeapRules {
            digits,
            cycle,
            cycle_start,
            ..HeapRules::default()
        }
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:X}{}", self.bits, if self.unequal { "!" } else { "" })
    }
}

/// Everything that decides the values, on one line. Checkpoints are matched by it, so it must not change.
impl fmt::Display for HeapRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("takes")?;
        self.digits
            .iter()
            .try_for_each(|(take, digit)| write!(f, " {take}:{digit}"))?;
        if !self.cycle.is_empty() {
            write!(
                f,
                " {}:[{}]",
                self.cycle_start,
                self.cycle.iter().map(Digit::to_string).collect::<String>()
            )?;
        }
        match &self.extra_splits {
            ExtraSplits::None => {}
            ExtraSplits::Halves => f.write_str(" halves")?,
            ExtraSplits::WithPart(parts) => parts
                .iter()
                .try_for_each(|part| write!(f, " part:{part}"))?,
        }
        f.write_str(if self.overshoots { " overshoots" } else { "" })
    }
}
