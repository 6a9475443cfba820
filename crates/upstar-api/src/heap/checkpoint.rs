//! Computing a nim sequence in stretches, with its values saved after each.

use upstar_rules::heap::HeapRules;
use upstar_solve::Solver;
use upstar_solve::heap::{NimTable, Sequence};
use upstar_value::{PlayConvention, Working};

use crate::Result;

/// About half a second of work.
const STEPS_BETWEEN_SAVES: u64 = 20_000_000;

/// Where the values of a long run are kept.
pub trait Checkpoint {
    /// Gives `restore` the values that were saved for the rules that `rules` spells out.
    fn load(&mut self, rules: &str, restore: &mut dyn FnMut(u32) -> Result<()>) -> Result<()>;

    /// Saves the values that are new.
    fn save(&mut self, table: &NimTable) -> Result<()>;
}

/// Adds to a sequence the saved values that it lacks.
pub(super) fn restore(
    solver: &mut Solver,
    sequence: &mut Sequence,
    checkpoint: &mut dyn Checkpoint,
    rules: &HeapRules,
    convention: PlayConvention,
) -> Result<()> {
    // These words are part of the checkpoint's format.
    let convention = match convention {
        PlayConvention::Misere => "misere",
        _ => "normal",
    };
    let mut heap = 0;
    checkpoint.load(&format!("{convention} {rules}"), &mut |value| {
        if heap == sequence.table().count() {
            sequence.restore(solver, value)?;
        }
        heap += 1;
        Ok(())
    })
}

/// Advances a sequence up to the heap `last`. What is new is saved even if a limit stops the work.
pub(super) fn advance_saving(
    solver: &mut Solver,
    sequence: &mut Sequence,
    checkpoint: &mut dyn Checkpoint,
    last: u64,
) -> Result<()> {
    let mut steps = STEPS_BETWEEN_SAVES;
    loop {
        let count_before = sequence.table().count();
        let stretch = solver.within(steps, |solver| sequence.advance(solver, last));
        checkpoint.save(sequence.table())?;
        if stretch?.is_some() {
            return Ok(());
        }
        // One heap, or one search for a period, can take longer than a stretch.
        let is_stuck = sequence.table().count() == count_before;
        steps = if is_stuck {
            steps.saturating_mul(2)
        } else {
            STEPS_BETWEEN_SAVES
        };
    }
}
