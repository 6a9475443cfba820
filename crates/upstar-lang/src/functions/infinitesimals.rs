//! Infinitesimals, products, and the kinds of value.

use upstar_solve::{Position, Solver};
use upstar_value::{
    ByPlayer, Notation, Num, Outcome, Player, Store, StructuralOrder, Uptimal, Value, Worker,
};

use super::{Call, Function};
use crate::object::Object;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "tiny",
        parameters: &["G"],
        help: "The game {0||0|-G}. For a positive number G it is positive, but less than any power of up.",
        example: ["tiny(2) < ^<5>", "true"],
        run: |call| call.map_value(|solver, g| solver.tiny(Player::Left, g)),
    },
    Function {
        name: "miny",
        parameters: &["G"],
        help: "The negative of tiny(G).",
        example: ["miny(2) == {2|0||0}", "true"],
        run: |call| call.map_value(|solver, g| solver.tiny(Player::Right, g)),
    },
    Function {
        name: "atomic_weight",
        parameters: &["G"],
        help: "How many ups G is worth beside a remote star. Every all-small game has a weight, and so do some others, \
               such as tinies.",
        example: ["atomic_weight({0|^[2]})", "2"],
        run: |call| {
            let weight = atomic_weight(call)?.ok_or_else(|| {
                let hint = "only an infinitesimal can have one, and is_atomic(…) tests for it";
                call.refuse(0, "this game has no atomic weight")
                    .with_hint(hint)
            })?;
            Ok(Object::from_value(call.solver().store(), weight))
        },
    },
    Function {
        name: "norton",
        parameters: &["G", "U"],
        help: "Norton's product: G counted in units of a positive game U.",
        example: ["norton(1/2, ^)", "{^^*|v*}"],
        run: |call| {
            let unit = call.value(1)?;
            if call.solver().store().outcome(unit) != Outcome::Left {
                return Err(call.refuse(1, "the unit of a Norton product must be positive"));
            }
            call.map_value(|solver, g| solver.norton(g, unit))
        },
    },
    Function {
        name: "ordinal_sum",
        parameters: &["G", "H"],
        help: "The game in which a move in G also removes H. It uses the moves of G if that is a position or a form(…), \
               and otherwise the canonical form.",
        example: ["ordinal_sum(*, 2)", "^[2]*"],
        run: |call| {
            let (base, branch, solver) = (call.position(0)?, call.value(1)?, call.solver());
            let options = ByPlayer::try_from_fn(|player| option_values(solver, &base, player))?;
            Ok(Object::from_value(
                solver.store(),
                solver.ordinal_sum(&options, branch)?,
            ))
        },
    },
    Function {
        name: "conway_product",
        parameters: &["G", "H"],
        help: "The product of two canonical forms, by the rule that multiplies numbers and nimbers.",
        example: ["conway_product(*2, *3)", "*"],
        run: |call| {
            let h = call.value(1)?;
            call.map_value(|solver, g| solver.conway_product(g, h))
        },
    },
    Function {
        name: "uptimal",
        parameters: &["G"],
        help: "G as a number, multiples of the powers of up, and a nimber. The text reads back as G.",
        example: ["uptimal({0|v*} + ^[3] + *)", "^ + 2 * ^<2> + ^<3> + *"],
        run: |call| {
            let expansion = uptimal(call)?;
            Ok(Object::Words(
                uptimal_text(call.solver(), &expansion)?.into(),
            ))
        },
    },
    Function {
        name: "uptimal_digits",
        parameters: &["G"],
        help: "The multiples of ^, ^<2>, ^<3> and so on in the uptimal expansion of G.",
        example: ["uptimal_digits(^[3] - ^<2>)", "[1, 0, 1]"],
        run: |call| {
            let digits = uptimal(call)?.digits;
            Object::list(call.solver(), digits.into_iter().map(Object::integer))
        },
    },
    Function {
        name: "born_by",
        parameters: &["day"],
        help: "All values born by a day from 0 to 3.",
        example: ["born_by(1)", "[-1, 0, *, 1]"],
        run: |call| {
            let day = call.whole(0)?;
            if day > Worker::LAST_LISTED_DAY {
                return Err(Error::too_large(
                    "only days 0 to 3 can be listed: day 4 has more than 2^94 values",
                ));
            }
            let mut values = call.solver().born_by(day)?;
            StructuralOrder::default().sort(call.solver(), &mut values)?;
            Object::values(call.solver(), &values)
        },
    },
];

