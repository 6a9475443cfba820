//! Surreal numbers, and nim multiplication.

use dashu_base::BitTest;
use dashu_int::UBig;
use upstar_game::theory::surreal as theory;
use upstar_solve::Solver;
use upstar_value::nim_field;

use crate::object::{Call, Function, Object};
use crate::parameters::Parameters;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "sign_expansion",
        parameters: Parameters::new(&["x"]),
        help: "The turns from 0 to a rational or an ordinal in the tree of numbers. A block in \
               parentheses repeats omega times.",
        example: ["sign_expansion(1/3)", "+-(-+)"],
        run: |call| call.convert(0, sign_expansion),
    },
    Function {
        name: "is_ordinal",
        parameters: Parameters::new(&["x"]),
        help: "Whether a number is an ordinal: 0, 1, 2 and so on, omega, omega + 1, pow(omega, \
               omega).",
        example: ["is_ordinal(omega - 1)", "false"],
        run: |call| Ok(call.convert(0, Object::to_surreal)?.is_ordinal().into()),
    },
    Function {
        name: "nim_product",
        parameters: Parameters::new(&["n..."]),
        help: "The nim product of some whole numbers, or of a list. With xor as the sum, it makes \
               them a field.",
        example: ["nim_product(4, 4)", "6"],
        run: nim_product,
    },
    Function {
        name: "nim_inverse",
        parameters: Parameters::new(&["n"]),
        help: "The whole number whose nim product with n is 1.",
        example: ["nim_inverse(4)", "15"],
        run: nim_inverse,
    },
];

fn sign_expansion(number: &Object, solver: &mut Solver) -> Result<Object> {
    let x = number.to_surreal(solver)?;
    Ok(Object::Words(theory::sign_expansion(solver, &x)?.into()))
}

/// `pow`, for a base that is not rational.
pub(super) fn power(call: &mut Call) -> Result<Object> {
    let base = call.convert(0, Object::to_surreal)?;
    let exponent = call.convert(1, Object::to_surreal)?;
    if let Some(power) = theory::power_by_omega_map(call.solver(), &base, &exponent)? {
        return Ok(power.into());
    }
    let exponent = call.integer(1)?;
    Ok(theory::integer_power(call.solver(), &base, &exponent)?.into())
}

/// A factor of a nim product. The work of multiplying by it is paid for here.
fn nim_factor(object: &Object, solver: &mut Solver) -> Result<UBig> {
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

fn nim_product(call: &mut Call) -> Result<Object> {
    let mut product = UBig::ONE;
    for factor in call.each(nim_factor)? {
        call.solver().poll()?;
        product = nim_field::product(&product, &factor);
    }
    Ok(Object::integer(product))
}

fn nim_inverse(call: &mut Call) -> Result<Object> {
    let n = call.convert(0, nim_factor)?;
    let inverse = nim_field::inverse(&n).ok_or_else(|| call.refuse(0, "0 has no inverse"))?;
    Ok(Object::integer(inverse))
}
