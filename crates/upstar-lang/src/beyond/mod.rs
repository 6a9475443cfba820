//! The games that are not short games under normal play, and how the kinds mix.

mod endless;
mod forcing;
pub mod misere;
mod progress;

use std::cmp::Ordering;
use std::sync::Arc;

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::IBig;
use upstar_solve::Solver;
use upstar_solve::loony::Boxes;
use upstar_value::Surreal;
use upstar_value::loopy::{Loopy, Smith};
use upstar_value::{Notation, Outcome, Player};

pub use endless::Endless;
pub use forcing::{Forcing, Strings, line_name};
pub use progress::{Progress, WinningMove};

use crate::object::Object;
use crate::{Error, Result};

pub enum Beyond {
    Loopy(Endless),
    /// An infinite nim value.
    Smith(Smith),
    /// A sum of impartial games, in some of which a move can force the reply or earn another.
    Loony(Vec<Forcing>),
    /// A number that is not rational.
    Surreal(Surreal),
    /// A board of Dots-and-Boxes, and the expression that made it.
    Boxes(String, Boxes),
}

impl From<Beyond> for Object {
    fn from(beyond: Beyond) -> Object {
        Object::Beyond(Arc::new(beyond))
    }
}

impl From<Surreal> for Object {
    fn from(x: Surreal) -> Object {
        x.as_rational()
            .map_or_else(|| Beyond::Surreal(x).into(), Object::Number)
    }
}

impl From<Smith> for Object {
    fn from(value: Smith) -> Object {
        if let Smith::Finite(n) = value {
            Object::integer(n)
        } else {
            Beyond::Smith(value).into()
        }
    }
}

/// The constant with this name, if it is one of these games.
pub fn constant(name: &str) -> Option<Object> {
    match name {
        "omega" => Some(Surreal::omega().into()),
        "loony" => Some(Beyond::Loony(vec![Forcing::Loony]).into()),
        _ => Loopy::named(name).map(|value| Beyond::Loopy(value.into()).into()),
    }
}

impl Object {
    pub fn as_beyond(&self) -> Option<&Beyond> {
        if let Object::Beyond(beyond) = self {
            Some(beyond)
        } else {
            None
        }
    }

    pub fn from_loopy(solver: &Solver, value: Loopy) -> Object {
        value.as_short().map_or_else(
            || Beyond::Loopy(value.into()).into(),
            |g| Object::from_value(solver.store(), g),
        )
    }

    pub fn to_loopy(&self, solver: &mut Solver) -> Result<Loopy> {
        match self.as_beyond() {
            Some(Beyond::Loopy(game)) => game.value(solver),
            Some(Beyond::Smith(value)) => Ok(value.game(solver)?),
            _ => self.to_value(solver).map(Loopy::from),
        }
    }

    pub fn to_surreal(&self, solver: &mut Solver) -> Result<Surreal> {
        match self.as_beyond() {
            Some(Beyond::Surreal(x)) => Ok(x.clone()),
            _ => self.to_number(solver).map(Surreal::from),
        }
    }

    pub fn as_surreal(&self) -> Option<&Surreal> {
        if let Some(Beyond::Surreal(x)) = self.as_beyond() {
            Some(x)
        } else {
            None
        }
    }

    pub fn as_endless(&self) -> Option<&Endless> {
        if let Some(Beyond::Loopy(game)) = self.as_beyond() {
            Some(game)
        } else {
            None
        }
    }
}

impl Beyond {
    /// What this is, and what can be done with it.
    pub fn description(&self) -> [&'static str; 2] {
        match self {
            Beyond::Loopy(_) | Beyond::Smith(_) => [
                "a loopy game, in which play need not end",
                "it can be added, compared and solved, and has an outcome, an onside and an offside",
            ],
            Beyond::Loony(_) => [
                "a game in which a move can force the reply or earn another",
                "it has an outcome, and can be added to impartial games and solved",
            ],
            Beyond::Surreal(_) => [
                "a surreal number that is not rational",
                "it can be compared with any short game, but mixes in sums and products only with numbers",
            ],
            Beyond::Boxes(..) => [
                "Dots-and-Boxes, which is played for a score and has no value",
                "solve it, or ask for its dots_and_boxes_margin or its nimstring",
            ],
        }
    }

    pub fn footprint(&self) -> usize {
        match self {
            Beyond::Loopy(game) => game.footprint(),
            Beyond::Smith(Smith::Infinite(exits)) => 16 * exits.len(),
            Beyond::Loony(parts) => 2048 * parts.len(),
            Beyond::Surreal(x) => x.footprint(),
            Beyond::Smith(_) | Beyond::Boxes(..) => 8192,
        }
    }

