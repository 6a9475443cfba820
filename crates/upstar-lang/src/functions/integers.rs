//! Arithmetic.

use dashu_base::{Abs, BitTest, PowerOfTwo, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use upstar_value::{Limit, Worker};

use super::{Call, Function, primes};
use crate::eval::operators;
use crate::object::Object;
use crate::syntax::Operator;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "pow",
        parameters: &["x", "n"],
        help: "The number x to the integer power n; omega may have any number as its power. (The sign ^ is always up.)",
        example: ["pow(2, -3)", "1/8"],
        run: power,
    },
    Function {
        name: "mod",
        parameters: &["m", "n"],
        help: "The remainder, with the sign of n. It can also be written m mod n.",
        example: ["mod(-7, 3)", "2"],
        run: |call| divide(call, Operator::Mod),
    },
    Function {
        name: "div",
        parameters: &["m", "n"],
        help: "The quotient, rounded down. It can also be written m div n.",
        example: ["div(7, 2)", "3"],
        run: |call| divide(call, Operator::Div),
    },
    Function {
        name: "gcd",
        parameters: &["n..."],
        help: "The greatest common divisor of some integers, or of a list.",
        example: ["gcd(12, 18)", "6"],
        run: |call| {
            fold(call, IBig::ZERO, |worker, m, n| {
                Ok(worker.gcd(m, n)?.into())
            })
        },
    },
    Function {
        name: "lcm",
        parameters: &["n..."],
        help: "The least common multiple of some integers, or of a list.",
        example: ["lcm(4, 6)", "12"],
        run: |call| fold(call, IBig::ONE, lcm),
    },
    Function {
        name: "xor",
        parameters: &["n..."],
        help: "The nim-sum of some integers, or of a list. It can also be written m xor n.",
        example: ["xor(3, 5, 7)", "1"],
        run: |call| fold(call, IBig::ZERO, |_, m, n| Ok(m ^ n)),
    },
    Function {
        name: "mex",
        parameters: &["n..."],
        help: "The least whole number that is not among these integers, or in this list.",
        example: ["mex([0, 1, 3])", "2"],
        run: |call| {
            let numbers = call.each(|n, solver| Ok(usize::try_from(n.to_integer(solver)?).ok()))?;
            let mut is_taken = vec![false; numbers.len()];
            for n in numbers.iter().flatten().filter(|&&n| n < numbers.len()) {
                is_taken[*n] = true;
            }
            Ok(Object::integer(
                is_taken.iter().take_while(|&&is_taken| is_taken).count(),
            ))
        },
    },
    Function {
        name: "abs",
        parameters: &["x"],
        help: "A number without its sign.",
        example: ["abs(-3/4)", "3/4"],
        run: |call| Ok(Object::Number(call.number(0)?.abs())),
    },
    Function {
        name: "floor",
        parameters: &["x"],
        help: "The greatest integer that is at most x.",
        example: ["floor(-1/2)", "-1"],
        run: |call| Ok(Object::integer(call.number(0)?.floor())),
    },
    Function {
        name: "ceil",
        parameters: &["x"],
        help: "The least integer that is at least x.",
        example: ["ceil(5/4)", "2"],
        run: |call| Ok(Object::integer(call.number(0)?.ceil())),
    },
    Function {
        name: "numerator",
        parameters: &["x"],
        help: "The numerator of a number in lowest terms.",
        example: ["numerator(-6/8)", "-3"],
        run: |call| Ok(Object::integer(call.number(0)?.into_parts().0)),
    },
    Function {
        name: "denominator",
        parameters: &["x"],
        help: "The denominator of a number in lowest terms.",
        example: ["denominator(-6/8)", "4"],
        run: |call| Ok(Object::integer(call.number(0)?.into_parts().1)),
    },
    Function {
        name: "is_even",
        parameters: &["n"],
        help: "Whether an integer is even.",
        example: ["is_even(10)", "true"],
        run: |call| Ok((!call.integer(0)?.bit(0)).into()),
    },
    Function {
        name: "is_odd",
        parameters: &["n"],
        help: "Whether an integer is odd.",
        example: ["is_odd(10)", "false"],
        run: |call| Ok(call.integer(0)?.bit(0).into()),
    },
    Function {
        name: "is_prime",
        parameters: &["n"],
        help: "Whether an integer is prime. Past 3.3e24, only a small factor gives an answer.",
        example: ["[n for n in 1..12 if is_prime(n)]", "[2, 3, 5, 7, 11]"],
        run: |call| {
            call.convert(0, |n, solver| {
                Ok(primes::is_prime(&n.to_integer(solver)?)?.into())
            })
        },
    },
    Function {
        name: "is_square",
        parameters: &["n"],
        help: "Whether an integer is the square of an integer.",
        example: ["is_square(144)", "true"],
        run: |call| {
            Ok(UBig::try_from(call.integer(0)?)
                .is_ok_and(|n| is_square(&n))
                .into())
        },
    },
    Function {
        name: "is_triangular",
        parameters: &["n"],
        help: "Whether an integer is one of 0, 1, 3, 6, 10 and so on.",
        example: ["is_triangular(15)", "true"],
        run: |call| {
            Ok(UBig::try_from(call.integer(0)?)
                .is_ok_and(|n| is_square(&(n * 8u8 + 1u8)))
                .into())
        },
    },
    Function {
        name: "is_fibonacci",
        parameters: &["n"],
        help: "Whether an integer is one of 0, 1, 2, 3, 5, 8 and so on.",
        example: ["is_fibonacci(21)", "true"],
        run: |call| {
            let near = |n: UBig| is_square(&(&n + 4u8)) || is_square(&(n - 4u8));
            Ok(UBig::try_from(call.integer(0)?)
                .is_ok_and(|n| near(n.sqr() * 5u8))
                .into())
        },
    },
    Function {
        name: "is_power_of_two",
        parameters: &["n"],
        help: "Whether an integer is one of 1, 2, 4, 8 and so on.",
        example: ["is_power_of_two(96)", "false"],
        run: |call| {
            Ok(UBig::try_from(call.integer(0)?)
                .is_ok_and(|n| n.is_power_of_two())
                .into())
        },
    },
];

