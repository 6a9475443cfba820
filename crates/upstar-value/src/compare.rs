//! The partial order.

use std::cmp::Ordering;

use crate::cache::Question;
use crate::value::Shape;
use crate::{ByPlayer, Num, Outcome, Player, Result, Store, UpStar, Value, Worker, Working};

/// Settles `g ≤ h` from the Left and Right cuts of both, where they suffice. They always do when
/// either is a number.
#[inline(always)]
fn settle<C: Copy>(g: [C; 2], h: [C; 2], below: impl Fn(C, C) -> bool) -> Option<bool> {
    let number_between = below(g[0], h[1]);
    let cuts_fall = below(h[0], g[0]) | below(h[1], g[1]);
    (number_between | cuts_fall).then_some(number_between)
}

/// A value with its cuts at hand, for one that is compared many times.
#[derive(Clone, Copy)]
pub(crate) struct Ranked {
    pub(crate) value: Value,
    /// Integers in the order of the Left and the Right cut, unless `is_big`.
    pub(crate) ranks: [i64; 2],
    is_big: bool,
}

impl Store {
    #[inline(always)]
    pub(crate) fn ranked(&self, value: Value) -> Ranked {
        let span = self.arena.node(value.shape).right_stop();
        let rank = |player| i64::from(value.offset.0) + i64::from(value.shape.cut_is_above(player));
        let ranks = [rank(Player::Left), rank(Player::Right) + i64::from(span.0)];
        Ranked {
            value,
            ranks,
            is_big: (value.offset.0 | span.0) & 1 != 0,
        }
    }

    #[inline(always)]
    fn le_by_cuts(&self, g: Ranked, h: Ranked) -> Option<bool> {
        if g.is_big | h.is_big {
            self.le_by_big_cuts(g.value, h.value)
        } else {
            settle(g.ranks, h.ranks, |a, b| a < b)
        }
    }

    #[cold]
    #[inline(never)]
    fn le_by_big_cuts(&self, g: Value, h: Value) -> Option<bool> {
        let cuts = |x| Player::BOTH.map(|player| self.cut(x, player));
        settle(cuts(g), cuts(h), |a, b| self.cut_below(a, b))
    }

    /// The outcome class of `g`, read off its stops.
    pub fn outcome(&self, g: Value) -> Outcome {
        let holds = |g, h| {
            self.le_by_cuts(self.ranked(g), self.ranked(h))
                .expect("cuts settle a comparison with a number")
        };
        Outcome::from_first_wins(ByPlayer::new(
            !holds(g, Value::ZERO),
            !holds(Value::ZERO, g),
        ))
    }
}

impl Worker<'_> {
    /// Whether `g ≤ h`.
    #[inline(always)]
    pub fn le(&mut self, g: Value, h: Value) -> Result<bool> {
        self.le_ranked(self.store.ranked(g), self.store.ranked(h))
    }

    #[inline(always)]
    fn le_ranked(&mut self, g: Ranked, h: Ranked) -> Result<bool> {
        match self.store.le_by_cuts(g, h) {
            Some(answer) => Ok(answer),
            None => self.le_by_cache(g.value, h.value),
        }
    }

    #[inline(always)]
    pub(crate) fn at_least_ranked(&mut self, player: Player, g: Ranked, h: Ranked) -> Result<bool> {
        let (low, high) = player.pick((h, g), (g, h));
        self.le_ranked(low, high)
    }

    /// Whether `g` is at least as good as `h` for `player`.
    #[inline(always)]
    pub fn at_least(&mut self, player: Player, g: Value, h: Value) -> Result<bool> {
        let (low, high) = player.pick((h, g), (g, h));
        self.le(low, high)
    }

    /// The order of `g` and `h`, or `None` if they are confused.
    pub fn compare(&mut self, g: Value, h: Value) -> Result<Option<Ordering>> {
        Ok(if g == h {
            Some(Ordering::Equal)
        } else if self.le(g, h)? {
            Some(Ordering::Less)
        } else {
            self.le(h, g)?.then_some(Ordering::Greater)
        })
    }

    #[inline(never)]
    fn le_by_cache(&mut self, g: Value, h: Value) -> Result<bool> {
        let lead = self.store.num_sub(h.offset, g.offset);
        if g.shape == h.shape {
            return Ok(self.store.num_cmp(Num::ZERO, lead).is_le());
        }
        if let (Some(x), Some(y)) = (g.shape.as_inline(), h.shape.as_inline()) {
            return Ok(le_up_stars(x, y));
        }
        match self.answers.get(Question::new(g.shape, h.shape, lead)) {
            Some(answer) => Ok(answer),
            None => self.le_by_options(g.at(Num::ZERO), h.at(lead)),
        }
    }

    /// Neither is a number, so by number avoidance only the moves in their shapes matter.
    #[inline(never)]
    fn le_by_options(&mut self, g: Value, h: Value) -> Result<bool> {
        let (store, question) = (self.store, Question::new(g.shape, h.shape, h.offset));
        self.counters.comparisons += 1;
        let (g, h) = match (
            store.shape_as_up_star(g.shape),
            store.shape_as_up_star(h.shape),
        ) {
            (Some(x), Some(y)) => return Ok(le_up_stars(x, y)),
            (Some(x), None) => (self.nearest_remote(x, g.offset, h.shape)?, h),
            (None, Some(y)) => (g, self.nearest_remote(y, h.offset, g.shape)?),
            (None, None) => (g, h),
        };
        let (low, high) = (store.ranked(g), store.ranked(h));
        let answer = self.deeper(|worker| -> Result<bool> {
            Ok(!worker.any_option(g, Player::Left, |worker, option| {
                worker.le_ranked(high, store.ranked(option))
            })? && !worker.any_option(h, Player::Right, |worker, option| {
                worker.le_ranked(store.ranked(option), low)
            })?)
        })?;
        self.answers.set(question, answer, self.budget);
        Ok(answer)
    }

    /// All nimbers that are not among a game's positions compare alike with it, so take a small one.
    fn nearest_remote(&mut self, x: UpStar, offset: Num, other: Shape) -> Result<Value> {
        let remote = 1u64
            .checked_shl(self.store.summary(other).star_width.into())
            .unwrap_or(u64::MAX);
        self.up_star(
            offset,
            if x.ups == 0 {
                UpStar {
                    ups: 0,
                    star: x.star.min(remote),
                }
            } else {
                x
            },
        )
    }
}

/// For two values with the same number, which is so whenever their cuts do not settle it.
#[inline]
fn le_up_stars(x: UpStar, y: UpStar) -> bool {
    UpStar {
        ups: y.ups - x.ups,
        star: x.star ^ y.star,
    }
    .favours(Player::Left)
}
