//! The order of games, and the equality of any objects.

use std::cmp::Ordering;

use upstar_solve::Solver;

use crate::object::Object;
use crate::{Error, Result};

/// The order of two games, or `None` if they are confused.
pub(crate) fn compare(solver: &mut Solver, a: &Object, b: &Object) -> Result<Option<Ordering>> {
    solver.handle(a.bulk() + b.bulk())?;
    if let (Object::Number(x), Object::Number(y)) = (a, b) {
        return Ok(Some(x.cmp(y)));
    }
    if is_short_value(a) && is_short_value(b) {
        let g = a.to_value(solver)?;
        let h = b.to_value(solver)?;
        return Ok(solver.compare(g, h)?);
    }
    let a = a.to_game(solver)?;
    let b = b.to_game(solver)?;
    upstar_game::compare(solver, &a, &b)
}

fn is_short_value(game: &Object) -> bool {
    game.as_game().is_none() && !game.is_endless_fraction()
}

/// Whether two objects are equal. It is an error if they are of kinds that never are.
pub(super) fn equal(solver: &mut Solver, a: &Object, b: &Object) -> Result<bool> {
    solver.spend(1)?;
    solver.handle(a.bulk())?;
    if a.is_ordinary() && b.is_ordinary() {
        return Ok(compare(solver, a, b)? == Some(Ordering::Equal));
    }
    if a.is_game() && b.is_game() {
        let a = a.to_game(solver)?;
        let b = b.to_game(solver)?;
        return upstar_game::equal(solver, &a, &b);
    }
    match (a, b) {
        (Object::Truth(x), Object::Truth(y)) => Ok(x == y),
        (Object::Outcome(x), Object::Outcome(y)) => Ok(x == y),
        (Object::Player(x), Object::Player(y)) => Ok(x == y),
        (Object::Word(x), Object::Word(y)) => Ok(x == y),
        // The result of an auction is a player or a word.
        (Object::Word(_), Object::Player(_)) | (Object::Player(_), Object::Word(_)) => Ok(false),
        (Object::Thermograph(x), Object::Thermograph(y)) => Ok(x == y),
        (Object::Text(x) | Object::Words(x), Object::Text(y) | Object::Words(y)) => Ok(x == y),
        (Object::List(x), Object::List(y)) => equal_items(solver, x.items(), y.items()),
        _ => {
            let [a, b] = [a, b].map(Object::description);
            Err(Error::input(format!("cannot compare {a} with {b}")))
        }
    }
}

fn equal_items(solver: &mut Solver, first: &[Object], second: &[Object]) -> Result<bool> {
    if first.len() != second.len() {
        return Ok(false);
    }
    for (a, b) in first.iter().zip(second) {
        if !equal(solver, a, b)? {
            return Ok(false);
        }
    }
    Ok(true)
}
