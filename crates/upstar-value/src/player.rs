//! The two players.

use std::fmt;
use std::ops::{Index, IndexMut, Neg};

/// One of the two players. Positive values favour Left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Player {
    /// Black, blue, vertical, `x`.
    Left,
    /// White, red, horizontal, `o`.
    Right,
}

impl Player {
    /// Left, then Right.
    pub const BOTH: [Player; 2] = [Player::Left, Player::Right];

    /// Calls `make` for Left, then for Right. Unlike `map` on an array, this is always inlined.
    #[inline(always)]
    #[doc(hidden)]
    pub fn each<T>(mut make: impl FnMut(Player) -> T) -> [T; 2] {
        [make(Player::Left), make(Player::Right)]
    }

    /// The other player.
    #[inline]
    #[must_use]
    pub fn opponent(self) -> Player {
        self.pick(Player::Right, Player::Left)
    }

    /// `left` for Left and `right` for Right.
    #[inline]
    pub fn pick<T>(self, left: T, right: T) -> T {
        match self {
            Player::Left => left,
            Player::Right => right,
        }
    }

    /// An amount in this player's favour: itself for Left, its negative for Right.
    #[inline]
    pub fn signed<T: Neg<Output = T>>(self, amount: T) -> T {
        match self {
            Player::Left => amount,
            Player::Right => -amount,
        }
    }

    /// Left if `is_left`, and otherwise Right.
    #[inline]
    pub(crate) fn left_if(is_left: bool) -> Player {
        if is_left { Player::Left } else { Player::Right }
    }

    /// The capitalised name, for sentences.
    pub fn name(self) -> &'static str {
        self.pick("Left", "Right")
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.pick("left", "right"))
    }
}

/// One `T` for each player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByPlayer<T>(pub [T; 2]);

impl<T> ByPlayer<T> {
    /// Left's, then Right's.
    #[inline]
    pub fn new(left: T, right: T) -> Self {
        ByPlayer([left, right])
    }

    /// `own` for `player` and `other` for the opponent.
    #[inline]
    pub fn seen_by(player: Player, own: T, other: T) -> Self {
        match player {
            Player::Left => ByPlayer([own, other]),
            Player::Right => ByPlayer([other, own]),
        }
    }

    /// Calls `make` for Left, then for Right.
    #[inline]
    pub fn from_fn(make: impl FnMut(Player) -> T) -> Self {
        ByPlayer(Player::each(make))
    }

    /// Calls `make` for Left, then for Right, and stops at an error.
    #[inline]
    pub fn try_from_fn<E>(mut make: impl FnMut(Player) -> Result<T, E>) -> Result<Self, E> {
        Ok(ByPlayer([make(Player::Left)?, make(Player::Right)?]))
    }
}

impl<T> Index<Player> for ByPlayer<T> {
    type Output = T;
    #[inline]
    fn index(&self, player: Player) -> &T {
        &self.0[player as usize]
    }
}

impl<T> IndexMut<Player> for ByPlayer<T> {
    #[inline]
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self.0[player as usize]
    }
}
