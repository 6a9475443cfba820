//! Surreal numbers whose Conway normal form is finite: sums of rational multiples of powers of ω.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::Neg;
use std::sync::Arc;

use crate::{Limit, Notation, Result, Worker, rational_bytes};
use dashu_base::{Abs, BitTest};
use dashu_ratio::RBig;

/// A normal form.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Surreal {
    /// Exponents in falling order, each with a coefficient that is not 0.
    terms: Arc<[(Surreal, RBig)]>,
    /// The terms, with those of the exponents, and the height of the tower of exponents.
    size: usize,
    height: usize,
}

impl From<RBig> for Surreal {
    fn from(x: RBig) -> Surreal {
        let size = usize::from(!x.is_zero());
        Surreal {
            terms: (size > 0)
                .then(|| (Surreal::default(), x))
                .into_iter()
                .collect(),
            size,
            height: size,
        }
    }
}

impl Neg for &Surreal {
    type Output = Surreal;

    fn neg(self) -> Surreal {
        Surreal {
            terms: self
                .terms
                .iter()
                .map(|(exponent, x)| (exponent.clone(), -x))
                .collect(),
            ..*self
        }
    }
}

impl Ord for Surreal {
    /// The first term that differs decides.
    fn cmp(&self, other: &Surreal) -> Ordering {
        let same = self
            .terms
            .iter()
            .zip(other.terms.iter())
            .take_while(|(a, b)| a == b)
            .count();
        match (self.terms.get(same), other.terms.get(same)) {
            (None, None) => Ordering::Equal,
            (Some((_, x)), None) => x.cmp(&RBig::ZERO),
            (None, Some((_, y))) => RBig::ZERO.cmp(y),
            (Some((a, x)), Some((b, y))) => match a.cmp(b) {
                Ordering::Greater => x.cmp(&RBig::ZERO),
                Ordering::Less => RBig::ZERO.cmp(y),
                Ordering::Equal => x.cmp(y),
            },
        }
    }
}

impl PartialOrd for Surreal {
    fn partial_cmp(&self, other: &Surreal) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Terms that are being added up.
#[derive(Default)]
struct Total(BTreeMap<Surreal, RBig>);

impl Total {
    fn add(&mut self, worker: &mut Worker, exponent: Surreal, x: RBig) -> Result<()> {
        let x = worker.rational_sum(&self.0.remove(&exponent).unwrap_or_default(), &x)?;
        let bits = x.numerator().bit_len().max(x.denominator().bit_len());
        worker.spend((8 + exponent.size + bits / 16) as u64)?;
        self.0.extend((!x.is_zero()).then_some((exponent, x)));
        if bits > Limit::MAX_BITS {
            return Err(Limit::Bits.into());
        }
        if self.0.len() > Limit::MAX_TERMS {
            Err(Limit::Terms.into())
        } else {
            Ok(())
        }
    }

    /// Adds the product of a number and one term.
    fn add_product(
        &mut self,
        worker: &mut Worker,
        number: &Surreal,
        (exponent, x): &(Surreal, RBig),
    ) -> Result<()> {
        number.terms.iter().try_for_each(|(other, y)| {
            let sum = exponent.plus(worker, other)?;
            let product = worker.rational_product(x, y)?;
            self.add(worker, sum, product)
        })
    }

    fn finish(self) -> Result<Surreal> {
        let size = self.0.keys().map(|exponent| 1 + exponent.size).sum();
        let height = self
            .0
            .keys()
            .map(|exponent| 1 + exponent.height)
            .max()
            .unwrap_or(0);
        if size > Limit::MAX_TERMS || height > Limit::MAX_TOWER {
            return Err(Limit::Terms.into());
        }
        Ok(Surreal {
            terms: self.0.into_iter().rev().collect(),
            size,
            height,
        })
    }
}

impl Surreal {
    /// The simplest infinite number.
    pub fn omega() -> Surreal {
        Surreal {
            terms: [(RBig::ONE.into(), RBig::ONE)].into(),
            size: 2,
            height: 2,
        }
    }

    /// Conway's ω to this power.
    pub fn power_of_omega(&self) -> Result<Surreal> {
        Total([(self.clone(), RBig::ONE)].into()).finish()
    }

