//! Norton's product, Conway's product and the ordinal sum.

use rustc_hash::FxHashMap;

use crate::derived::Operation;
use crate::{ByPlayer, Limit, Options, Player, Result, Value, Worker, Working};

impl Worker<'_> {
    /// `g` counted in units of a positive game.
    pub fn norton(&mut self, g: Value, unit: Value) -> Result<Value> {
        if let Some(n) = self.store.as_integer(g) {
            return self.multiple(&n, unit);
        }
        self.remembered(Operation::Norton, &[g, unit], |worker| {
            let gains = worker.incentives(unit, &Player::BOTH)?;
            let rewards = gains
                .iter()
                .map(|&gain| worker.add(unit, gain))
                .collect::<Result<Options>>()?;
            let scaled =
                worker.changed_options(g, |worker, _, option| worker.norton(option, unit))?;
            let mut options = ByPlayer::try_from_fn(|player| {
                let pairs = scaled[player]
                    .iter()
                    .flat_map(|&option| rewards.iter().map(move |&reward| (option, reward)));
                pairs
                    .map(|(option, reward)| worker.reward(player, option, reward))
                    .collect()
            })?;
            worker.simplify(&mut options)
        })
    }

    /// The product of two canonical forms, by the rule that multiplies numbers and nimbers.
    pub fn conway_product(&mut self, g: Value, h: Value) -> Result<Value> {
        let store = self.store;
        if let (Some(x), Some(y)) = (g.as_number(), h.as_number()) {
            let product = &store.dyadic(x) * &store.dyadic(y);
            return if product.bits() > Limit::MAX_BITS {
                Err(Limit::Bits.into())
            } else {
                Ok(Value::number(store.num(&product)))
            };
        }
        if let Some((n, other)) = [(g, h), (h, g)]
            .into_iter()
            .find_map(|(a, b)| Some((store.as_integer(a)?, b)))
        {
            return self.multiple(&n, other);
        }
        let (g, h) = if g.to_bits() < h.to_bits() {
            (g, h)
        } else {
            (h, g)
        };
        self.remembered(Operation::Product, &[g, h], |worker| {
            let mut options: ByPlayer<Options> = ByPlayer::default();
            for (in_g, in_h) in Player::BOTH
                .into_iter()
                .flat_map(|a| Player::BOTH.map(|b| (a, b)))
            {
                for a in worker.options(g, in_g)? {
                    for b in worker.options(h, in_h)? {
                        let (first, second) =
                            (worker.conway_product(a, h)?, worker.conway_product(g, b)?);
                        let (both, overlap) =
                            (worker.add(first, second)?, worker.conway_product(a, b)?);
                        options[if in_g == in_h {
                            Player::Left
                        } else {
                            Player::Right
                        }]
                        .push(worker.sub(both, overlap)?);
                    }
                }
            }
            worker.simplify(&mut options)
        })
    }

    /// The game in which a move in the base, given by its options, also removes `branch`. It depends
    /// on the base's form, but only on the branch's value.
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
        Player::BOTH
            .into_iter()
            .for_each(|player| options[player].extend_from_slice(&base[player]));
        let sum = self.simplify(&mut options)?;
        known.insert(branch, sum);
        Ok(sum)
    }
}
