//! Loopy games.

use upstar_value::Player;
use upstar_value::loopy::{Loopy, Smith};

use super::{Call, Function};
use crate::Result;
use crate::object::Object;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "loopy",
        parameters: &["text"],
        help: "The first of some named games in braces, which may be options of each other.",
        example: ["loopy(\"a = {0|b}, b = {a|1}\")", "1 & *"],
        run: |call| {
            let text = call.text(0)?;
            let value = call
                .evaluator
                .cycles(&text)
                .map_err(|error| call.blame_in_text(0, &text, error))?;
            Ok(Object::from_loopy(call.solver().store(), value))
        },
    },
    Function {
        name: "onside",
        parameters: &["G"],
        help: "The stopper that G equals if endless play is a win for Left.",
        example: ["onside({1,pass|pass})", "on"],
        run: |call| side_of_sum(call, Player::Left),
    },
    Function {
        name: "offside",
        parameters: &["G"],
        help: "The stopper that G equals if endless play is a win for Right.",
        example: ["offside({1,pass|pass})", "{1|pass}"],
        run: |call| side_of_sum(call, Player::Right),
    },
    Function {
        name: "upsum",
        parameters: &["G", "H"],
        help: "The onside of G + H.",
        example: ["upsum(over, under)", "over"],
        run: |call| side_of_sum(call, Player::Left),
    },
    Function {
        name: "downsum",
        parameters: &["G", "H"],
        help: "The offside of G + H.",
        example: ["downsum(over, under)", "under"],
        run: |call| side_of_sum(call, Player::Right),
    },
    Function {
        name: "degree",
        parameters: &["G"],
        help: "How loopy a stopper is: the upsum of G and -G. It is 0 for a short game.",
        example: ["degree(upon)", "{0||0|0,pass}"],
        run: |call| {
            let (g, solver) = (stopper(call)?, call.solver());
            let difference = g
                .negative(solver)
                .and_then(|negative| g.plus(solver, &negative))?;
            Ok(Object::from_loopy(
                solver.store(),
                difference.side(Player::Left),
            ))
        },
    },
    Function {
        name: "is_stopper",
        parameters: &["G"],
        help: "Whether G equals a game in which the players cannot move in turn for ever, so that its two sides are equal.",
        example: ["is_stopper(over + under)", "false"],
        run: |call| {
            Ok(call
                .convert(0, Object::to_loopy)?
                .is_stopper(call.solver())?
                .into())
        },
    },
    Function {
        name: "infinity",
        parameters: &["exits"],
        help: "Smith's nim value for a loopy impartial game that whoever starts wins beside a Nim heap in the list, and draws beside any other.",
        example: ["nim_value(token(\"0>0 0>1\", 0) + nim(3))", "infinity([3])"],
        run: |call| {
            let exits = call.convert(0, |list, solver| {
                list.to_list()?
                    .items()
                    .iter()
                    .map(|exit| exit.to_whole(solver, 0))
                    .collect()
            })?;
            Ok(Smith::Infinite(exits).into())
        },
    },
];

pub(super) fn stopper(call: &mut Call) -> Result<Loopy> {
    let g = call.convert(0, Object::to_loopy)?;
    match g.is_stopper(call.solver())? {
        true => Ok(g),
        false => Err(call
            .refuse(0, "this game is not a stopper: its two sides differ")
            .with_hint("ask this of its onside or its offside")),
    }
}

fn side_of_sum(call: &mut Call, side: Player) -> Result<Object> {
    let mut total = Loopy::from(upstar_value::Value::ZERO);
    for index in 0..call.arguments.len() {
        total = call
            .convert(index, Object::to_loopy)?
            .side(side)
            .plus(call.solver(), &total)?
            .side(side);
    }
    Ok(Object::from_loopy(call.solver().store(), total))
}
