//! The games whose position is one heap, and whose rules are a code for each player.

use super::code::{Code, Extra, MOST_READABLE_DIGITS};
use super::naming::Naming;
use super::ruleset::{Features, Moves, Named, Ruleset, require_listable};
use crate::fault::{Result, invalid, number, require};
use crate::{Meter, Side};

pub(super) fn named(words: &[&str], meter: &Meter) -> Named {
    Ok(match words {
        ["takes", code @ ..] => Some(Box::new(HeapGame::from_words(code, meter)?)),
        _ => None,
    })
}

pub(crate) enum HeapGame {
    Impartial(Code),
    Partizan { left: Code, right: Code },
}

impl HeapGame {
    /// Reads the words after `takes`. In a partizan game, `/ takes` comes before Right's.
    fn from_words(words: &[&str], meter: &Meter) -> Result<HeapGame> {
        let Some(slash) = words.iter().position(|&word| word == "/") else {
            return Code::from_words(words, meter).map(HeapGame::Impartial);
        };
        let ["takes", rights @ ..] = &words[slash + 1..] else {
            return Err(invalid("expected `takes` and Right's code after the /"));
        };
        let left = Code::from_words(&words[..slash], meter)?;
        let right = Code::from_words(rights, meter)?;
        for code in [&left, &right] {
            require(
                code.extra == Extra::None,
                "a partizan game has only the moves of its digits",
            )?;
            if !left.is_subtraction() || !right.is_subtraction() {
                code.require_spellable()?;
            }
        }
        Ok(HeapGame::Partizan { left, right })
    }

    pub(crate) fn code_of(&self, side: Side) -> &Code {
        match self {
            HeapGame::Impartial(code) => code,
            HeapGame::Partizan { left, right } => side.pick(left, right),
        }
    }

    /// The ruleset as it is typed in the calculator.
    pub(crate) fn name(&self, meter: &Meter) -> Result<String> {
        let (left, right) = match self {
            HeapGame::Impartial(code) => return code.name(meter),
            HeapGame::Partizan { left, right } => (left, right),
        };
        let is_long = left.last_take().max(right.last_take()) > MOST_READABLE_DIGITS;
        Ok(
            if is_long && left.is_subtraction() && right.is_subtraction() {
                let [left, right] = [left, right].map(Code::listed_takes);
                format!("partizan_subtraction({left}, {right})")
            } else {
                let [left, right] = [left, right].map(Code::octal);
                format!("partizan_octal(\"{left}\", \"{right}\")")
            },
        )
    }
}

impl Ruleset for HeapGame {
    type Position = u64;

    fn read(&self, text: &str) -> Result<u64> {
        number(text)
    }

    fn moves(&self, &heap: &u64, side: Side, moves: &mut Moves<u64>) -> Result<()> {
        require_listable(&[heap])?;
        let code = self.code_of(side);
        code.each_move(heap, moves.meter, |heaps| {
            moves.push_sum(heaps.iter().copied())
        })
    }

    fn is_impartial(&self, _: &u64) -> bool {
        matches!(self, HeapGame::Impartial(_))
    }

    fn expression(&self, &heap: &u64, naming: &mut Naming) -> Result<String> {
        Ok(match self {
            HeapGame::Impartial(code) if code.extra == Extra::Overshoots => code.target(heap),
            _ => format!("{}({heap})", self.name(naming.meter)?),
        })
    }

    fn heap_game(&self) -> Option<&HeapGame> {
        Some(self)
    }

    fn features(&self) -> Features {
        Features {
            leaves_sums: true,
            ..Features::default()
        }
    }

    fn code(&self) -> Option<&Code> {
        match self {
            HeapGame::Impartial(code) => Some(code),
            HeapGame::Partizan { .. } => None,
        }
    }
}
