//! Impartial games on heaps, in which a move takes some counters from one heap and may split the rest.

mod code;
mod named;

use std::ops::ControlFlow;

pub use named::{NAMED_HEAP_GAMES, NamedHeapGame};

use crate::{Change, Move, Refusal};

/// What may be left of a heap after a take, as a digit of the game's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Digit {
    bits: u8,
    /// Whether the two heaps of a split must differ.
    pub unequal: bool,
}

impl Digit {
    /// The take may leave anything but a split.
    pub const TAKE: Digit = Digit {
        bits: 3,
        unequal: false,
    };
    const NONE: Digit = Digit {
        bits: 0,
        unequal: false,
    };
    const SPLIT: Digit = Digit {
        bits: 4,
        unequal: false,
    };

    /// Whether the take may leave exactly so many heaps, from 0 to 3.
    #[inline]
    pub fn leaves(self, heaps: u32) -> bool {
        self.bits >> heaps & 1 == 1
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
    /// The digits that repeat for ever, from the take `cycle_start` on. It is empty in a finite code.
    pub cycle: Vec<Digit>,
    /// Past every take in `digits`, and at least 1.
    pub cycle_start: u64,
    /// More splits.
    pub extra_splits: ExtraSplits,
    /// Whether a take larger than the heap is allowed, and empties it.
    pub overshoots: bool,
    /// Whether the heap is what is still to be added to reach a target.
    pub counts_up: bool,
    /// Whether `digits` is only the start of an endless set of takes, so that no period can be proved.
    pub is_partial: bool,
}

impl HeapRules {
    /// The largest take in a set, or the longest code.
    pub const MAX_TAKE: u64 = 1 << 24;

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
        let parts = if let ExtraSplits::WithPart(parts) = &self.extra_splits {
            &parts[..]
        } else {
            &[]
        };
        size_of_val(&self.digits[..]) + size_of_val(parts)
    }

    /// Whether any take at all is allowed, and leaves at most one heap.
    pub fn takes_any_number(&self) -> bool {
        self.cycle == [Digit::TAKE] && self.cycle_start == 1
    }

    /// The takes, if these rules are a finite subtraction set.
    pub fn subtraction_set(&self) -> Option<Vec<u64>> {
        let is_plain =
            self.cycle.is_empty() && !self.is_partial && self.extra_splits == ExtraSplits::None;
        self.digits
            .iter()
            .map(|&(take, digit)| (digit == Digit::TAKE).then_some(take))
            .collect::<Option<_>>()
            .filter(|_| is_plain)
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
        let digits = self
            .digits
            .iter()
            .map(|(_, digit)| digit)
            .chain(&self.cycle);
        let most = digits
            .map(|digit| (digit.bits | 2).ilog2())
            .max()
            .unwrap_or(1);
        most.max(if self.extra_splits == ExtraSplits::None {
            1
        } else {
            2
        })
    }

    /// The largest take that is not part of the cycle.
    pub fn last_take(&self) -> u64 {
        self.cycle_start
            .saturating_sub(1)
            .max(self.digits.last().map_or(0, |&(take, _)| take))
    }

    /// The digit of a take of `cycle_start` or more.
    pub fn cycle_digit(&self, take: u64) -> Digit {
        self.cycle[((take - self.cycle_start) % self.cycle.len() as u64) as usize]
    }

    /// The smaller part of each extra split of a heap.
    pub fn extra_parts(&self, heap: u64) -> Vec<u64> {
        let mut parts = match &self.extra_splits {
            ExtraSplits::None => Vec::new(),
            ExtraSplits::Halves => {
                Vec::from_iter((heap > 0 && heap.is_multiple_of(2)).then_some(heap / 2))
            }
            ExtraSplits::WithPart(parts) => parts
                .iter()
                .filter(|&&part| part < heap)
                .map(|&part| part.min(heap - part))
                .collect(),
        };
        parts.sort_unstable();
        parts.dedup();
        parts
    }

    /// Visits each move from a heap with its take and the heaps that it leaves, smallest first.
    pub fn moves<B>(
        &self,
        heap: u64,
        visit: impl FnMut(u64, &[u64]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.some_moves(heap, self.cycle_takes(heap), u64::MAX, visit)
    }

    /// The takes from a heap that the cycle governs, among which moves are never far apart.
    pub fn cycle_takes(&self, heap: u64) -> impl Iterator<Item = u64> + use<> {
        // If no digit lets anything be left, the only move takes the whole heap.
        let leaves_some = self
            .cycle
            .iter()
            .any(|digit| (1..=3).any(|heaps| digit.leaves(heaps)));
        let first = if leaves_some {
            self.cycle_start
        } else {
            self.cycle_start.max(heap)
        };
        (first..=heap).take(if self.cycle.is_empty() { 0 } else { usize::MAX })
    }

    /// The same, but with only these takes from the cycle, and only splits whose lesser heaps are at
    /// most `widest`.
    pub fn some_moves<B>(
        &self,
        heap: u64,
        cycle_takes: impl Iterator<Item = u64>,
        widest: u64,
        mut visit: impl FnMut(u64, &[u64]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.extra_parts(heap)
            .into_iter()
            .try_for_each(|part| visit(0, &[part, heap - part]))?;
        let own = self
            .digits
            .iter()
            .copied()
            .take_while(|&(take, _)| take <= heap || (self.overshoots && heap > 0));
        for (take, digit) in own.chain(cycle_takes.map(|take| (take, self.cycle_digit(take)))) {
            let rest = heap.saturating_sub(take);
            if digit.leaves((rest > 0).into()) {
                visit(take, &[rest][..usize::from(rest > 0)])?;
            }
            (1..=digit.widest_split(rest).min(widest))
                .try_for_each(|a| visit(take, &[a, rest - a]))?;
            for a in 1..=if digit.leaves(3) {
                widest.min(rest / 3)
            } else {
                0
            } {
                (a..=widest.min((rest - a) / 2))
                    .try_for_each(|b| visit(take, &[a, b, rest - a - b]))?;
            }
        }
        ControlFlow::Continue(())
    }

    /// A move in the game's words. The heap is named if there is more than one to choose from.
    pub fn name_move(&self, heap: u64, take: u64, left: &[u64], is_among_others: bool) -> Move {
        if self.counts_up {
            return Move {
                text: format!("add {take}"),
                change: Change::Unseen,
            };
        }
        let heaps = left
            .iter()
            .map(u64::to_string)
            .collect::<Vec<_>>()
            .join(" + ");
        let source = |word| {
            if is_among_others {
                format!("{word} {heap}")
            } else {
                String::new()
            }
        };
        let text = match (take, left.len()) {
            (0, _) => format!("split{} into {heaps}", source("")),
            (_, 0 | 1) => format!("take {take}{}", source(" from")),
            _ => format!("take {take}{}, leaving {heaps}", source(" from")),
        };
        Move {
            text,
            change: Change::Heap {
                from: heap,
                to: left.into(),
            },
        }
    }
}
