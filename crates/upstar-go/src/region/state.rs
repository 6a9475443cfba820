//! A position of a region, and a move in it.

use smallvec::SmallVec;
use upstar_value::ByPlayer;

use crate::points::of_either;

/// Some points that are still in play. A stone that joins a safe one leaves play, so positions
/// that differ only in such stones are one state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(crate) points: u64,
    /// Stones that might yet be captured.
    pub(crate) stones: ByPlayer<u64>,
    /// The points that are next to a player's safe stones.
    pub(crate) guarded: ByPlayer<u64>,
}

/// A move, and what it leads to.
#[derive(Clone, Copy)]
pub(crate) struct LocalMove {
    pub(crate) point: usize,
    pub(crate) captured: u64,
    /// What the captures are worth, in Black's favour.
    pub(crate) gain: i64,
    /// If it takes a ko, the point at which that could be taken back.
    pub(crate) ko: Option<usize>,
    pub(crate) next: State,
}

pub(crate) type Moves = SmallVec<[LocalMove; 16]>;

/// A state cut into what is plainly territory and what is not.
pub(crate) struct Split {
    /// Black's lead in the territory, with its dead stones.
    pub(crate) score: i64,
    /// The other connected parts, which are independent games.
    pub(crate) parts: SmallVec<[State; 4]>,
}

impl State {
    pub(crate) fn all_stones(&self) -> u64 {
        of_either(self.stones)
    }

    pub(crate) fn empty(&self) -> u64 {
        self.points & !self.all_stones()
    }

    /// The part of this state on some of its points.
    pub(crate) fn within(&self, points: u64) -> State {
        State {
            points,
            stones: ByPlayer::from_fn(|player| self.stones[player] & points),
            guarded: ByPlayer::from_fn(|player| self.guarded[player] & points),
        }
    }

    pub(crate) fn without(&self, points: u64) -> State {
        self.within(self.points & !points)
    }

    /// Two states with no point in common, as one.
    pub(crate) fn union(&self, other: &State) -> State {
        State {
            points: self.points | other.points,
            stones: ByPlayer::from_fn(|player| self.stones[player] | other.stones[player]),
            guarded: ByPlayer::from_fn(|player| self.guarded[player] | other.guarded[player]),
        }
    }
}
