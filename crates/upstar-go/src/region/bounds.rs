//! Bounds on a value, which differ where a ko matters.

use upstar_value::{ByPlayer, Num, Player, Result, Store, Value, Worker};

/// The lower value, for which Black must make progress, and the upper one, for which White must.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ValueBounds(pub(super) ByPlayer<Value>);

impl ValueBounds {
    pub(crate) fn exactly(value: Value) -> ValueBounds {
        ValueBounds(ByPlayer([value; 2]))
    }

    /// The value, if no ko matters.
    pub(crate) fn exact(self) -> Option<Value> {
        let ByPlayer([lower, upper]) = self.0;
        (lower == upper).then_some(lower)
    }

    /// The value if a player loses every ko.
    pub(crate) fn sure_for(self, player: Player) -> Value {
        self.0[player]
    }

    /// Black's score if a player loses every ko and moves second.
    pub(crate) fn sure_stop(self, store: &Store, player: Player) -> Num {
        store.stop(self.sure_for(player), player.opponent())
    }

    pub(crate) fn add(self, worker: &mut Worker, other: ValueBounds) -> Result<ValueBounds> {
        if let (Some(g), Some(h)) = (self.exact(), other.exact()) {
            return worker.add(g, h).map(ValueBounds::exactly);
        }
        let sum = |player| worker.add(self.sure_for(player), other.sure_for(player));
        ByPlayer::try_from_fn(sum).map(ValueBounds)
    }
}

/// A score as a game: so many spare moves for Black.
pub(crate) fn integer(worker: &Worker, points: i64) -> Value {
    Value::number(worker.store().integer(points))
}

/// Whether the score of a game depends on who starts.
pub(crate) fn is_hot(store: &Store, value: Value) -> bool {
    store.stop(value, Player::Left) != store.stop(value, Player::Right)
}
