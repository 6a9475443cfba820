//! Conway normal forms. The limit on a tower of exponents bounds the recursion.

use dashu_base::BitTest;
use dashu_int::UBig;

use super::wire::{DecodeError, Decoded, Reader, Writer};
use crate::surreal::{Term, Total};
use crate::{Limit, Surreal, Worker};

pub(super) fn write(number: &Surreal, out: &mut Writer) {
    out.size(number.terms().len());
    for term in number.terms() {
        write(&term.exponent, out);
        out.integer(term.coefficient.numerator());
        out.integer(term.coefficient.denominator().as_ibig());
    }
}

pub(super) fn read(worker: &mut Worker, input: &mut Reader) -> Decoded<Surreal> {
    read_below(worker, input, Limit::MAX_TOWER)
}

/// Reads a number whose tower is at most `height` high.
fn read_below(worker: &mut Worker, input: &mut Reader, height: usize) -> Decoded<Surreal> {
    let mut total = Total::default();
    for _ in 0..input.count()? {
        let exponent = read_below(worker, input, height.checked_sub(1).ok_or(Limit::Terms)?)?;
        let numerator = input.integer()?;
        let denominator = match UBig::try_from(input.integer()?) {
            Ok(denominator) if !denominator.is_zero() => denominator,
            _ => return Err(DecodeError::Malformed),
        };
        if numerator.bit_len().max(denominator.bit_len()) > Limit::MAX_BITS {
            return Err(Limit::Bits.into());
        }
        let coefficient = worker.fraction(numerator, denominator)?;
        total.add(
            worker,
            Term {
                exponent,
                coefficient,
            },
        )?;
    }
    Ok(total.finish()?)
}
