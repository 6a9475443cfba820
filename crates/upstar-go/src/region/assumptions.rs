//! What a search takes for granted about its region.

use upstar_value::ByPlayer;

/// Sets of a region's points, which reading has found.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Assumptions {
    /// Each player's points at the rim of assumed territory. The other player goes there only to
    /// capture.
    pub(crate) rim: ByPlayer<u64>,
    /// The stones that seem alive. Once both players have passed, their chains are agreed to be.
    pub(crate) living: ByPlayer<u64>,
    /// The points inside groups whose eyes are in doubt, where every move is tried.
    pub(crate) eye_space: u64,
}
