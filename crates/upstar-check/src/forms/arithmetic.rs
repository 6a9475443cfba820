//! Order, negative and sum, by their definitions.
//!
//! Each is a recursion on the options. A certificate can nest games deeper than any stack, so each
//! keeps its own list of pending questions: the last is answered if all that it needs is known, and
//! otherwise what it needs is asked first.

use super::{Forms, Game, Options, Side};
use crate::budget::{ALLOCATION, LOOKUP, entry_bytes};
use crate::{Meter, Stopped};

type Result<T> = std::result::Result<T, Stopped>;

/// A remembered answer, with its place among the pending questions.
const ANSWER_BYTES: usize = entry_bytes::<[Game; 3]>();

impl Forms {
    /// The form `{left | right}`.
    pub(crate) fn metered_form(
        &mut self,
        left: Vec<Game>,
        right: Vec<Game>,
        meter: &Meter,
    ) -> Result<Game> {
        let width = left.len() + right.len();
        let count = self.options.len();
        meter.spend(LOOKUP * (1 + width))?;
        let form = self.form(left, right);
        if self.options.len() > count {
            // A form is held both in the list and as a key.
            let bytes = entry_bytes::<Options>() + 2 * ALLOCATION + 2 * width * size_of::<Game>();
            meter.keep(2 * bytes)?;
        }
        Ok(form)
    }

    fn width(&self, g: Game) -> usize {
        self.side(g, Side::Left).len() + self.side(g, Side::Right).len()
    }

    /// `g ≤ h` unless `h ≤` some Left option of `g`, or some Right option of `h` is `≤ g`.
    pub(crate) fn metered_le(&mut self, g: Game, h: Game, meter: &Meter) -> Result<bool> {
        meter.spend(LOOKUP)?;
        if let Some(&known) = self.order.get(&(g, h)) {
            return Ok(known);
        }
        let mut pending = vec![(g, h)];
        while let Some(&(g, h)) = pending.last() {
            meter.spend(LOOKUP * (1 + self.width(g) + self.width(h)))?;
            let by_left = self.side(g, Side::Left).iter().map(|&gl| (h, gl));
            let by_right = self.side(h, Side::Right).iter().map(|&hr| (hr, g));
            // The first objection that holds, or that has yet to be judged.
            let mut objections = by_left.chain(by_right);
            let objection = objections.find(|pair| self.order.get(pair) != Some(&false));
            if let Some(unjudged) = objection.filter(|pair| !self.order.contains_key(pair)) {
                pending.push(unjudged);
                continue;
            }
            meter.keep(ANSWER_BYTES)?;
            self.order.insert((g, h), objection.is_none());
            pending.pop();
        }
        Ok(self.order[&(g, h)])
    }

    /// Whether `g` is at least as good as `h` for a player.
    pub(crate) fn at_least(&mut self, side: Side, g: Game, h: Game, meter: &Meter) -> Result<bool> {
        match side {
            Side::Left => self.metered_le(h, g, meter),
            Side::Right => self.metered_le(g, h, meter),
        }
    }

    /// `−g = {−gᴿ | −gᴸ}`.
    pub(crate) fn metered_neg(&mut self, g: Game, meter: &Meter) -> Result<Game> {
        if let Some(&known) = self.negatives.get(&g) {
            return Ok(known);
        }
        let mut pending = vec![g];
        while let Some(&g) = pending.last() {
            meter.spend(LOOKUP * (1 + self.width(g)))?;
            let sides = Side::BOTH.map(|side| self.side(g, side.opponent()));
            let is_new = |option: &&Game| !self.negatives.contains_key(option);
            if let Some(&needed) = sides.into_iter().flatten().find(is_new) {
                pending.push(needed);
                continue;
            }
            let [left, right] =
                sides.map(|side| side.iter().map(|option| self.negatives[option]).collect());
            let negative = self.metered_form(left, right, meter)?;
            meter.keep(ANSWER_BYTES)?;
            self.negatives.insert(g, negative);
            pending.pop();
        }
        Ok(self.negatives[&g])
    }

    /// The canonical form of `g + h = {gᴸ + h, g + hᴸ | gᴿ + h, g + hᴿ}`.
    pub(crate) fn metered_add(&mut self, g: Game, h: Game, meter: &Meter) -> Result<Game> {
        if let Some(&known) = self.sums.get(&(g, h)) {
            return Ok(known);
        }
        let mut pending = vec![(g, h)];
        while let Some(&(g, h)) = pending.last() {
            meter.spend(LOOKUP * (1 + self.width(g) + self.width(h)))?;
            let sides = Side::BOTH.map(|side| {
                let in_g = self.side(g, side).iter().map(|&option| (option, h));
                let in_h = self.side(h, side).iter().map(|&option| (g, option));
                Vec::from_iter(in_g.chain(in_h))
            });
            let mut pairs = sides.iter().flatten();
            if let Some(&needed) = pairs.find(|pair| !self.sums.contains_key(pair)) {
                pending.push(needed);
                continue;
            }
            let [left, right] = sides.map(|side| side.iter().map(|pair| self.sums[pair]).collect());
            let sum = self.metered_form(left, right, meter)?;
            let sum = self.simplify(sum, meter)?;
            meter.keep(ANSWER_BYTES)?;
            self.sums.insert((g, h), sum);
            pending.pop();
        }
        Ok(self.sums[&(g, h)])
    }

    /// The canonical form of a game whose options are canonical.
    pub(super) fn simplify(&mut self, mut g: Game, meter: &Meter) -> Result<Game> {
        loop {
            let before = g;
            for side in Side::BOTH {
                g = self.drop_dominated(g, side, meter)?;
                g = self.bypass_reversible(g, side, meter)?;
            }
            if g == before {
                return Ok(g);
            }
        }
    }

    /// Canonical options that differ are unequal, so no two dominate each other.
    fn drop_dominated(&mut self, g: Game, side: Side, meter: &Meter) -> Result<Game> {
        let options = self.options(g, side);
        let mut best = Vec::new();
        'options: for &option in &options {
            for &other in &options {
                if other != option && self.at_least(side, other, option, meter)? {
                    continue 'options;
                }
            }
            best.push(option);
        }
        self.with_options(g, side, best, meter)
    }

    /// Replaces the first option that has an answer no better for `side` than `g` by that answer's
    /// options.
    fn bypass_reversible(&mut self, g: Game, side: Side, meter: &Meter) -> Result<Game> {
        for option in self.options(g, side) {
            for answer in self.options(option, side.opponent()) {
                if self.at_least(side, g, answer, meter)? {
                    let others = self.side(g, side).iter().filter(|&&other| other != option);
                    let options = others.chain(self.side(answer, side)).copied().collect();
                    return self.with_options(g, side, options, meter);
                }
            }
        }
        Ok(g)
    }

    /// The form with one player's options replaced.
    fn with_options(
        &mut self,
        g: Game,
        side: Side,
        options: Vec<Game>,
        meter: &Meter,
    ) -> Result<Game> {
        if options == self.side(g, side) {
            return Ok(g);
        }
        match side {
            Side::Left => self.metered_form(options, self.right(g), meter),
            Side::Right => self.metered_form(self.left(g), options, meter),
        }
    }
}
