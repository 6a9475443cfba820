//! Arithmetic on fractions within the limits.
//!
//! One operation on long numbers cannot be interrupted. All but the greatest common divisor take a
//! fraction of a second up to [`Limit::MAX_BITS`]. That one is quadratic, and every fraction needs
//! it to reach lowest terms, so it has a limit of its own.

use dashu_base::{BitTest, Gcd, PowerOfTwo, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use crate::{Limit, Result, Worker};

/// Numbers such as n and n + 1 are short after this many steps of Euclid's algorithm.
const TRIAL_DIVISIONS: usize = 3;

#[inline]
fn is_long(n: &IBig) -> bool {
    8 * size_of_val(n.as_sign_words().1) > Limit::MAX_GCD_BITS
}

/// The bytes in the digits of a fraction.
#[inline]
pub fn rational_bytes(x: &RBig) -> usize {
    size_of_val(x.numerator().as_sign_words().1) + size_of_val(x.denominator().as_words())
}

impl Worker<'_> {
    /// Fails unless the greatest common divisor of two numbers is quick to find.
    fn check_gcd(&mut self, m: &IBig, n: &UBig) -> Result<()> {
        if !is_long(m) || !is_long(n.as_ibig()) {
            return Ok(());
        }
        let mut dividend = m.unsigned_abs();
        // A game's own numbers are dyadic, so those are allowed the time that they take.
        if dividend.is_power_of_two() || n.is_power_of_two() {
            return self.poll();
        }
        let mut divisor = n.clone();
        for _ in 0..TRIAL_DIVISIONS {
            self.poll()?;
            let remainder = dividend % &divisor;
            if !is_long(remainder.as_ibig()) {
                return Ok(());
            }
            dividend = std::mem::replace(&mut divisor, remainder);
        }
        Err(Limit::Gcd.into())
    }

    /// The greatest common divisor, which is 0 only if both numbers are.
    pub fn gcd(&mut self, m: &IBig, n: &IBig) -> Result<UBig> {
        self.handle((m.bit_len() + n.bit_len()) / 8)?;
        let size = n.unsigned_abs();
        self.check_gcd(m, &size)?;
        Ok(if m.is_zero() { size } else { m.gcd(n) })
    }

    /// A fraction in lowest terms. The denominator must not be 0.
    pub fn fraction(&mut self, numerator: IBig, denominator: UBig) -> Result<RBig> {
        self.handle((numerator.bit_len() + denominator.bit_len()) / 8)?;
        self.check_gcd(&numerator, &denominator)?;
        Ok(RBig::from_parts(numerator, denominator))
    }

    /// `x + y`.
    pub fn rational_sum(&mut self, x: &RBig, y: &RBig) -> Result<RBig> {
        self.handle(rational_bytes(x) + rational_bytes(y))?;
        if is_long(x.denominator().as_ibig()) && is_long(y.denominator().as_ibig()) {
            // The factor that the denominators share is the only one that the sum can lose.
            let shared = self.gcd(x.denominator().as_ibig(), y.denominator().as_ibig())?;
            let numerator = x.numerator() * (y.denominator() / &shared)
                + y.numerator() * (x.denominator() / &shared);
            self.check_gcd(&numerator, &shared)?;
        }
        Ok(x + y)
    }

    /// `x × y`.
    pub fn rational_product(&mut self, x: &RBig, y: &RBig) -> Result<RBig> {
        self.handle(rational_bytes(x) + rational_bytes(y))?;
        self.check_gcd(x.numerator(), y.denominator())?;
        self.check_gcd(y.numerator(), x.denominator())?;
        Ok(x * y)
    }

    /// `x / y`, for a `y` that is not 0.
    pub fn rational_quotient(&mut self, x: &RBig, y: &RBig) -> Result<RBig> {
        self.rational_product(x, &(RBig::ONE / y))
    }
}
