//! Norton's product, Conway's product and the ordinal sum.

use rustc_hash::FxHashMap;

use super::memo::Operation;
use crate::{ByPlayer, Limit, Options, Player, Result, Value, Worker, Working};

impl Worker<'_> {
    /// Norton's product: `g` counted in units of a positive game.
    ///
    /// Unless g is an integer, g·U = {gᴸ·U + (U + I) | gᴿ·U − (U + I)}, over the incentives I of U.
    pub fn norton(&mut self, g: Value, unit: Value) -> Result<Value> {
        if let Some(n) = self.store.as_integer(g) {
            return self.multiple(&n, unit);
        }
        self.memoised(Operation::Norton, &[g, unit], |worker| {
            let gains = worker.incentives(unit, &Player::BOTH)?;
            let rewards = gains
                .iter()
                .map(|&gain| worker.add(unit, gain))
                .collect::<Result<Options>>()?;
            let scaled =
                worker.changed_options(g, |worker, _, option| worker.norton(option, unit))?;
            let mut options: ByPlayer<Options> = ByPlayer::default();
            for player in Player::BOTH {
                for &option in &scaled[player] {
                    for &reward in &rewards {
                        options[player].push(worker.reward(player, option, reward)?);
                    }
                }
            }
            worker.simplify(&mut options)
        })
    }

    /// The product of two canonical forms, by the rule that multiplies numbers and nimbers.
    pub fn conway_product(&mut self, g: Value, h: Value) -> Result<Value> {
        let store = self.store;
        if let (Some(x), Some(y)) = (g.as_number(), h.as_number()) {
            let product = &store.dyadic(x) * &store.dyadic(y);
            if product.bits() > Limit::MAX_BITS {
                return Err(Limit::Bits.into());
            }
            return Ok(Value::number(store.num(&product)));
        }
        for (factor, other) in [(g, h), (h, g)] {
            if let Some(n) = store.as_integer(factor) {
                return self.multiple(&n, other);
            }
        }
        // The product commutes, so both orders share an entry.
        let (g, h) = if g.to_bits() < h.to_bits() {
            (g, h)
        } else {
            (h, g)
        };
        self.memoised(Operation::Product, &[g, h], |worker| {
            worker.product_by_options(g, h)
        })
    }

    /// Each pair of options a of g and b of h gives the option ah + gb − ab. It is Left's if the
    /// two belong to the same player.
    fn product_by_options(&mut self, g: Value, h: Value) -> Result<Value> {
        let mut options: ByPlayer<Options> = ByPlayer::default();
        for in_g in Player::BOTH {
            for in_h in Player::BOTH {
                let owner = Player::left_if(in_g == in_h);
                for a in self.options(g, in_g)? {
                    for b in self.options(h, in_h)? {
                        let ah = self.conway_product(a, h)?;
                        let gb = self.conway_product(g, b)?;
                        let both = self.add(ah, gb)?;
                        let ab = self.conway_product(a, b)?;
                        options[owner].push(self.sub(both, ab)?);
                    }
                }
            }
        }
        self.simplify(&mut options)
    }

    /// The game in which a move in the base, given by its options, also removes `branch`. It
    /// depends on the base's form, but by the colon principle only on the branch's value.
    pub fn ordinal_sum(&mut self, base: &ByPlayer<Options>, branch: Value) -> Result<Value> {
        self.ordinal_sum_with(base, branch, &mut FxHashMap::default())
    }

    fn ordinal_sum_with(
        &mut self,
        base: &ByPlayer<Options>,
        branch: Value,
        known: &mut FxHashMap<Value, Value>,
    ) -> Result<Value> {
        if let Some(&sum) = known.get(&branch) {
            return Ok(sum);
        }
        let mut options = self.deeper(|worker| {
            worker.changed_options(branch, |worker, _, option| {
                worker.ordinal_sum_with(base, option, known)
            })
        })?;
        for player in Player::BOTH {
            options[player].extend_from_slice(&base[player]);
        }
        let sum = self.simplify(&mut options)?;
        known.insert(branch, sum);
        Ok(sum)
    }
}
