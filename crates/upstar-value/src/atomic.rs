//! Atomic weights and uptimal expansions: how many ups a game is worth.

use std::cmp::Ordering;

use dashu_int::IBig;
use rustc_hash::FxHashMap;

use crate::derived::Operation;
use crate::{Limit, Num, Player, Power, Result, Stops, Store, UpStar, Value, Worker, Working};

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

impl Store {
    /// Whether in every position of `g` either both players can move or neither can.
    pub fn is_all_small(&self, g: Value) -> bool {
        g.offset == Num::ZERO && !self.summary(g.shape).has_other_stop
    }

    /// Whether `g` lies between every negative and every positive number.
    pub fn is_infinitesimal(&self, g: Value) -> bool {
        g.offset == Num::ZERO && self.is_numberish(g)
    }
}

impl Worker<'_> {
    /// The `w` for which `g` is like `w` ups in the presence of a remote star, if there is one.
    pub fn atomic_weight(&mut self, g: Value) -> Result<Option<Value>> {
        if self.store.is_all_small(g) {
            return self.all_small_weight(g).map(Some);
        }
        if !self.store.is_infinitesimal(g) {
            return Ok(None);
        }
        // Beside small enough games, any positive number plays like very many ups. So if g has a
        // weight, it is that of this model; and it has one exactly if ↓☆ < g − w·↑ < ↑☆.
        let many = self
            .height(g, &mut FxHashMap::default())?
            .saturating_mul(8)
            .saturating_add(16);
        let many = self.up_star(Num::ZERO, UpStar { ups: many, star: 0 })?;
        let model = self.all_small_model(g, many)?;
        let weight = self.all_small_weight(model)?;
        let ups = self.norton(weight, Value::UP)?;
        let rest = self.sub(g, ups)?;
        for player in Player::BOTH {
            let bound = self.remote_star(rest, player.signed(1))?;
            if bound == rest || !self.at_least(player, bound, rest)? {
                return Ok(None);
            }
        }
        Ok(Some(weight))
    }

    /// `ups` plus a nimber that is not among the positions of `g`, nor of ↑.
    fn remote_star(&mut self, g: Value, ups: i64) -> Result<Value> {
        let star = 1u64
            .checked_shl(self.store.summary(g.shape).star_width.max(1).into())
            .ok_or(Limit::Moves)?;
        self.up_star(Num::ZERO, UpStar { ups, star })
    }

    /// The height of the form, with a leaf as high as its count of arrows.
    fn height(&mut self, g: Value, known: &mut FxHashMap<Value, i64>) -> Result<i64> {
        if let Some(height) = self
            .store
            .as_up_star(g)
            .map(|(_, rest)| rest.ups.abs())
            .or(known.get(&g.at(Num::ZERO)).copied())
        {
            return Ok(height);
        }
        let mut height = 0;
        for player in Player::BOTH {
            for option in self.options(g, player)? {
                height = height.max(1 + self.deeper(|worker| worker.height(option, known))?);
            }
        }
        known.insert(g.at(Num::ZERO), height);
        Ok(height)
    }

    /// `g` with `many` ups in place of every position that beats some positive number, and likewise below.
    fn all_small_model(&mut self, g: Value, many: Value) -> Result<Value> {
        let store = self.store;
        let is_ahead = |p: &Player| {
            store
                .num_cmp(store.num_signed(*p, store.stop(g, p.opponent())), Num::ZERO)
                .is_gt()
        };
        match Player::BOTH.into_iter().find(is_ahead) {
            Some(player) => self.signed(player, many),
            None if store.is_all_small(g) => Ok(g),
            None => self.remembered(Operation::AllSmallModel, &[g, many], |worker| {
                worker.map_options(g, |worker, _, option| worker.all_small_model(option, many))
            }),
        }
    }

    /// The atomic weight calculus of Winning Ways, chapter 8.
    fn all_small_weight(&mut self, g: Value) -> Result<Value> {
        let store = self.store;
        if let Some((_, rest)) = store.as_up_star(g) {
            return Ok(Value::number(store.integer(rest.ups)));
        }
        self.remembered(Operation::AtomicWeight, &[g], |worker| {
            let options = worker.changed_options(g, |worker, player, option| {
                Ok(store.translate(
                    worker.all_small_weight(option)?,
                    Num::small(player.signed(-2)),
                ))
            })?;
            let naive = worker.simplify(&mut options.clone())?;
            if store.as_integer(naive).is_none() {
                return Ok(naive);
            }
            // The eccentric case: whoever beats a remote star takes the best integer that fits.
            let star = worker.remote_star(g, 0)?;
            let Some(order) = worker.compare(g, star)? else {
                return Ok(Value::ZERO);
            };
            let player = if order.is_gt() {
                Player::Left
            } else {
                Player::Right
            };
            let fits = options[player.opponent()]
                .iter()
                .map(|&w| player.signed(Stops::of(store, w).best_integer_beaten(store, player)));
            Ok(Value::number(store.num(
                &player.signed(fits.min().expect("both players can move")),
            )))
        })
    }

    /// The uptimal expansion of `g`, if it has one.
    pub fn uptimal(&mut self, g: Value) -> Result<Option<Uptimal>> {
        let (store, number, small) = (self.store, g.offset, g.at(Num::ZERO));
        if !store.is_all_small(small) {
            return Ok(None);
        }
        // Doubling cancels the star. Each power is infinitely less than the last, so its digit is
        // the d for which twice the rest lies between 2d − 1 and 2d + 1 copies of it.
        let (mut rest, mut digits) = (small, Vec::new());
        let height = self.height(small, &mut FxHashMap::default())?;
        for index in 1..=u64::from(store.summary(g.shape).depth) + 2 {
            if let Some(star) = store.as_nimber(rest) {
                return Ok(Some(Uptimal {
                    number,
                    digits,
                    star,
                }));
            }
            let power = self.up_power(Player::Left, Power::Single, index)?;
            let digit = match index {
                1 => store
                    .as_integer(self.all_small_weight(rest)?)
                    .and_then(|n| i64::try_from(n).ok()),
                _ => self.digit(rest, power, height + 2)?,
            };
            let Some(digit) = digit else { return Ok(None) };
            let taken = self.multiple(&digit.into(), power)?;
            rest = self.sub(rest, taken)?;
            digits.push(digit);
        }
        Ok(None)
    }

    fn digit(&mut self, rest: Value, power: Value, most: i64) -> Result<Option<i64>> {
        let doubled = self.add(rest, rest)?;
        let Some(sign) = self.compare(doubled, Value::ZERO)? else {
            return Ok(None);
        };
        for digit in (0..=most).map(|size| size * sign as i64) {
            let beyond = self.multiple(&IBig::from(2 * digit + sign as i64), power)?;
            match self.compare(doubled, beyond)? {
                Some(order) if order == sign && sign != Ordering::Equal => {}
                Some(order) if order == sign.reverse() => return Ok(Some(digit)),
                _ => break,
            }
        }
        Ok(None)
    }
}
