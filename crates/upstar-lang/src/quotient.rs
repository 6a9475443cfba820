//! The misère quotient of a heap ruleset that is given as an object.

use std::sync::Arc;

pub use upstar_game::theory::misere::shortfall;
use upstar_game::theory::misere::{self, DEFAULT_LAST_HEAP, QuotientSearch};
use upstar_rules::heap::HeapRules;
use upstar_solve::Solver;
use upstar_solve::misere::Quotient;
use upstar_value::PlayConvention;

use crate::Result;
use crate::object::{HeapGame, Interpreter, Object};

/// The label of a heap game under normal play, and its rules for the heaps up to `last`.
pub fn rules(
    interpreter: &mut dyn Interpreter,
    object: &Object,
    last: Option<u64>,
) -> Result<(String, Arc<HeapRules>)> {
    let Some(game) = HeapGame::with_sequence(object) else {
        return Err(object
            .mismatch("an impartial heap ruleset with a code or a set")
            .with_hint("give one like kayles, octal(\"0.123\") or subtraction([1, 3, 4])"));
    };
    let rules = game.rules(interpreter, last.unwrap_or(DEFAULT_LAST_HEAP))?;
    Ok((game.under(PlayConvention::Normal).label(), rules))
}

/// The quotient as far as `last`, or as far as it got, and the limit that stopped it if one did.
pub fn work_out(
    solver: &mut Solver,
    rules: Arc<HeapRules>,
    last: Option<u64>,
) -> (Quotient, upstar_value::Result<()>) {
    let QuotientSearch { quotient, halt } = misere::quotient(solver, rules, last);
    (quotient, halt.map_or(Ok(()), Err))
}
