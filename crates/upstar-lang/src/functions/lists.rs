//! Lists.

use std::cmp::Ordering;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Call, Function};
use crate::eval::operators;
use crate::object::{List, Object};
use crate::{Error, Result, Style};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "len",
        parameters: &["list"],
        help: "The number of items in a list.",
        example: ["len(1..10)", "10"],
        run: |call| Ok(Object::integer(call.list(0)?.items().len())),
    },
    Function {
        name: "sum",
        parameters: &["G..."],
        help: "The sum of some games, or of a list. Positions stay the parts of a position.",
        example: ["sum([nim(n) for n in 1..4])", "*4"],
        run: |call| {
            let terms = call
                .each(|term, solver| operators::signed(solver, upstar_value::Player::Left, term))?;
            operators::sum(call.solver(), &terms)
        },
    },
    Function {
        name: "max",
        parameters: &["G..."],
        help: "The greatest of some games, or of a list. It is an error if none is at least all the others.",
        example: ["max(^, 1/8, *)", "1/8"],
        run: |call| extreme(call, Ordering::Greater),
    },
    Function {
        name: "min",
        parameters: &["G..."],
        help: "The least of some games, or of a list. It is an error if none is at most all the others.",
        example: ["min([3, 1/2, 2])", "1/2"],
        run: |call| extreme(call, Ordering::Less),
    },
    Function {
        name: "all",
        parameters: &["test..."],
        help: "Whether every test in a list holds.",
        example: ["all([nim(n) <> 0 for n in 1..9])", "true"],
        run: |call| Ok((!call.each(|test, _| test.to_truth())?.contains(&false)).into()),
    },
    Function {
        name: "any",
        parameters: &["test..."],
        help: "Whether some test in a list holds.",
        example: ["any([domineering(2, n) == 0 for n in 1..8])", "false"],
        run: |call| Ok(call.each(|test, _| test.to_truth())?.contains(&true).into()),
    },
    Function {
        name: "distinct",
        parameters: &["list"],
        help: "A list without the items that equal an earlier one.",
        example: ["distinct([*, nim(1), {0|0}, 2])", "[*, 2]"],
        run: |call| {
            let (list, solver) = (call.list(0)?, call.solver());
            // A table that grew would be there twice for a while, so it gets its full size at once.
            solver.afford(2 * list.items().len() * size_of::<String>())?;
            let mut seen = FxHashSet::with_capacity_and_hasher(list.items().len(), FxBuildHasher);
            let mut kept = List::new(solver);
            // A value has one text, so equal items have equal texts.
            let style = Style {
                notation: upstar_value::Notation::Compact,
                shorten_at: None,
            };
            for item in list.items() {
                if seen.insert(item.text(solver, style)?) {
                    kept.push(solver, item.clone())?;
                }
            }
            Ok(kept.into())
        },
    },
];

fn extreme(call: &mut Call, wanted: Ordering) -> Result<Object> {
    let games = call.each(|g, solver| {
        operators::signed(solver, upstar_value::Player::Left, g)?.evaluated(solver)
    })?;
    let mut best = games
        .first()
        .ok_or_else(|| call.refuse(0, "the list is empty"))?;
    for game in &games {
        if operators::compare(call.solver(), game, best)? == Some(wanted) {
            best = game;
        }
    }
    for game in &games {
        if operators::compare(call.solver(), game, best)?.is_none() {
            let which = if wanted == Ordering::Greater {
                "greatest"
            } else {
                "least"
            };
            return Err(Error::input(format!(
                "none of these games is the {which}, since some are confused"
            )));
        }
    }
    Ok(best.clone())
}
