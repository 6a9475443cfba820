//! Heap games that are given by an octal digit for each take.

use std::collections::{BTreeMap, BTreeSet};

use super::digit::{Digit, each_leaving};
use crate::Meter;
use crate::budget::LOOKUP;
use crate::fault::{Result, expected, joined, number, require, within_limit};

/// The calculator's limits, past which it could not be told the rules.
const MOST_TAKE: u64 = 1 << 24;
const MOST_DIGITS: u64 = 1 << 16;
const MOST_REPEATING_DIGITS: usize = 64;
/// A set of takes that would need more digits than this is shown as a list.
pub(super) const MOST_READABLE_DIGITS: u64 = 99;
/// For each number of a list that is printed.
const BYTES_PER_TAKE: usize = 24;

/// The octal codes that have names in the calculator.
const NAMED: [(&str, &str); 6] = [
    ("0.[3]", "nim"),
    ("0.77", "kayles"),
    ("4.[3]", "lasker"),
    ("4!.", "grundy"),
    ("0.07", "dawsons_kayles"),
    ("0.137", "dawsons_chess"),
];

/// Digits that repeat for ever.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Cycle {
    /// The take of the first, which is at least 1 and past every take that has a digit of its own.
    start: u64,
    pub(crate) digits: Vec<Digit>,
}

/// Moves besides those of the digits.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) enum Extra {
    #[default]
    None,
    /// In Nim, a heap may also be split if either part is one of these.
    Parts(BTreeSet<u64>),
    /// In Nim, a heap may also be split into halves.
    Halves,
    /// In a subtraction game, a take that is larger than the heap empties it.
    Overshoots,
}

/// An impartial heap game, spelled like `takes 1:7 2:7`, `takes 0:4 1:[3]` or `takes 1:[3] part:4`.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Code {
    /// Each take that has its own digit.
    pub(crate) digits: BTreeMap<u64, Digit>,
    pub(crate) cycle: Option<Cycle>,
    pub(crate) extra: Extra,
}

impl Code {
    /// Reads the words after `takes`.
    pub(super) fn from_words(words: &[&str], meter: &Meter) -> Result<Code> {
        let mut code = Code::default();
        for word in words {
            meter.spend(LOOKUP + word.len())?;
            code.add(word)?;
        }
        code.require_sound()?;
        Ok(code)
    }

    fn add(&mut self, word: &str) -> Result<()> {
        match (word.split_once(':'), &mut self.extra) {
            (None, Extra::None) if word == "halves" => self.extra = Extra::Halves,
            (None, Extra::None) if word == "overshoots" => self.extra = Extra::Overshoots,
            (Some(("part", size)), Extra::None) => {
                self.extra = Extra::Parts([number(size)?].into())
            }
            (Some(("part", size)), Extra::Parts(parts)) => {
                parts.insert(number(size)?);
            }
            (Some((take, digits)), _) if take != "part" => {
                self.add_digits(number(take)?, digits)?
            }
            _ => return Err(expected("a take and its digit, like 2:7", word)),
        }
        Ok(())
    }

    fn add_digits(&mut self, take: u64, text: &str) -> Result<()> {
        if let Some(inside) = text
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'))
        {
            let digits = Digit::read_all(inside)?;
            require(
                (1..=MOST_REPEATING_DIGITS).contains(&digits.len()),
                "from 1 to 64 digits can repeat",
            )?;
            require(
                take > 0,
                "the repeating digits start at a take of 1 or more",
            )?;
            let earlier = self.cycle.replace(Cycle {
                start: take,
                digits,
            });
            return require(
                earlier.is_none(),
                "a code has only one set of repeating digits",
            );
        }
        let [digit] = Digit::read_all(text)?[..] else {
            return Err(expected("one digit", text));
        };
        require(
            self.digits.insert(take, digit).is_none(),
            format_args!("the take {take} has two digits"),
        )
    }

    fn require_sound(&self) -> Result<()> {
        let idle = self.digit(0);
        require(
            !idle.leaves(0) && !idle.leaves(1),
            "a move that takes nothing must split the heap",
        )?;
        if let Some(cycle) = &self.cycle {
            let is_after_all = self.digits.range(cycle.start..).next().is_none();
            require(
                is_after_all,
                "the repeating digits must come after all others",
            )?;
        }
        within_limit(self.last_take() <= MOST_TAKE, "a take is at most 2^24")?;
        if !self.is_subtraction() && !self.is_all_but() {
            self.require_spellable()?;
        }
        match &self.extra {
            Extra::None => Ok(()),
            Extra::Overshoots => {
                require(self.is_subtraction(), "only a subtraction game overshoots")
            }
            Extra::Halves => require(self.takes_any_number(), "`halves` goes only with `1:[3]`"),
            Extra::Parts(parts) => {
                require(self.takes_any_number(), "`part` goes only with `1:[3]`")?;
                require(
                    parts.iter().all(|part| (1..=MOST_TAKE).contains(part)),
                    "a part is from 1 to 2^24",
                )
            }
        }
    }

