//! Independent components, and symmetry.

use super::definition::Ruleset;
use crate::{Bitboard, Signed};

/// How a position falls into components, and which components are the same game.
///
/// These must preserve the game tree and not merely its value, so that every search may use them,
/// misère play included.
pub trait Decomposition: Ruleset {
    /// Visits components whose sum has the same game tree as `position`. Those without moves may
    /// be left out.
    #[inline]
    fn split(&self, position: &Self::Position, mut visit: impl FnMut(Self::Position)) {
        visit(position.clone());
    }

    /// The normal form of a component: a standard position, or its negative, with the same game
    /// tree.
    #[inline]
    fn normalize(&self, position: Self::Position) -> Signed<Self::Position> {
        Signed::plus(position)
    }

    /// Whether a component in normal form is known to have the same tree as its negative.
    #[inline]
    fn is_own_negative(&self, _position: &Self::Position) -> bool {
        self.is_impartial()
    }

    /// Another position on the same rectangle, for a ruleset that was made for the whole of one and
    /// under which every board is legal. With it, a census shares components among all the boards.
    #[inline]
    fn on_same_board(&self, _columns: u32, _board: Bitboard) -> Option<Self::Position> {
        None
    }
}
