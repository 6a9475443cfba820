//! Ranges, and division with a remainder.

use dashu_base::DivRem;
use dashu_int::IBig;
use upstar_solve::Solver;

use crate::object::{List, Object};
use crate::{Error, Result};

/// A quotient that is rounded down, and a remainder that has the sign of the divisor.
pub(crate) struct Division {
    pub(crate) quotient: IBig,
    pub(crate) remainder: IBig,
}

pub(crate) fn floor_division(dividend: IBig, divisor: IBig) -> Result<Division> {
    if divisor.is_zero() {
        return Err(Error::division_by_zero());
    }
    // This rounds towards 0, which is up if the quotient is negative.
    let (mut quotient, mut remainder) = dividend.div_rem(&divisor);
    if !remainder.is_zero() && remainder.sign() != divisor.sign() {
        quotient -= IBig::ONE;
        remainder += divisor;
    }
    Ok(Division {
        quotient,
        remainder,
    })
}

/// The list of the integers from `first` to `last`, both included.
pub(super) fn range(solver: &mut Solver, first: &IBig, last: &IBig) -> Result<Object> {
    let length = (last - first + IBig::ONE).max(IBig::ZERO);
    let length = usize::try_from(length).unwrap_or(usize::MAX);
    List::check_length(length)?;
    Object::list(
        solver,
        (0..length).map(|step| Object::integer(first + step)),
    )
}
