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

impl Store {
    #[inline(always)]
    fn le_by_cuts(&self, g: Value, h: Value) -> Option<bool> {
        let spans = [g, h].map(|x| self.arena.node(x.shape).right_stop());
        if (g.offset.0 | h.offset.0 | spans[0].0 | spans[1].0) & 1 != 0 {
            return self.le_by_big_cuts(g, h);
        }
        let ranks = |x: Value, span: Num| {
            let [left, right] =
                Player::BOTH.map(|p| i64::from(x.offset.0) + i64::from(x.shape.cut_is_above(p)));
            [left, right + i64::from(span.0)]
        };
        settle(ranks(g, spans[0]), ranks(h, spans[1]), |a, b| a < b)
    }

    #[cold]
    #[inline(never)]
    fn le_by_big_cuts(&self, g: Value, h: Value) -> Option<bool> {
        let cuts = |x| Player::BOTH.map(|player| self.cut(x, player));
        settle(cuts(g), cuts(h), |a, b| self.cut_below(a, b))
    }

    /// The outcome class of `g`, read off its stops.
    pub fn outcome(&self, g: Value) -> Outcome {
        let holds = |g, h| self.le_by_cuts(g, h).expect("cuts settle a comparison with a number");
        Outcome::from_first_wins(ByPlayer::new(!holds(g, Value::ZERO), !holds(Value::ZERO, g)))
    }
}

impl Worker<'_> {
    /// Whether `g ≤ h`.
    #[inline(always)]
    pub fn le(&mut self, g: Value, h: Value) -> Result<bool> {
        match self.store.le_by_cuts(g, h) {
            Some(answer) => Ok(answer),
            None => self.le_by_options(g, h),
        }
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

    /// Neither is a number, so by number avoidance only the moves in their shapes matter.
    #[inline(never)]
    fn le_by_options(&mut self, g: Value, h: Value) -> Result<bool> {
        let store = self.store;
        let lead = store.num_sub(h.offset, g.offset);
        if g.shape == h.shape {
            return Ok(store.num_cmp(Num::ZERO, lead).is_le());
        }
        if let (Some(x), Some(y)) = (g.shape.as_inline(), h.shape.as_inline()) {
            return Ok(le_up_stars(x, y));
        }
        let question = Question::new(g.shape, h.shape, lead);
        if let Some(answer) = self.answers.get(question) {
            return Ok(answer);
        }
        self.counters.comparisons += 1;
        let (g, h) = match (store.shape_as_up_star(g.shape), store.shape_as_up_star(h.shape)) {
            (Some(x), Some(y)) => return Ok(le_up_stars(x, y)),
            (Some(x), None) => (self.nearest_remote(x, Num::ZERO, h.shape)?, h.at(lead)),
            (None, Some(y)) => (g.at(Num::ZERO), self.nearest_remote(y, lead, g.shape)?),
            (None, None) => (g.at(Num::ZERO), h.at(lead)),
        };
        let answer = self.deeper(|worker| -> Result<bool> {
            Ok(!worker.any_option(g, Player::Left, |worker, option| worker.le(h, option))?
                && !worker.any_option(h, Player::Right, |worker, option| worker.le(option, g))?)
        })?;
        self.answers.set(question, answer, self.budget);
        Ok(answer)
    }

    /// All nimbers that are not among a game's positions compare alike with it, so take a small one.
    fn nearest_remote(&mut self, x: UpStar, offset: Num, other: Shape) -> Result<Value> {
        let remote = 1u64.checked_shl(self.store.summary(other).star_width.into()).unwrap_or(u64::MAX);
        self.up_star(offset, if x.ups == 0 { UpStar { ups: 0, star: x.star.min(remote) } } else { x })
    }
}

/// For two values with the same number, which is so whenever their cuts do not settle it.
#[inline]
fn le_up_stars(x: UpStar, y: UpStar) -> bool {
    UpStar { ups: y.ups - x.ups, star: x.star ^ y.star }.favours(Player::Left)
}
