//! Named infinitesimals: tinies and minies, the powers of ↑, and their sums.

use crate::{Limit, Player, Result, Value, Worker};

/// The two families of infinitesimals that are indexed by a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    /// ↑ⁿ, written `^<n>`.
    Single,
    /// ↑ + ↑² + … + ↑ⁿ, written `^[n]`.
    Sum,
}

impl Worker<'_> {
    /// Tiny-`g`, {0 ‖ 0 | −g}, for Left. Its negative, miny-`g`, for Right.
    pub fn tiny(&mut self, player: Player, g: Value) -> Result<Value> {
        let penalty = self.signed(player.opponent(), g)?;
        let threat = self.game_for(player, &[Value::ZERO], &[penalty])?;
        self.game_for(player, &[Value::ZERO], &[threat])
    }

    /// The `n`th member of a family, counted from 1, in `player`'s favour.
    pub fn up_power(&mut self, player: Player, family: Power, n: u64) -> Result<Value> {
        if n > Limit::MAX_DEPTH as u64 {
            return Err(Limit::Depth.into());
        }
        match family {
            // ↑[n] = {↑[n−1] | ∗}
            Power::Sum => (0..n).try_fold(Value::ZERO, |last, _| {
                self.game_for(player, &[last], &[Value::STAR])
            }),
            // ↑ⁿ = {0 | ↓[n−1]∗}, where ↓[n]∗ = {0 | 0, ↓[n−1]∗}
            Power::Single => {
                let zero = Value::ZERO;
                let reply = (1..n).try_fold(Value::STAR, |last, _| {
                    self.game_for(player, &[zero], &[zero, last])
                })?;
                self.game_for(player, &[zero], &[reply])
            }
        }
    }
}
