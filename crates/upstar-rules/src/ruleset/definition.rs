//! What defines a game: its positions and its moves.

use std::hash::Hash;
use std::ops::ControlFlow;

use upstar_value::Player;

use crate::{Key, RulesId};

/// Whether to go on to the next move.
pub type Flow<B> = ControlFlow<B>;

/// Which searches are compiled for one ruleset alone.
///
/// The others are compiled once for all rulesets, and see positions as plain words. They are a few
/// times slower where a move costs a few instructions, and lose less where it costs more. Each
/// search of a ruleset's own adds seconds to a build.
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

/// The rules of a game for two players, who know everything and leave nothing to chance.
///
/// Two equal rulesets must give every position the same moves, since they share one table.
pub trait Ruleset: Clone + Eq + Hash + Send + Sync + 'static {
    /// A state of play.
    type Position: Key;
    /// Enough to name a move. A search ignores it, so it should cost nothing to make.
    type Move;

    /// Which searches are compiled for it.
    const TUNING: Tuning = Tuning::Shared;

    /// What tells these rules from all others in any process. It must hold everything on which the
    /// moves of a position's words depend. Rules whose positions mean nothing outside this process
    /// have none.
    fn identity(&self) -> Option<RulesId>;

    /// Visits each of `player`'s moves, with the position that it leaves.
    fn moves<B>(
        &self,
        position: &Self::Position,
        player: Player,
        visit: impl FnMut(Self::Move, Self::Position) -> Flow<B>,
    ) -> Flow<B>;

    /// Whether both players always have the same moves.
    #[inline]
    fn is_impartial(&self) -> bool {
        false
    }
}
