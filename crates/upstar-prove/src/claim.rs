//! What a certificate asserts.

use upstar_value::{Player, Value};

/// What is to be proved of a game.
pub enum Claim {
    /// The result for one starter or for both.
    Winners(Vec<Start>),
    /// Its value.
    Value(Value),
    /// Its nim value, under its own ending.
    NimValue(u64),
}

/// Who starts, and how that ends.
#[derive(Clone, Copy)]
pub struct Start {
    /// The player who moves first.
    pub first: Player,
    /// The winner, or nobody if it is a draw.
    pub winner: Option<Player>,
}