    /// Its value, if it is a position.
    pub fn evaluated(&self, solver: &mut Solver) -> Result<Option<Object>> {
        Ok(Some(match self {
            Beyond::Loopy(game) => game
                .value(solver)
                .map(|value| Object::from_loopy(solver, value))?,
            Beyond::Loony(parts) => match forcing::value(solver, parts)? {
                Some(n) => Object::from_value(solver.store(), solver.nimber(n)?),
                None => Beyond::Loony(vec![Forcing::Loony]).into(),
            },
            _ => return Ok(None),
        }))
    }

    /// The text of its value, if it has one.
    pub fn text(&self, solver: &mut Solver, notation: Notation) -> Result<Option<String>> {
        Ok(Some(match self {
            Beyond::Loopy(game) => game.value(solver)?.text(solver, notation)?,
            Beyond::Smith(value) => value.to_string(),
            Beyond::Loony(parts) => match forcing::value(solver, parts)? {
                Some(n) => solver.nimber(n).and_then(|g| solver.text(g, notation))?,
                None => if notation == Notation::Latex {
                    "\\mathrm{loony}"
                } else {
                    "loony"
                }
                .into(),
            },
            Beyond::Surreal(x) => x.text(solver, notation)?,
            Beyond::Boxes(..) => return Ok(None),
        }))
    }

    pub fn outcome(&self, solver: &mut Solver) -> Result<Outcome> {
        Ok(match self {
            Beyond::Loopy(game) => game.outcome(solver)?,
            Beyond::Smith(value) => value.outcome(),
            Beyond::Loony(parts) if forcing::value(solver, parts)? == Some(0) => Outcome::Previous,
            Beyond::Loony(_) => Outcome::Next,
            Beyond::Surreal(x) if *x > Surreal::default() => Outcome::Left,
            Beyond::Surreal(_) => Outcome::Right,
            Beyond::Boxes(_, board) => outcome_by_margin(board.coins().margin(solver)?),
        })
    }

    /// `player`'s moves in words: all of them, or those that win.
    pub fn moves(
        &self,
        solver: &mut Solver,
        player: Player,
        must_win: bool,
    ) -> Result<Option<Vec<String>>> {
        Ok(Some(match self {
            Beyond::Loopy(game) if must_win => game
                .winning_moves(solver, player)?
                .into_iter()
                .map(|winning| winning.made.text)
                .collect(),
            Beyond::Loopy(game) => game
                .moves(solver, player)?
                .into_iter()
                .map(|(_, made, _)| made.text)
                .collect(),
            Beyond::Loony(parts) => return forcing::moves(solver, parts, must_win),
            Beyond::Boxes(_, board) => {
                let cuts = must_win
                    .then(|| board.coins().margin_cuts(solver))
                    .transpose()?;
                let lines = board.free_lines().into_iter().enumerate();
                lines
                    .filter(|&(index, _)| cuts.as_ref().is_none_or(|cuts| cuts[index].margin() > 0))
                    .map(|(_, line)| line_name(line))
                    .collect()
            }
            Beyond::Smith(_) | Beyond::Surreal(_) => return Ok(None),
        }))
    }
}

pub fn outcome_by_margin(margin: i32) -> Outcome {
    [Outcome::Previous, Outcome::Draw, Outcome::Next][(1 + margin.signum()) as usize]
}

fn clash(a: &Object, verb: &str, b: &Object, reason: &str) -> Error {
    Error::input(format!(
        "cannot {verb} these: one is {}, and the other is {}",
        a.description(),
        b.description()
    ))
    .with_hint(reason)
}

/// The negative of one of these games.
pub fn negative(solver: &mut Solver, object: &Object) -> Result<Object> {
    match object.as_beyond() {
        Some(Beyond::Loopy(game)) => Ok(Beyond::Loopy(game.negative(solver)?).into()),
        Some(Beyond::Surreal(x)) => Ok((-x).into()),
        Some(Beyond::Smith(_) | Beyond::Loony(_)) => Ok(object.clone()),
        _ => Err(object.mismatch("a game")),
    }
}

