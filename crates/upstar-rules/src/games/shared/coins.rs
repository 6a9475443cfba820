//! What the coin-turning games share.
//!
//! The rightmost coin that is turned must go from heads to tails. A row is then worth the nim-sum
//! of its heads, each taken alone.

use std::hash::Hash;

use crate::games::prelude::*;
use crate::strip::{self, EITHER, EMPTY, Strip, StripLocator};

const HEAD: u8 = EITHER;
const TAIL: u8 = EMPTY;

const LETTERS: Letters = Letters {
    empty: 't',
    neutral: Some('h'),
    ..Letters::NONE
};

/// What edits rows of coins.
pub(crate) const CONTROL: Control = Control::Board(BoardControl::new(
    BoardShape::Strips,
    LETTERS,
    &[
        Filling::new(Content::Empty, "tails"),
        Filling::new(Content::Neutral, "heads"),
    ],
));

/// Rows of coins for the tests.
pub(crate) const SAMPLE: Sample = Sample::Board {
    most_rows: 2,
    squares: 7,
    mix: "TTTHHH#",
};

/// The sets of coins that may be turned together.
pub(crate) trait Turning: Copy + Eq + Hash + Send + Sync + 'static {
    /// For [`Ruleset::identity`].
    const NAME: &'static str;

    /// Visits each set of coins, in order, that may be turned with the coin at `head`, to its left.
    fn others<B>(head: usize, visit: impl FnMut(&[usize]) -> Flow<B>) -> Flow<B>;

    /// The nim value of a lone head on this square, counted from 0.
    fn nim_value(head: u64) -> u64;
}

pub(crate) fn setup<H: Host, T: Turning>(
    turning: T,
    arguments: Arguments,
) -> Result<Setup<H>, Refusal> {
    strip::setup(Coins(turning), LETTERS, arguments, |turn, at| {
        describe(turn.before, turn.after, at)
    })
}

fn describe(before: &Strip, after: &Strip, at: StripLocator) -> Move {
    let turned = strip::differences(before, after);
    let names: Vec<String> = turned
        .iter()
        .map(|&coin| at.cell(coin).to_string())
        .collect();
    let text = match &names[..] {
        // Only the Ruler game turns more than three, and they are then adjacent.
        [first, _, _, .., last] => format!("turn {first} to {last}"),
        _ => format!("turn {}", names.join(" and ")),
    };
    let mark = |coin: usize| match after[coin] {
        TAIL => (coin, Mark::Take),
        _ => (coin, Mark::Put(Content::Neutral)),
    };
    at.marking(text, &Vec::from_iter(turned.into_iter().map(mark)))
}

fn heads(row: &Strip) -> impl Iterator<Item = usize> {
    (0..row.len()).filter(|&coin| row[coin] != TAIL)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Coins<T>(T);

impl<T: Turning> Ruleset for Coins<T> {
    type Position = Strip;
    type Move = ();

    fn identity(&self) -> Option<RulesId> {
        Some(RulesId::new(T::NAME))
    }

    fn moves<B>(
        &self,
        row: &Strip,
        _: Player,
        mut visit: impl FnMut((), Strip) -> Flow<B>,
    ) -> Flow<B> {
        for head in heads(row) {
            T::others(head, |others| {
                let mut next = row.clone();
                next[head] = TAIL;
                for &coin in others {
                    next[coin] ^= HEAD;
                }
                visit((), next)
            })?;
        }
        Flow::Continue(())
    }

    fn is_impartial(&self) -> bool {
        true
    }
}

impl<T: Turning> Decomposition for Coins<T> {
    fn split(&self, row: &Strip, visit: impl FnMut(Strip)) {
        strip::trim(row, visit);
    }
}

impl<T: Turning> Theorems for Coins<T> {
    fn theorem(&self, row: &Strip, theory: &mut Theory) -> Result<Option<Value>, Halt> {
        theory.worker.spend(row.len() as u64 / 16)?;
        let nim_sum = heads(row).fold(0, |sum, head| sum ^ T::nim_value(head as u64));
        theory.worker.nimber(nim_sum).map(Some)
    }
}

impl<T: Turning> MoveOrder for Coins<T> {}
impl<T: Turning> Bounds for Coins<T> {}
impl<T: Turning> Vetting for Coins<T> {}
