//! What a search needs to know of a game.

use std::hash::Hash;
use std::ops::{ControlFlow, Range};

use upstar_value::{KeyedTable, Outcome, Player, Poller, Result, Value, Worker};

use crate::{Bitboard, Key, Refusal};

/// The most lines in a [`Ruleset::band`].
pub const TALLEST_BAND: usize = 4;

/// Whether to go on to the next move.
pub type Flow<B> = ControlFlow<B>;

/// What a theorem may work with.
pub struct Theory<'a, 's> {
    /// The thread's worker.
    pub worker: &'a mut Worker<'s>,
    /// A table for the ruleset's own use, which lasts as long as the worker's store.
    pub notes: &'a KeyedTable,
}

impl Theory<'_, '_> {
    pub(crate) fn integer(&self, n: i64) -> Value {
        Value::number(self.worker.store().integer(n))
    }
}

/// Which searches are compiled for one ruleset alone. The others run on its positions as plain words,
/// a few times more slowly. Each such search adds seconds to a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tuning {
    /// None.
    Shared,
    /// The search for values.
    Values,
    /// That, and the search for the winner of a partizan game.
    Partizan,
    /// That, and the search for the winner of an impartial game.
    Impartial,
}

/// The rules of a game in which play always ends. Only [`Ruleset::moves`] is required.
///
/// Two equal rulesets must give every position the same moves, since they share one table.
pub trait Ruleset: Clone + Eq + Hash + Send + Sync + 'static {
    /// A state of play.
    type Position: Key;
    /// Enough to name a move. A search ignores it, so it should cost nothing to make.
    type Move;

    /// Which searches are compiled for it.
    const TUNING: Tuning = Tuning::Values;
    /// Whether [`Ruleset::is_known_loopfree`] can be false.
    const NEEDS_VETTING: bool = false;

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

    /// [`Ruleset::moves`] or, if `SENSIBLE`, [`Ruleset::sensible_moves`], within the limits.
    ///
    /// Searches call this. A visitor can stop only at a move, so rules that may work long between moves, as
    /// a rule file may, must have their own version, which ticks the poller.
    #[inline(always)]
    fn polled_moves<const SENSIBLE: bool, B>(
        &self,
        _poller: &Poller,
        position: &Self::Position,
        player: Player,
        visit: impl FnMut(Self::Move, Self::Position) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>> {
        if const { SENSIBLE } {
            Ok(self.sensible_moves(position, player, visit))
        } else {
            Ok(self.moves(position, player, visit))
        }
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

    /// Visits triples `[bank, longer, rest]` of smaller positions, such that under normal play the value of a component
    /// lies between `bank + rest` and `longer + rest`. The first two should be cheap.
    #[inline]
    fn bridges<B>(
        &self,
        _position: &Self::Position,
        _visit: impl FnMut([Self::Position; 3]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        ControlFlow::Continue(())
    }

    /// Whether both players always have the same moves.
    #[inline]
    fn is_impartial(&self) -> bool {
        false
    }

    /// The value under normal play, where a theorem gives it. The position need not have been split.
    #[inline]
    fn theorem(&self, _position: &Self::Position, _theory: &mut Theory) -> Result<Option<Value>> {
        Ok(None)
    }

    /// The outcome under normal play, where a theorem gives that but not the value.
    fn known_outcome(
        &self,
        _position: &Self::Position,
        _worker: &mut Worker,
    ) -> Result<Option<Outcome>> {
        Ok(None)
    }

    /// In an impartial game, visits exactly the moves that leave this nim value, if a theorem tells
    /// which they are.
    fn moves_to_nimber<B>(
        &self,
        _position: &Self::Position,
        _nim_value: u64,
        _visit: impl FnMut(Self::Move, Self::Position) -> ControlFlow<B>,
    ) -> Option<ControlFlow<B>> {
        None
    }

    /// Whether a component's value is cheap enough for a search for the winner to use it in its place.
    #[inline]
    fn is_small(&self, _position: &Self::Position) -> bool {
        true
    }

    /// Roughly the logarithm of the cost of searching a position.
    #[inline]
    fn weight(&self, _position: &Self::Position) -> u32 {
        0
    }

    /// Roughly the number of moves. Among positions of one weight, a search tries those with fewer first.
    #[inline]
    fn mobility(&self, _position: &Self::Position) -> u32 {
        0
    }

    /// A guess at how far Left is ahead, in sixteenths of a move. It only orders a search.
    #[inline]
    fn static_eval(&self, _position: &Self::Position) -> i32 {
        0
    }

    /// Whether a component in normal form is known to have the same tree as its negative.
    #[inline]
    fn is_own_negative(&self, _position: &Self::Position) -> bool {
        self.is_impartial()
    }

    /// For a position that is a stack of lines, which only `player`'s moves cross: the numbers of its lines,
    /// or of those that a move to `next` changes. However the stack is cut into bands, `player` does at least
    /// as well in the position as in their sum.
    #[inline]
    fn lines(
        &self,
        _position: &Self::Position,
        _next: Option<&Self::Position>,
        _player: Player,
    ) -> Range<usize> {
        0..0
    }

    /// What lies in some of those [`Ruleset::lines`].
    #[inline]
    fn band(
        &self,
        _position: &Self::Position,
        _lines: Range<usize>,
        _player: Player,
    ) -> Option<Self::Position> {
        None
    }

    /// Whether it is partizan, and has bands for both players. They make searches for the winner so quick
    /// that those are used to find values too.
    #[inline]
    fn has_bands(&self) -> bool {
        false
    }

    /// Another position on the same rectangle, for a ruleset that was made for the whole of one and
    /// under which every board is legal.
    #[inline]
    fn on_same_board(&self, _columns: u32, _board: Bitboard) -> Option<Self::Position> {
        None
    }

    /// Whether play is known to end, with no [`Ruleset::fault`] on the way. If not, every position
    /// that play can reach is examined before any search.
    fn is_known_loopfree(&self) -> bool {
        true
    }

    /// Why the moves of a position cannot be worked out, if they cannot.
    fn fault(&self, _poller: &Poller, _position: &Self::Position) -> Result<Option<Refusal>> {
        Ok(None)
    }

    /// What to say of these moves, which lead from a position back to it.
    fn describe_cycle(&self, _position: &Self::Position, _moves: &[Self::Move]) -> Refusal {
        Refusal::new("play can repeat a position, so it need not end")
    }

    /// If one player can never move again: the other, and a bound on how many moves that one has.
    #[inline]
    fn solitaire(&self, _position: &Self::Position) -> Option<(Player, u32)> {
        None
    }
}
