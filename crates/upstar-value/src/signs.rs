//! Sign expansions of rationals: the turns that lead from 0 to a number in the tree of all numbers.

use crate::{Result, Worker};
use dashu_base::{Abs, UnsignedAbs};
use dashu_ratio::RBig;

/// The most signs that are written.
pub const MOST_SIGNS: usize = 1 << 20;

/// The signs, with a block that repeats ω times in parentheses; unless there are too many.
pub fn expansion(worker: &mut Worker, x: &RBig) -> Result<Option<String>> {
    let ([up, down], size) = (
        if *x < RBig::ZERO {
            ['-', '+']
        } else {
            ['+', '-']
        },
        x.clone().abs(),
    );
    let Some(whole) = usize::try_from(size.ceil())
        .ok()
        .filter(|&whole| whole <= MOST_SIGNS)
    else {
        return Ok(None);
    };
    let mut signs =
        String::from_iter(std::iter::repeat_n(up, whole).chain((!x.is_int()).then_some(down)));
    // After that come the binary digits of the fraction, but for a last 1. They repeat once the twos
    // of the denominator are used up.
    let (above, below) = size.fract().into_parts();
    let (mut rest, mut start) = (above.unsigned_abs(), None);
    for place in 0.. {
        if rest.is_zero() || &rest << 1 == below {
            break;
        } else if start.as_ref() == Some(&rest) {
            signs.push(')');
            break;
        } else if signs.len() > MOST_SIGNS {
            return Ok(None);
        } else if below.trailing_zeros() == Some(place) {
            start = Some(rest.clone());
            signs.push('(');
        }
        worker.spend(1 + below.as_words().len() as u64 / 8)?;
        rest <<= 1;
        signs.push(if rest >= below { up } else { down });
        rest %= &below;
    }
    Ok(Some(signs))
}
