//! Staircase Nim.

use std::sync::Arc;

use super::prelude::*;
use crate::lattice::{self, Cone, LatticePosition, ListedMoves, Options, Point, Run, unit};

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "staircase_nim",
        genre: Genre::Heaps,
        signatures: &[&["coins..."]],
        rules: "Move any number of coins from one step to the step below. The list starts at step \
                1, whose coins go to the ground and out of play.",
        source: "Sprague, 1937; Ferguson, Game Theory, part I",
        example: [
            "winning_moves(staircase_nim(1, 4, 3), left)",
            "[move 2 from step 2, move 2 from step 3]",
        ],
        sample: &[Sample::Below(3); 4],
        editor: EDITOR,
        build,
    }
}

const EDITOR: Editor = Editor {
    start: "1, 4, 3",
    controls: &[Control::Heaps(HeapsControl::called("step"))],
};

fn build<H: Host>(arguments: Arguments) -> Result<Setup<H>, Refusal> {
    let steps = arguments.wholes(0, "the coins on a step")?;
    // They can all come to lie on one step.
    if steps
        .iter()
        .copied()
        .try_fold(0, u64::checked_add)
        .is_none()
    {
        return Err(Refusal::limit("a staircase has fewer than 2^64 coins"));
    }
    let diagram = Diagram::Heaps(steps.clone());
    Ok(Setup::whole(diagram, Staircase, steps.into(), describe))
}

fn describe(turn: Turn<Staircase>) -> Move {
    let from = turn.made;
    let coins = turn.before[from] - turn.after[from];
    let change = Change::Whole(Diagram::Heaps(turn.after.to_vec()));
    Move::new(format!("move {coins} from step {}", from + 1), change)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Staircase;

fn moved(steps: &Words, from: usize, coins: u64) -> Words {
    let mut next = steps.clone();
    next[from] -= coins;
    if from > 0 {
        next[from - 1] += coins;
    }
    next
}

/// The odd steps are Nim heaps, since whatever comes down from an even step can be passed on.
fn nim_sum(steps: &Words) -> u64 {
    steps.iter().step_by(2).fold(0, |sum, coins| sum ^ coins)
}

impl Ruleset for Staircase {
    /// The coins on each step. Step 1 has the index 0.
    type Position = Words;
    /// The index of the step that coins leave.
    type Move = usize;

    fn identity(&self) -> Option<RulesId> {
        Some(RulesId::new("staircase_nim"))
    }

    fn moves<B>(
        &self,
        steps: &Words,
        _: Player,
        mut visit: impl FnMut(usize, Words) -> Flow<B>,
    ) -> Flow<B> {
        for from in 0..steps.len() {
            for coins in 1..=steps[from] {
                visit(from, moved(steps, from, coins))?;
            }
        }
        Flow::Continue(())
    }

    fn is_impartial(&self) -> bool {
        true
    }
}

impl Theorems for Staircase {
    fn theorem(&self, steps: &Words, theory: &mut Theory) -> Result<Option<Value>, Halt> {
        theory.worker.nimber(nim_sum(steps)).map(Some)
    }

    /// A move changes one odd step: it takes coins from it, or brings them down to it.
    fn moves_to_nimber<B>(
        &self,
        _: &Poller,
        steps: &Words,
        nim_value: u64,
        mut visit: impl FnMut(usize, Words) -> Flow<B>,
    ) -> Result<Option<Flow<B>>, Halt> {
        let change = nim_sum(steps) ^ nim_value;
        for from in 0..steps.len() {
            let odd_step = from - from % 2;
            let held = steps[odd_step];
            let wanted = held ^ change;
            let coins = if from == odd_step {
                held.saturating_sub(wanted)
            } else {
                wanted.saturating_sub(held)
            };
            if (1..=steps[from]).contains(&coins)
                && let stop @ Flow::Break(_) = visit(from, moved(steps, from, coins))
            {
                return Ok(Some(stop));
            }
        }
        Ok(Some(Flow::Continue(())))
    }
}

impl Decomposition for Staircase {
    fn on_lattice(&self, steps: &Words) -> Option<LatticePosition> {
        let to_ground = vec![Cone::ray(unit(0))];
        LatticePosition::new(
            &self.identity()?,
            steps,
            to_ground,
            Some(Arc::new(Staircase)),
        )
    }
}

/// The moves from one step to another.
impl ListedMoves for Staircase {
    fn list(&self, _: &Poller, steps: &[i64], options: &mut Options) -> Result<(), Halt> {
        let mut at = Point::default();
        at[..steps.len()].copy_from_slice(steps);
        for (from, &coins) in steps.iter().enumerate().skip(1) {
            let step = lattice::moved(unit(from - 1), unit(from), -1);
            options.add_run(Run::new(lattice::moved(at, step, 1), step, coins));
        }
        Ok(())
    }

    fn may_split(&self) -> bool {
        false
    }
}

impl MoveOrder for Staircase {}
impl Bounds for Staircase {}
impl Vetting for Staircase {}
