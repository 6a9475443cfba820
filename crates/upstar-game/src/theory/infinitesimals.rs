//! Atomic weights and ordinal sums of positions, and the text of an uptimal.

use upstar_solve::{Position, Solver};
use upstar_value::{ByPlayer, Notation, Num, Options, Player, Uptimal, Value, Worker};

use crate::error::Result;

/// The atomic weight of a position, if it has one.
pub fn atomic_weight(solver: &mut Solver, position: &Position) -> Result<Option<Value>> {
    // Weights add, so the components need be added only if one of them has none.
    let components = position.component_values(solver)?;
    let mut weights = Vec::with_capacity(components.len());
    for &component in &components {
        let Some(weight) = solver.atomic_weight(component)? else {
            let total = solver.sum(&components)?;
            return Ok(solver.atomic_weight(total)?);
        };
        weights.push(weight);
    }
    Ok(Some(solver.sum(&weights)?))
}

/// The ordinal sum `base`:`branch`.
///
/// By the colon principle the value of the branch is enough. That of the base is not, so its own
/// moves are used. A bare value has those of its canonical form.
pub fn ordinal_sum(solver: &mut Solver, base: &Position, branch: Value) -> Result<Value> {
    let options = ByPlayer::try_from_fn(|player| option_values(solver, base, player))?;
    Ok(solver.ordinal_sum(&options, branch)?)
}

fn option_values(solver: &mut Solver, position: &Position, player: Player) -> Result<Options> {
    if position.is_bare() {
        let g = position.value(solver)?;
        return Ok(solver.options(g, player)?);
    }
    let mut values = Options::new();
    for play in position.moves(solver, player)? {
        values.push(play.result(position).value(solver)?);
    }
    Ok(values)
}

/// An uptimal as a sum that reads back, like `^ + 2 * ^<2> + *`.
pub fn uptimal_text(worker: &mut Worker, uptimal: &Uptimal) -> Result<String> {
    let mut terms = Vec::new();
    if uptimal.number != Num::ZERO {
        terms.push(worker.store().dyadic(uptimal.number).to_string());
    }
    for (index, &digit) in (1..).zip(&uptimal.digits) {
        let arrow = if digit > 0 { '^' } else { 'v' };
        let power = match index {
            1 => arrow.to_string(),
            _ => format!("{arrow}<{index}>"),
        };
        match digit.abs() {
            0 => {}
            1 => terms.push(power),
            count => terms.push(format!("{count} * {power}")),
        }
    }
    if uptimal.star > 0 || terms.is_empty() {
        let nimber = worker.nimber(uptimal.star)?;
        terms.push(worker.text(nimber, Notation::Ascii)?);
    }
    Ok(terms.join(" + "))
}
