//! Impartial games under misère play, as canonical forms.

use std::sync::Arc;

use upstar_solve::misere::{Form, Forms};
use upstar_solve::{Position, Solver};

use crate::derived::Alteration;
use crate::object::Object;
use crate::{Error, Result};

/// A position under misère play, whether or not it was said to be.
pub fn position(object: &Object, solver: &mut Solver) -> Result<Arc<Position>> {
    match object {
        Object::Misere(position) => Ok(position.clone()),
        _ if object.is_game() => Alteration::Misere
            .apply(solver, object)
            .and_then(|object| position(&object, solver)),
        _ => Err(object.mismatch("an impartial position")),
    }
}

pub fn form(solver: &mut Solver, forms: &mut Forms, position: &Position) -> Result<Form> {
    forms.of(solver, position)?.ok_or_else(|| {
        Error::input(
            "the players' moves differ, and only an impartial game has a canonical form under misère play",
        )
        .with_hint("ask for its outcome or winning_moves, or solve it")
    })
}

/// Answers a question about the canonical form of a position.
pub fn ask<T>(
    object: &Object,
    solver: &mut Solver,
    question: impl FnOnce(&mut Solver, &Forms, Form) -> Result<T>,
) -> Result<T> {
    let (position, mut forms) = (position(object, solver)?, Forms::new(solver));
    let g = form(solver, &mut forms, &position)?;
    question(solver, &forms, g)
}

/// Text that reads back as an equal game.
pub fn text(solver: &mut Solver, forms: &Forms, g: Form) -> Result<String> {
    Ok(format!("misere_game({})", forms.text(solver, g)?))
}

/// Whether two positions have the same outcome in every sum of impartial games.
pub fn equal(solver: &mut Solver, a: &Position, b: &Position) -> Result<bool> {
    let mut forms = Forms::new(solver);
    Ok(form(solver, &mut forms, a)? == form(solver, &mut forms, b)?)
}
