//! The rules of an impartial heap game.

use std::fmt;

use super::Digit;
use crate::{Refusal, RulesId};

/// Splits that take nothing, besides those of the code.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum ExtraSplits {
    /// None.
    #[default]
    None,
    /// Those in which either part is one of these sizes, which are in order.
    WithPart(Vec<u64>),
    /// Into equal halves.
    Halves,
}

/// The rules of a heap game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct HeapRules {
    /// Each take that has its own digit, in order. A take of 0 is a split.
    pub digits: Vec<(u64, Digit)>,
    /// The digits that repeat for ever, from the take `cycle_start` on. A finite code has none.
    pub cycle: Vec<Digit>,
    /// Past every take in `digits`, and at least 1.
    pub cycle_start: u64,
    /// More splits.
    pub extra_splits: ExtraSplits,
    /// Whether a take larger than the heap is allowed, and empties it.
    pub overshoots: bool,
    /// Whether the heap is what is still to be added to reach a target.
    pub counts_up: bool,
    /// Whether `digits` only begins an endless set of takes, so that no period can be proved.
    pub is_partial: bool,
}

impl HeapRules {
    /// The largest take in a set, or the longest code.
    pub const MAX_TAKE: u64 = 1 << 24;

    /// The set in order, if all its numbers are allowed.
    fn checked_set(mut takes: Vec<u64>) -> Result<Vec<u64>, Refusal> {
        takes.sort_unstable();
        takes.dedup();
        match (takes.first(), takes.last()) {
            (Some(0), _) => Err(Refusal::new(
                "0 cannot be in the set, since every move must change the heap",
            )),
            (_, Some(&most)) if most > Self::MAX_TAKE => Err(Refusal::limit(format!(
                "a set's numbers are at most {}",
                Self::MAX_TAKE
            ))),
            _ => Ok(takes),
        }
    }

    /// Take a number of counters that is in the set.
    pub fn subtraction(takes: Vec<u64>) -> Result<HeapRules, Refusal> {
        let digits = Self::checked_set(takes)?
            .into_iter()
            .map(|take| (take, Digit::TAKE))
            .collect();
        Ok(HeapRules {
            digits,
            ..HeapRules::default()
        })
    }

    /// Take any number of counters that is not in the set.
    pub fn all_but(forbidden: Vec<u64>) -> Result<HeapRules, Refusal> {
        let forbidden = Self::checked_set(forbidden)?;
        let cycle_start = forbidden.last().map_or(1, |last| last + 1);
        let digits = (1..cycle_start)
            .filter(|take| forbidden.binary_search(take).is_err())
            .map(|take| (take, Digit::TAKE));
        Ok(HeapRules {
            digits: digits.collect(),
            cycle: vec![Digit::TAKE],
            cycle_start,
            ..HeapRules::default()
        })
    }

    /// Take any number, or make one of these splits.
    pub fn lasker_variant(splits: ExtraSplits) -> Result<HeapRules, Refusal> {
        let extra_splits = match splits {
            ExtraSplits::WithPart(parts) => ExtraSplits::WithPart(Self::checked_set(parts)?),
            other => other,
        };
        Ok(HeapRules {
            extra_splits,
            ..HeapRules::all_but(Vec::new())?
        })
    }

    /// Roughly the bytes that they take.
    pub fn footprint(&self) -> usize {
        let parts = match &self.extra_splits {
            ExtraSplits::WithPart(parts) => &parts[..],
            ExtraSplits::Halves | ExtraSplits::None => &[],
        };
        size_of_val(&self.digits[..]) + size_of_val(parts)
    }

    /// Whether any take at all is allowed, and leaves at most one heap.
    pub fn takes_any_number(&self) -> bool {
        self.cycle == [Digit::TAKE] && self.cycle_start == 1
    }

    /// The takes, if these rules are a finite subtraction set.
    pub fn subtraction_set(&self) -> Option<Vec<u64>> {
        if !self.cycle.is_empty() || self.is_partial || self.extra_splits != ExtraSplits::None {
            return None;
        }
        self.digits
            .iter()
            .map(|&(take, digit)| (digit == Digit::TAKE).then_some(take))
            .collect()
    }

    /// Whether these are the rules of Nim.
    pub fn is_nim(&self) -> bool {
        self.takes_any_number() && self.digits.is_empty() && self.extra_splits == ExtraSplits::None
    }

    /// Whether these are the rules of Lasker's Nim.
    pub fn is_lasker(&self) -> bool {
        self.takes_any_number() && self.digits == [(0, Digit::SPLIT)]
    }

    /// The most heaps that a move can leave, but at least 1.
    pub fn most_heaps(&self) -> u32 {
        let at_least = match self.extra_splits {
            ExtraSplits::None => 1,
            ExtraSplits::Halves | ExtraSplits::WithPart(_) => 2,
        };
        let own = self.digits.iter().map(|(_, digit)| digit);
        own.chain(&self.cycle)
            .map(|digit| digit.most_heaps())
            .fold(at_least, u32::max)
    }

    /// The largest take that is not part of the cycle.
    pub fn last_take(&self) -> u64 {
        let last_own = self.digits.last().map_or(0, |&(take, _)| take);
        last_own.max(self.cycle_start.saturating_sub(1))
    }

    /// The digit of a take of `cycle_start` or more.
    pub fn cycle_digit(&self, take: u64) -> Digit {
        self.cycle[((take - self.cycle_start) % self.cycle.len() as u64) as usize]
    }

    /// What tells these rules from all others in any process. A position is the sizes of its heaps.
    pub fn identity(&self) -> RulesId {
        RulesId::new("heaps").text(&self.to_string())
    }
}

/// Everything that decides the values, on one line. Checkpoints are matched by it, so it must not
/// change.
impl fmt::Display for HeapRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("takes")?;
        for (take, digit) in &self.digits {
            write!(f, " {take}:{digit}")?;
        }
        if !self.cycle.is_empty() {
            let cycle: String = self.cycle.iter().map(Digit::to_string).collect();
            write!(f, " {}:[{cycle}]", self.cycle_start)?;
        }
        match &self.extra_splits {
            ExtraSplits::None => {}
            ExtraSplits::Halves => f.write_str(" halves")?,
            ExtraSplits::WithPart(parts) => {
                for part in parts {
                    write!(f, " part:{part}")?;
                }
            }
        }
        if self.overshoots {
            f.write_str(" overshoots")?;
        }
        Ok(())
    }
}
