//! The ways in which a request about Go can fail.

use upstar_value::Halt;

/// Why there is no analysis.
#[derive(Debug)]
pub enum Failure {
    /// A limit was reached.
    Halt(Halt),
    /// The input is at fault, for this reason.
    Input(String),
    /// The input is well formed, but no position of the game.
    Forbidden(String),
    /// It is sound, but out of reach.
    TooLarge(String),
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Failure {
        Failure::Halt(halt)
    }
}

impl From<Failure> for upstar_game::Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Halt(halt) => halt.into(),
            Failure::Input(cause) => Self::input(cause),
            Failure::Forbidden(cause) => Self::forbidden(cause),
            Failure::TooLarge(cause) => Self::too_large(cause),
        }
    }
}
