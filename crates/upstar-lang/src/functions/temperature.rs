//! Temperature theory.

use std::sync::Arc;

use dashu_ratio::RBig;
use upstar_game::{Corner, Walls};
use upstar_value::{ByPlayer, Player, Stops, StructuralOrder, Value};

use super::{Call, Function};
use crate::Result;
use crate::object::Object;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "mean",
        parameters: &["G"],
        help: "What one copy of G is worth among many. G may also be a thermograph.",
        example: ["mean({3|1||0})", "1"],
        run: |call| match call.object(0) {
            Object::Thermograph(walls) | Object::Ko(walls) => {
                Ok(Object::Number(walls.foot().value.clone()))
            }
            number @ Object::Number(_) => Ok(number.clone()),
            _ => call.convert(0, |g, solver| {
                Ok(Object::from_num(
                    solver.store(),
                    g.to_position(solver)?.mean(solver)?,
                ))
            }),
        },
    },
    Function {
        name: "temperature",
        parameters: &["G"],
        help: "How urgent it is to move in G: -1 for an integer, below 0 for other numbers. G may also be a thermograph.",
        example: ["temperature(domineering(2, 3))", "5/4"],
        run: |call| match call.object(0) {
            Object::Thermograph(walls) | Object::Ko(walls) => {
                Ok(Object::Number(walls.foot().temperature.clone()))
            }
            _ => call.convert(0, |g, solver| {
                Ok(Object::from_num(
                    solver.store(),
                    g.to_position(solver)?.temperature(solver)?,
                ))
            }),
        },
    },
    Function {
        name: "thermograph",
        parameters: &["G", "from_moves?"],
        help: "The stops of G as it is cooled, from temperature -1 up. With from_moves=true it comes straight from the \
               position's moves, and no canonical form is made.",
        example: [
            "thermograph({3|1})",
            "walls([[-1, 4], [1, 2]], [[-1, 0], [1, 2]])",
        ],
        run: |call| {
            if let Object::Ko(walls) = call.object(0) {
                return Ok(Object::Thermograph(walls.clone()));
            }
            let (position, from_moves, solver) = (call.position(0)?, call.flag(1)?, call.solver());
            let graph = match from_moves {
                true => position.thermograph_from_moves(solver)?,
                false => position.value(solver).and_then(|g| solver.thermograph(g))?,
            };
            Ok(Object::Thermograph(Arc::new(Walls::new(
                solver.store(),
                &graph,
            ))))
        },
    },
    Function {
        name: "walls",
        parameters: &["left", "right"],
        help: "The thermograph with these corners, each [temperature, value]. This is how thermographs are printed.",
        example: ["mean(walls([[-1, 4], [1, 2]], [[-1, 0], [1, 2]]))", "2"],
        run: |call| {
            let corners = ByPlayer::try_from_fn(|player| corners(call, player as usize))?;
            Ok(Object::Thermograph(Arc::new(Walls::checked(
                call.solver(),
                corners,
            )?)))
        },
    },
    Function {
        name: "cool",
        parameters: &["G", "t"],
        help: "G with a tax of t on every move, for t from -1 up.",
        example: ["cool({3|1}, 1/2)", "{5/2|3/2}"],
        run: |call| {
            if call.number(1)? < RBig::NEG_ONE {
                return Err(call.refuse(1, "a game can be cooled only by -1 or more"));
            }
            let (position, t, solver) = (
                call.position(0)?,
                call.value(1)?.as_number().unwrap_or_default(),
                call.solver(),
            );
            // Cooling is additive, and cooled games are cheaper to add.
            let pieces = match solver.store().num_cmp(t, upstar_value::Num::ZERO).is_ge() {
                true => position.component_values(solver)?,
                false => vec![position.value(solver)?],
            };
            let cooled = pieces
                .into_iter()
                .map(|g| solver.cool(g, t))
                .collect::<upstar_value::Result<Vec<_>>>()?;
            Ok(Object::from_value(solver.store(), solver.sum(&cooled)?))
        },
    },
    Function {
        name: "freeze",
        parameters: &["G"],
        help: "G cooled by its own temperature.",
        example: ["freeze({3|1})", "2*"],
        run: |call| call.map_value(|solver, g| solver.freeze(g)),
    },
    Function {
        name: "heat",
        parameters: &["G", "T"],
        help: "G with a reward of T for every move until a number is reached. It heats the canonical form, or a form(…) as written.",
        example: ["heat(*, 1)", "+-1"],
        run: |call| {
            let (position, t) = (call.position(0)?, call.value(1)?);
            call.map_value(|solver, g| match position.as_form() {
                Some(form) => form.heated(
                    solver,
                    t,
                    |_, g| g.is_number(),
                    |worker, g| worker.heat(g, t),
                ),
                None => solver.heat(g, t),
            })
        },
    },
    Function {
        name: "overheat",
        parameters: &["G", "S", "T"],
        help: "Like heat, but down to integers, each of which becomes so many copies of S.",
        example: ["overheat(1/2, 1*, 1)", "{1|*}"],
        run: |call| {
            let (position, s, t) = (call.position(0)?, call.value(1)?, call.value(2)?);
            call.map_value(|solver, g| match position.as_form() {
                Some(form) => form.heated(
                    solver,
                    t,
                    |store, g| store.as_integer(g).is_some(),
                    |worker, g| worker.overheat(g, s, t),
                ),
                None => solver.overheat(g, s, t),
            })
        },
    },
    Function {
        name: "incentives",
        parameters: &["G", "player?"],
        help: "What a move in G can gain, for one player or for either, without the gains that are dominated.",
        example: ["incentives({3|1})", "[{2|0}]"],
        run: |call| {
            let players = if call.has(1) {
                vec![call.player(1)?]
            } else {
                Player::BOTH.into()
            };
            let (g, solver) = (call.value(0)?, call.solver());
            let mut gains = solver.incentives(g, &players)?;
            StructuralOrder::default().sort(solver, &mut gains)?;
            Object::values(solver, &gains)
        },
    },
    Function {
        name: "confusion_interval",
        parameters: &["G"],
        help: "The numbers that G is confused with. A square bracket includes its end, and a round one does not.",
        example: ["confusion_interval({3*|1})", "[1, 3)"],
        run: |call| {
            let (g, store) = (call.value(0)?, call.solver().store());
            let stops = Stops::of(store, g);
            let [high, low] = Player::BOTH.map(|player| store.dyadic(stops.stop(player)));
            let [has_high, has_low] = Player::BOTH.map(|player| stops.beats_stop(player));
            let text = format!(
                "{}{low}, {high}{}",
                if has_low { '[' } else { '(' },
                if has_high { ']' } else { ')' }
            );
            Ok(Object::Words(if low < high || (has_low && has_high) {
                text.into()
            } else {
                "empty".into()
            }))
        },
    },
    Function {
        name: "reduced",
        parameters: &["G"],
        help: "The reduced canonical form: the simplest game that differs from G by an infinitesimal.",
        example: ["reduced({2*|1^})", "{2|1}"],
        run: |call| {
            let (position, solver) = (call.position(0)?, call.solver());
            let total = position.component_values(solver)?.into_iter().try_fold(
                Value::ZERO,
                |total, g| {
                    solver
                        .reduced(g)
                        .and_then(|g| solver.add(total, g))
                        .and_then(|sum| solver.reduced(sum))
                },
            )?;
            Ok(Object::from_value(solver.store(), total))
        },
    },
];

fn corners(call: &mut Call, index: usize) -> Result<Vec<Corner>> {
    call.convert(index, |wall, solver| {
        let corner = |corner: &Object| match corner.to_list()?.items() {
            [temperature, value] => Ok(Corner {
                temperature: temperature.to_number(solver)?,
                value: value.to_number(solver)?,
            }),
            _ => Err(crate::Error::input(
                "a corner is a list of two numbers, [temperature, value]",
            )),
        };
        wall.to_list()?.items().iter().map(corner).collect()
    })
}
