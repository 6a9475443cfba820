//! Simpler positions that bound a value.

use std::ops::Range;

use upstar_value::Player;

use super::definition::{Flow, Ruleset};

/// The most lines in a [`Bounds::band`].
pub const TALLEST_BAND: usize = 4;

/// Bounds on a component's value under normal play.
pub trait Bounds: Ruleset {
    /// Whether [`Bounds::has_bands`] can be true. If not, the search for values that needs bands is
    /// not compiled for it.
    const CAN_HAVE_BANDS: bool = false;

    /// Visits triples `[bank, longer, rest]` of smaller positions, such that the value of a
    /// component lies between `bank + rest` and `longer + rest`. The first two should be cheap.
    #[inline]
    fn bridges<B>(
        &self,
        _position: &Self::Position,
        _visit: impl FnMut([Self::Position; 3]) -> Flow<B>,
    ) -> Flow<B> {
        Flow::Continue(())
    }

    /// For a position that is a stack of lines, which only `player`'s moves cross: the numbers of
    /// its lines, or of those that a move to `next` changes. However the stack is cut into bands,
    /// `player` does at least as well in the position as in their sum.
    #[inline]
    fn lines(
        &self,
        _position: &Self::Position,
        _next: Option<&Self::Position>,
        _player: Player,
    ) -> Range<usize> {
        0..0
    }

    /// What lies in some of those [`Bounds::lines`].
    #[inline]
    fn band(
        &self,
        _position: &Self::Position,
        _lines: Range<usize>,
        _player: Player,
    ) -> Option<Self::Position> {
        None
    }

    /// Whether the game is partizan, and has bands for both players. They make searches for the
    /// winner so quick that those are used to find values too.
    #[inline]
    fn has_bands(&self) -> bool {
        false
    }

    /// If one player can never move again: the other, and a bound on how many moves that one has.
    #[inline]
    fn solitaire(&self, _position: &Self::Position) -> Option<(Player, u32)> {
        None
    }
}
