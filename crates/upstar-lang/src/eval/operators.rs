//! The calculator's operators.

use std::cmp::Ordering;

use dashu_base::UnsignedAbs;
use dashu_int::IBig;
use dashu_ratio::RBig;
use upstar_solve::{Position, Solver};
use upstar_value::{Outcome, Player, Value};

use crate::object::{List, Object};
use crate::syntax::Operator;
use crate::{Error, Result, beyond};
use upstar_game::Span;

/// The most parts in a sum of positions.
const MAX_PARTS: usize = 100_000;
/// What a question about a sum keeps for each piece, even of parts that share their pieces.
const BYTES_PER_PIECE: usize = 64;

/// A game in `player`'s favour: itself for Left, its negative for Right.
pub fn signed(solver: &mut Solver, player: Player, object: &Object) -> Result<Object> {
    match (object, player) {
        (Object::Beyond(_) | Object::Misere(_), Player::Left) => Ok(object.clone()),
        (Object::Beyond(_), _) => beyond::negative(solver, object),
        _ if !object.is_game() => Err(object.mismatch("a game")),
        (_, Player::Left) => Ok(object.clone()),
        (Object::Number(x), _) => Ok(Object::Number(-x)),
        (Object::Position(position), _) => Ok(position.negative(solver)?.into()),
        _ => {
            let g = object.to_value(solver)?;
            Ok(Object::Value(solver.neg(g)?))
        }
    }
}

/// The position whose parts are those of all the terms.
pub fn join(solver: &mut Solver, terms: &[Object]) -> Result<Position> {
    let mut sum = Position::default();
    for term in terms {
        let position = term.to_position(solver)?;
        solver.spend(position.parts.len() as u64)?;
        sum.parts.extend_from_slice(&position.parts);
        check_parts(sum.parts.len())?;
    }
    solver.afford(sum.component_count().saturating_mul(BYTES_PER_PIECE))?;
    Ok(sum)
}

pub fn check_parts(count: usize) -> Result<()> {
    if count <= MAX_PARTS {
        return Ok(());
    }
    Err(
        Error::too_large(format!("a sum has at most {MAX_PARTS} parts"))
            .with_hint("value(…) makes a sum one part"),
    )
}

/// A sum in which every term is under misère play.
fn misere_sum(solver: &mut Solver, terms: &[Object]) -> Result<Object> {
    let inner = |term: &Object| match term {
        Object::Misere(position) => Ok(Object::Position(position.clone())),
        _ => Err(Error::input(
            "a sum has one ending, but only some of these parts are under misère play",
        )
        .with_hint("add inside, like misere(G + H)")),
    };
    Ok(Object::Misere(
        join(
            solver,
            &terms.iter().map(inner).collect::<Result<Vec<_>>>()?,
        )?
        .into(),
    ))
}

/// Adds at once where that costs nothing. Any other sum waits for the question.
pub fn sum(solver: &mut Solver, terms: &[Object]) -> Result<Object> {
    if terms.iter().any(|term| matches!(term, Object::Misere(_))) {
        return misere_sum(solver, terms);
    } else if terms.iter().any(|term| term.as_beyond().is_some()) {
        return beyond::sum(solver, terms);
    }
    let (mut number, mut games, mut costly) = (RBig::ZERO, Vec::new(), 0);
    for term in terms {
        match term {
            Object::Number(x) => {
                let total = solver.rational_sum(&number, x)?;
                number = Object::number(solver, total)?.to_number(solver)?;
            }
            Object::Value(g) => {
                games.push(*g);
                costly += usize::from(solver.store().as_up_star(*g).is_none());
            }
            _ => return Ok(join(solver, terms)?.into()),
        }
    }
    if games.is_empty() {
        return Ok(Object::Number(number));
    }
    if costly > 0 && games.len() > 1 {
        return Ok(join(solver, terms)?.into());
    }
    let offset = Object::Number(number).to_value(solver)?;
    let total = games
        .iter()
        .try_fold(offset, |total, &g| solver.add(total, g))?;
    Ok(Object::from_value(solver.store(), total))
}

