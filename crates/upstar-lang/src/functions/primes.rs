//! A test for primes that is never wrong: Miller and Rabin's, with bases that are known to suffice.

use dashu_int::fast_div::ConstDivisor;
use dashu_int::{IBig, UBig};

use crate::{Error, Result};

const BASES: [u8; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
/// The least composite that passes the test to all of [`BASES`] (Sorenson and Webster).
const FIRST_DECEIVER: u128 = 3_317_044_064_679_887_385_961_981;

pub(super) fn is_prime(n: &IBig) -> Result<bool> {
    let Some(n) = n.as_ubig().filter(|n| **n > UBig::ONE) else {
        return Ok(false);
    };
    if let Some(&factor) = BASES.iter().find(|&&base| n % base == 0) {
        return Ok(*n == UBig::from(factor));
    }
    if *n >= UBig::from(FIRST_DECEIVER) {
        return Err(Error::too_large("is_prime is certain only below 3.3e24"));
    }

    // Write n − 1 as odd · 2^twos. Modulo a prime, base^odd is 1, or squaring it comes to −1.
    let even = n - UBig::ONE;
    let twos = even.trailing_zeros().unwrap_or(0);
    let odd = &even >> twos;
    let ring = ConstDivisor::new(n.clone());
    let one = ring.reduce(1u8);
    let minus_one = ring.reduce(even);
    Ok(BASES.iter().all(|&base| {
        let first = ring.reduce(base).pow(&odd);
        if first == one {
            return true;
        }
        let squares = std::iter::successors(Some(first), |x| Some(x.sqr()));
        squares.take(twos).any(|x| x == minus_one)
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_trial_division() {
        for n in -3..5000i64 {
            assert_eq!(
                is_prime(&n.into()).unwrap(),
                n > 1 && (2..n).all(|d| n % d != 0),
                "{n}"
            );
        }
    }

    #[test]
    fn is_not_deceived_by_strong_pseudoprimes() {
        for composite in [
            3_215_031_751u128,
            3_825_123_056_546_413_051,
            318_665_857_834_031_151_167_461,
        ] {
            assert!(!is_prime(&composite.into()).unwrap());
        }
        assert!(is_prime(&((1u64 << 61) - 1).into()).unwrap());
        assert!(is_prime(&FIRST_DECEIVER.into()).is_err());
    }
}
