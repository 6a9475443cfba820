//! Impartial games under misère play: canonical forms, genera and quotients.

use upstar_game::{Alteration, Game, misere_form_text};
use upstar_solve::misere::{self, Forms};
use upstar_solve::{Form, FormNode, Part, Position, Solver};
use upstar_value::{ByPlayer, Working};

use super::{Call, Function};
use crate::derived::alter;
use crate::object::Object;
use crate::quotient;
use crate::{Error, Result, Style};

const LAST_DAY: u64 = 4;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "misere_game",
        parameters: &["options"],
        help: "An impartial game under misère play: a Nim heap by its size, or a list of such options. Canonical forms print like this, \
               and == compares them.",
        example: ["misere(nim(2) + nim(2))", "misere_game([3, 2])"],
        run: |call| call.convert(0, game),
    },
    Function {
        name: "genus",
        parameters: &["G"],
        help: "The nim value of an impartial position, and after ^ its misère nim values with 0, 1, 2, … Nim heaps of two added. The last two repeat.",
        example: ["genus(kayles(5))", "4^146"],
        run: |call| {
            call.convert(0, |g, solver| {
                ask(g, solver, |_, forms, g| {
                    Ok(Object::Words(forms.genus(g).to_string().into()))
                })
            })
        },
    },
    Function {
        name: "is_tame",
        parameters: &["G"],
        help: "Whether every position of its misère canonical form has the genus of a position of Nim. If not, it is wild.",
        example: ["[is_tame(kayles(n)) for n in 4..5]", "[true, false]"],
        run: |call| {
            call.convert(0, |g, solver| {
                ask(g, solver, |_, forms, g| Ok(forms.is_tame(g).into()))
            })
        },
    },
    Function {
        name: "misere_born_by",
        parameters: &["day"],
        help: "All impartial games that are born by a day up to 4 under misère play.",
        example: ["len(misere_born_by(4))", "22"],
        run: born_by,
    },
    Function {
        name: "quotient_order",
        parameters: &["ruleset", "max_heap?"],
        help: "The number of elements in the misère quotient of all sums of heaps, or of those up to a size. The command `quotient` shows it all.",
        example: ["quotient_order(kayles)", "40"],
        run: |call| {
            let (object, last) = (
                call.object(0).clone(),
                call.has(1).then(|| call.whole(1)).transpose()?,
            );
            let (_, rules) = quotient::rules(call.evaluator, &object, last)
                .map_err(|error| error.at(&call.given(0).span))?;
            let (found, ending) = quotient::work_out(call.solver(), rules, last);
            ending?;
            let order = last.map_or(found.period().map(|_| found.order()), |last| {
                found.order_at(last)
            });
            order.map(Object::integer).ok_or_else(|| {
                Error::too_large(quotient::shortfall(&found)).with_hint(
                    "give max_heap=…, or see the partial quotient with `upstar quotient`",
                )
            })
        },
    },
];

fn node(object: &Object, solver: &mut Solver, form: &mut Form) -> Result<usize> {
    let node = match object {
        Object::List(list) => {
            let options = list
                .items()
                .iter()
                .map(|option| solver.deeper(|solver| node(option, solver, form)))
                .collect::<Result<Vec<_>>>()?;
            FormNode::Braces(ByPlayer::new(options.clone(), options))
        }
        Object::Number(_) => FormNode::Named(
            object
                .to_whole(solver, 0)
                .and_then(|size| Ok(solver.nimber(size)?))?,
        ),
        _ => return Err(object.mismatch("the size of a Nim heap, or a list of options")),
    };
    solver
        .store()
        .meter()
        .lease()
        .grow(256 * form.size(), solver.budget())?;
    Ok(form.push(solver, node)?)
}

fn game(options: &Object, solver: &mut Solver) -> Result<Object> {
    let mut form = Form::default();
    node(options, solver, &mut form)?;
    let label = format!("misere_game({})", options.text(solver, Style::default())?);
    Ok(Game::misere(Position::from(Part::from_form(&label, form))).into())
}

/// Answers a question about the canonical form of a position under misère play, whether or not it
/// was said to be under it.
pub(super) fn ask<T>(
    object: &Object,
    solver: &mut Solver,
    question: impl FnOnce(&mut Solver, &Forms, misere::Form) -> Result<T>,
) -> Result<T> {
    let game = match object {
        _ if object.is_ordinary() => alter(solver, Alteration::Misere, object)?.to_game(solver)?,
        Object::Game(game) => game.clone(),
        _ => return Err(object.mismatch("an impartial position")),
    };
    let mut forms = Forms::new(solver);
    let form = game.misere_form(solver, &mut forms)?;
    question(solver, &forms, form)
}

fn born_by(call: &mut Call) -> Result<Object> {
    let day = call.whole(0)?;
    if day > LAST_DAY {
        return Err(Error::too_large(format!(
            "the games are listed up to day {LAST_DAY}; there are 4,171,780 by day 5"
        )));
    }
    let (solver, mut games) = (call.solver(), Vec::new());
    let mut forms = Forms::new(solver);
    for g in forms.born_by(solver, day as u32)? {
        games.push((forms.birthday(g), misere_form_text(solver, &forms, g)?));
    }
    games.sort();
    let games = games
        .iter()
        .map(|(_, text)| call.evaluator.constant(text))
        .collect::<Result<Vec<_>>>()?;
    Object::list(call.solver(), games)
}