/// Any operator but `and`, `or` and those of a sum. `spans` are the places of the operands.
pub fn binary(
    solver: &mut Solver,
    operator: Operator,
    operands: &[Object; 2],
    spans: [&Span; 2],
) -> Result<Object> {
    fn both<T>(spans: [&Span; 2], mut convert: impl FnMut(usize) -> Result<T>) -> Result<(T, T)> {
        Ok((
            convert(0).map_err(|error| error.at(spans[0]))?,
            convert(1).map_err(|error| error.at(spans[1]))?,
        ))
    }
    let [a, b] = operands;
    let wanted: &[Option<Ordering>] = match operator {
        Operator::Equal | Operator::NotEqual => {
            return Ok((equal(solver, a, b)? == (operator == Operator::Equal)).into());
        }
        Operator::Less => &[Some(Ordering::Less)],
        Operator::AtMost => &[Some(Ordering::Less), Some(Ordering::Equal)],
        Operator::Greater => &[Some(Ordering::Greater)],
        Operator::AtLeast => &[Some(Ordering::Greater), Some(Ordering::Equal)],
        Operator::Confused => &[None],
        Operator::Times => {
            both(spans, |index| {
                signed(solver, Player::Left, &operands[index])
            })?;
            return product(solver, a, b);
        }
        Operator::Sides => {
            let (on, off) = both(spans, |index| operands[index].to_loopy(solver))?;
            let value = on.with_offside(solver, &off)?.ok_or_else(|| {
                Error::input(
                    "no game has these sides: the onside, before &, is always at least the offside",
                )
            })?;
            return Ok(Object::from_loopy(solver, value));
        }
        Operator::Over if a.as_surreal().or(b.as_surreal()).is_some() => {
            let (x, y) = both(spans, |index| operands[index].to_surreal(solver))?;
            return beyond::quotient(solver, &x, &y).map(Object::from);
        }
        Operator::Over => {
            let (x, y) = both(spans, |index| operands[index].to_number(solver))?;
            if y.is_zero() {
                return Err(division_by_zero().at(spans[1]));
            }
            let quotient = solver.rational_quotient(&x, &y)?;
            return Object::number(solver, quotient);
        }
        _ => {
            let (m, n) = both(spans, |index| operands[index].to_integer(solver))?;
            return on_integers(solver, operator, m, n);
        }
    };
    both(spans, |index| {
        signed(solver, Player::Left, &operands[index])
    })?;
    Ok(wanted.contains(&compare(solver, a, b)?).into())
}

pub fn division_by_zero() -> Error {
    Error::input("division by zero")
}

/// A range, `xor`, `mod` or `div`. Division rounds down.
pub fn on_integers(solver: &mut Solver, operator: Operator, m: IBig, n: IBig) -> Result<Object> {
    let result = match operator {
        Operator::Range => {
            let length =
                usize::try_from((&n - &m + IBig::ONE).max(IBig::ZERO)).unwrap_or(usize::MAX);
            List::check_length(length)?;
            return Object::list(solver, (0..length).map(|step| Object::integer(&m + step)));
        }
        Operator::Xor => m ^ n,
        _ if n.is_zero() => return Err(division_by_zero()),
        _ => {
            let (mut quotient, mut remainder) = (&m / &n, &m % &n);
            if !remainder.is_zero() && remainder.sign() != n.sign() {
                (quotient, remainder) = (quotient - IBig::ONE, remainder + n);
            }
            if operator == Operator::Div {
                quotient
            } else {
                remainder
            }
        }
    };
    Object::number(solver, result.into())
}

