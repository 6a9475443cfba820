//! Surreal numbers, and nim multiplication.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use upstar_solve::Solver;
use upstar_value::Notation;
use upstar_value::{Surreal, nim_field, signs};

use super::{Call, Function};
use crate::object::Object;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "sign_expansion",
        parameters: &["x"],
        help: "The turns from 0 to a rational or an ordinal in the tree of numbers. A block in parentheses repeats omega times.",
        example: ["sign_expansion(1/3)", "+-(-+)"],
        run: |call| {
            call.convert(0, sign_expansion)
                .map(|signs| Object::Words(signs.into()))
        },
    },
    Function {
        name: "is_ordinal",
        parameters: &["x"],
        help: "Whether a number is an ordinal: 0, 1, 2 and so on, omega, omega + 1, pow(omega, omega).",
        example: ["is_ordinal(omega - 1)", "false"],
        run: |call| Ok(call.convert(0, Object::to_surreal)?.is_ordinal().into()),
    },
    Function {
        name: "nim_product",
        parameters: &["n..."],
        help: "The nim product of some whole numbers, or of a list. With xor as the sum, it makes them a field.",
        example: ["nim_product(4, 4)", "6"],
        run: |call| {
            let mut product = UBig::ONE;
            for factor in call.each(factor)? {
                call.solver().poll()?;
                product = nim_field::product(&product, &factor);
            }
            Ok(Object::integer(product))
        },
    },
    Function {
        name: "nim_inverse",
        parameters: &["n"],
        help: "The whole number whose nim product with n is 1.",
        example: ["nim_inverse(4)", "15"],
        run: |call| {
            nim_field::inverse(&call.convert(0, factor)?)
                .map(Object::integer)
                .ok_or_else(|| call.refuse(0, "0 has no inverse"))
        },
    },
];

fn factor(object: &Object, solver: &mut Solver) -> Result<UBig> {
    let n = UBig::try_from(object.to_integer(solver)?)
        .map_err(|_| object.mismatch("a whole number from 0 up"))?;
    if n.bit_len() > nim_field::MOST_BITS {
        return Err(Error::too_large(format!(
            "a factor of a nim product has at most {} binary digits",
            nim_field::MOST_BITS
        )));
    }
    solver.spend(n.bit_len().pow(2) as u64)?;
    Ok(n)
}

/// The sign and the size of an ordinal or of its negative.
fn ordinal(x: &Surreal) -> Result<(char, Surreal)> {
    let found = [('+', x.clone()), ('-', -x)]
        .into_iter()
        .find(|(_, size)| size.is_ordinal());
    found.ok_or_else(|| {
        Error::input(
            "birthdays and sign expansions are worked out only for rationals, ordinals and their negatives",
        )
    })
}

/// The birthday of a number that is not a short game.
pub(super) fn birthday(number: &Object) -> Result<Object> {
    Ok(number
        .as_surreal()
        .map_or(Ok(Surreal::omega()), |x| ordinal(x).map(|(_, size)| size))?
        .into())
}

fn sign_expansion(number: &Object, solver: &mut Solver) -> Result<String> {
    if let Some(x) = number.as_surreal() {
        let (sign, size) = ordinal(x)?;
        return Ok(if size == Surreal::omega() {
            format!("({sign})")
        } else {
            format!(
                "{sign} repeated {} times",
                size.text(solver, Notation::Ascii)?
            )
        });
    }
    let x = number.to_number(solver)?;
    signs::expansion(solver, &x)?
        .ok_or_else(|| Error::too_large(format!("at most {} signs are written", signs::MOST_SIGNS)))
}

/// A power of a number that is not rational.
pub(super) fn power(call: &mut Call) -> Result<Object> {
    let (base, exponent) = (
        call.convert(0, Object::to_surreal)?,
        call.convert(1, Object::to_surreal)?,
    );
    if let Some(inner) = base
        .as_power_of_omega()
        .filter(|_| base == Surreal::omega() || exponent.as_rational().is_some())
    {
        return Ok(inner
            .times(call.solver(), &exponent)?
            .power_of_omega()?
            .into());
    }
    let (n, one) = (call.integer(1)?, Surreal::from(RBig::ONE));
    let base = if n < IBig::ZERO {
        upstar_game::surreal_quotient(call.solver(), &one, &base)?
    } else {
        base
    };
    let (n, mut total) = (n.unsigned_abs(), one);
    for place in (0..n.bit_len()).rev() {
        total = total.times(call.solver(), &total)?;
        total = if n.bit(place) {
            total.times(call.solver(), &base)?
        } else {
            total
        };
    }
    Ok(total.into())
}
