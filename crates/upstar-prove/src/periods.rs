//! Certificates for the periods of heap games.

use std::sync::Arc;

use upstar_check::certificate::Version;
use upstar_game::scoring::CumulativeSubtraction;
use upstar_rules::heap::HeapRules;
use upstar_solve::Solver;
use upstar_solve::heap::{Pattern, Proof, Theorem};
use upstar_value::PlayConvention;

use crate::failure::{Failure, Result};
use crate::interner::PositionInterner;
use crate::metering::if_accepted;
use crate::script::Script;

/// The text of a certificate for the proved period of a heap game.
pub fn prove_period(
    solver: &mut Solver,
    rules: &Arc<HeapRules>,
    ending: PlayConvention,
    proof: Proof,
) -> Result<String> {
    if proof.theorem() == Theorem::Hexadecimal {
        let cause = "the checker does not know the theorem for a saltus in a game that splits a \
                     heap in three";
        return Err(Failure::Unsupported(cause.into()));
    }
    let mut interner = PositionInterner::new(solver, ending);
    interner.heap_ruleset(solver, rules, u64::MAX)?;
    Ok(Script::new(solver, &interner, Version::First)?.claim("period 1"))
}

/// The text of a certificate for the least period of the outcomes in a heap game that has this name
/// in the format. The checker works the outcomes out itself, so it is run here to see that it can.
pub fn prove_outcome_period(
    solver: &mut Solver,
    name: String,
    ending: PlayConvention,
    Pattern {
        preperiod, period, ..
    }: Pattern,
) -> Result<String> {
    let mut interner = PositionInterner::new(solver, ending);
    interner.ruleset(solver, name, &[])?;
    let claim = format!("outcome_period 1 by period {period} from {preperiod}");
    let text = Script::new(solver, &interner, Version::Searches)?.claim(&claim);
    if_accepted(solver, text)
}

/// The text of a certificate for the period of the scores in cumulative subtraction.
pub fn prove_period_of_scores(
    solver: &mut Solver,
    rules: &CumulativeSubtraction,
) -> Result<String> {
    let mut interner = PositionInterner::new(solver, PlayConvention::Score);
    interner.cumulative_ruleset(solver, rules.takes().into(), u64::MAX)?;
    Ok(Script::new(solver, &interner, Version::Measures)?.claim("period 1"))
}
