//! The order of cuts, and the simplest number between two.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::IBig;

use super::Store;
use super::cut::Cut;
use super::num::{Num, SCALE};
use super::value::Value;
use crate::{Dyadic, Player};

impl Store {
    /// Whether cut `a` lies strictly below cut `b`, so that some number lies between.
    #[inline]
    pub(crate) fn cut_below(&self, a: Cut, b: Cut) -> bool {
        if Num::are_inline(a.at, b.at) {
            a.rank() < b.rank()
        } else {
            self.big_cmp(a.at, b.at).then(a.above.cmp(&b.above)).is_lt()
        }
    }

    /// Whether `player` strictly prefers cut `a` to cut `b`.
    #[inline]
    pub(crate) fn cut_better(&self, player: Player, a: Cut, b: Cut) -> bool {
        let (low, high) = player.pick((b, a), (a, b));
        self.cut_below(low, high)
    }

    /// The cut that `player` likes best, unless there is none.
    #[inline]
    pub(crate) fn best_of(&self, cuts: impl Iterator<Item = Cut>, player: Player) -> Option<Cut> {
        cuts.reduce(|best, cut| {
            if self.cut_better(player, cut, best) {
                cut
            } else {
                best
            }
        })
    }

    /// The best cut that `player` reaches by moving to one of `options`, where the opponent starts.
    #[inline]
    pub(crate) fn best_cut(&self, options: &[Value], player: Player) -> Option<Cut> {
        let cuts = options
            .iter()
            .map(|&option| self.cut(option, player.opponent()));
        self.best_of(cuts, player)
    }

    /// The simplest number between two cuts, of which `low` is the lower. `None` is no bound.
    pub(crate) fn simplest(&self, low: Option<Cut>, high: Option<Cut>) -> Num {
        let mirror = |cut: Cut| Cut {
            at: self.num_neg(cut.at),
            above: !cut.above,
        };
        match (low, high) {
            (Some(low), _) if self.cut_below(Cut::BELOW_ZERO, low) => {
                self.simplest_positive(low, high)
            }
            (_, Some(high)) if self.cut_below(high, Cut::ABOVE_ZERO) => {
                self.num_neg(self.simplest_positive(mirror(high), low.map(mirror)))
            }
            _ => Num::ZERO,
        }
    }

    /// On a grid twice as fine as the cuts, the range is the points after `under` up to `last`. The
    /// answer is the least integer among them, or else the point with the most trailing zeros. That
    /// is `last`, cleared below the first bit in which it differs from `under`.
    fn simplest_positive(&self, low: Cut, high: Option<Cut>) -> Num {
        if !low.at.is_inline() || high.is_some_and(|high| !high.at.is_inline()) {
            return self.simplest_positive_big(low, high);
        }
        let under = low.rank() - 1;
        let last = high.map_or(i64::MAX, |high| high.rank() - 1);
        let integer = ((under >> SCALE) + 1) << SCALE;
        let shift = (under ^ last).ilog2();
        let point = if integer <= last {
            integer
        } else {
            last >> shift << shift
        };
        Num::from_scaled(point).unwrap_or_else(|| self.num(&Dyadic::new(point, SCALE)))
    }

    /// The same, for numbers of any length.
    #[cold]
    fn simplest_positive_big(&self, low: Cut, high: Option<Cut>) -> Num {
        let exponent = |cut: Cut| self.dyadic(cut.at).exponent();
        let scale = exponent(low).max(high.map_or(0, exponent)) + 1;
        let point_under = |cut: Cut| self.dyadic(cut.at).scaled(scale) - IBig::from(!cut.above);
        let under = point_under(low);
        let integer = ((&under >> scale) + IBig::ONE) << scale;
        let point = match high.map(point_under) {
            Some(last) if last < integer => {
                let shift = (&under ^ &last).unsigned_abs().bit_len() - 1;
                last >> shift << shift
            }
            _ => integer,
        };
        self.num(&Dyadic::new(point, scale))
    }
}
