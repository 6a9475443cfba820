//! The whole board: the final score with each player starting, and a line that gets it.
//!
//! Under area scoring every stone that is placed counts. With the players moving in turn, that adds a point
//! for the one who starts exactly if that player also moves last, which the canonical value tells.

mod check;
mod ending;
mod fight;
mod komaster;
mod line;
mod verdict;

use upstar_value::{Num, Player, Store, Value};

use crate::rules::Scoring;
pub(crate) use ending::{Detail, Doubt, Endgame, Ending, Question};
pub(crate) use verdict::Verdict;

/// A number as an integer, rounded against a player.
fn rounded_against(store: &Store, x: Num, player: Player) -> i64 {
    player.signed(i64::try_from(store.dyadic(store.num_signed(player, x)).floor()).unwrap_or(0))
}

/// Black's score in a sum without kos when `first` starts. A fraction is rounded against `loser`.
fn score_of(store: &Store, sum: Value, scoring: Scoring, first: Player, loser: Player) -> i64 {
    let stop = rounded_against(store, store.stop(sum, first), loser);
    let moves_last = store
        .outcome(store.translate(sum, store.integer(-stop)))
        .wins_moving_first(first);
    stop + first.signed(i64::from(scoring == Scoring::Area && moves_last))
}
