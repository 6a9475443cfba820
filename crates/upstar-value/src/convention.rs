//! Play conventions.

/// What decides the winner once play has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PlayConvention {
    /// The last player to move wins. Endless play is a draw.
    Normal,
    /// The last player to move loses.
    Misere,
    /// The first player to reach a goal wins. If neither does, it is a draw.
    Goal,
    /// The player with the higher score wins.
    Score,
}
