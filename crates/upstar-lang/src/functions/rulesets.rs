//! Applying a built-in ruleset.

use upstar_rules::{Argument, Arguments, Entry, Refusal};
use upstar_solve::{Part, Pieces, Position};

use super::Call;
use crate::object::Object;
use crate::show::quoted;
use crate::{Error, ErrorKind, Result};

pub(super) fn position(entry: &Entry<Pieces>, call: &mut Call) -> Result<Object> {
    let arguments: Vec<Argument> =
        (0..call.arguments.len()).map(|index| argument(call, index)).collect::<Result<_>>()?;
    let setup = (entry.build)(Arguments(&arguments))
        .map_err(|refusal| place_refusal(call, refusal.argument, refusal))?;
    let written = arguments.iter().map(|argument| match argument {
        Argument::Whole(n) => n.to_string(),
        Argument::Text(text) => quoted(text),
        Argument::Other { description, .. } => description.clone(),
    });
    let label = format!("{}({})", entry.name, written.collect::<Vec<_>>().join(", "));
    let position = Position::from(Part::from_setup(&label, setup));
    call.solver().spend(position.footprint() as u64 / 8)?;
    Ok(position.into())
}

fn argument(call: &mut Call, index: usize) -> Result<Argument> {
    call.convert(index, |object, solver| {
        Ok(match object.evaluated(solver)? {
            Object::Text(text) | Object::Words(text) => Argument::Text(text.to_string()),
            Object::Number(x) if x.is_int() && x >= dashu_ratio::RBig::ZERO => {
                Argument::Whole(object.to_whole(solver, 0)?)
            }
            other => Argument::Other {
                description: other.description(),
                hint: other.arithmetic_hint(solver.store()),
            },
        })
    })
}

pub(crate) fn refusal_error(refusal: Refusal) -> Error {
    let kind = if refusal.is_limit { ErrorKind::SizeLimit } else { ErrorKind::Input };
    Error::new(kind, refusal.message).with_some_hint(refusal.hint)
}

/// The error at its place in an argument.
pub(super) fn place_refusal(call: &Call, argument: Option<usize>, refusal: Refusal) -> Error {
    match (argument.map(|index| call.given(index)), refusal.character) {
        (Some(given), Some(character)) => refusal_error(refusal).at(&given.span_of(character..character + 1)),
        (Some(given), None) => refusal_error(refusal).at(&given.span),
        (None, _) => refusal_error(refusal),
    }
}
