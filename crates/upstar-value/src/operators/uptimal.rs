//! Uptimal expansions: games as sums of the powers of ↑.

use std::cmp::Ordering;

use dashu_int::IBig;

use super::infinitesimal::Power;
use crate::{Num, Player, Result, Value, Worker};

/// A number, plus multiples of ↑, ↑², ↑³ and so on, plus a nimber.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Uptimal {
    /// The number.
    pub number: Num,
    /// The multiples, of which the last is not 0.
    pub digits: Vec<i64>,
    /// The nimber.
    pub star: u64,
}

impl Worker<'_> {
    /// The uptimal expansion of `g`, if it has one. The digits are found from the first, and each
    /// is taken away, until a nimber is left.
    pub fn uptimal(&mut self, g: Value) -> Result<Option<Uptimal>> {
        let store = self.store;
        let (mut rest, number) = g.less_stop();
        if !store.is_all_small(rest) {
            return Ok(None);
        }
        // A later power, or a larger digit, would make the form deeper than it is.
        let last_index = u64::from(store.depth(g)) + 2;
        let largest_digit = self.height_in_arrows(rest)? + 2;
        let mut digits = Vec::new();
        for index in 1..=last_index {
            if let Some(star) = store.as_nimber(rest) {
                return Ok(Some(Uptimal {
                    number,
                    digits,
                    star,
                }));
            }
            let power = self.up_power(Player::Left, Power::Single, index)?;
            let digit = match index {
                1 => self.first_digit(rest)?,
                _ => self.later_digit(rest, power, largest_digit)?,
            };
            let Some(digit) = digit else { return Ok(None) };
            let taken = self.multiple(&digit.into(), power)?;
            rest = self.sub(rest, taken)?;
            digits.push(digit);
        }
        Ok(None)
    }

    /// The multiple of ↑ is the atomic weight, since the higher powers weigh nothing.
    fn first_digit(&mut self, g: Value) -> Result<Option<i64>> {
        let weight = self.all_small_weight(g)?;
        Ok(self
            .store
            .as_integer(weight)
            .and_then(|n| n.try_into().ok()))
    }

    /// Doubling cancels the star. Each power is infinitely less than the last, so its digit is the
    /// d for which twice the rest lies between 2d − 1 and 2d + 1 copies of it.
    fn later_digit(&mut self, rest: Value, power: Value, largest: i64) -> Result<Option<i64>> {
        let doubled = self.add(rest, rest)?;
        let Some(side_of_zero) = self.compare(doubled, Value::ZERO)? else {
            return Ok(None);
        };
        let sign = match side_of_zero {
            Ordering::Less => -1,
            Ordering::Equal => return Ok(Some(0)),
            Ordering::Greater => 1,
        };
        for size in 0..=largest {
            let beyond = self.multiple(&IBig::from((2 * size + 1) * sign), power)?;
            let order = self.compare(doubled, beyond)?;
            if order == Some(side_of_zero.reverse()) {
                return Ok(Some(size * sign));
            }
            if order != Some(side_of_zero) {
                break;
            }
        }
        Ok(None)
    }
}
