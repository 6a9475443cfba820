//! Cooling, heating, incentives and the reduced canonical form.

use super::memo::Operation;
use crate::{Num, Options, Player, Result, UpStar, Value, Worker};

impl Worker<'_> {
    /// `g` with a tax of `t` on every move, for `t ≥ −1`. Past its temperature, it is its mean.
    pub fn cool(&mut self, g: Value, t: Num) -> Result<Value> {
        let store = self.store;
        if t == Num::ZERO || store.as_integer(g).is_some() {
            return Ok(g);
        }
        if store.num_cmp(t, self.temperature(g)?).is_gt() {
            return Ok(Value::number(self.mean(g)?));
        }
        // Only for a positive tax does cooling commute with adding any number.
        let shift = if store.num_cmp(t, Num::ZERO).is_gt() {
            g.offset
        } else {
            Num::ZERO
        };
        let g = g.at(store.num_sub(g.offset, shift));
        let cooled = self.memoised(Operation::Cool, &[g, Value::number(t)], |worker| {
            worker.map_options(g, |worker, player, option| {
                let cooled = worker.cool(option, t)?;
                let tax = store.num_signed(player.opponent(), t);
                Ok(store.translate(cooled, tax))
            })
        })?;
        Ok(store.translate(cooled, shift))
    }

    /// `g` cooled by its own temperature.
    pub fn freeze(&mut self, g: Value) -> Result<Value> {
        let t = self.temperature(g)?;
        self.cool(g, t)
    }

    /// `g` with a reward of `t` for every move, until a number is reached.
    pub fn heat(&mut self, g: Value, t: Value) -> Result<Value> {
        if g.is_number() {
            return Ok(g);
        }
        self.memoised(Operation::Heat, &[g, t], |worker| {
            worker.map_options(g, |worker, player, option| {
                let heated = worker.heat(option, t)?;
                worker.reward(player, heated, t)
            })
        })
    }

    /// `g` with a reward of `t` for every move, until an integer is reached, which counts copies of
    /// `s`.
    pub fn overheat(&mut self, g: Value, s: Value, t: Value) -> Result<Value> {
        if let Some(n) = self.store.as_integer(g) {
            return self.multiple(&n, s);
        }
        self.memoised(Operation::Overheat, &[g, s, t], |worker| {
            worker.map_options(g, |worker, player, option| {
                let heated = worker.overheat(option, s, t)?;
                worker.reward(player, heated, t)
            })
        })
    }

    /// What these players can gain by a move in `g`, without the gains that another one dominates.
    pub fn incentives(&mut self, g: Value, players: &[Player]) -> Result<Options> {
        let mut gains = Options::new();
        for &player in players {
            for option in self.options(g, player)? {
                let change = self.sub(option, g)?;
                gains.push(self.signed(player, change)?);
            }
        }
        self.drop_dominated(&mut gains, Player::Left)?;
        Ok(gains)
    }

    /// The reduced canonical form: the simplest game that differs from `g` by an infinitesimal.
    ///
    /// By Calistrate's construction, proved by Grossman and Siegel: heat by ∗, then drop the stars.
    pub fn reduced(&mut self, g: Value) -> Result<Value> {
        if self.store.is_numberish(g) {
            return Ok(Value::number(g.offset));
        }
        let shape = g.at(Num::ZERO);
        let reduced = self.memoised(Operation::Reduced, &[shape], |worker| {
            let simpler = worker.map_options(shape, |worker, _, option| worker.reduced(option))?;
            let heated = worker.heat(simpler, Value::STAR)?;
            worker.without_stars(heated)
        })?;
        Ok(self.store.translate(reduced, g.offset))
    }

    /// The ∗-projection: every x + ∗ among the positions of `g` becomes x.
    fn without_stars(&mut self, g: Value) -> Result<Value> {
        if let Some((x, UpStar::ZERO | UpStar::STAR)) = self.store.as_up_star(g) {
            return Ok(Value::number(x));
        }
        self.memoised(Operation::WithoutStars, &[g], |worker| {
            worker.map_options(g, |worker, _, option| worker.without_stars(option))
        })
    }
}
