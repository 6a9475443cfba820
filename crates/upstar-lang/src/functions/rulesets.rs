//! Making and changing rulesets, and applying them.

use std::sync::Arc;

use upstar_game::{Alteration, Game, Topic};
use upstar_rules::heap::HeapRules;
use upstar_rules::{Argument, Arguments, Entry, Refusal, Setup};
use upstar_solve::{Components, Origin, Part, Position, Solver, Variant};
use upstar_value::ByPlayer;

use super::{Call, Function, Given};
use crate::derived::{self, Derived};
use crate::eval::Evaluator;
use crate::object::Object;
use crate::show::quoted;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "load",
        parameters: &["file"],
        help: "The ruleset in a rule file. Named arguments, here or where it is applied, set the file's parameters.",
        example: ["load(\"rules/clobber.rules\")(\"xxo\")", "^"],
        run: |call| {
            let path = call.text(0)?;
            let text = call
                .solver()
                .budget()
                .platform()
                .read(&path)
                .map_err(|cause| call.refuse(0, format!("cannot read {path}: {cause}")))?;
            let named = call.arguments.drain(1..).flatten().collect();
            let settings = settings(call.evaluator, named)?;
            Ok(Derived::from_file(call.solver(), path, text.into(), settings)?.into())
        },
    },
    Function {
        name: "impartial",
        parameters: &["G"],
        help: "A position or a ruleset in which either player may make either player's moves.",
        example: ["impartial(domineering(3, 6))", "*4"],
        run: |call| alter(call, Alteration::Variant(Variant::Impartial)),
    },
    Function {
        name: "all_small",
        parameters: &["G"],
        help: "A position or a ruleset in which the game is over as soon as either player has no move.",
        example: ["all_small(push)(\"L.R\")", "^"],
        run: |call| alter(call, Alteration::Variant(Variant::AllSmall)),
    },
    Function {
        name: "swap_colours",
        parameters: &["G"],
        help: "A position or a ruleset in which each player has the other's moves. For a position this is its negative.",
        example: ["swap_colours(domineering)(2, 1)", "-1"],
        run: |call| alter(call, Alteration::Swap),
    },
    Function {
        name: "misere",
        parameters: &["G"],
        help: "A position, a sum or a ruleset played so that the last player to move loses. Ask for its outcome, \
               winning_moves or nim_value, or solve it.",
        example: ["outcome(misere(nim(1) + nim(1)))", "N"],
        run: |call| alter(call, Alteration::Misere),
    },
    Function {
        name: "partizan_subtraction",
        parameters: &["left", "right"],
        help: "The ruleset in which each player takes a number of counters from that player's list.",
        example: ["partizan_subtraction([1, 3], [1, 4])(8)", "vv"],
        run: |call| {
            let sets = ByPlayer::try_from_fn(|player| super::heaps::wholes(call, player as usize))?;
            let rules = ByPlayer::try_from_fn(|player| {
                HeapRules::subtraction(sets[player].clone())
                    .map_err(|refusal| place_refusal(call, Some(player as usize), refusal))
            })?;
            Ok(Derived::partizan(
                format!("partizan_subtraction({:?}, {:?})", sets.0[0], sets.0[1]),
                rules,
            )
            .into())
        },
    },
    Function {
        name: "partizan_octal",
        parameters: &["left", "right"],
        help: "The ruleset in which each player moves by that player's octal code.",
        example: ["partizan_octal(\"0.76\", \"0.16\")(3)", "^"],
        run: |call| {
            let codes = ByPlayer::try_from_fn(|player| call.text(player as usize))?;
            let rules = ByPlayer::try_from_fn(|player| {
                HeapRules::from_code(&codes[player])
                    .map_err(|refusal| place_refusal(call, Some(player as usize), refusal))
            })?;
            Ok(Derived::partizan(
                format!(
                    "partizan_octal({}, {})",
                    quoted(&codes.0[0]),
                    quoted(&codes.0[1])
                ),
                rules,
            )
            .into())
        },
    },
];

fn alter(call: &mut Call, alteration: Alteration) -> Result<Object> {
    call.convert(0, |game, solver| derived::alter(solver, alteration, game))
}

/// An argument as it would be typed.
pub fn written(argument: &Argument) -> String {
    match argument {
        Argument::Whole(n) => n.to_string(),
        Argument::Text(text) => quoted(text),
        Argument::List(list) => format!("{list:?}"),
        Argument::Truth(truth) => truth.to_string(),
        Argument::Absent => String::new(),
        Argument::Other { description, .. } => description.clone(),
    }
}

/// A call as it would be typed, with its optional arguments named.
pub fn label(name: &str, parameters: &[&str], arguments: &[Argument]) -> String {
    let given = arguments
        .iter()
        .enumerate()
        .filter(|(_, argument)| **argument != Argument::Absent)
        .map(|(index, argument)| {
            let optional = parameters
                .get(index)
                .and_then(|parameter| parameter.strip_suffix('?'));
            optional.map_or(written(argument), |name| {
                format!("{name}={}", written(argument))
            })
        });
    format!("{name}({})", given.collect::<Vec<_>>().join(", "))
}