fn product(solver: &mut Solver, a: &Object, b: &Object) -> Result<Object> {
    let (count, game) = match (a, b) {
        (Object::Beyond(_), _) | (_, Object::Beyond(_)) => return beyond::product(solver, a, b),
        (Object::Number(x), Object::Number(y)) => {
            let product = solver.rational_product(x, y)?;
            return Object::number(solver, product);
        }
        (Object::Number(count), game) | (game, Object::Number(count)) if count.is_int() => {
            (count.numerator(), game)
        }
        (Object::Position(_), _) | (_, Object::Position(_)) => {
            let (a, b) = (a.evaluated(solver)?, b.evaluated(solver)?);
            return product(solver, &a, &b);
        }
        _ => {
            return Err(Error::input(
                "a game that is not a number can be multiplied only by an integer",
            )
            .with_some_hint(
                a.arithmetic_hint(solver.store())
                    .or_else(|| b.arithmetic_hint(solver.store())),
            ));
        }
    };
    match game {
        Object::Position(position) => {
            let copies = usize::try_from(count.unsigned_abs()).unwrap_or(usize::MAX);
            check_parts(copies.saturating_mul(position.parts.len().max(1)))?;
            let copy = signed(
                solver,
                if *count < IBig::ZERO {
                    Player::Right
                } else {
                    Player::Left
                },
                game,
            )?;
            Ok(join(solver, &vec![copy; copies])?.into())
        }
        _ => {
            let g = game.to_value(solver)?;
            Ok(Object::from_value(
                solver.store(),
                solver.multiple(count, g)?,
            ))
        }
    }
}

/// The order of two games, or `None` if they are confused.
pub fn compare(solver: &mut Solver, a: &Object, b: &Object) -> Result<Option<Ordering>> {
    solver.handle(a.bulk() + b.bulk())?;
    match (a, b) {
        (Object::Number(x), Object::Number(y)) => Ok(Some(x.cmp(y))),
        (Object::Beyond(_), _) | (_, Object::Beyond(_)) => beyond::compare(solver, a, b),
        _ if a.is_endless_fraction() => Ok(compare(solver, b, a)?.map(Ordering::reverse)),
        (_, Object::Number(x)) if b.is_endless_fraction() => {
            let g = a.to_value(solver)?;
            Ok(compare_with_fraction(solver, g, x))
        }
        (Object::Position(_), _) | (_, Object::Position(_)) => {
            let terms = [a.clone(), signed(solver, Player::Right, b)?];
            Ok(match join(solver, &terms)?.outcome(solver)? {
                Outcome::Left => Some(Ordering::Greater),
                Outcome::Right => Some(Ordering::Less),
                Outcome::Previous => Some(Ordering::Equal),
                _ => None,
            })
        }
        _ => {
            let (g, h) = (a.to_value(solver)?, b.to_value(solver)?);
            Ok(solver.compare(g, h)?)
        }
    }
}

/// A fraction such as 1/3 is neither stop of a short game, so the stops decide.
fn compare_with_fraction(solver: &Solver, g: Value, x: &RBig) -> Option<Ordering> {
    let store = solver.store();
    let [left, right] =
        Player::BOTH.map(|player| store.dyadic(store.stop(g, player)).to_rational().cmp(x));
    (left == right).then_some(left)
}

pub fn equal(solver: &mut Solver, a: &Object, b: &Object) -> Result<bool> {
    solver.spend(1)?;
    solver.handle(a.bulk())?;
    Ok(match (a, b) {
        _ if [a, b]
            .iter()
            .all(|object| object.is_game() || object.as_beyond().is_some()) =>
        {
            compare(solver, a, b)? == Some(Ordering::Equal)
        }
        (Object::Misere(g), Object::Misere(h)) => beyond::misere::equal(solver, g, h)?,
        (Object::Truth(x), Object::Truth(y)) => x == y,
        (Object::Outcome(x), Object::Outcome(y)) => x == y,
        (Object::Player(x), Object::Player(y)) => x == y,
        (Object::Word(x), Object::Word(y)) => x == y,
        (Object::Word(_), Object::Player(_)) | (Object::Player(_), Object::Word(_)) => false,
        (Object::Thermograph(x), Object::Thermograph(y)) => x == y,
        (Object::Text(x) | Object::Words(x), Object::Text(y) | Object::Words(y)) => x == y,
        (Object::List(x), Object::List(y)) => {
            let mut same = x.items().len() == y.items().len();
            for (a, b) in x.items().iter().zip(y.items()) {
                same = same && equal(solver, a, b)?;
            }
            same
        }
        _ => {
            return Err(Error::input(format!(
                "cannot compare {} with {}",
                a.description(),
                b.description()
            )));
        }
    })
}
