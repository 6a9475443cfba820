//! Cooling, heating and reducing positions, and their confusion intervals.

use upstar_solve::{Position, Solver};
use upstar_value::{Num, Player, Stops, Store, Value};

use crate::error::Result;

/// A position cooled by `t`, which is at least −1.
pub fn cool(solver: &mut Solver, position: &Position, t: Num) -> Result<Value> {
    // From 0 up cooling is additive, and cooled games are cheaper to add.
    let terms = if solver.store().num_cmp(t, Num::ZERO).is_ge() {
        position.component_values(solver)?
    } else {
        vec![position.value(solver)?]
    };
    let mut cooled = Vec::with_capacity(terms.len());
    for term in terms {
        cooled.push(solver.cool(term, t)?);
    }
    Ok(solver.sum(&cooled)?)
}

/// A position heated by `t`: a form as it is written, and any other by its canonical form.
pub fn heat(solver: &mut Solver, position: &Position, t: Value) -> Result<Value> {
    if let Some(form) = position.as_form() {
        let is_number = |_: &Store, g: Value| g.is_number();
        return Ok(form.heated(solver, t, is_number, |worker, g| worker.heat(g, t))?);
    }
    let g = position.value(solver)?;
    Ok(solver.heat(g, t)?)
}

/// A position overheated from `s` to `t`. As for [`heat`], a form is taken as it is written.
pub fn overheat(solver: &mut Solver, position: &Position, s: Value, t: Value) -> Result<Value> {
    if let Some(form) = position.as_form() {
        let is_integer = |store: &Store, g| store.as_integer(g).is_some();
        return Ok(form.heated(solver, t, is_integer, |worker, g| worker.overheat(g, s, t))?);
    }
    let g = position.value(solver)?;
    Ok(solver.overheat(g, s, t)?)
}

/// The reduced canonical form of a position.
pub fn reduced(solver: &mut Solver, position: &Position) -> Result<Value> {
    // Infinitesimals add up to an infinitesimal, so they can be dropped at each step.
    let mut total = Value::ZERO;
    for component in position.component_values(solver)? {
        let term = solver.reduced(component)?;
        let sum = solver.add(total, term)?;
        total = solver.reduced(sum)?;
    }
    Ok(total)
}

/// The interval of the numbers that `g` is confused with, like `[1, 3)`, unless there are none.
pub fn confusion_interval(store: &Store, g: Value) -> Option<String> {
    let stops = Stops::of(store, g);
    let [high, low] = Player::each(|player| store.dyadic(stops.stop(player)));
    let [has_high, has_low] = Player::each(|player| stops.beats_stop(player));
    if low >= high && !(has_low && has_high) {
        return None;
    }
    let open = if has_low { '[' } else { '(' };
    let close = if has_high { ']' } else { ')' };
    Some(format!("{open}{low}, {high}{close}"))
}
