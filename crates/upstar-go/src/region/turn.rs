//! Whose move it is in a region.
//!
//! Territory scoring is played in two phases. Two passes end the first. In the second, which
//! stands for the agreement on dead stones, a stone costs its owner no territory.

use upstar_value::Player;

use super::state::LocalMove;

/// What a player does in one turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    Play(u8),
    Pass,
}

/// Whose move it is, and what has just happened.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Turn {
    pub(super) mover: Player,
    /// Where the mover may not take a ko back.
    pub(super) ban: Option<u8>,
    follows_pass: bool,
    pub(super) is_second_phase: bool,
}

impl Choice {
    pub(super) fn point(self) -> Option<usize> {
        match self {
            Choice::Play(point) => Some(point.into()),
            Choice::Pass => None,
        }
    }
}

impl Turn {
    pub(super) fn first(mover: Player) -> Turn {
        Turn {
            mover,
            ban: None,
            follows_pass: false,
            is_second_phase: false,
        }
    }

    pub(super) fn first_of_second_phase(mover: Player) -> Turn {
        Turn {
            is_second_phase: true,
            ..Turn::first(mover)
        }
    }

    pub(super) fn after(self, made: &LocalMove) -> Turn {
        Turn {
            mover: self.mover.opponent(),
            ban: made.ko.map(|point| point as u8),
            follows_pass: false,
            ..self
        }
    }

    /// The turn after a pass, unless that ends the game.
    pub(super) fn after_pass(self) -> Option<Turn> {
        let mover = self.mover.opponent();
        match (self.follows_pass, self.is_second_phase) {
            (true, true) => None,
            (true, false) => Some(Turn::first_of_second_phase(mover)),
            (false, _) => Some(Turn {
                mover,
                ban: None,
                follows_pass: true,
                ..self
            }),
        }
    }
}
