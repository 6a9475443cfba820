//! Dyadic rationals of any size: the numbers among the short games.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use dashu_base::{BitTest, PowerOfTwo};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

/// An integer over a power of two, in lowest terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dyadic {
    numerator: IBig,
    exponent: usize,
}

impl Dyadic {
    /// `numerator / 2^exponent`.
    pub fn new(numerator: impl Into<IBig>, exponent: usize) -> Dyadic {
        let numerator = numerator.into();
        let shift = numerator.trailing_zeros().unwrap_or(exponent).min(exponent);
        Dyadic {
            numerator: numerator >> shift,
            exponent: exponent - shift,
        }
    }

    /// An integer.
    pub fn integer(n: impl Into<IBig>) -> Dyadic {
        Dyadic {
            numerator: n.into(),
            exponent: 0,
        }
    }

    /// The same number, if its denominator is a power of two.
    pub fn from_rational(x: &RBig) -> Option<Dyadic> {
        let exponent = x.denominator().bit_len() - 1;
        x.denominator().is_power_of_two().then(|| Dyadic {
            numerator: x.numerator().clone(),
            exponent,
        })
    }

    /// The same number as a general fraction.
    pub fn to_rational(&self) -> RBig {
        RBig::from_parts(self.numerator.clone(), self.denominator())
    }

    /// The numerator, which carries the sign.
    pub fn numerator(&self) -> &IBig {
        &self.numerator
    }

    /// The denominator.
    pub fn denominator(&self) -> UBig {
        UBig::ONE << self.exponent
    }

    /// The denominator is 2 to this power.
    pub fn exponent(&self) -> usize {
        self.exponent
    }

    /// The binary digits in the longer of numerator and denominator.
    pub fn bits(&self) -> usize {
        self.numerator.bit_len().max(self.exponent)
    }

    /// Whether it is an integer.
    pub(crate) fn is_integer(&self) -> bool {
        self.exponent == 0
    }

    /// The greatest integer that is not larger.
    pub fn floor(&self) -> IBig {
        &self.numerator >> self.exponent
    }

    /// The numerator over `2^exponent`, for an exponent no smaller than its own.
    pub(crate) fn scaled(&self, exponent: usize) -> IBig {
        &self.numerator << (exponent - self.exponent)
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;
    fn add(self, other: &Dyadic) -> Dyadic {
        let exponent = self.exponent.max(other.exponent);
        Dyadic::new(self.scaled(exponent) + other.scaled(exponent), exponent)
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;
    fn sub(self, other: &Dyadic) -> Dyadic {
        self + &-other.clone()
    }
}

impl Mul for &Dyadic {
    type Output = Dyadic;
    fn mul(self, other: &Dyadic) -> Dyadic {
        Dyadic::new(
            &self.numerator * &other.numerator,
            self.exponent + other.exponent,
        )
    }
}

impl Neg for Dyadic {
    type Output = Dyadic;
    fn neg(self) -> Dyadic {
        Dyadic {
            numerator: -self.numerator,
            exponent: self.exponent,
        }
    }
}

impl Ord for Dyadic {
    fn cmp(&self, other: &Dyadic) -> Ordering {
        let exponent = self.exponent.max(other.exponent);
        self.scaled(exponent).cmp(&other.scaled(exponent))
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Dyadic) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent {
            0 => write!(f, "{}", self.numerator),
            _ => write!(f, "{}/{}", self.numerator, self.denominator()),
        }
    }
}
