//! The pairs in which Go's JSON gives something for each player.

use serde::Serialize;
use upstar_value::Player;

/// Something for each colour.
#[derive(Serialize)]
pub(super) struct ByColour<T> {
    black: T,
    white: T,
}

impl<T> ByColour<T> {
    pub(super) fn from_fn(entry: impl Fn(Player) -> T) -> Self {
        ByColour {
            black: entry(Player::Left),
            white: entry(Player::Right),
        }
    }
}

/// Something for each choice of who plays first.
#[derive(Serialize)]
pub(super) struct ByFirst<T> {
    black_first: T,
    white_first: T,
}

impl<T> ByFirst<T> {
    pub(super) fn from_fn(entry: impl Fn(Player) -> T) -> Self {
        ByFirst {
            black_first: entry(Player::Left),
            white_first: entry(Player::Right),
        }
    }
}
