//! Birthdays: the heights of canonical forms.

use dashu_base::UnsignedAbs;
use dashu_int::UBig;
use rustc_hash::FxHashMap;

use crate::{Dyadic, Player, Result, UpStar, Value, Worker, Working};

fn number_birthday(x: &Dyadic) -> UBig {
    let whole = x.numerator().unsigned_abs() >> x.exponent();
    if x.exponent() == 0 { whole } else { whole + (1 + x.exponent()) }
}

/// The days that ups and a star add to a number's birthday.
fn up_star_days(UpStar { ups, star }: UpStar) -> u128 {
    let Some(extra_ups) = ups.unsigned_abs().checked_sub(1) else { return star.into() };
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
                day = day.max(self.deeper(|worker| worker.birthday_with(option, known))? + UBig::ONE);
            }
        }
        known.insert(g, day.clone());
        Ok(day)
    }
}