fn is_square(n: &UBig) -> bool {
    n.sqrt().sqr() == *n
}

fn lcm(worker: &mut Worker, m: &IBig, n: &IBig) -> Result<IBig> {
    Ok((m / worker.gcd(m, n)?.max(UBig::ONE) * n).abs())
}

fn fold(
    call: &mut Call,
    start: IBig,
    combine: fn(&mut Worker, &IBig, &IBig) -> Result<IBig>,
) -> Result<Object> {
    let mut total = Object::integer(start);
    for n in call.each(Object::to_integer)? {
        let so_far = total.to_integer(call.solver())?;
        let next = combine(call.solver(), &so_far, &n)?;
        total = Object::number(call.solver(), next.into())?;
    }
    Ok(total)
}

fn divide(call: &mut Call, operator: Operator) -> Result<Object> {
    let (m, n) = (call.integer(0)?, call.integer(1)?);
    operators::on_integers(call.solver(), operator, m, n)
}

fn power(call: &mut Call) -> Result<Object> {
    if call.object(0).as_surreal().is_some() {
        return super::surreal::power(call);
    }
    let (x, n) = (call.number(0)?, call.integer(1)?);
    if x.is_zero() && n < IBig::ZERO {
        return Err(Error::division_by_zero());
    }
    let base = if n < IBig::ZERO { RBig::ONE / x } else { x };
    let growth = base
        .numerator()
        .unsigned_abs()
        .bit_len()
        .max(base.denominator().bit_len())
        - 1;
    // The powers of 0, 1 and −1 repeat from the first on.
    let n = if growth == 0 && !n.is_zero() {
        UBig::from(2 - u8::from(n.bit(0)))
    } else {
        n.unsigned_abs()
    };
    let n = usize::try_from(n)
        .ok()
        .filter(|n| n.saturating_mul(growth) <= Limit::MAX_BITS)
        .ok_or(Limit::Bits)?;
    Object::number(call.solver(), base.pow(n as isize))
}
