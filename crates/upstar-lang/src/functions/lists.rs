//! Lists.

use std::cmp::Ordering;

use rustc_hash::{FxBuildHasher, FxHashSet};
use upstar_value::Notation;

use super::games;
use crate::object::{Call, Function, List, Object};
use crate::operators::{self, compare};
use crate::parameters::Parameters;
use crate::{Error, Result, Style};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "len",
        parameters: Parameters::new(&["list"]),
        help: "The number of items in a list.",
        example: ["len(1..10)", "10"],
        run: |call| Ok(Object::integer(call.list(0)?.items().len())),
    },
    Function {
        name: "sum",
        parameters: Parameters::new(&["G..."]),
        help: "The sum of some games, or of a list. Positions stay the parts of a position.",
        example: ["sum([nim(n) for n in 1..4])", "*4"],
        run: sum,
    },
    Function {
        name: "max",
        parameters: Parameters::new(&["G..."]),
        help: "The greatest of some games, or of a list. It is an error if none is at least all \
               the others.",
        example: ["max(^, 1/8, *)", "1/8"],
        run: |call| extreme(call, Ordering::Greater, "greatest"),
    },
    Function {
        name: "min",
        parameters: Parameters::new(&["G..."]),
        help: "The least of some games, or of a list. It is an error if none is at most all the \
               others.",
        example: ["min([3, 1/2, 2])", "1/2"],
        run: |call| extreme(call, Ordering::Less, "least"),
    },
    Function {
        name: "all",
        parameters: Parameters::new(&["test..."]),
        help: "Whether every test in a list holds.",
        example: ["all([nim(n) <> 0 for n in 1..9])", "true"],
        run: |call| Ok((!truths(call)?.contains(&false)).into()),
    },
    Function {
        name: "any",
        parameters: Parameters::new(&["test..."]),
        help: "Whether some test in a list holds.",
        example: ["any([domineering(2, n) == 0 for n in 1..8])", "false"],
        run: |call| Ok(truths(call)?.contains(&true).into()),
    },
    Function {
        name: "distinct",
        parameters: Parameters::new(&["list"]),
        help: "A list without the items that equal an earlier one.",
        example: ["distinct([*, nim(1), {0|0}, 2])", "[*, 2]"],
        run: distinct,
    },
];

fn sum(call: &mut Call) -> Result<Object> {
    let terms = call.each(|term, _| {
        term.check_game()?;
        Ok(term.clone())
    })?;
    operators::sum(call.solver(), &terms)
}

/// The game that is `beyond` or equal to all the others. A message calls it the `superlative`.
fn extreme(call: &mut Call, beyond: Ordering, superlative: &str) -> Result<Object> {
    let games = call.each(games::value)?;
    let Some(mut best) = games.first() else {
        return Err(call.refuse(0, "the list is empty"));
    };
    let solver = call.solver();
    for game in &games {
        if compare(solver, game, best)? == Some(beyond) {
            best = game;
        }
    }
    // The order is partial, so what nothing beats may still be confused with something.
    for game in &games {
        if compare(solver, game, best)?.is_none() {
            return Err(Error::input(format!(
                "none of these games is the {superlative}, since some are confused"
            )));
        }
    }
    Ok(best.clone())
}

fn truths(call: &mut Call) -> Result<Vec<bool>> {
    call.each(|test, _| test.to_truth())
}

fn distinct(call: &mut Call) -> Result<Object> {
    let list = call.list(0)?;
    let length = list.items().len();
    let solver = call.solver();
    // A table that grew would be there twice for a while, so it gets its full size at once.
    solver.afford(2 * length * size_of::<String>())?;
    let mut seen = FxHashSet::with_capacity_and_hasher(length, FxBuildHasher);
    // A value has one text, so equal items have equal texts.
    let style = Style {
        notation: Notation::Compact,
        shorten_at: None,
    };
    let mut kept = List::new(solver);
    for item in list.items() {
        if seen.insert(item.text(solver, style)?) {
            kept.push(solver, item.clone())?;
        }
    }
    Ok(kept.into())
}
