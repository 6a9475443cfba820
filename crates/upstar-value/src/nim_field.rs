//! Nim multiplication, which with the nim-sum makes the whole numbers a field.
//!
//! The numbers below F = 2^(2^k) are a subfield, and F·F = F + F/2.

use dashu_base::BitTest;
use dashu_int::UBig;

/// The most binary digits in a factor. A product costs about the square of that.
pub const MOST_BITS: usize = 1024;

/// The digits of the largest subfield that is too small for `x`, and `x` as a·F + b over it.
fn halves(x: &UBig, widest: usize) -> (usize, UBig, UBig) {
    let half = widest.next_power_of_two() / 2;
    let (low, high) = x.clone().split_bits(half);
    (half, high, low)
}

/// The nim product.
pub fn product(x: &UBig, y: &UBig) -> UBig {
    if x.bit_len().min(y.bit_len()) <= 1 {
        return x * y;
    }
    let widest = x.bit_len().max(y.bit_len());
    let ((half, a, b), (_, c, d)) = (halves(x, widest), halves(y, widest));
    let (low, high) = (product(&b, &d), product(&a, &c));
    ((product(&(a ^ b), &(c ^ d)) ^ &low) << half)
        ^ product(&high, &(UBig::ONE << (half - 1)))
        ^ low
}

/// The inverse, unless `x` is 0. The product of a number and its conjugate lies in a smaller field.
pub fn inverse(x: &UBig) -> Option<UBig> {
    if x.bit_len() <= 1 {
        return x.is_one().then_some(UBig::ONE);
    }
    let conjugate = x ^ halves(x, x.bit_len()).1;
    Some(product(&conjugate, &inverse(&product(x, &conjugate))?))
}
