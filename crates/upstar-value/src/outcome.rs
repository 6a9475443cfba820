//! Outcome classes.

use std::fmt;

use crate::{ByPlayer, Player};

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// `L`: Left wins, whoever starts.
    Left,
    /// `R`: Right wins, whoever starts.
    Right,
    /// `N`: the next player to move wins.
    Next,
    /// `P`: the previous player wins, so whoever starts loses.
    Previous,
}

impl Outcome {
    /// The outcome in which each player wins by starting, or does not.
    #[doc(hidden)]
    pub fn from_first_wins(wins: ByPlayer<bool>) -> Outcome {
        match wins.0 {
            [true, true] => Outcome::Next,
            [true, false] => Outcome::Left,
            [false, true] => Outcome::Right,
            [false, false] => Outcome::Previous,
        }
    }

    /// Whether `player` wins by moving first.
    pub fn wins_moving_first(self, player: Player) -> bool {
        self == Outcome::Next || self == player.pick(Outcome::Left, Outcome::Right)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Outcome::Left => "L",
            Outcome::Right => "R",
            Outcome::Next => "N",
            Outcome::Previous => "P",
        })
    }
}
