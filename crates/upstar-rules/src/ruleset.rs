//! What a search needs to know of a game.

use std::hash::Hash;
use std::ops::ControlFlow;

use upstar_value::Player;

/// A position, as a table's key.
pub trait Key: Clone + Eq + Hash + Send + Sync + 'static {
    /// How many words [`Key::pack`] fills, at most 8.
    const WORDS: usize;

    /// Writes words that no other position shares.
    fn pack(&self, words: &mut [u64]);
}

/// The rules of a game in which play always ends. Only [`Ruleset::moves`] is required.
///
/// Two equal rulesets must give every position the same moves, since they share one table.
pub trait Ruleset: Clone + Eq + Hash + Send + Sync + 'static {
    /// A state of play.
    type Position: Key;
    /// Enough to name a move. A search ignores it, so it should cost nothing to make.
    type Move;

    /// Visits each of `player`'s moves, with the position that it leaves.
    fn moves<B>(
        &self,
        position: &Self::Position,
        player: Player,
        visit: impl FnMut(Self::Move, Self::Position) -> ControlFlow<B>,
    ) -> ControlFlow<B>;

    /// Like [`Ruleset::moves`], but it may leave out moves that another one dominates under normal play.
    #[inline(always)]
    fn sensible_moves<B>(
        &self,
        position: &Self::Position,
        player: Player,
        visit: impl FnMut(Self::Move, Self::Position) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.moves(position, player, visit)
    }

    /// Visits parts whose sum has the same game tree as `position`, not merely the same value.
    /// Parts without moves may be left out.
    #[inline]
    fn split(&self, position: &Self::Position, mut visit: impl FnMut(Self::Position)) {
        visit(position.clone());
    }

    /// A standard position with the same game tree, or, with `true`, with the negative tree.
    #[inline]
    fn normalize(&self, position: Self::Position) -> (Self::Position, bool) {
        (position, false)
    }

    /// The value under normal play, where a theorem shows it to be an integer.
    #[inline]
    fn closed_form(&self, _position: &Self::Position) -> Option<i64> {
        None
    }

    /// If one player can never move again: the other, and a bound on how many moves that one has.
    #[inline]
    fn solitaire(&self, _position: &Self::Position) -> Option<(Player, u32)> {
        None
    }
}
