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

struct Class {
    outcome: Outcome,
    letters: &'static str,
    /// By who starts. Nobody wins a draw.
    winners: ByPlayer<Option<Player>>,
}

/// In the order of the variants.
const CLASSES: [Class; 9] = {
    const L: Option<Player> = Some(Player::Left);
    const R: Option<Player> = Some(Player::Right);
    const fn class(outcome: Outcome, letters: &'static str, winners: [Option<Player>; 2]) -> Class {
        Class {
            outcome,
            letters,
            winners: ByPlayer(winners),
        }
    }
    [
        class(Outcome::Left, "L", [L, L]),
        class(Outcome::Right, "R", [R, R]),
        class(Outcome::Next, "N", [L, R]),
        class(Outcome::Previous, "P", [R, L]),
        class(Outcome::Draw, "D", [None, None]),
        class(Outcome::LeftDraw, "LD", [L, None]),
        class(Outcome::RightDraw, "RD", [R, None]),
        class(Outcome::DrawLeft, "DL", [None, L]),
        class(Outcome::DrawRight, "DR", [None, R]),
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
            .find(|class| class.winners == winners)
            .map_or(Outcome::Draw, |class| class.outcome)
    }

    /// Who wins when `first` starts, unless it is a draw.
    pub fn winner(self, first: Player) -> Option<Player> {
        CLASSES[self as usize].winners[first]
    }

    /// Whether `player` wins by moving first.
    pub fn wins_moving_first(self, player: Player) -> bool {
        self.winner(player) == Some(player)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(CLASSES[*self as usize].letters)
    }
}
