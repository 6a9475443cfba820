//! Moore's Nim.

use upstar_value::{Outcome, Player, Result, Value, Worker};

use crate::{
    Change, Diagram, Entry, Flow, Host, Move, Refusal, Ruleset, Setup, Theory, Tuning, Turn, Words,
};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "moore_nim",
        signatures: &[&["heaps", "most"]],
        rules: "Take any numbers of counters from at least one and at most `most` heaps of a list.",
        source: "Moore, A generalization of the game called Nim, 1910",
        example: ["outcome(moore_nim([3, 5, 6, 7], most=2))", "P"],
        build: |arguments| {
            let (heaps, most) = (arguments.list(0, "the heaps")?, arguments.whole(1, "most")?);
            if heaps.len() > MOST_HEAPS {
                return Err(
                    Refusal::limit(format!("Moore's Nim has at most {MOST_HEAPS} heaps"))
                        .in_argument(0),
                );
            }
            let rules = MooreNim {
                most: most.min(heaps.len() as u64) as u32,
            };
            Ok(Setup::whole(
                Diagram::Heaps(heaps.clone()),
                rules,
                heaps.into(),
                |turn: Turn<MooreNim>| {
                    let takes = (1..)
                        .zip(turn.before.iter().zip(turn.after))
                        .filter(|(_, (from, to))| from != to);
                    let takes: Vec<String> = takes
                        .map(|(number, (from, to))| format!("{} from heap {number}", from - to))
                        .collect();
                    Move {
                        text: format!("take {}", takes.join(" and ")),
                        change: Change::Whole(Diagram::Heaps(turn.after.to_vec())),
                    }
                },
            ))
        },
    }
}

/// A set of heaps is a word, and the search for winning moves recurses on each bit of each.
const MOST_HEAPS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct MooreNim {
    most: u32,
}

type Visit<'a, B> = &'a mut dyn FnMut((), Words) -> Flow<B>;

fn reductions<B>(heaps: &mut Words, first: usize, most: u32, visit: Visit<B>) -> Flow<B> {
    for index in (first..heaps.len()).filter(|_| most > 0) {
        let size = heaps[index];
        for left in (0..size).rev() {
            heaps[index] = left;
            visit((), heaps.clone())?;
            reductions(heaps, index + 1, most - 1, visit)?;
        }
        heaps[index] = size;
    }
    Flow::Continue(())
}

/// Visits each subset of `set` with `count` members.
fn subsets<B>(
    mut set: u64,
    count: u32,
    chosen: u64,
    visit: &mut dyn FnMut(u64) -> Flow<B>,
) -> Flow<B> {
    if count == 0 {
        return visit(chosen);
    }
    while set.count_ones() >= count {
        let member = set & set.wrapping_neg();
        set ^= member;
        subsets(set, count - 1, chosen | member, visit)?;
    }
    Flow::Continue(())
}

/// The heaps that have this binary digit.
fn having(heaps: &Words, digit: u32) -> u64 {
    heaps
        .iter()
        .rev()
        .fold(0, |set, heap| set << 1 | heap >> digit & 1)
}

impl MooreNim {
    /// Chooses the low `digits` of every heap so that each column's ones number a multiple of
    /// `most + 1`. The heaps in `reduced` have lost a higher digit, so theirs are free. Moore's proof
    /// shows that no choice is a dead end.
    fn balance<B>(self, heaps: &Words, digits: u32, reduced: u64, visit: Visit<B>) -> Flow<B> {
        let Some(digit) = digits.checked_sub(1) else {
            return if reduced == 0 {
                Flow::Continue(())
            } else {
                visit((), heaps.clone())
            };
        };
        let (ones, modulus) = (having(heaps, digit) & !reduced, self.most + 1);
        for lost in 0..=(self.most - reduced.count_ones()).min(ones.count_ones()) {
            let gained = (modulus - (ones.count_ones() - lost) % modulus) % modulus;
            subsets(reduced, gained, 0, &mut |raised| {
                subsets(ones, lost, 0, &mut |lowered| {
                    let column = ones ^ lowered | raised;
                    let next = (0..)
                        .zip(heaps)
                        .map(|(index, heap)| heap & !(1 << digit) | (column >> index & 1) << digit);
                    self.balance(&next.collect(), digit, reduced | lowered, visit)
                })
            })?;
        }
        Flow::Continue(())
    }

    fn is_lost(self, heaps: &Words) -> bool {
        (0..64).all(|digit| {
            having(heaps, digit)
                .count_ones()
                .is_multiple_of(self.most + 1)
        })
    }
}

impl Ruleset for MooreNim {
    type Position = Words;
    type Move = ();

    const TUNING: Tuning = Tuning::Shared;

    fn moves<B>(
        &self,
        heaps: &Words,
        _: Player,
        mut visit: impl FnMut((), Words) -> Flow<B>,
    ) -> Flow<B> {
        reductions(&mut heaps.clone(), 0, self.most, &mut visit)
    }

    fn normalize(&self, mut heaps: Words) -> (Words, bool) {
        heaps.retain(|heap| *heap > 0);
        heaps.sort_unstable();
        (heaps, false)
    }

    fn is_impartial(&self) -> bool {
        true
    }

    /// With one heap at a time it is Nim, and with all at once it is one heap.
    fn theorem(&self, heaps: &Words, theory: &mut Theory) -> Result<Option<Value>> {
        let value = match self.most {
            _ if self.is_lost(heaps) => Some(0),
            1 => Some(heaps.iter().fold(0, |sum, heap| sum ^ heap)),
            most if most as usize >= heaps.len() => Some(
                heaps
                    .iter()
                    .try_fold(0u64, |sum, heap| sum.checked_add(*heap))
                    .ok_or(upstar_value::Limit::NimValue)?,
            ),
            _ => None,
        };
        value.map(|value| theory.worker.nimber(value)).transpose()
    }

    fn known_outcome(&self, heaps: &Words, _: &mut Worker) -> Result<Option<Outcome>> {
        Ok(Some(if self.is_lost(heaps) {
            Outcome::Previous
        } else {
            Outcome::Next
        }))
    }

    fn moves_to_nimber<B>(
        &self,
        heaps: &Words,
        nim_value: u64,
        mut visit: impl FnMut((), Words) -> Flow<B>,
    ) -> Option<Flow<B>> {
        let digits = 64 - heaps.iter().fold(0, |all, heap| all | heap).leading_zeros();
        (nim_value == 0).then(|| self.balance(heaps, digits, 0, &mut visit))
    }
}
