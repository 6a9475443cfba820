//! The misère quotient of a heap game.

use std::sync::Arc;

use upstar_rules::heap::HeapRules;
use upstar_solve::Solver;
use upstar_solve::misere::{MOST_ELEMENTS, Quotient};
use upstar_value::{PlayConvention, Working};

use crate::Result;
use crate::eval::Evaluator;
use crate::heap_game::HeapGame;
use crate::object::Object;

/// With no last heap given, the search ends after some seconds, or at this heap.
const MODEST_STEPS: u64 = 400_000_000;
const MODEST_HEAP: u64 = 2000;

/// The label and the rules of a heap game.
pub fn rules(
    evaluator: &mut Evaluator,
    object: &Object,
    last: Option<u64>,
) -> Result<(String, Arc<HeapRules>)> {
    let game = HeapGame::with_sequence(object).ok_or_else(|| {
        object
            .mismatch("an impartial heap ruleset with a code or a set")
            .with_hint("give one like kayles, octal(\"0.123\") or subtraction([1, 3, 4])")
    })?;
    let rules = game.rules(evaluator, last.unwrap_or(MODEST_HEAP))?;
    Ok((game.under(PlayConvention::Normal).label(), rules))
}

/// The quotient as far as `last`, or as far as it got before a limit. It is made afresh, so that it does not
/// depend on earlier work.
pub fn work_out(
    solver: &mut Solver,
    rules: Arc<HeapRules>,
    last: Option<u64>,
) -> (Quotient, upstar_value::Result<()>) {
    let mut quotient = Quotient::new(rules, solver.store().meter().lease());
    let ending = solver.within(last.map_or(MODEST_STEPS, |_| u64::MAX / 2), |solver| {
        quotient.advance(solver, last.unwrap_or(MODEST_HEAP))
    });
    (quotient, ending.map(drop))
}

/// Why a quotient is only partial.
pub fn shortfall(quotient: &Quotient) -> String {
    let beyond = match quotient.is_too_large() {
        true => format!(
            "with the next heap it seems to need more than {MOST_ELEMENTS} elements, or infinitely many"
        ),
        false => "no period is proved".into(),
    };
    format!(
        "the quotient has order {} up to heap {}, and {beyond}",
        quotient.order(),
        quotient.last_heap()
    )
}