    pub(super) fn require_spellable(&self) -> Result<()> {
        within_limit(
            self.last_take() <= MOST_DIGITS,
            "an octal code has at most 65,536 digits",
        )
    }

    fn only_takes(&self) -> bool {
        self.digits.values().all(|&digit| digit == Digit::TAKE)
    }

    pub(super) fn is_subtraction(&self) -> bool {
        self.cycle.is_none() && self.only_takes()
    }

    fn is_all_but(&self) -> bool {
        self.allows_every_large_take() && self.only_takes()
    }

    pub(crate) fn allows_every_large_take(&self) -> bool {
        self.cycle
            .as_ref()
            .is_some_and(|cycle| cycle.digits == [Digit::TAKE])
    }

    fn takes_any_number(&self) -> bool {
        self.is_all_but() && self.last_take() == 0
    }

    pub(crate) fn digit(&self, take: u64) -> Digit {
        match &self.cycle {
            Some(Cycle { start, digits }) if take >= *start => {
                digits[((take - start) % digits.len() as u64) as usize]
            }
            _ => self.digits.get(&take).copied().unwrap_or(Digit::NONE),
        }
    }

    /// The largest take that has a digit of its own, or that comes before the repeating ones.
    pub(crate) fn last_take(&self) -> u64 {
        match &self.cycle {
            Some(cycle) => cycle.start - 1,
            None => self.digits.keys().next_back().copied().unwrap_or(0),
        }
    }

    /// The most heaps that a move can leave, but at least 1.
    pub(crate) fn most_heaps(&self) -> usize {
        let by_extra = if matches!(self.extra, Extra::Halves | Extra::Parts(_)) {
            2
        } else {
            1
        };
        let digits = self
            .digits
            .values()
            .chain(self.cycle.iter().flat_map(|cycle| &cycle.digits));
        digits
            .map(|digit| digit.most_heaps())
            .fold(by_extra, usize::max)
    }

    /// Visits the heaps that each move can leave of a heap.
    pub(crate) fn each_move(
        &self,
        heap: u64,
        meter: &Meter,
        mut visit: impl FnMut(&[u64]) -> Result<()>,
    ) -> Result<()> {
        for (&take, &digit) in self.digits.range(..=heap) {
            each_leaving(heap - take, digit, meter, &mut visit)?;
        }
        if let Some(Cycle { start, digits }) = &self.cycle {
            for (take, &digit) in (*start..=heap).zip(digits.iter().cycle()) {
                each_leaving(heap - take, digit, meter, &mut visit)?;
            }
        }
        match &self.extra {
            Extra::Parts(parts) => parts
                .range(..heap)
                .try_for_each(|&part| visit(&[part, heap - part])),
            Extra::Halves if heap > 0 && heap.is_multiple_of(2) => visit(&[heap / 2, heap / 2]),
            Extra::Overshoots if heap > 0 && self.last_take() > heap => visit(&[]),
            _ => Ok(()),
        }
    }

    pub(super) fn octal(&self) -> String {
        let own = joined((1..=self.last_take()).map(|take| self.digit(take)), "");
        let repeating = self
            .cycle
            .as_ref()
            .map(|cycle| format!("[{}]", joined(&cycle.digits, "")));
        format!("{}.{own}{}", self.digit(0), repeating.unwrap_or_default())
    }

    pub(super) fn listed_takes(&self) -> String {
        format!("[{}]", joined(self.digits.keys(), ", "))
    }

    /// A short name can leave out millions of takes.
    fn missing_takes(&self, meter: &Meter) -> Result<String> {
        let mut list = String::new();
        for take in (1..=self.last_take()).filter(|take| !self.digits.contains_key(take)) {
            meter.keep(BYTES_PER_TAKE)?;
            list += if list.is_empty() { "" } else { ", " };
            list += &take.to_string();
        }
        Ok(list)
    }

    /// The ruleset as it is typed in the calculator, where a position stands for the rules that
    /// overshoot.
    pub(crate) fn name(&self, meter: &Meter) -> Result<String> {
        let is_short = self.last_take() <= MOST_READABLE_DIGITS;
        let named = NAMED
            .iter()
            .find(|(code, _)| is_short && *code == self.octal());
        Ok(match (&self.extra, named) {
            (Extra::Overshoots, _) => self.target(0),
            (Extra::Halves, _) => "lasker_variant(\"halves\")".into(),
            (Extra::Parts(parts), _) => format!("lasker_variant([{}])", joined(parts, ", ")),
            (Extra::None, Some((_, name))) => name.to_string(),
            _ if self.is_subtraction() => format!("subtraction({})", self.listed_takes()),
            _ if self.is_all_but() && !is_short => {
                format!("all_but([{}])", self.missing_takes(meter)?)
            }
            _ => format!("octal(\"{}\")", self.octal()),
        })
    }

    pub(super) fn target(&self, heap: u64) -> String {
        format!("target({heap}, {}, at_least=true)", self.listed_takes())
    }
}