/// Gives the arguments of a call to a ruleset. Returns what it builds, and the call as it would be typed.
pub(super) fn build<T>(
    name: &str,
    parameters: &[&str],
    call: &mut Call,
    build: impl FnOnce(Arguments) -> std::result::Result<T, Refusal>,
) -> Result<(String, T)> {
    let convert = (0..call.arguments.len()).map(|index| {
        if call.has(index) {
            call.convert(index, argument)
        } else {
            Ok(Argument::Absent)
        }
    });
    let arguments: Vec<Argument> = convert.collect::<Result<_>>()?;
    // A ruleset makes some copies of a board, at two bytes a square, before any of its pieces.
    const BYTES_PER_CHARACTER: usize = 12;
    let characters = arguments.iter().map(|argument| {
        if let Argument::Text(text) = argument {
            text.len()
        } else {
            0
        }
    });
    call.solver()
        .afford(BYTES_PER_CHARACTER * characters.sum::<usize>())?;
    let built = build(Arguments(&arguments))
        .map_err(|refusal| place_refusal(call, refusal.argument, refusal))?;
    Ok((label(name, parameters, &arguments), built))
}

/// The position that a ruleset makes of a call's arguments.
pub fn position(
    name: &str,
    parameters: &[&str],
    call: &mut Call,
    setup: impl FnOnce(Arguments) -> std::result::Result<(Setup<Components>, Arc<Origin>), Refusal>,
) -> Result<Position> {
    let (label, (setup, origin)) = build(name, parameters, call, setup)?;
    Ok(Part::from_any_setup(call.solver(), &label, setup)?
        .with_origin(&origin)
        .into())
}

/// The rules of a built-in ruleset, with those arguments that choose among them.
pub(super) fn origin(entry: &Entry<Components>, Arguments(arguments): Arguments) -> Arc<Origin> {
    let (name, setting) = match (entry.name, arguments) {
        ("konane", [_, _]) => ("konane opening".into(), None),
        ("dawson_pawns", [_, Argument::Truth(true)]) => (
            "dawson_pawns compulsory".into(),
            Some("Here capturing is compulsory.".into()),
        ),
        ("moore_nim", [_, Argument::Whole(most)]) => (
            format!("moore_nim {most}"),
            Some(format!("Here a move may take from at most {most} heaps.")),
        ),
        ("partizan_kayles", _) => ("takes 1:7 / takes 2:7".into(), None),
        (name, _) => (name.into(), None),
    };
    Arc::new(Origin {
        name,
        words: [entry.rules.into()].into_iter().chain(setting).collect(),
        ..Origin::default()
    })
}

/// The position under its ending, unless its rules have a fault. If it can repeat it is loopy, which misère play is not.
pub fn vetted(solver: &mut Solver, position: Position, is_misere: bool) -> Result<Object> {
    solver.spend(position.footprint() as u64 / 8)?;
    match position.vet(solver)? {
        None if is_misere => Ok(Game::misere(position).into()),
        None => Ok(position.into()),
        Some(refusal) if refusal.is_cycle && !is_misere => Ok(Game::loopy(position).into()),
        Some(refusal) if refusal.is_forbidden => Err(refusal.into()),
        Some(refusal) => Err(Error::from(refusal).about(Topic::FaultyRules)),
    }
}

/// Named arguments as values for a rule file's parameters.
pub fn settings(evaluator: &mut Evaluator, named: Vec<Given>) -> Result<Vec<(String, Argument)>> {
    let setting = |given: Given| {
        let value =
            argument(&given.object, evaluator.solver).map_err(|error| error.at(&given.span))?;
        Ok((
            given
                .name
                .map(|(name, _)| name.to_string())
                .unwrap_or_default(),
            value,
        ))
    };
    named.into_iter().map(setting).collect()
}

pub fn argument(object: &Object, solver: &mut Solver) -> Result<Argument> {
    Ok(match object.evaluated(solver)? {
        Object::Text(text) | Object::Words(text) => Argument::Text(text.to_string()),
        Object::Number(x) if x.is_int() && x >= dashu_ratio::RBig::ZERO => {
            Argument::Whole(object.to_whole(solver, 0)?)
        }
        Object::List(list) => Argument::List(
            list.items()
                .iter()
                .map(|item| item.to_whole(solver, 0))
                .collect::<Result<_>>()?,
        ),
        Object::Truth(truth) => Argument::Truth(truth),
        other => Argument::Other {
            description: other.description(),
            hint: other.arithmetic_hint(solver.store()),
        },
    })
}

/// The error at its place in an argument.
pub(super) fn place_refusal(call: &Call, argument: Option<usize>, refusal: Refusal) -> Error {
    match (argument.map(|index| call.given(index)), refusal.character) {
        (Some(given), Some(character)) => {
            Error::from(refusal).at(&given.span_of(character..character + 1))
        }
        (Some(given), None) => Error::from(refusal).at(&given.span),
        (None, _) => Error::from(refusal),
    }
}
