//! Numerals: whole numbers, fractions, mixed numbers and decimals.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use upstar_value::Limit;

use super::cursor::Parser;
use super::words::is_digit;
use crate::{Error, Result};

/// The decimal digits of a number of [`Limit::MAX_BITS`]. Each bit is worth 0.30103 of one.
const MAX_DIGITS: usize = (Limit::MAX_BITS as u64 * 30_103 / 100_000 + 1) as usize;
const DIGITS_PER_STEP: u64 = 8;

/// What a `/` right after the digits of a numeral does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slash {
    /// It makes the numeral a fraction.
    Joins,
    /// It is the next operator. So it is in a divisor, and `6/2/3` is 1.
    Divides,
}

pub(super) fn starts_with_numeral(text: &str) -> bool {
    text.strip_prefix('.').unwrap_or(text).starts_with(is_digit)
}

fn power_of_ten(exponent: usize) -> UBig {
    UBig::from(10u8).pow(exponent)
}

impl Parser<'_, '_> {
    /// Reads any digits here. None at all make 0, as in `.5`.
    pub(super) fn digits(&mut self) -> Result<UBig> {
        let start = self.position;
        let digits = self.take_while(is_digit);
        if digits.len() > MAX_DIGITS {
            return Err(Error::from(Limit::Bits).at(&self.span_from(start)));
        }
        self.worker.spend(digits.len() as u64 / DIGITS_PER_STEP)?;
        Ok(digits.parse().unwrap_or_default())
    }

    /// Reads a numeral that has no sign.
    pub(super) fn numeral(&mut self, slash: Slash) -> Result<RBig> {
        let start = self.position;
        let mut numerator = self.digits()?;
        let mut denominator = UBig::ONE;
        self.refuse_thousands(start)?;
        if slash == Slash::Joins && self.is_at_mixed_fraction() {
            return Ok(self.mixed_fraction()? + numerator);
        }

        if slash == Slash::Joins && self.is_at_denominator() {
            self.eat_joined("/");
            denominator = self.digits()?;
            if denominator.is_zero() {
                return Err(Error::division_by_zero().at(&self.span_from(start)));
            }
        } else if self.eat_before_digit(&["."]) {
            let point = self.position;
            let decimals = self.digits()?;
            denominator = power_of_ten(self.position - point);
            numerator = numerator * &denominator + decimals;
        }

        if self.eat_before_digit(&["e", "E", "e+", "E+"]) {
            numerator *= self.scale(start)?;
        } else if self.eat_before_digit(&["e-", "E-"]) {
            denominator *= self.scale(start)?;
        }
        let number = self.worker.fraction(IBig::from(numerator), denominator);
        number.map_err(|halt| Error::from(halt).at(&self.span_from(start)))
    }

    /// Passes one of `signs` if a digit follows it.
    fn eat_before_digit(&mut self, signs: &[&str]) -> bool {
        signs.iter().any(|sign| {
            let after = self.rest().strip_prefix(sign);
            after.is_some_and(|after| after.starts_with(is_digit)) && self.eat_joined(sign)
        })
    }

    /// Reads the exponent of the numeral that began at `start`, and gives that power of ten.
    fn scale(&mut self, start: usize) -> Result<UBig> {
        match usize::try_from(self.digits()?) {
            Ok(exponent) if exponent < MAX_DIGITS => Ok(power_of_ten(exponent)),
            _ => Err(Error::from(Limit::Bits).at(&self.span_from(start))),
        }
    }

    /// Whether `/` and a whole number follow. In `1/2.5` and `1/2e3` the slash is a division.
    fn is_at_denominator(&self) -> bool {
        let Some(denominator) = self.rest().strip_prefix('/') else {
            return false;
        };
        let after = denominator.trim_start_matches(is_digit);
        let is_whole = !after.starts_with(['.', 'e', 'E']) || after.starts_with("..");
        denominator.starts_with(is_digit) && is_whole
    }

    /// In `1,001` the comma would part two numbers, but nobody writes 1 as `001`.
    fn refuse_thousands(&self, start: usize) -> Result<()> {
        let digits = &self.plain.text[start..self.position];
        let before_comma = self.before(start).strip_suffix(',').unwrap_or_default();
        if digits.len() == 3 && digits.starts_with('0') && before_comma.ends_with(is_digit) {
            let message = "these leading zeros look like a group of thousands";
            let hint = "a comma parts two numbers, so write 1000 for 1,000";
            return Err(self.error_from(start, message).with_hint(hint));
        }
        Ok(())
    }

    /// Whether one space and a fraction follow, as after the whole part of `1 1/2`.
    fn is_at_mixed_fraction(&self) -> bool {
        let Some(fraction) = self.rest().strip_prefix(' ') else {
            return false;
        };
        let denominator = fraction.trim_start_matches(is_digit).strip_prefix('/');
        fraction.starts_with(is_digit) && denominator.is_some_and(|text| text.starts_with(is_digit))
    }

    fn mixed_fraction(&mut self) -> Result<RBig> {
        let start = self.skip_spaces();
        let numerator = self.digits()?;
        self.eat_joined("/");
        let denominator = self.digits()?;
        if numerator >= denominator {
            let error = self.error_from(start, "the fraction of a mixed number is less than 1");
            return Err(error.with_hint("write + between two numbers"));
        }
        Ok(RBig::from_parts(numerator.into(), denominator))
    }
}
