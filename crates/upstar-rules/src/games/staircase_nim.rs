//! Staircase Nim.

use upstar_value::{Player, Result, Value};

use crate::{
    Change, Diagram, Entry, Flow, Host, Move, Refusal, Ruleset, Setup, Theory, Tuning, Turn, Words,
};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "staircase_nim",
        signatures: &[&["coins..."]],
        rules: "Move any number of coins from one step to the step below. The list starts at step 1, whose coins go to the \
                ground and out of play.",
        source: "Sprague, 1937; Ferguson, Game Theory, part I",
        example: [
            "winning_moves(staircase_nim(1, 4, 3), left)",
            "[move 2 from step 2, move 2 from step 3]",
        ],
        build: |arguments| {
            let steps = arguments.wholes(0, "the coins on a step")?;
            if steps
                .iter()
                .try_fold(0u64, |total, coins| total.checked_add(*coins))
                .is_none()
            {
                return Err(Refusal::limit("a staircase has fewer than 2^64 coins"));
            }
            Ok(Setup::whole(
                Diagram::Heaps(steps.clone()),
                Staircase,
                steps.into(),
                |turn: Turn<Staircase>| Move {
                    text: format!(
                        "move {} from step {}",
                        turn.before[turn.made] - turn.after[turn.made],
                        turn.made + 1
                    ),
                    change: Change::Whole(Diagram::Heaps(turn.after.to_vec())),
                },
            ))
        },
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Staircase;

fn moved(steps: &Words, from: usize, coins: u64) -> Words {
    let mut next = steps.clone();
    next[from] -= coins;
    from.checked_sub(1)
        .into_iter()
        .for_each(|below| next[below] += coins);
    next
}

/// The odd steps are Nim heaps, since whatever comes down from an even step can be passed on.
fn nim_sum(steps: &Words) -> u64 {
    steps.iter().step_by(2).fold(0, |sum, coins| sum ^ coins)
}

impl Ruleset for Staircase {
    type Position = Words;
    type Move = usize;

    const TUNING: Tuning = Tuning::Shared;

    fn moves<B>(
        &self,
        steps: &Words,
        _: Player,
        mut visit: impl FnMut(usize, Words) -> Flow<B>,
    ) -> Flow<B> {
        (0..steps.len()).try_for_each(|from| {
            (1..=steps[from]).try_for_each(|coins| visit(from, moved(steps, from, coins)))
        })
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn theorem(&self, steps: &Words, theory: &mut Theory) -> Result<Option<Value>> {
        theory.worker.nimber(nim_sum(steps)).map(Some)
    }

    fn moves_to_nimber<B>(
        &self,
        steps: &Words,
        nim_value: u64,
        mut visit: impl FnMut(usize, Words) -> Flow<B>,
    ) -> Option<Flow<B>> {
        let change = nim_sum(steps) ^ nim_value;
        Some((0..steps.len()).try_for_each(|from| {
            let odd_step = steps[from & !1];
            let (more, less) = if from % 2 == 0 {
                (odd_step, odd_step ^ change)
            } else {
                (odd_step ^ change, odd_step)
            };
            match more
                .checked_sub(less)
                .filter(|coins| (1..=steps[from]).contains(coins))
            {
                Some(coins) => visit(from, moved(steps, from, coins)),
                None => Flow::Continue(()),
            }
        }))
    }
}
