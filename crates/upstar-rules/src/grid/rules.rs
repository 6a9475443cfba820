//! The trait for games on a grid.

use std::hash::Hash;
use std::ops::{ControlFlow, Range};

use upstar_value::{ByPlayer, Outcome, Player, Poller, Result, Value, Worker};

use super::{Bits, Direction, Grid, Locator, Reach, Stones};
use crate::{Bitboard, Content, Flow, Move, Refusal, Ruleset, Theory, Tuning};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
        if condition {
            Sign::Negates
        } else {
            Sign::Keeps
        }
    }
}

/// A game on a grid, in which a move's legality does not depend on where the position lies.
pub(crate) trait GridRules: Clone + Eq + Hash + Send + Sync + 'static {
    /// A position. A neutral piece counts as Left's.
    type Stones<S: Bits>: Stones<S>;
    /// The cells of a move.
    type Move<S: Bits>;

    /// See [`Ruleset::TUNING`]: on a grid of one word, and of two.
    const TUNING: [Tuning; 2] = [Tuning::Values, Tuning::Shared];
    /// See [`Ruleset::NEEDS_VETTING`].
    const NEEDS_VETTING: bool = false;

    /// Which cells are joined.
    fn reach(&self) -> Reach;

    /// Whether cells that hold this are in play. If not, they separate regions as blocked ones do.
    fn uses(&self, _content: Content) -> bool {
        true
    }

    /// Whether every way of filling a board is a position, and play is sure to end.
    fn accepts_any_board(&self) -> bool {
        self.is_known_loopfree()
    }

    /// Whether a region of one cell can have a move.
    fn plays_in_one_cell(&self) -> bool {
        false
    }

    /// Whether a move in one place can depend on any other, so that the board is never split.
    #[inline(always)]
    fn is_indivisible(&self) -> bool {
        false
    }

    /// See [`Ruleset::moves`].
    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        stones: Self::Stones<G::Set>,
        player: Player,
        visit: impl FnMut(Self::Move<G::Set>, Self::Stones<G::Set>) -> Flow<B>,
    ) -> Flow<B>;

    /// See [`Ruleset::sensible_moves`].
    #[inline(always)]
    fn sensible_moves<G: Grid, B>(
        &self,
        grid: &G,
        stones: Self::Stones<G::Set>,
        player: Player,
        visit: impl FnMut(Self::Move<G::Set>, Self::Stones<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        self.moves(grid, stones, player, visit)
    }

    /// See [`Ruleset::polled_moves`].
    #[inline(always)]
    fn polled_moves<const SENSIBLE: bool, G: Grid, B>(
        &self,
        _poller: &Poller,
        grid: &G,
        stones: Self::Stones<G::Set>,
        player: Player,
        visit: impl FnMut(Self::Move<G::Set>, Self::Stones<G::Set>) -> Flow<B>,
    ) -> Result<Flow<B>> {
        if const { SENSIBLE } {
            Ok(self.sensible_moves(grid, stones, player, visit))
        } else {
            Ok(self.moves(grid, stones, player, visit))
        }
    }

    /// A move in the game's words.
    fn describe<S: Bits>(&self, made: Self::Move<S>, player: Player, at: Locator) -> Move;

    /// See [`Ruleset::split`].
    #[inline]
    fn split<G: Grid>(
        &self,
        grid: &G,
        stones: Self::Stones<G::Set>,
        mut visit: impl FnMut(Self::Stones<G::Set>),
    ) {
        if self.is_indivisible() {
            return visit(stones);
        }
        grid.pieces(stones.live(), stones.live(), self.reach(), |piece| {
            visit(stones.map(|set| set & piece))
        });
    }

    /// See [`Ruleset::bridges`].
    #[inline(always)]
    fn bridges<G: Grid, B>(
        &self,
        _grid: &G,
        _stones: Self::Stones<G::Set>,
        _visit: impl FnMut([Self::Stones<G::Set>; 3]) -> Flow<B>,
    ) -> Flow<B> {
        Flow::Continue(())
    }

    /// What an image does to the game, if it is a symmetry.
    fn symmetry(&self, image: Image) -> Option<Sign>;

    /// See [`Ruleset::is_impartial`].
    #[inline(always)]
    fn is_impartial(&self) -> bool {
        false
    }

    /// The value under normal play, where a theorem shows it to be an integer.
    #[inline]
    fn closed_form<G: Grid>(&self, _grid: &G, _stones: Self::Stones<G::Set>) -> Option<i64> {
        None
    }

    /// See [`Ruleset::known_outcome`].
    fn known_outcome<G: Grid>(&self, _grid: &G, _stones: Self::Stones<G::Set>) -> Option<Outcome> {
        None
    }

    /// See [`Ruleset::solitaire`].
    #[inline]
    fn solitaire<S: Bits>(&self, _stones: Self::Stones<S>) -> Option<(Player, u32)> {
        None
    }

    /// The most [`GridRules::weight`] of a small component: see [`Ruleset::is_small`].
    #[inline(always)]
    fn small_weight(&self) -> u32 {
        8
    }

    /// See [`Ruleset::weight`].
    #[inline(always)]
    fn weight<S: Bits>(&self, stones: Self::Stones<S>) -> u32 {
        stones.live().count()
    }

    /// See [`Ruleset::mobility`].
    #[inline(always)]
    fn mobility<G: Grid>(&self, _grid: &G, _stones: Self::Stones<G::Set>) -> u32 {
        0
    }

    /// See [`Ruleset::static_eval`].
    #[inline(always)]
    fn static_eval<G: Grid>(&self, grid: &G, stones: Self::Stones<G::Set>) -> i32 {
        /// Enough to count some thousands of moves. A guess is worth no more.
        const MOST_TICKS: u64 = 1 << 13;
        let mut lead = 0;
        for player in Player::BOTH.into_iter().filter(|_| !self.is_impartial()) {
            let poller = Poller::allowing(MOST_TICKS);
            let _ = self.polled_moves::<false, G, ()>(&poller, grid, stones, player, |_, _| {
                lead += player.signed(8);
                Flow::Continue(())
            });
        }
        lead
    }

    /// A direction in which only `player`'s moves join cells, and which may be forbidden to that
    /// player anywhere: see [`Ruleset::lines`].
    #[inline(always)]
    fn crossing(&self, _player: Player) -> Option<Direction> {
        None
    }

    /// See [`Ruleset::is_known_loopfree`].
    fn is_known_loopfree(&self) -> bool {
        true
    }

    /// See [`Ruleset::describe_cycle`].
    fn describe_cycle<S: Bits>(&self, _moves: &[Self::Move<S>]) -> Refusal {
        Refusal::new("play can repeat a position, so it need not end")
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
    type Move = R::Move<G::Set>;

    const TUNING: Tuning = if G::Set::WORDS <= 2 {
        R::TUNING[G::Set::WORDS - 1]
    } else {
        Tuning::Shared
    };
    const NEEDS_VETTING: bool = R::NEEDS_VETTING;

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
        self.rules
            .sensible_moves(&self.grid, *position, player, visit)
    }

    #[inline(always)]
    fn polled_moves<const SENSIBLE: bool, B>(
        &self,
        poller: &Poller,
        position: &Self::Position,
        player: Player,
        visit: impl FnMut(Self::Move, Self::Position) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>> {
        self.rules
            .polled_moves::<SENSIBLE, G, B>(poller, &self.grid, *position, player, visit)
    }

    #[inline(always)]
    fn split(&self, position: &Self::Position, visit: impl FnMut(Self::Position)) {
        self.rules.split(&self.grid, *position, visit);
    }

    #[inline(always)]
    fn normalize(&self, position: Self::Position) -> (Self::Position, bool) {
        self.grid.normalize(
            position,
            #[inline(always)]
            |image| self.rules.symmetry(image),
        )
    }

    #[inline(always)]
    fn bridges<B>(
        &self,
        position: &Self::Position,
        visit: impl FnMut([Self::Position; 3]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.rules.bridges(&self.grid, *position, visit)
    }

    #[inline(always)]
    fn is_impartial(&self) -> bool {
        self.rules.is_impartial()
    }

    #[inline]
    fn theorem(&self, position: &Self::Position, theory: &mut Theory) -> Result<Option<Value>> {
        Ok(self
            .rules
            .closed_form(&self.grid, *position)
            .map(|n| theory.integer(n)))
    }

    fn known_outcome(&self, position: &Self::Position, _: &mut Worker) -> Result<Option<Outcome>> {
        Ok(self.rules.known_outcome(&self.grid, *position))
    }

    #[inline(always)]
    fn is_small(&self, position: &Self::Position) -> bool {
        self.weight(position) <= self.rules.small_weight()
    }

    #[inline(always)]
    fn weight(&self, position: &Self::Position) -> u32 {
        self.rules.weight(*position)
    }

    #[inline(always)]
    fn mobility(&self, position: &Self::Position) -> u32 {
        self.rules.mobility(&self.grid, *position)
    }

    #[inline(always)]
    fn static_eval(&self, position: &Self::Position) -> i32 {
        self.rules.static_eval(&self.grid, *position)
    }

    #[inline(always)]
    fn is_own_negative(&self, position: &Self::Position) -> bool {
        let swap = Image {
            upside_down: false,
            mirrored: false,
            transposed: false,
            swapped: true,
        };
        let keeps = |image| {
            self.rules
                .symmetry(image)
                .filter(|&sign| sign == Sign::Keeps)
        };
        self.rules.is_impartial()
            || (position.is_balanced()
                && self.rules.symmetry(swap) == Some(Sign::Negates)
                && self.grid.normalize(position.swapped(), keeps).0 == *position)
    }

    #[inline(always)]
    fn lines(
        &self,
        position: &Self::Position,
        next: Option<&Self::Position>,
        player: Player,
    ) -> Range<usize> {
        let cells = position.live() ^ next.map_or(G::Set::EMPTY, |next| next.live());
        self.rules
            .crossing(player)
            .map_or(0..0, |on| self.grid.lines(cells, on))
    }

    #[inline(always)]
    fn band(
        &self,
        position: &Self::Position,
        lines: Range<usize>,
        player: Player,
    ) -> Option<Self::Position> {
        let on = self.rules.crossing(player).filter(|_| G::IS_RECTANGLE)?;
        Some(position.map(
            #[inline(always)]
            |set| self.grid.band(set, lines.clone(), on),
        ))
    }

    #[inline(always)]
    fn has_bands(&self) -> bool {
        G::IS_RECTANGLE
            && !self.is_impartial()
            && Player::BOTH
                .into_iter()
                .all(|player| self.rules.crossing(player).is_some())
    }

    #[inline(always)]
    fn on_same_board(&self, columns: u32, board: Bitboard) -> Option<Self::Position> {
        let set = |squares| self.grid.read_rows(columns, squares);
        let empty = set(if self.rules.uses(Content::Empty) {
            board.empty
        } else {
            0
        })?;
        let pieces = ByPlayer::new(
            set(board.pieces[Player::Left])?,
            set(board.pieces[Player::Right])?,
        );
        self.rules
            .accepts_any_board()
            .then(|| Stones::of(empty, pieces))
    }

    fn is_known_loopfree(&self) -> bool {
        self.rules.is_known_loopfree()
    }

    fn describe_cycle(&self, _: &Self::Position, moves: &[Self::Move]) -> Refusal {
        self.rules.describe_cycle(moves)
    }

    #[inline]
    fn solitaire(&self, position: &Self::Position) -> Option<(Player, u32)> {
        self.rules.solitaire(*position)
    }
}