/// A sum, of which at least one term is one of these games.
pub fn sum(solver: &mut Solver, terms: &[Object]) -> Result<Object> {
    let with = |is_it: fn(&Beyond) -> bool| {
        terms
            .iter()
            .find(|term| term.as_beyond().is_some_and(is_it))
    };
    let refuse = |a, b, reason: &'static str| {
        move |error: Error| {
            if error.kind() == crate::ErrorKind::Input {
                clash(a, "add", b, reason)
            } else {
                error
            }
        }
    };
    if let Some(surreal) = with(|beyond| matches!(beyond, Beyond::Surreal(_))) {
        let reason =
            "a surreal number is added here only to numbers, since other sums have no normal form";
        let add = |total: Surreal, term| {
            term_plus(solver, &total, term).map_err(refuse(surreal, term, reason))
        };
        return terms
            .iter()
            .try_fold(Surreal::default(), add)
            .map(Object::from);
    } else if let Some(loony) = with(|beyond| matches!(beyond, Beyond::Loony(_))) {
        let reason = "the theory of loony moves covers only sums of impartial games that end";
        let parts = terms
            .iter()
            .map(|term| Forcing::parts(solver, term).map_err(refuse(loony, term, reason)))
            .collect::<Result<Vec<_>>>()?
            .concat();
        crate::eval::operators::check_parts(parts.len())?;
        return Ok(Beyond::Loony(parts).into());
    } else if with(|beyond| matches!(beyond, Beyond::Loopy(_))).is_none()
        && let Some(values) = terms
            .iter()
            .map(|term| term.smith_value(solver))
            .collect::<Result<Option<Vec<Smith>>>>()?
    {
        return Ok(values
            .iter()
            .fold(Smith::Finite(0), |total, value| total.plus(value))
            .into());
    }
    Ok(Beyond::Loopy(Endless::sum(solver, terms)?).into())
}

fn term_plus(solver: &mut Solver, total: &Surreal, term: &Object) -> Result<Surreal> {
    let term = term.to_surreal(solver)?;
    Ok(total.plus(solver, &term)?)
}

/// A product, of which at least one factor is one of these games.
pub fn product(solver: &mut Solver, a: &Object, b: &Object) -> Result<Object> {
    if a.as_surreal().or(b.as_surreal()).is_some() {
        let (x, y) = (a.to_surreal(solver)?, b.to_surreal(solver)?);
        return Ok(x.times(solver, &y)?.into());
    }
    let ((Object::Number(count), game) | (game, Object::Number(count))) = (a, b) else {
        return Err(clash(
            a,
            "multiply",
            b,
            "a game that is not a number can be multiplied only by an integer",
        ));
    };
    let count = Object::Number(count.clone()).to_integer(solver)?;
    let mut power = if count < IBig::ZERO {
        negative(solver, game)?
    } else {
        game.clone()
    }
    .evaluated(solver)?;
    let (count, mut total) = (count.unsigned_abs(), Object::integer(0));
    let mut add = |g: &Object, h: &Object| {
        crate::eval::operators::sum(solver, &[g.clone(), h.clone()])?.evaluated(solver)
    };
    for place in 0..count.bit_len() {
        power = if place > 0 {
            add(&power, &power)?
        } else {
            power
        };
        total = if count.bit(place) {
            add(&total, &power)?
        } else {
            total
        };
    }
    Ok(total)
}

pub fn quotient(solver: &mut Solver, x: &Surreal, y: &Surreal) -> Result<Surreal> {
    if *y == Surreal::default() {
        return Err(crate::eval::operators::division_by_zero());
    }
    x.over(solver, y)?.ok_or_else(|| Error::input("this quotient is a surreal number, but its normal form has infinitely many terms, so it cannot be written"))
}

/// The order of two games, of which at least one is one of these.
pub fn compare(solver: &mut Solver, a: &Object, b: &Object) -> Result<Option<Ordering>> {
    let (a, b) = (&a.evaluated(solver)?, &b.evaluated(solver)?);
    let is_loony = |object: &Object| matches!(object.as_beyond(), Some(Beyond::Loony(_)));
    match (a.as_beyond(), b.as_beyond()) {
        (None, None) => crate::eval::operators::compare(solver, a, b),
        (Some(Beyond::Boxes(..)), _) => Err(a.mismatch("a game")),
        _ if is_loony(a) || is_loony(b) => {
            Ok((is_loony(a) && is_loony(b)).then_some(Ordering::Equal))
        }
        (Some(Beyond::Smith(x)), Some(Beyond::Smith(y))) if x == y => Ok(Some(Ordering::Equal)),
        (Some(Beyond::Surreal(x)), Some(Beyond::Surreal(y))) => Ok(Some(x.cmp(y))),
        (Some(Beyond::Surreal(x)), None) => {
            // It is neither stop of a short game, so the stops decide.
            let stops = match b {
                Object::Number(y) => [y.clone(), y.clone()],
                _ => b.to_value(solver).map(|g| {
                    Player::BOTH.map(|player| {
                        solver
                            .store()
                            .dyadic(solver.store().stop(g, player))
                            .to_rational()
                    })
                })?,
            };
            let [left, right] = stops.map(|stop| x.cmp(&stop.into()));
            Ok((left == right).then_some(left))
        }
        (Some(Beyond::Surreal(_)), Some(_)) => Err(clash(
            a,
            "compare",
            b,
            "loopy games are compared here only with each other and with short games",
        )),
        (_, Some(Beyond::Surreal(_))) => Ok(compare(solver, b, a)?.map(Ordering::reverse)),
        _ => {
            let (g, h) = (a.to_loopy(solver)?, b.to_loopy(solver)?);
            Ok(g.compare(solver, &h)?)
        }
    }
}
