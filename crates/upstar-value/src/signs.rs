//! Sign expansions of rationals: the turns that lead from 0 to a number in the tree of all numbers.

use dashu_base::{Abs, UnsignedAbs};
use dashu_ratio::RBig;

use crate::{Result, Worker};

/// The most signs that are written.
pub const MOST_SIGNS: usize = 1 << 20;

/// The signs, with a block that repeats ω times in parentheses; unless there are too many.
///
/// This is Berlekamp's rule. The signs lead out to the first integer that is not nearer to 0, and
/// turn back once. Then come the binary digits of the fraction, but for a last 1.
pub fn expansion(worker: &mut Worker, x: &RBig) -> Result<Option<String>> {
    let (outward, inward) = if *x < RBig::ZERO {
        ('-', '+')
    } else {
        ('+', '-')
    };
    let size = x.clone().abs();
    let Ok(whole @ ..=MOST_SIGNS) = usize::try_from(size.ceil()) else {
        return Ok(None);
    };
    let mut signs = String::from_iter(std::iter::repeat_n(outward, whole));
    if !x.is_int() {
        signs.push(inward);
    }

    // Long division. The digits repeat once the twos of the denominator are used up.
    let (numerator, denominator) = size.fract().into_parts();
    let mut remainder = numerator.unsigned_abs();
    let mut remainder_before_block = None;
    for place in 0.. {
        let is_last_one = &remainder << 1 == denominator;
        if remainder.is_zero() || is_last_one {
            break;
        }
        if remainder_before_block.as_ref() == Some(&remainder) {
            signs.push(')');
            break;
        }
        if signs.len() > MOST_SIGNS {
            return Ok(None);
        }
        if denominator.trailing_zeros() == Some(place) {
            remainder_before_block = Some(remainder.clone());
            signs.push('(');
        }
        worker.spend(1 + denominator.as_words().len() as u64 / 8)?;
        remainder <<= 1;
        signs.push(if remainder >= denominator {
            outward
        } else {
            inward
        });
        remainder %= &denominator;
    }
    Ok(Some(signs))
}
