//! Sums in which play need not end.

use upstar_game::LoopyTerms;
use upstar_solve::Solver;
use upstar_value::Player;
use upstar_value::loopy::{Loopy, graph_of_stoppers};

use super::short_sum;
use crate::failure::{Failure, Result};
use crate::interner::PositionInterner;
use crate::text::Claimed;

pub(super) fn terms(
    solver: &mut Solver,
    interner: &mut PositionInterner,
    sum: LoopyTerms,
) -> Result<Vec<Claimed>> {
    let mut terms = short_sum(solver, interner, &sum.position)?;
    for value in &sum.values {
        let name = token_game(solver, value)?;
        let ruleset = interner.ruleset(solver, name, &[])?;
        terms.push(Claimed::Position(interner.read(solver, ruleset, "0")?));
    }
    Ok(terms)
}

/// The rules of a token on the graph of a stopper's canonical form. It starts at 0.
fn token_game(solver: &mut Solver, value: &Loopy) -> Result<String> {
    if value.check_settled().is_err() || !value.is_stopper(solver)? {
        return Err(Failure::Unsupported(
            "a loopy value with two sides stands for many games; give one of them, as a `token`"
                .into(),
        ));
    }
    let mut name = String::from("token");
    for (from, options) in graph_of_stoppers(solver, &[value])?
        .moves
        .iter()
        .enumerate()
    {
        for player in Player::BOTH {
            for to in &options[player] {
                name += &format!(" {from}-{to}:{}", player.pick('B', 'R'));
            }
        }
    }
    Ok(name)
}