pub(super) const TESTS: &[Function] = &[
    Function {
        name: "is_number",
        parameters: &["G"],
        help: "Whether G equals a number.",
        example: ["is_number({*|1})", "true"],
        run: |call| test(call, true, |_, g| g.is_number()),
    },
    Function {
        name: "is_integer",
        parameters: &["G"],
        help: "Whether G equals an integer.",
        example: ["is_integer({1|})", "true"],
        run: |call| test(call, false, |store, g| store.as_integer(g).is_some()),
    },
    Function {
        name: "is_nimber",
        parameters: &["G"],
        help: "Whether G equals one of 0, *, *2 and so on.",
        example: ["is_nimber(clobber(\"xo\"))", "true"],
        run: |call| test(call, false, |store, g| store.as_nimber(g).is_some()),
    },
    Function {
        name: "is_switch",
        parameters: &["G"],
        help: "Whether G equals {x|y} for numbers x > y.",
        example: ["is_switch(1 +- 1/2)", "true"],
        run: |call| test(call, false, Store::is_switch),
    },
    Function {
        name: "is_infinitesimal",
        parameters: &["G"],
        help: "Whether G lies between every negative and every positive number. 0 counts.",
        example: ["is_infinitesimal(Tiny(1))", "true"],
        run: |call| test(call, false, Store::is_infinitesimal),
    },
    Function {
        name: "is_all_small",
        parameters: &["G"],
        help: "Whether, throughout the canonical form of G, one player can move exactly when the other can.",
        example: ["is_all_small(Tiny(1))", "false"],
        run: |call| test(call, false, Store::is_all_small),
    },
    Function {
        name: "is_atomic",
        parameters: &["G"],
        help: "Whether G has an atomic weight.",
        example: ["is_atomic(Tiny(1))", "true"],
        run: |call| Ok(atomic_weight(call)?.is_some().into()),
    },
    Function {
        name: "is_uptimal",
        parameters: &["G"],
        help: "Whether G has an uptimal expansion.",
        example: ["is_uptimal(+-{0,^*})", "false"],
        run: |call| {
            let g = call.value(0)?;
            Ok(call.solver().uptimal(g)?.is_some().into())
        },
    },
];

/// `for_fractions` is the answer for a number such as 1/3, which is no short game.
fn test(call: &mut Call, for_fractions: bool, holds: fn(&Store, Value) -> bool) -> Result<Object> {
    if call.object(0).is_endless_fraction() {
        return Ok(for_fractions.into());
    }
    let g = call.value(0)?;
    Ok(holds(call.solver().store(), g).into())
}

/// Weights add, so the pieces need be added only if one of them has none.
fn atomic_weight(call: &mut Call) -> Result<Option<Value>> {
    let (position, solver) = (call.position(0)?, call.solver());
    let values = position.component_values(solver)?;
    let weights = values
        .iter()
        .map(|&g| solver.atomic_weight(g))
        .collect::<upstar_value::Result<Option<Vec<_>>>>()?;
    Ok(match weights {
        Some(weights) => Some(solver.sum(&weights)?),
        None => solver
            .sum(&values)
            .and_then(|total| solver.atomic_weight(total))?,
    })
}

fn option_values(
    solver: &mut Solver,
    position: &Position,
    player: Player,
) -> upstar_value::Result<upstar_value::Options> {
    if position.is_bare() {
        return position
            .value(solver)
            .and_then(|g| solver.options(g, player));
    }
    position
        .moves(solver, player)?
        .iter()
        .map(|play| play.result(position).value(solver))
        .collect()
}

fn uptimal(call: &mut Call) -> Result<Uptimal> {
    let g = call.value(0)?;
    call.solver()
        .uptimal(g)?
        .ok_or_else(|| call.refuse(0, "this game has no uptimal expansion"))
}

fn uptimal_text(
    solver: &mut Solver,
    Uptimal {
        number,
        digits,
        star,
    }: &Uptimal,
) -> Result<String> {
    let mut terms =
        Vec::from_iter((*number != Num::ZERO).then(|| solver.store().dyadic(*number).to_string()));
    for (index, &digit) in (1..).zip(digits).filter(|(_, digit)| **digit != 0) {
        let count = if digit.abs() > 1 {
            format!("{} * ", digit.abs())
        } else {
            String::new()
        };
        let power = if index > 1 {
            format!("<{index}>")
        } else {
            String::new()
        };
        terms.push(format!(
            "{count}{}{power}",
            if digit > 0 { '^' } else { 'v' }
        ));
    }
    if *star > 0 || terms.is_empty() {
        terms.push(
            solver
                .nimber(*star)
                .and_then(|star| solver.text(star, Notation::Ascii))?,
        );
    }
    Ok(terms.join(" + "))
}
