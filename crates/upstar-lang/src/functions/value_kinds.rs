//! Tests for the kinds of value.

use upstar_game::theory::infinitesimals::atomic_weight;
use upstar_value::{Store, Value};

use crate::Result;
use crate::object::{Call, Function, Object};
use crate::parameters::Parameters;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "is_number",
        parameters: Parameters::new(&["G"]),
        help: "Whether G equals a number.",
        example: ["is_number({*|1})", "true"],
        run: is_number,
    },
    Function {
        name: "is_integer",
        parameters: Parameters::new(&["G"]),
        help: "Whether G equals an integer.",
        example: ["is_integer({1|})", "true"],
        run: |call| test(call, |store, g| store.as_integer(g).is_some()),
    },
    Function {
        name: "is_nimber",
        parameters: Parameters::new(&["G"]),
        help: "Whether G equals one of 0, *, *2 and so on.",
        example: ["is_nimber(clobber(\"xo\"))", "true"],
        run: |call| test(call, |store, g| store.as_nimber(g).is_some()),
    },
    Function {
        name: "is_switch",
        parameters: Parameters::new(&["G"]),
        help: "Whether G equals {x|y} for numbers x > y.",
        example: ["is_switch(1 +- 1/2)", "true"],
        run: |call| test(call, Store::is_switch),
    },
    Function {
        name: "is_infinitesimal",
        parameters: Parameters::new(&["G"]),
        help: "Whether G lies between every negative and every positive number. 0 counts.",
        example: ["is_infinitesimal(Tiny(1))", "true"],
        run: |call| test(call, Store::is_infinitesimal),
    },
    Function {
        name: "is_all_small",
        parameters: Parameters::new(&["G"]),
        help: "Whether, throughout the canonical form of G, one player can move exactly when the \
               other can.",
        example: ["is_all_small(Tiny(1))", "false"],
        run: |call| test(call, Store::is_all_small),
    },
    Function {
        name: "is_atomic",
        parameters: Parameters::new(&["G"]),
        help: "Whether G has an atomic weight.",
        example: ["is_atomic(Tiny(1))", "true"],
        run: is_atomic,
    },
    Function {
        name: "is_uptimal",
        parameters: Parameters::new(&["G"]),
        help: "Whether G has an uptimal expansion.",
        example: ["is_uptimal(+-{0,^*})", "false"],
        run: is_uptimal,
    },
];

fn is_number(call: &mut Call) -> Result<Object> {
    Ok((call.object(0).is_endless_fraction() || call.value(0)?.is_number()).into())
}

/// A test of a short game. A number such as 1/3, which is none, fails it.
fn test(call: &mut Call, holds: fn(&Store, Value) -> bool) -> Result<Object> {
    if call.object(0).is_endless_fraction() {
        return Ok(false.into());
    }
    let g = call.value(0)?;
    Ok(holds(call.solver().store(), g).into())
}

fn is_atomic(call: &mut Call) -> Result<Object> {
    let position = call.position(0)?;
    Ok(atomic_weight(call.solver(), &position)?.is_some().into())
}

fn is_uptimal(call: &mut Call) -> Result<Object> {
    let g = call.value(0)?;
    Ok(call.solver().uptimal(g)?.is_some().into())
}
