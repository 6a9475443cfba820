//! What the coin-turning games share. The rightmost coin that is turned must go from heads to tails,
//! and then a row is worth the nim-sum of its heads, each taken alone.

use std::hash::Hash;

use upstar_value::{Player, Result, Value};

use crate::strip::{self, EITHER, EMPTY, Strip};
use crate::{
    Arguments, Content, Flow, Host, Letters, Mark, Refusal, Ruleset, Setup, Theory, Tuning,
};

pub(super) trait Turning: Copy + Eq + Hash + Send + Sync + 'static {
    /// Visits each set of coins, in order, that may be turned with the coin at `head`, to its left.
    fn others<B>(head: usize, visit: impl FnMut(&[usize]) -> Flow<B>) -> Flow<B>;

    /// The nim value of a lone head on this square, counted from 0.
    fn nim_value(head: u64) -> u64;
}

pub(super) fn setup<H: Host, T: Turning>(
    turning: T,
    arguments: Arguments,
) -> std::result::Result<Setup<H>, Refusal> {
    let letters = Letters {
        empty: 't',
        neutral: Some('h'),
        ..Letters::NONE
    };
    strip::setup(Coins(turning), letters, arguments, |turn, cell| {
        let turned: Vec<usize> = (0..turn.before.len())
            .filter(|&at| turn.before[at] != turn.after[at])
            .collect();
        let names = match turned[..] {
            [first, _, _, .., last] => format!("{} to {}", cell(first), cell(last)),
            _ => turned
                .iter()
                .map(|&at| cell(at).to_string())
                .collect::<Vec<_>>()
                .join(" and "),
        };
        let mark = |at: usize| {
            (
                at,
                if turn.after[at] == EMPTY {
                    Mark::Take
                } else {
                    Mark::Put(Content::Neutral)
                },
            )
        };
        (
            format!("turn {names}"),
            turned.into_iter().map(mark).collect(),
        )
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Coins<T>(T);

fn heads(strip: &Strip) -> impl Iterator<Item = usize> {
    (0..strip.len()).filter(|&at| strip[at] != EMPTY)
}

impl<T: Turning> Ruleset for Coins<T> {
    type Position = Strip;
    type Move = ();

    const TUNING: Tuning = Tuning::Shared;

    fn moves<B>(
        &self,
        strip: &Strip,
        _: Player,
        mut visit: impl FnMut((), Strip) -> Flow<B>,
    ) -> Flow<B> {
        heads(strip).try_for_each(|head| {
            T::others(head, |others| {
                let mut next = strip.clone();
                others
                    .iter()
                    .chain([&head])
                    .for_each(|&at| next[at] ^= EITHER);
                visit((), next)
            })
        })
    }

    fn split(&self, strip: &Strip, visit: impl FnMut(Strip)) {
        strip::trim(strip, visit);
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn theorem(&self, strip: &Strip, theory: &mut Theory) -> Result<Option<Value>> {
        theory.worker.spend(strip.len() as u64 / 16)?;
        theory
            .worker
            .nimber(heads(strip).fold(0, |sum, head| sum ^ T::nim_value(head as u64)))
            .map(Some)
    }
}
