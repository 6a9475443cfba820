//! The trait for games on a grid.

use std::hash::Hash;
use std::ops::ControlFlow;

use upstar_value::{ByPlayer, Player};

use super::{Bits, Grid, Reach, Stones};
use crate::{Cell, Letters, Mark, Ruleset};

/// A way to turn a position over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image {
    /// Top and bottom change places.
    pub upside_down: bool,
    /// Left and right edges change places.
    pub mirrored: bool,
    /// Rows become columns.
    pub transposed: bool,
    /// The players' pieces change colour.
    pub swapped: bool,
}

/// What a symmetry does to the game tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// It stays the same.
    Keeps,
    /// Left's and Right's moves change places.
    Negates,
}

impl Sign {
    /// `Negates` if `condition` holds.
    #[inline(always)]
    pub fn negates_if(condition: bool) -> Sign {
        if condition { Sign::Negates } else { Sign::Keeps }
    }
}

/// The cells of a move, one to a set, in the order of [`GridRules::MARKS`].
pub type Touched<S> = [S; 3];

/// A game on a grid, in which a move's legality does not depend on where the position lies.
pub trait GridRules: Copy + Eq + Hash + Send + Sync + 'static {
    /// A position.
    type Stones<S: Bits>: Stones<S>;

    /// The letters of its pieces.
    const LETTERS: Letters;
    /// Which cells are joined.
    const REACH: Reach;
    /// Whether an empty cell is in play. If not, it separates regions as a blocked one does.
    const USES_EMPTY_CELLS: bool = true;
    /// What a move does to each cell that it touches.
    const MARKS: &'static [Mark];

    /// The position with these cells.
    fn stones<S: Bits>(empty: S, pieces: ByPlayer<S>) -> Self::Stones<S>;

    /// See [`Ruleset::moves`].
    fn moves<G: Grid, B>(
        self,
        grid: &G,
        stones: Self::Stones<G::Set>,
        player: Player,
        visit: impl FnMut(Touched<G::Set>, Self::Stones<G::Set>) -> ControlFlow<B>,
    ) -> ControlFlow<B>;

    /// See [`Ruleset::sensible_moves`].
    #[inline(always)]
    fn sensible_moves<G: Grid, B>(
        self,
        grid: &G,
        stones: Self::Stones<G::Set>,
        player: Player,
        visit: impl FnMut(Touched<G::Set>, Self::Stones<G::Set>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.moves(grid, stones, player, visit)
    }

    /// A move in the game's words.
    fn name_move(cells: &[Cell]) -> String;

    /// See [`Ruleset::split`].
    #[inline]
    fn split<G: Grid>(
        self,
        grid: &G,
        stones: Self::Stones<G::Set>,
        mut visit: impl FnMut(Self::Stones<G::Set>),
    ) {
        grid.pieces(stones.live(), stones.live(), Self::REACH, |piece| visit(stones.map(|set| set & piece)));
    }

    /// What an image does to the game, if it is a symmetry.
    #[inline]
    fn symmetry(_image: Image) -> Option<Sign> {
        None
    }

    /// See [`Ruleset::closed_form`].
    #[inline]
    fn closed_form<G: Grid>(self, _grid: &G, _stones: Self::Stones<G::Set>) -> Option<i64> {
        None
    }

    /// See [`Ruleset::solitaire`].
    #[inline]
    fn solitaire<S: Bits>(self, _stones: Self::Stones<S>) -> Option<(Player, u32)> {
        None
    }
}

/// Grid rules on one grid.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct OnGrid<R, G> {
    pub(super) rules: R,
    pub(super) grid: G,
}

impl<R: GridRules, G: Grid> Ruleset for OnGrid<R, G> {
    type Position = R::Stones<G::Set>;
    type Move = Touched<G::Set>;

    #[inline(always)]
    fn moves<B>(
        &self,
        position: &Self::Position,
        player: Player,
        visit: impl FnMut(Self::Move, Self::Position) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.rules.moves(&self.grid, *position, player, visit)
    }

    #[inline(always)]
    fn sensible_moves<B>(
        &self,
        position: &Self::Position,
        player: Player,
        visit: impl FnMut(Self::Move, Self::Position) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.rules.sensible_moves(&self.grid, *position, player, visit)
    }

    #[inline(always)]
    fn split(&self, position: &Self::Position, visit: impl FnMut(Self::Position)) {
        self.rules.split(&self.grid, *position, visit);
    }

    #[inline(always)]
    fn normalize(&self, position: Self::Position) -> (Self::Position, bool) {
        self.grid.normalize::<R>(position)
    }

    #[inline]
    fn closed_form(&self, position: &Self::Position) -> Option<i64> {
        self.rules.closed_form(&self.grid, *position)
    }

    #[inline]
    fn solitaire(&self, position: &Self::Position) -> Option<(Player, u32)> {
        self.rules.solitaire(*position)
    }
}
