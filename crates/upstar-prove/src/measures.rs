//! Certificates for scores, lengths and comparisons.

use upstar_check::certificate::Version;
use upstar_game::Game;
use upstar_game::universe::Universe;
use upstar_solve::Solver;
use upstar_value::{PlayConvention, Player};

use crate::claim::{Measure, Measurement, Start};
use crate::failure::Result;
use crate::hints::Hints;
use crate::interner::{PositionInterner, side};
use crate::margins::{BoundWriter, MarginProver, Target};
use crate::metering::if_accepted;
use crate::plain;
use crate::script::Script;

/// The text of a certificate for a number that the engine has found.
pub fn prove_measurement(
    solver: &mut Solver,
    hints: Hints,
    game: &Game,
    measurement: Measurement,
) -> Result<String> {
    let Measurement {
        measure,
        first,
        amount,
    } = measurement;
    let (name, worth_to_left, clock) = match measure {
        Measure::Score => ("score", 1, None),
        Measure::DominationNumber => ("domination_number", -1, None),
        Measure::Length(clock) => ("length", clock.worth(side(Player::Left)), Some(clock)),
    };
    let mut interner = PositionInterner::new(solver, game.convention());
    let terms = plain::played_terms(solver, &mut interner, game)?;
    let mut prover = MarginProver::new(interner, hints, clock);
    let mut reasons = Vec::new();
    for holder in [first, first.opponent()] {
        let margin = holder.signed(worth_to_left * amount);
        reasons.push(prover.reason(solver, &terms, first, Target { holder, margin })?);
    }
    let assertion = format!("{name} {amount} first {first}");
    BoundWriter::new(solver, prover)?.claim(&assertion, &terms, &reasons)
}

/// The text of a certificate for who ends with more points.
pub(crate) fn prove_higher_scorers(
    solver: &mut Solver,
    hints: Hints,
    game: &Game,
    starts: &[Start],
) -> Result<String> {
    let mut interner = PositionInterner::new(solver, PlayConvention::Score);
    let terms = plain::played_terms(solver, &mut interner, game)?;
    let mut prover = MarginProver::new(interner, hints, None);
    let mut reasons = Vec::new();
    for start in starts {
        for aim in start.aims() {
            let target = Target {
                holder: aim.player,
                margin: aim.must_win.into(),
            };
            reasons.push(prover.reason(solver, &terms, start.first, target)?);
        }
    }
    BoundWriter::new(solver, prover)?.claim(&Start::assertion(starts), &terms, &reasons)
}

/// The text of a certificate for whether the first game is at least the second in a universe. The
/// checker works that out itself, so it is run here to see that it can.
pub fn prove_comparison(
    solver: &mut Solver,
    [larger, smaller]: [&Game; 2],
    universe: Universe,
    holds: bool,
) -> Result<String> {
    let mut interner = PositionInterner::new(solver, PlayConvention::Misere);
    let larger = plain::played_terms(solver, &mut interner, larger)?;
    let smaller = plain::played_terms(solver, &mut interner, smaller)?;
    let mut script = Script::new(solver, &interner, Version::Measures)?;
    let larger = script.terms(solver, &interner, &larger)?;
    let smaller = script.terms(solver, &interner, &smaller)?;
    let universe = universe.name();
    let text = script.claim(&format!(
        "misere_ge {universe} {holds} of{larger} over{smaller}"
    ));
    if_accepted(solver, text)
}
