//! Octal and hexadecimal codes, as books print them.

use super::{Digit, HeapRules};
use crate::Refusal;

const MAX_CHARACTERS: usize = 1 << 16;
const MAX_CYCLE: usize = 64;
const POINTS: &str = ".·⋅•∙．";

struct Reader {
    /// The characters that matter, each after its place in the text.
    characters: Vec<(usize, char)>,
    next: usize,
}

impl Reader {
    fn new(code: &str) -> Result<Reader, Refusal> {
        let characters: Vec<_> = code
            .chars()
            .enumerate()
            .filter(|(_, character)| !character.is_whitespace())
            .take(MAX_CHARACTERS + 1)
            .collect();
        if characters.len() > MAX_CHARACTERS {
            let message = format!("a code has at most {MAX_CHARACTERS} characters");
            return Err(Refusal::limit(message));
        }
        Ok(Reader {
            characters,
            next: 0,
        })
    }

    fn peek(&self) -> Option<char> {
        let (_, character) = self.characters.get(self.next)?;
        Some(*character)
    }

    /// Takes the next character if it is one of these.
    fn takes(&mut self, wanted: &str) -> bool {
        let is_wanted = self
            .peek()
            .is_some_and(|character| wanted.contains(character));
        if is_wanted {
            self.next += 1;
        }
        is_wanted
    }

    /// An error at the next character, or else the last.
    fn refuse(&self, message: &str) -> Refusal {
        let at_fault = self.characters.get(self.next).or(self.characters.last());
        Refusal::new(message)
            .hint("a code is like \"0.77\", \"4.33\", \"0.9C\", \"0.[3]\" or \"4!.0\"")
            .at_character(at_fault.map_or(0, |&(place, _)| place))
    }

    fn digit(&mut self) -> Result<Option<Digit>, Refusal> {
        let Some(bits) = self.peek().and_then(|character| character.to_digit(16)) else {
            return Ok(None);
        };
        self.next += 1;
        let mut digit = Digit::new(bits as u8);
        if self.peek() == Some('!') && digit.most_heaps() != 2 {
            return Err(self.refuse("only the digits 4 to 7 can be marked ! for unequal splits"));
        }
        digit.unequal = self.takes("!");
        Ok(Some(digit))
    }

    fn digits(&mut self) -> Result<Vec<Digit>, Refusal> {
        std::iter::from_fn(|| self.digit().transpose()).collect()
    }

    /// The digit for taking nothing, if it is written, and the point.
    fn whole_part(&mut self) -> Result<Option<Digit>, Refusal> {
        let digit = self.digit()?;
        if !self.takes(POINTS) {
            return Err(self.refuse("a code has a point after at most one digit"));
        }
        if digit.is_some_and(|digit| digit.leaves(0) || digit.leaves(1)) {
            self.next = 0;
            return Err(self.refuse(
                "the digit before the point is 0, 4, 8 or C, \
                 since a move that takes nothing must split",
            ));
        }
        Ok(digit)
    }

    /// The digits in brackets, if there are any.
    fn cycle(&mut self) -> Result<Vec<Digit>, Refusal> {
        if !self.takes("[(") {
            return Ok(Vec::new());
        }
        let cycle = self.digits()?;
        if !(1..=MAX_CYCLE).contains(&cycle.len()) || !self.takes("])") {
            let message = format!("the repeating part is 1 to {MAX_CYCLE} digits in brackets");
            return Err(self.refuse(&message));
        }
        Ok(cycle)
    }
}

impl HeapRules {
    /// Reads a code. The digit for a take adds 1 if it may leave no heap, 2 for one, 4 for two and
    /// 8 for three. `!` after a digit forbids equal halves, and digits in `[…]` repeat for ever.
    pub fn from_code(code: &str) -> Result<HeapRules, Refusal> {
        let mut reader = Reader::new(code)?;
        let whole_part = reader.whole_part()?;
        let mut digits = reader.digits()?;
        let cycle = reader.cycle()?;
        if reader.peek().is_some() {
            return Err(reader.refuse("this is not a digit of a code, from 0 to F"));
        }
        if whole_part.is_none() && digits.is_empty() && cycle.is_empty() {
            return Err(reader.refuse("the code has no digits"));
        }
        digits.insert(0, whole_part.unwrap_or(Digit::NONE));
        Ok(HeapRules::from_digits(digits, cycle))
    }

    /// The shortest spelling, so that the same game gets the same rules and the same theorems.
    fn from_digits(mut digits: Vec<Digit>, mut cycle: Vec<Digit>) -> HeapRules {
        let is_period = |&length: &usize| {
            cycle.len().is_multiple_of(length) && cycle[length..] == cycle[..cycle.len() - length]
        };
        if let Some(least_period) = (1..cycle.len()).find(is_period) {
            cycle.truncate(least_period);
        }
        // The cycle starts as early as it can.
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
        let by_take = (0..).zip(digits);
        HeapRules {
            digits: by_take.filter(|(_, digit)| *digit != Digit::NONE).collect(),
            cycle,
            cycle_start,
            ..HeapRules::default()
        }
    }
}
