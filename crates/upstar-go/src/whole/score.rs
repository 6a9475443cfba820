//! From canonical values to points.
//!
//! Under area scoring every stone that is placed counts. With the players moving in turn, that
//! adds a point for the one who starts exactly if that player also moves last, which the canonical
//! value tells.

use upstar_value::{Num, Player, Store, Value};

use crate::rules::Scoring;

/// A number as an integer, rounded against a player.
pub(super) fn rounded_against(store: &Store, number: Num, player: Player) -> i64 {
    let in_own_favour = store.dyadic(store.num_signed(player, number));
    player.signed(i64::try_from(in_own_favour.floor()).unwrap_or(0))
}

/// Black's score in a sum without kos when `first` starts. A fraction is rounded against `loser`.
pub(super) fn score_of(
    store: &Store,
    sum: Value,
    scoring: Scoring,
    first: Player,
    loser: Player,
) -> i64 {
    let stop = rounded_against(store, store.stop(sum, first), loser);
    let beyond_stop = store.translate(sum, store.integer(-stop));
    if store.outcome(beyond_stop).wins_moving_first(first) {
        stop + first.signed(scoring.points_for_a_stone())
    } else {
        stop
    }
}
