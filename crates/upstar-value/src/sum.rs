//! Sums, negatives and integer multiples.

use dashu_base::{BitTest, Sign};
use dashu_int::IBig;

use crate::value::Shape;
use crate::{
    ByPlayer, Dyadic, Limit, Num, Options, Outcome, Player, Result, UpStar, Value, Worker, Working,
};

impl Worker<'_> {
    /// `g + h`.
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

    /// The sum of many values.
    pub fn sum(&mut self, terms: &[Value]) -> Result<Value> {
        self.coolest_first(terms)?
            .into_iter()
            .try_fold(Value::ZERO, |total, term| self.add(total, term))
    }

    /// Who wins a sum. Its two halves are compared, which costs far less than adding them.
    pub fn outcome_of_sum(&mut self, terms: &[Value]) -> Result<Outcome> {
        let terms = self.coolest_first(terms)?;
        let (cool, hot) = terms.split_at(terms.len().div_ceil(2));
        let (cool, hot) = (self.sum(cool)?, self.sum(hot)?);
        let needed = self.neg(hot)?;
        let first_wins =
            ByPlayer::try_from_fn(|p| self.at_least(p.opponent(), cool, needed).map(|lost| !lost))?;
        Ok(Outcome::from_first_wins(first_wins))
    }

    /// Terms with the same sum, in which numbers, ups and stars are gathered into the first and a
    /// shape has cancelled its negative. A hot game is added cheaply to a cooler sum, since its
    /// moves dominate.
    fn coolest_first(&mut self, terms: &[Value]) -> Result<Vec<Value>> {
        let store = self.store;
        let (mut plain, mut others) = (Value::ZERO, Vec::<Value>::new());
        for &term in terms {
            self.spend(1 + others.len() as u64 / 32)?;
            let negative = self.neg(term)?.shape;
            let twin = others.iter().position(|other| other.shape == negative);
            let rest = twin.map_or(term, |twin| self.cancel(term, others.remove(twin)));
            match store.as_up_star(rest) {
                Some(_) => plain = self.add(plain, rest)?,
                None => others.push(rest),
            }
        }
        let span = |g: &Value| store.num_sub(g.offset, store.stop(*g, Player::Right));
        others.sort_by(|g, h| store.num_cmp(span(g), span(h)));
        others.insert(0, plain);
        Ok(others)
    }

    /// The sum of two values whose shapes are each other's negatives, up to a number.
    fn cancel(&self, g: Value, h: Value) -> Value {
        Value::number(
            self.store
                .num_add(self.store.stop(g, Player::Right), h.offset),
        )
    }

    #[inline]
    fn add_shapes(&mut self, a: Shape, b: Shape) -> Result<Value> {
        if let (Some(x), Some(y)) = (a.as_inline(), b.as_inline()) {
            return self.add_up_stars(x, y);
        }
        let key = [u64::from(a.0) << 32 | u64::from(b.0)];
        match self.sums.get(&key) {
            Some(bits) => Ok(Value::from_bits(bits)),
            None => {
                let sum = self.add_by_options(a, b)?;
                self.sums.insert(&key, sum.to_bits(), self.budget)?;
                Ok(sum)
            }
        }
    }

    #[inline]
    fn add_up_stars(&mut self, x: UpStar, y: UpStar) -> Result<Value> {
        self.up_star(
            Num::ZERO,
            UpStar {
                ups: x.ups + y.ups,
                star: x.star ^ y.star,
            },
        )
    }

    /// Number avoidance: neither shape is a number, so no move is made in the offsets.
    #[inline(never)]
    fn add_by_options(&mut self, a: Shape, b: Shape) -> Result<Value> {
        let store = self.store;
        if let (Some(x), Some(y)) = (store.shape_as_up_star(a), store.shape_as_up_star(b)) {
            return self.add_up_stars(x, y);
        }
        self.counters.sums += 1;
        let [g, h] = [a, b].map(|shape| Value {
            shape,
            offset: Num::ZERO,
        });
        self.deeper(|worker| {
            let mut options: ByPlayer<Options> = ByPlayer::default();
            for player in Player::BOTH {
                for (moved, still) in [(g, h), (h, g)] {
                    if worker.nim_moves_are_dominated(moved, still, player)? {
                        continue;
                    }
                    worker.any_option(moved, player, |worker, option| {
                        options[player].push(worker.add(option, still)?);
                        Ok(false)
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
        let Some(n @ 64..) = self.store.as_nimber(heap) else {
            return Ok(false);
        };
        self.any_option(g, player, |worker, option| {
            let gain = worker.sub(option, g)?;
            let remote = 1 << worker.store.summary(gain.shape).star_width.min(63);
            for j in 1..=remote {
                let rival = worker.nimber(j)?;
                if remote >= n || !worker.at_least(player, gain, rival)? {
                    return Ok(false);
                }
                worker.spend(1)?;
            }
            Ok(true)
        })
    }

    /// `−g`.
    #[inline]
    pub fn neg(&mut self, g: Value) -> Result<Value> {
        let store = self.store;
        let offset = store.num_neg(store.stop(g, Player::Right));
        if let Some(x) = store.shape_as_up_star(g.shape) {
            return self.up_star(offset, UpStar { ups: -x.ups, ..x });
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
        if player == Player::Left {
            Ok(g)
        } else {
            self.neg(g)
        }
    }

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
        let shape = self.signed(
            if sign == Sign::Positive {
                Player::Left
            } else {
                Player::Right
            },
            g.at(Num::ZERO),
        )?;
        let mut total = Value::ZERO;
        for bit in (0..if shape.is_number() {
            0
        } else {
            count.bit_len()
        })
            .rev()
        {
            self.spend(1 + count.bit_len() as u64 / 256)?;
            total = self.add(total, total)?;
            if count.bit(bit) {
                total = self.add(total, shape)?;
            }
        }
        Ok(self.store.translate(total, self.store.num(&offset)))
    }
}
