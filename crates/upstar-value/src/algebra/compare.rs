//! The partial order.
//!
//! A comparison tries the cuts, then the rule for ups and stars, then the thread's cache, and only
//! then the definition, which recurses on the options.

use std::cmp::Ordering;

use crate::store::Shape;
use crate::worker::Question;
use crate::{ByPlayer, Num, Outcome, Player, Result, Store, UpStar, Value, Worker, Working};

/// Settles `g ≤ h` from the Left and Right cuts of both, where they suffice. They always do when
/// either is a number.
#[inline(always)]
fn le_by_cuts<C: Copy>(
    [g_left, g_right]: [C; 2],
    [h_left, h_right]: [C; 2],
    below: impl Fn(C, C) -> bool,
) -> Option<bool> {
    let number_between = below(g_left, h_right);
    // If g ≤ h, neither cut of h is below that of g. The bitwise operators save two branches.
    let some_cut_falls = below(h_left, g_left) | below(h_right, g_right);
    (number_between | some_cut_falls).then_some(number_between)
}

/// A value with its cuts at hand, for one that is compared many times.
#[derive(Clone, Copy)]
pub(super) struct Ranked {
    pub(super) value: Value,
    /// Integers in the order of the Left and the Right cut, unless `is_big`.
    ranks: [i64; 2],
    /// Whether one of its numbers is not inline.
    is_big: bool,
}

impl Store {
    #[inline(always)]
    pub(super) fn ranked(&self, value: Value) -> Ranked {
        let span = self.arena.node(value.shape).right_stop();
        let rank = |player| i64::from(value.offset.0) + i64::from(value.shape.cut_is_above(player));
        Ranked {
            value,
            ranks: [rank(Player::Left), rank(Player::Right) + i64::from(span.0)],
            is_big: !Num::are_inline(value.offset, span),
        }
    }

    #[inline(always)]
    fn le_by_ranks(&self, g: Ranked, h: Ranked) -> Option<bool> {
        if g.is_big | h.is_big {
            self.le_by_big_cuts(g.value, h.value)
        } else {
            le_by_cuts(g.ranks, h.ranks, |a, b| a < b)
        }
    }

    #[cold]
    #[inline(never)]
    fn le_by_big_cuts(&self, g: Value, h: Value) -> Option<bool> {
        let cuts = |x| Player::each(|player| self.cut(x, player));
        le_by_cuts(cuts(g), cuts(h), |a, b| self.cut_below(a, b))
    }

    /// The outcome class of `g`, read off its stops.
    pub fn outcome(&self, g: Value) -> Outcome {
        let le = |g, h| {
            self.le_by_ranks(self.ranked(g), self.ranked(h))
                .expect("cuts settle a comparison with a number")
        };
        Outcome::from_first_wins(ByPlayer::new(!le(g, Value::ZERO), !le(Value::ZERO, g)))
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
        match self.store.le_by_ranks(g, h) {
            Some(answer) => Ok(answer),
            None => self.le_by_cache(g.value, h.value),
        }
    }

    #[inline(always)]
    pub(super) fn at_least_ranked(&mut self, player: Player, g: Ranked, h: Ranked) -> Result<bool> {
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
    ///
    /// It takes constant time if they are equal or if their stops decide. At worst it compares each
    /// subposition of one with each of the other.
    ///
    /// ```
    /// use std::cmp::Ordering;
    /// use upstar_value::{Budget, Store, Value, Worker};
    ///
    /// let store = Store::default();
    /// let budget = Budget::unlimited();
    /// let mut worker = Worker::new(&store, &budget);
    /// assert_eq!(worker.compare(Value::UP, Value::ZERO)?, Some(Ordering::Greater));
    /// assert_eq!(worker.compare(Value::UP, Value::STAR)?, None);
    /// # Ok::<(), upstar_value::Halt>(())
    /// ```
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
        // Only the difference of the two numbers matters, so translates share an entry.
        let lead = self.store.num_sub(h.offset, g.offset);
        if g.shape == h.shape {
            return Ok(self.store.num_cmp(Num::ZERO, lead).is_le());
        }
        if let (Some(x), Some(y)) = (g.shape.as_inline(), h.shape.as_inline()) {
            return Ok(le_up_stars(x, y));
        }
        match self.comparisons.get(Question::new(g.shape, h.shape, lead)) {
            Some(answer) => Ok(answer),
            None => self.le_by_options(g.at(Num::ZERO), h.at(lead)),
        }
    }

    /// The definition: g ≤ h unless some gᴸ ≥ h or some hᴿ ≤ g. Neither is a number, so by number
    /// avoidance only the moves in their shapes matter.
    #[inline(never)]
    fn le_by_options(&mut self, g: Value, h: Value) -> Result<bool> {
        let store = self.store;
        let question = Question::new(g.shape, h.shape, h.offset);
        self.counters.comparisons += 1;
        let (g, h) = match (
            store.shape_as_up_star(g.shape),
            store.shape_as_up_star(h.shape),
        ) {
            (Some(x), Some(y)) => return Ok(le_up_stars(x, y)),
            (Some(x), None) => (self.with_least_remote_star(g.offset, x, h.shape)?, h),
            (None, Some(y)) => (g, self.with_least_remote_star(h.offset, y, g.shape)?),
            (None, None) => (g, h),
        };
        let low = store.ranked(g);
        let high = store.ranked(h);
        let answer = self.deeper(|worker| -> Result<bool> {
            let left_refutes = worker.any_option(g, Player::Left, |worker, option| {
                worker.le_ranked(high, store.ranked(option))
            })?;
            if left_refutes {
                return Ok(false);
            }
            let right_refutes = worker.any_option(h, Player::Right, |worker, option| {
                worker.le_ranked(store.ranked(option), low)
            })?;
            Ok(!right_refutes)
        })?;
        self.comparisons.set(question, answer, self.budget);
        Ok(answer)
    }

    /// `x + leaf`, or a leaf with fewer options that compares with `other` as that does. A nimber
    /// is remote for a game if it is not among its positions, and all remote nimbers compare alike.
    fn with_least_remote_star(&mut self, x: Num, leaf: UpStar, other: Shape) -> Result<Value> {
        if leaf.ups != 0 {
            return self.up_star(x, leaf);
        }
        let star_width = self.store.summary(other).star_width;
        let remote = 1u64.checked_shl(star_width.into()).unwrap_or(u64::MAX);
        self.up_star(x, UpStar::nimber(leaf.star.min(remote)))
    }
}

/// For two values with the same number, which is so whenever their cuts do not settle it.
#[inline]
fn le_up_stars(x: UpStar, y: UpStar) -> bool {
    y.plus(x.negative()).favours(Player::Left)
}
