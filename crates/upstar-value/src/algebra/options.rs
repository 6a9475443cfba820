//! The options of canonical forms.

use crate::{Dyadic, Limit, Options, Player, Result, UpStar, Value, Worker};

impl Worker<'_> {
    /// `player`'s options in the canonical form of `g`, in no fixed order.
    pub fn options(&mut self, g: Value, player: Player) -> Result<Options> {
        let mut options = Options::new();
        if g.is_number() {
            if let Some(option) = self.number_option(g, player) {
                options.push(option);
            }
        } else {
            self.for_each_option(g, player, |_, option| {
                options.push(option);
                Ok(())
            })?;
        }
        Ok(options)
    }

    /// An integer has a move toward 0 for its owner; a fraction has both neighbours on its grid.
    fn number_option(&self, g: Value, player: Player) -> Option<Value> {
        let x = self.store.dyadic(g.offset);
        if x.is_integer() && player.signed(x.clone()) <= Dyadic::default() {
            return None;
        }
        let cost = Dyadic::new(player.signed(1), x.exponent());
        Some(Value::number(self.store.num(&(&x - &cost))))
    }

    /// Visits each of `player`'s options in `g`, which is not a number.
    #[inline(always)]
    pub(crate) fn for_each_option(
        &mut self,
        g: Value,
        player: Player,
        mut visit: impl FnMut(&mut Self, Value) -> Result<()>,
    ) -> Result<()> {
        self.any_option(g, player, |worker, option| {
            visit(worker, option)?;
            Ok(false)
        })?;
        Ok(())
    }

    /// Whether `test` holds for some option of `g`, which is not a number.
    #[inline(always)]
    pub(crate) fn any_option(
        &mut self,
        g: Value,
        player: Player,
        mut test: impl FnMut(&mut Self, Value) -> Result<bool>,
    ) -> Result<bool> {
        debug_assert!(!g.is_number());
        let store = self.store;
        let node = store.arena.node(g.shape);
        if node.width(player) == 0 {
            return self.any_up_star_option(g, player, &mut test);
        }
        for option in node.options(player) {
            if test(self, store.translate(option, g.offset))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A leaf has no list of options, so they are made one at a time.
    #[inline(never)]
    fn any_up_star_option(
        &mut self,
        g: Value,
        player: Player,
        test: &mut impl FnMut(&mut Self, Value) -> Result<bool>,
    ) -> Result<bool> {
        let UpStar { ups, star } = self
            .store
            .shape_as_up_star(g.shape)
            .expect("a node without options");
        // The options all have one count of ups, and a range of stars.
        let (ups, stars) = match (player.signed(ups), star) {
            // ∗n = {0, …, ∗(n−1) | the same}
            (0, _) => (0, 0..=star - 1),
            // ↑∗ = {0, ∗ | 0}
            (1, 1) => (0, 0..=1),
            // Otherwise k↑∗n = {0 | (k−1)↑∗(n xor 1)}.
            (1.., _) => (0, 0..=0),
            _ => (ups - ups.signum(), star ^ 1..=star ^ 1),
        };
        for (count, star) in (1..).zip(stars) {
            if count > Limit::MAX_MOVES {
                return Err(Limit::Moves.into());
            }
            self.spend(1)?;
            let option = self.up_star(g.offset, UpStar { ups, star })?;
            if test(self, option)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
