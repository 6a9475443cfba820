//! Certificates whose evidence is strategies that win, or do not lose.

use upstar_check::certificate::Version;
use upstar_game::Game;
use upstar_game::positional::ColouringGame;
use upstar_rules::Content;
use upstar_solve::{Part, Solver};
use upstar_value::{PlayConvention, Player, Value};

use crate::claim::Claim;
use crate::failure::{Failure, Result};
use crate::hints::Hints;
use crate::interner::PositionInterner;
use crate::measures::prove_higher_scorers;
use crate::strategy::{Aim, Prover, Sum};
use crate::text::{Claimed, Writer};
use crate::{Sink, hex, loopy, plain, transcript};

/// Writes a certificate for a claim that the engine has found.
pub fn prove(
    solver: &mut Solver,
    hints: Hints,
    game: &Game,
    claim: &Claim,
    sink: &mut Sink,
) -> Result<()> {
    if transcript::write(solver, game, claim, sink)? {
        return Ok(());
    }
    let text = match (game.convention(), claim) {
        (PlayConvention::Score, Claim::Winners(starts)) => {
            prove_higher_scorers(solver, hints, game, starts)?
        }
        _ if game.may_be_endless() => loopy::prove(solver, hints, game, claim)?,
        (PlayConvention::Goal, Claim::Winners(starts)) => match hex::prove(solver, game, starts)? {
            Some(text) => text,
            None => prove_by_search(solver, hints, game, claim)?,
        },
        _ => prove_by_search(solver, hints, game, claim)?,
    };
    Ok(sink(&text)?)
}

/// Whether it is a sum of rule files whose values the engine has found by listing every move. The
/// plain rules can then do the same, which is far quicker than a search of sums.
fn is_tabulated(game: &Game) -> bool {
    let is_file = |part: &Part| {
        let origin = part.origin.as_ref();
        origin.is_some_and(|origin| origin.name == "file")
    };
    game.position().is_some_and(|position| {
        !position.has_large_component() && position.parts.iter().all(is_file)
    })
}

fn prove_by_search(
    solver: &mut Solver,
    hints: Hints,
    game: &Game,
    claim: &Claim,
) -> Result<String> {
    let mut interner = PositionInterner::new(solver, game.convention());
    let terms = plain::terms(solver, &mut interner, game)?;
    let mut sum = interner.sum_of(solver, &terms)?;
    let needs_values = matches!(claim, Claim::Value(_)) || is_tabulated(game);
    let mut prover = Prover::new(solver, interner, hints, &sum, needs_values)?;
    let subtracted = claim.subtracted(solver)?;
    sum.value = solver.sub(sum.value, subtracted)?;

    let mut evidence = Vec::new();
    for start in claim.starts() {
        for aim in start.aims() {
            let found = prover.evidence(solver, &sum, start.first, aim)?;
            evidence.push(found.ok_or(Failure::Refuted)?);
        }
    }
    let mut writer = Writer::new(solver, &mut prover, Version::First)?;
    let names = writer.names(&terms)?;
    let assertion = writer.assertion(claim)?;
    writer.claim(&assertion, &names, &evidence)
}

/// The text of a certificate that Left needs all the colours of this game, and no more, to win on
/// its graph when `first` starts.
pub fn prove_chromatic_number(
    solver: &mut Solver,
    hints: Hints,
    game: &ColouringGame,
    first: Player,
) -> Result<String> {
    let vertices = game.graph().vertices;
    if vertices
        .iter()
        .any(|vertex| vertex.content != Content::Empty)
    {
        return Err(Failure::Unsupported("a vertex has a colour already".into()));
    }
    let mut interner = PositionInterner::new(solver, PlayConvention::Goal);
    let mut terms = Vec::new();
    for colours in 1..=game.colours() {
        terms.push(plain::colouring(solver, &mut interner, game, colours)?);
    }
    let sum_of = |terms: &[_]| Sum {
        terms: terms.into(),
        value: Value::ZERO,
    };
    let mut prover = Prover::new(solver, interner, hints, &Sum::default(), false)?;
    let mut evidence = Vec::new();
    for (colours, &term) in (1..).zip(&terms) {
        let player = if colours == game.colours() {
            Player::Left
        } else {
            Player::Right
        };
        let aim = Aim {
            player,
            must_win: true,
        };
        let found = prover.evidence(solver, &sum_of(&[term]), first, aim)?;
        evidence.push(found.ok_or(Failure::Refuted)?);
    }
    let mut writer = Writer::new(solver, &mut prover, Version::Measures)?;
    let names = writer.names(&Vec::from_iter(terms.into_iter().map(Claimed::Position)))?;
    writer.claim(
        &format!("chromatic_number first {first}"),
        &names,
        &evidence,
    )
}
