//! Sums, negatives and integer multiples.

use dashu_base::{BitTest, Sign};
use dashu_int::IBig;

use crate::store::Shape;
use crate::{
    ByPlayer, Dyadic, Limit, Num, Options, Outcome, Player, Result, Value, Worker, Working,
};

/// Nimbers with at most so many binary digits are added move by move. For larger ones it pays to
/// ask first whether those moves are dominated.
const SMALL_NIMBER_BITS: u8 = 6;

impl Worker<'_> {
    /// `g + h`.
    ///
    /// Numbers, ups and stars add in constant time. Any other sum is computed once for each pair of
    /// shapes, from the sums of their options, and the store remembers it.
    #[inline]
    pub fn add(&mut self, g: Value, h: Value) -> Result<Value> {
        let offset = self.store.num_add(g.offset, h.offset);
        if g.is_number() {
            return Ok(h.at(offset));
        }
        if h.is_number() {
            return Ok(g.at(offset));
        }
        let sum = self.add_shapes(g.shape.min(h.shape), g.shape.max(h.shape))?;
        Ok(self.store.translate(sum, offset))
    }

    /// `g − h`.
    pub fn sub(&mut self, g: Value, h: Value) -> Result<Value> {
        let negative = self.neg(h)?;
        self.add(g, negative)
    }

    /// The sum of many values, added in an order that keeps the partial sums cheap.
    pub fn sum(&mut self, terms: &[Value]) -> Result<Value> {
        self.coolest_first(terms)?
            .into_iter()
            .try_fold(Value::ZERO, |total, term| self.add(total, term))
    }

    /// Who wins a sum. Its two halves are compared, which costs far less than adding them.
    pub fn outcome_of_sum(&mut self, terms: &[Value]) -> Result<Outcome> {
        let terms = self.coolest_first(terms)?;
        let (cool, hot) = terms.split_at(terms.len().div_ceil(2));
        let cool = self.sum(cool)?;
        let hot = self.sum(hot)?;
        let needed = self.neg(hot)?;
        let first_wins = ByPlayer::try_from_fn(|first| -> Result<bool> {
            Ok(!self.at_least(first.opponent(), cool, needed)?)
        })?;
        Ok(Outcome::from_first_wins(first_wins))
    }

    /// Terms with the same sum, in which numbers, ups and stars are gathered into the first and a
    /// shape has cancelled its negative. A hot game is added cheaply to a cooler sum, since its
    /// moves dominate.
    fn coolest_first(&mut self, terms: &[Value]) -> Result<Vec<Value>> {
        let store = self.store;
        let mut leaves = Value::ZERO;
        let mut others: Vec<Value> = Vec::new();
        for &term in terms {
            self.spend(1 + others.len() as u64 / 32)?;
            let negative = self.neg(term)?.shape;
            let rest = match others.iter().position(|other| other.shape == negative) {
                Some(index) => self.cancel(term, others.remove(index)),
                None => term,
            };
            if store.as_up_star(rest).is_some() {
                leaves = self.add(leaves, rest)?;
            } else {
                others.push(rest);
            }
        }
        // The gap between the stops stands in for the temperature, which would cost more to find.
        let gap = |g: &Value| store.num_sub(g.offset, store.stop(*g, Player::Right));
        others.sort_by(|g, h| store.num_cmp(gap(g), gap(h)));
        others.insert(0, leaves);
        Ok(others)
    }

    /// The sum of two values whose shapes are each other's negatives, up to a number.
    fn cancel(&self, g: Value, h: Value) -> Value {
        // The Left stop of −g is minus the Right stop of g.
        let right_stop = self.store.stop(g, Player::Right);
        Value::number(self.store.num_add(right_stop, h.offset))
    }

    /// The lesser handle comes first, so that a sum has one entry in the table.
    #[inline]
    fn add_shapes(&mut self, a: Shape, b: Shape) -> Result<Value> {
        if let (Some(x), Some(y)) = (a.as_inline(), b.as_inline()) {
            return self.up_star(Num::ZERO, x.plus(y));
        }
        let key = [u64::from(a.0) << 32 | u64::from(b.0)];
        if let Some(bits) = self.sums.get(&key) {
            return Ok(Value::from_bits(bits));
        }
        let sum = self.add_by_options(a, b)?;
        self.sums.insert(&key, sum.to_bits(), self.budget)?;
        Ok(sum)
    }

    /// The definition. Neither shape is a number, so by number translation no move is made in the
    /// offsets.
    #[inline(never)]
    fn add_by_options(&mut self, a: Shape, b: Shape) -> Result<Value> {
        let store = self.store;
        if let (Some(x), Some(y)) = (store.shape_as_up_star(a), store.shape_as_up_star(b)) {
            return self.up_star(Num::ZERO, x.plus(y));
        }
        self.counters.sums += 1;
        let [g, h] = [a, b].map(Value::of_shape);
        self.deeper(|worker| {
            let mut options: ByPlayer<Options> = ByPlayer::default();
            for player in Player::BOTH {
                for (moved, still) in [(g, h), (h, g)] {
                    if worker.nim_moves_are_dominated(moved, still, player)? {
                        continue;
                    }
                    worker.for_each_option(moved, player, |worker, option| {
                        options[player].push(worker.add(option, still)?);
                        Ok(())
                    })?;
                }
            }
            worker.simplify(&mut options)
        })
    }

    /// Whether `heap` is a large nimber, and some move in `g` gains at least as much as any move in
    /// it. Those gain ∗j for some j > 0, and all remote j are alike.
    #[inline]
    fn nim_moves_are_dominated(&mut self, heap: Value, g: Value, player: Player) -> Result<bool> {
        let size = match self.store.as_nimber(heap) {
            Some(size) if size >= 1 << SMALL_NIMBER_BITS => size,
            _ => return Ok(false),
        };
        self.any_option(g, player, |worker, option| {
            let store = worker.store;
            let width = |g: Value| store.summary(g.shape).star_width;
            if width(option) <= SMALL_NIMBER_BITS {
                let gain = worker.sub(option, g)?;
                return worker.holds_for_all_stars(width(gain), size, |worker, star| {
                    worker.at_least(player, gain, star)
                });
            }
            // Its gain would need the sum of a large nimber and −g, which would ask this again. But
            // a star is added to numbers, ups and stars at once, and then no gain is needed.
            if store.as_up_star(option).is_none() {
                return Ok(false);
            }
            worker.holds_for_all_stars(width(g).max(width(option)), size, |worker, star| {
                let shifted = worker.add(option, star)?;
                worker.at_least(player, shifted, g)
            })
        })
    }

    /// Whether a test holds for every ∗j with j > 0, given that all with more than `width` binary
    /// digits are alike to it. It says no if that would take `most_tests` or more.
    fn holds_for_all_stars(
        &mut self,
        width: u8,
        most_tests: u64,
        mut test: impl FnMut(&mut Self, Value) -> Result<bool>,
    ) -> Result<bool> {
        let remote = 1 << width.min(63);
        if remote >= most_tests {
            return Ok(false);
        }
        for j in 1..=remote {
            let star = self.nimber(j)?;
            if !test(self, star)? {
                return Ok(false);
            }
            self.spend(1)?;
        }
        Ok(true)
    }

    /// `−g`. Each shape is negated once, and then its node points to the result.
    #[inline]
    pub fn neg(&mut self, g: Value) -> Result<Value> {
        let store = self.store;
        let offset = store.num_neg(store.stop(g, Player::Right));
        if let Some(x) = store.shape_as_up_star(g.shape) {
            return self.up_star(offset, x.negative());
        }
        let shape = match store.arena.node(g.shape).negative() {
            Some(shape) => shape,
            None => self.neg_by_options(g.shape)?,
        };
        Ok(Value { shape, offset })
    }

    /// `g` in `player`'s favour: itself for Left, its negative for Right.
    #[inline]
    pub fn signed(&mut self, player: Player, g: Value) -> Result<Value> {
        match player {
            Player::Left => Ok(g),
            Player::Right => self.neg(g),
        }
    }

    /// The negative of a canonical form is canonical, so nothing is compared.
    #[inline(never)]
    fn neg_by_options(&mut self, shape: Shape) -> Result<Shape> {
        let arena = &self.store.arena;
        let node = arena.node(shape);
        let options = self.deeper(|worker| {
            ByPlayer::try_from_fn(|player| {
                node.options(player.opponent())
                    .map(|option| worker.neg(option))
                    .collect::<Result<Options>>()
            })
        })?;
        let negative = self.intern_canonical(&options)?.shape;
        node.set_negative(negative);
        arena.node(negative).set_negative(shape);
        Ok(negative)
    }

    /// The sum of `n` copies of `g`, or of `−n` copies of `−g`. It takes about 2 log n additions.
    pub fn multiple(&mut self, n: &IBig, g: Value) -> Result<Value> {
        let offset = &self.store.dyadic(g.offset) * &Dyadic::integer(n.clone());
        if offset.bits() > Limit::MAX_BITS {
            return Err(Limit::Bits.into());
        }
        let (sign, count) = n.clone().into_parts();
        let gainer = Player::left_if(sign == Sign::Positive);
        let unit = self.signed(gainer, g.at(Num::ZERO))?;
        let mut total = Value::ZERO;
        if !unit.is_number() {
            // Double and add, from the highest bit.
            for bit in (0..count.bit_len()).rev() {
                self.spend(1 + count.bit_len() as u64 / 256)?;
                total = self.add(total, total)?;
                if count.bit(bit) {
                    total = self.add(total, unit)?;
                }
            }
        }
        Ok(self.store.translate(total, self.store.num(&offset)))
    }
}
