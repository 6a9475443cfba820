//! Birthdays: the heights of canonical forms.

use dashu_base::UnsignedAbs;
use dashu_int::UBig;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Dyadic, Player, Result, UpStar, Value, Worker, Working};

fn number_birthday(x: &Dyadic) -> UBig {
    let whole = x.numerator().unsigned_abs() >> x.exponent();
    if x.exponent() == 0 {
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
                day =
                    day.max(self.deeper(|worker| worker.birthday_with(option, known))? + UBig::ONE);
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
        let mut antichains: Vec<Vec<Value>> = vec![Vec::new()];
        for g in older {
            for index in 0..antichains.len() {
                let orders = antichains[index]
                    .iter()
                    .map(|&h| self.compare(g, h))
                    .collect::<Result<Vec<_>>>()?;
                if orders.iter().all(Option::is_none) {
                    antichains.push([&antichains[index][..], &[g]].concat());
                }
            }
        }
        let forms = antichains
            .iter()
            .flat_map(|left| antichains.iter().map(move |right| (left, right)));
        let born = forms
            .map(|(left, right)| self.game(left, right))
            .collect::<Result<FxHashSet<Value>>>()?;
        Ok(born.into_iter().collect())
    }
}
