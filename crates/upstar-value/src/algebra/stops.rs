//! Stops, marked with who moves there. They can be found from a game's moves without its canonical
//! form.

use crate::store::Cut;
use crate::{ByPlayer, Dyadic, Num, Player, Store, Value};

/// The numbers that a game is confused with, as the cuts at the two ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stops(ByPlayer<Cut>);

impl Stops {
    /// The stops of a value.
    pub fn of(store: &Store, g: Value) -> Stops {
        Stops(ByPlayer::from_fn(|player| store.cut(g, player)))
    }

    /// The stops of a form, from those of its options.
    pub fn of_form(store: &Store, options: &ByPlayer<Vec<Stops>>) -> Stops {
        let best = |player: Player| {
            let cuts = options[player]
                .iter()
                .map(|stops| stops.0[player.opponent()]);
            store.best_of(cuts, player)
        };
        match Player::each(best) {
            [Some(left), Some(right)] if !store.cut_below(left, right) => {
                Stops(ByPlayer::new(left, right))
            }
            // The simplicity theorem.
            [left, right] => Stops::of(store, Value::number(store.simplest(left, right))),
        }
    }

    /// The stops after `x` is added to the game.
    #[must_use]
    pub fn shifted(self, store: &Store, x: Num) -> Stops {
        Stops(ByPlayer::from_fn(|player| Cut {
            at: store.num_add(self.stop(player), x),
            ..self.0[player]
        }))
    }

    /// The number that the game equals, if any.
    pub fn as_number(self, store: &Store) -> Option<Num> {
        store
            .cut_below(self.0[Player::Left], self.0[Player::Right])
            .then_some(self.stop(Player::Left))
    }

    /// The number reached when `player` starts.
    pub fn stop(self, player: Player) -> Num {
        self.0[player].at
    }

    /// Whether `player`, starting, gets strictly better than the stop, by reaching it with the
    /// opponent to move.
    pub fn beats_stop(self, player: Player) -> bool {
        self.0[player].above == (player == Player::Left)
    }

    /// The best integer for `player` that `player` beats by starting. For Left, it is the greatest
    /// `n` that is not `≥` the game.
    pub(crate) fn best_integer_beaten(self, store: &Store, player: Player) -> Dyadic {
        let stop = player.signed(store.dyadic(self.stop(player)));
        let falls_short = stop.is_integer() && !self.beats_stop(player);
        player.signed(Dyadic::integer(stop.floor() - u8::from(falls_short)))
    }
}
