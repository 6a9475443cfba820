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
    /// `D`: it is a draw, whoever starts.
    Draw,
    /// `LD`: Left wins if Left starts, and it is a draw if Right starts.
    LeftDraw,
    /// `RD`: Right wins if Left starts, and it is a draw if Right starts.
    RightDraw,
    /// `DL`: it is a draw if Left starts, and Left wins if Right starts.
    DrawLeft,
    /// `DR`: it is a draw if Left starts, and Right wins if Right starts.
    DrawRight,
}

/// Each outcome, its name, and the winner when Left starts and when Right starts.
const CLASSES: [(Outcome, &str, [Option<Player>; 2]); 9] = {
    const L: Option<Player> = Some(Player::Left);
    const R: Option<Player> = Some(Player::Right);
    [
        (Outcome::Left, "L", [L, L]),
        (Outcome::Right, "R", [R, R]),
        (Outcome::Next, "N", [L, R]),
        (Outcome::Previous, "P", [R, L]),
        (Outcome::Draw, "D", [None, None]),
        (Outcome::LeftDraw, "LD", [L, None]),
        (Outcome::RightDraw, "RD", [R, None]),
        (Outcome::DrawLeft, "DL", [None, L]),
        (Outcome::DrawRight, "DR", [None, R]),
    ]
};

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

    /// The outcome with these winners, by who starts.
    #[doc(hidden)]
    pub fn from_winners(winners: ByPlayer<Option<Player>>) -> Outcome {
        CLASSES
            .iter()
            .find(|class| class.2 == winners.0)
            .map_or(Outcome::Draw, |class| class.0)
    }

    /// Who wins when `first` starts, unless it is a draw.
    pub fn winner(self, first: Player) -> Option<Player> {
        CLASSES[self as usize].2[first as usize]
    }

    /// Whether `player` wins by moving first.
    pub fn wins_moving_first(self, player: Player) -> bool {
        self.winner(player) == Some(player)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(CLASSES[*self as usize].1)
    }
}
