//! The options of canonical forms.

use crate::{Dyadic, Limit, Options, Player, Result, UpStar, Value, Worker};

impl Worker<'_> {
    /// `player`'s options in the canonical form of `g`, in no fixed order.
    pub fn options(&mut self, g: Value, player: Player) -> Result<Options> {
        let mut options = Options::new();
        if g.is_number() {
            options.extend(self.number_option(g, player));
        } else {
            self.any_option(g, player, |_, option| {
                options.push(option);
                Ok(false)
            })?;
        }
        Ok(options)
    }

    /// An integer has a move toward 0 for its owner; a fraction has both neighbours on its grid.
    fn number_option(&self, g: Value, player: Player) -> Option<Value> {
        let x = self.store.dyadic(g.offset);
        let has_move = x.exponent() > 0 || player.signed(x.clone()) > Dyadic::default();
        has_move.then(|| {
            Value::number(
                self.store
                    .num(&(&x - &Dyadic::new(player.signed(1), x.exponent()))),
            )
        })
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
        // ∗n = {0, …, ∗(n−1) | the same}, ↑∗ = {0, ∗ | 0}, and otherwise k↑∗n = {0 | (k−1)↑∗(n xor 1)}.
        let (ups, stars) = match (player.signed(ups), star) {
            (0, _) => (0, 0..=star - 1),
            (1, 1) => (0, 0..=1),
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
