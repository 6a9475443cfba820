//! The calculator's operators.

use std::cmp::Ordering;

use dashu_base::UnsignedAbs;
use dashu_int::IBig;
use dashu_ratio::RBig;
use upstar_game::{Game, Span};
use upstar_solve::Solver;
use upstar_value::Player;

use crate::object::{List, Object};
use crate::syntax::Operator;
use crate::{Error, Result};

/// A game in `player`'s favour: itself for Left, its negative for Right.
pub fn signed(solver: &mut Solver, player: Player, object: &Object) -> Result<Object> {
    match object {
        _ if object.is_game() && player == Player::Left => Ok(object.clone()),
        Object::Number(x) => Ok(Object::Number(-x)),
        Object::Value(g) => Ok(Object::Value(solver.neg(*g)?)),
        Object::Game(game) => Ok(game.negative(solver)?.into()),
        _ => Err(object.not_a_game()),
    }
}

/// The sum in which each term stays a part, numbers too.
pub fn join(solver: &mut Solver, terms: &[Object]) -> Result<Game> {
    upstar_game::check_part_count(terms.len())?;
    let games = terms.iter().map(|term| term.to_game(solver));
    let games = games.collect::<Result<Vec<_>>>()?;
    upstar_game::sum(solver, &games)
}

/// Adds at once where that costs nothing. Any other sum waits for the question.
pub fn sum(solver: &mut Solver, terms: &[Object]) -> Result<Object> {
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
            return Ok(Object::from_loopy(solver.store(), value));
        }
        Operator::Over if a.as_surreal().or(b.as_surreal()).is_some() => {
            let (x, y) = both(spans, |index| operands[index].to_surreal(solver))?;
            return upstar_game::surreal_quotient(solver, &x, &y).map(Object::from);
        }
        Operator::Over => {
            let (x, y) = both(spans, |index| operands[index].to_number(solver))?;
            if y.is_zero() {
                return Err(Error::division_by_zero().at(spans[1]));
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
        _ if n.is_zero() => return Err(Error::division_by_zero()),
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
    if !a.is_ordinary() || !b.is_ordinary() {
        let [a, b] = [a.to_game(solver)?, b.to_game(solver)?];
        let product = upstar_game::product(solver, &a, &b)?;
        return Object::from(product).evaluated(solver);
    }
    match (a, b) {
        (Object::Number(x), Object::Number(y)) => {
            let product = solver.rational_product(x, y)?;
            Object::number(solver, product)
        }
        (Object::Number(count), game) | (game, Object::Number(count)) if count.is_int() => {
            multiple(solver, count.numerator(), game)
        }
        (Object::Game(_), _) | (_, Object::Game(_)) => {
            let [a, b] = [a.evaluated(solver)?, b.evaluated(solver)?];
            product(solver, &a, &b)
        }
        _ => {
            let store = solver.store();
            let hint = a
                .arithmetic_hint(store)
                .or_else(|| b.arithmetic_hint(store));
            Err(
                Error::input("a game that is not a number can be multiplied only by an integer")
                    .with_some_hint(hint),
            )
        }
    }
}

/// The copies of a position stay the parts of a sum.
fn multiple(solver: &mut Solver, count: &IBig, object: &Object) -> Result<Object> {
    let Object::Game(game) = object else {
        let g = object.to_value(solver)?;
        return Ok(Object::from_value(
            solver.store(),
            solver.multiple(count, g)?,
        ));
    };
    let copies = usize::try_from(count.unsigned_abs()).unwrap_or(usize::MAX);
    upstar_game::check_part_count(copies.saturating_mul(game.parts().len().max(1)))?;
    let one_copy = if *count < IBig::ZERO {
        game.negative(solver)?
    } else {
        game.clone()
    };
    Ok(upstar_game::sum(solver, &vec![one_copy; copies])?.into())
}

/// The order of two games, or `None` if they are confused.
pub fn compare(solver: &mut Solver, a: &Object, b: &Object) -> Result<Option<Ordering>> {
    solver.handle(a.bulk() + b.bulk())?;
    let is_short_value =
        |object: &Object| object.as_game().is_none() && !object.is_endless_fraction();
    if let (Object::Number(x), Object::Number(y)) = (a, b) {
        Ok(Some(x.cmp(y)))
    } else if is_short_value(a) && is_short_value(b) {
        let [g, h] = [a.to_value(solver)?, b.to_value(solver)?];
        Ok(solver.compare(g, h)?)
    } else {
        let [a, b] = [a.to_game(solver)?, b.to_game(solver)?];
        upstar_game::compare(solver, &a, &b)
    }
}

pub fn equal(solver: &mut Solver, a: &Object, b: &Object) -> Result<bool> {
    solver.spend(1)?;
    solver.handle(a.bulk())?;
    Ok(match (a, b) {
        _ if a.is_ordinary() && b.is_ordinary() => compare(solver, a, b)? == Some(Ordering::Equal),
        _ if a.is_game() && b.is_game() => {
            let [a, b] = [a.to_game(solver)?, b.to_game(solver)?];
            upstar_game::equal(solver, &a, &b)?
        }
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
