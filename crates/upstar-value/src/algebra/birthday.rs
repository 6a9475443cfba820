//! Birthdays: the heights of canonical forms.

use dashu_base::UnsignedAbs;
use dashu_int::UBig;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Dyadic, Player, Result, UpStar, Value, Worker, Working};

/// An integer n is born on day |n|. A fraction takes a day to pass its whole part, and then one for
/// each binary place.
fn number_birthday(x: &Dyadic) -> UBig {
    let whole = x.numerator().unsigned_abs() >> x.exponent();
    if x.is_integer() {
        whole
    } else {
        whole + (1 + x.exponent())
    }
}

/// The days that ups and a star add to a number's birthday.
fn up_star_days(UpStar { ups, star }: UpStar) -> u128 {
    let Some(extra_ups) = ups.unsigned_abs().checked_sub(1) else {
        return star.into();
    };
    // k↑∗n = {0 | (k−1)↑∗(n xor 1)}, down to ↑∗m, which is {0, ∗ | 0} or {0 | ∗(m xor 1)}.
    let last = star ^ (extra_ups & 1);
    u128::from(extra_ups) + 1 + u128::from((last ^ 1).max(1))
}

impl Worker<'_> {
    /// The first day on which `g` is born.
    pub fn birthday(&mut self, g: Value) -> Result<UBig> {
        self.birthday_with(g, &mut FxHashMap::default())
    }

    fn birthday_with(&mut self, g: Value, known: &mut FxHashMap<Value, UBig>) -> Result<UBig> {
        if let Some((x, rest)) = self.store.as_up_star(g) {
            return Ok(number_birthday(&self.store.dyadic(x)) + up_star_days(rest));
        }
        if let Some(day) = known.get(&g) {
            return Ok(day.clone());
        }
        let mut day = UBig::ZERO;
        for player in Player::BOTH {
            for option in self.options(g, player)? {
                let earlier = self.deeper(|worker| worker.birthday_with(option, known))?;
                day = day.max(earlier + UBig::ONE);
            }
        }
        known.insert(g, day.clone());
        Ok(day)
    }

    /// The last day whose values can be listed. Day 4 has more than 2^94.
    pub const LAST_LISTED_DAY: u64 = 3;

    /// Every value born by `day`, which is at most [`Worker::LAST_LISTED_DAY`], in no fixed order.
    pub fn born_by(&mut self, day: u64) -> Result<Vec<Value>> {
        let older = if day == 0 {
            Vec::new()
        } else {
            self.born_by(day - 1)?
        };
        // In a canonical form, each player's options are an antichain.
        let antichains = self.antichains(&older)?;
        let mut born = FxHashSet::default();
        for left in &antichains {
            for right in &antichains {
                born.insert(self.game(left, right)?);
            }
        }
        Ok(born.into_iter().collect())
    }

    /// Every set of these values in which any two are confused.
    fn antichains(&mut self, values: &[Value]) -> Result<Vec<Vec<Value>>> {
        let mut antichains: Vec<Vec<Value>> = vec![Vec::new()];
        for &g in values {
            for index in 0..antichains.len() {
                let mut is_confused_with_all = true;
                for &h in &antichains[index] {
                    is_confused_with_all &= self.compare(g, h)?.is_none();
                }
                if is_confused_with_all {
                    antichains.push([&antichains[index][..], &[g]].concat());
                }
            }
        }
        Ok(antichains)
    }
}