    /// The exponent, if this is a power of ω.
    pub fn as_power_of_omega(&self) -> Option<&Surreal> {
        if let [(exponent, x)] = &self.terms[..] {
            x.is_one().then_some(exponent)
        } else {
            None
        }
    }

    /// The same number, if it is rational.
    pub fn as_rational(&self) -> Option<RBig> {
        (self.height <= 1).then(|| self.terms.first().map_or(RBig::ZERO, |(_, x)| x.clone()))
    }

    /// Whether it is an ordinal, so that its normal form is Cantor's.
    pub fn is_ordinal(&self) -> bool {
        self.terms
            .iter()
            .all(|(exponent, x)| x.is_int() && *x > RBig::ZERO && exponent.is_ordinal())
    }

    /// Roughly the bytes that it takes.
    pub fn footprint(&self) -> usize {
        self.terms
            .iter()
            .map(|(exponent, x)| {
                96 + exponent.footprint()
                    + (x.numerator().bit_len() + x.denominator().bit_len()) / 8
            })
            .sum()
    }

    fn total(&self) -> Total {
        Total(self.terms.iter().cloned().collect())
    }

    /// The sum.
    pub fn plus(&self, worker: &mut Worker, other: &Surreal) -> Result<Surreal> {
        worker.handle(self.footprint())?;
        let mut total = self.total();
        other
            .terms
            .iter()
            .try_for_each(|(exponent, x)| total.add(worker, exponent.clone(), x.clone()))?;
        total.finish()
    }

    /// The product.
    pub fn times(&self, worker: &mut Worker, other: &Surreal) -> Result<Surreal> {
        let mut total = Total::default();
        other
            .terms
            .iter()
            .try_for_each(|term| total.add_product(worker, self, term))?;
        total.finish()
    }

    /// The quotient by long division, unless the divisor is 0 or the quotient has infinitely many terms.
    pub fn over(&self, worker: &mut Worker, divisor: &Surreal) -> Result<Option<Surreal>> {
        let Some(((highest, x), (lowest, _))) = divisor.terms.first().zip(divisor.terms.last())
        else {
            return Ok(None);
        };
        // The lowest term of a product is the product of the lowest terms.
        let last = self
            .terms
            .last()
            .map_or(Ok(Surreal::default()), |(exponent, _)| {
                exponent.plus(worker, &-lowest)
            })?;
        let (mut rest, mut quotient) = (self.total(), Total::default());
        while let Some((exponent, y)) = rest.0.last_key_value() {
            let exponent = exponent.plus(worker, &-highest)?;
            let y = worker.rational_quotient(y, x)?;
            if exponent < last {
                return Ok(None);
            }
            rest.add_product(worker, divisor, &(exponent.clone(), -&y))?;
            quotient.add(worker, exponent, y)?;
        }
        quotient.finish().map(Some)
    }

    /// Text that reads back.
    pub fn text(&self, worker: &mut Worker, notation: Notation) -> Result<String> {
        let (omega, times, minus) = match notation {
            Notation::Unicode => ("ω", " × ", "−"),
            Notation::Latex => ("\\omega", " \\cdot ", "-"),
            _ => ("omega", " * ", "-"),
        };
        let mut text = String::from(if self.terms.is_empty() { "0" } else { "" });
        for (exponent, x) in self.terms.iter() {
            match (text.is_empty(), *x < RBig::ZERO) {
                (true, is_negative) => text += if is_negative { minus } else { "" },
                (false, is_negative) => {
                    text += &format!(" {} ", if is_negative { minus } else { "+" })
                }
            }
            worker.handle(rational_bytes(x))?;
            let size = notation.rational(&x.clone().abs());
            let factor = if size == "1" {
                String::new()
            } else {
                format!("{size}{times}")
            };
            text += &match exponent
                .as_rational()
                .filter(RBig::is_int)
                .and_then(|n| i8::try_from(n.numerator()).ok())
            {
                Some(0) => size,
                Some(1) => format!("{factor}{omega}"),
                _ if notation == Notation::Latex => {
                    format!("{factor}{omega}^{{{}}}", exponent.text(worker, notation)?)
                }
                Some(-1) if x.is_int() => format!("{size}/{omega}"),
                _ => format!("{factor}pow({omega}, {})", exponent.text(worker, notation)?),
            };
        }
        Ok(text)
    }
}
