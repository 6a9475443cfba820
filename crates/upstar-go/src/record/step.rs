//! What one node of a record does.

use upstar_value::{ByPlayer, Player};

use crate::points::Points;

/// A stone that is played, or a pass if it has no point.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Move {
    pub(crate) player: Player,
    pub(crate) point: Option<usize>,
}

impl Move {
    /// The moves of a line of points and passes, in which the players take turns.
    pub(crate) fn alternating(first: Player, line: &[Option<usize>]) -> impl Iterator<Item = Move> {
        let players = [first, first.opponent()].into_iter().cycle();
        players
            .zip(line)
            .map(|(player, &point)| Move { player, point })
    }
}

/// One node of the main line.
#[derive(Clone, Default)]
pub(crate) struct Step {
    /// The stones that are put on the board before the move, if it has any.
    pub(crate) setup: Option<Setup>,
    pub(crate) made: Option<Move>,
    /// Who is said to play next.
    pub(crate) turn: Option<Player>,
    /// The stones that are marked.
    pub(crate) safe: Points,
    pub(crate) dead: Points,
    /// Marked territory, in which the other player's stones are dead.
    pub(crate) territory: ByPlayer<Points>,
}

/// Points that are cleared, and then stones that are added.
#[derive(Clone, Copy, Default)]
pub(crate) struct Setup {
    pub(crate) cleared: Points,
    pub(crate) added: ByPlayer<Points>,
}
