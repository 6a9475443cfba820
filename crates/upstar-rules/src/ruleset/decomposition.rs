//! Independent components, and symmetry.

use super::chain::{Chain, Link};
use super::definition::Ruleset;
use crate::lattice::LatticePosition;
use crate::{Bitboard, Signed};

/// How a position falls into components, and which components are the same game.
///
/// These must preserve the game tree and not merely its value, so that every search may use them,
/// misère play included.
pub trait Decomposition: Ruleset {
    /// Whether the search along chains is compiled for it. The searches that all rulesets share
    /// have it, so only those need say so.
    const SEARCHES_CHAINS: bool = false;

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

    /// Whether any two moves leave different positions on the board, even where these rules keep
    /// too little of those to tell them apart. Blocking must then count them both.
    fn has_distinct_options(&self) -> bool {
        false
    }

    /// The position as a chain, if it is long and thin and its moves are local.
    #[inline]
    fn lay_out(&self, _position: &Self::Position) -> Option<Chain> {
        None
    }

    /// The position of some links of such a chain. Joins to links before the first are left out.
    fn position_of_links(&self, _links: &[Link]) -> Self::Position {
        unreachable!("these rules lay out no chain")
    }

    /// The links of that position or of one of its options, each in the place that it had. Vacant
    /// ones at the end may be left out.
    fn links_in_place(&self, _position: &Self::Position) -> Vec<Link> {
        unreachable!("these rules lay out no chain")
    }

    /// The position as a point, if it is up to three numbers of an impartial game. The lattice
    /// must have exactly its options, and depend on the count of numbers but not on their sizes.
    fn on_lattice(&self, _position: &Self::Position) -> Option<LatticePosition> {
        None
    }

    /// A board laid in the first corner of the grid that these rules were made for, if it fits
    /// there. Its rows have `|` between them, and the letters `.`, `#`, `x` and `o`. It must be legal.
    fn read_board(&self, _text: &str) -> Option<Self::Position> {
        None
    }

    /// Another position on the same rectangle, for a ruleset that was made for the whole of one and
    /// under which every board is legal. With it, a census shares components among all the boards.
    #[inline]
    fn on_same_board(&self, _columns: u32, _board: Bitboard) -> Option<Self::Position> {
        None
    }
}
