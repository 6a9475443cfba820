//! Go endgames: the count, the size of each move, and the best order. Black is Left.
//!
//! Internal to [upstar](https://docs.rs/upstar), with no stability promise. `docs/go.md` gives the method.

mod analysis;
mod board;
mod ko;
mod options;
mod partition;
mod points;
mod position;
mod reading;
mod record;
mod region;
mod report;
mod review;
mod rules;
#[cfg(test)]
mod samples;
mod whole;

pub use analysis::Analysis;
pub use options::Options;
pub use position::{Ko, Shape, shape};
pub use record::Record;
pub use report::{BoardView, LineViews};
pub use review::Review;

use upstar_value::{Halt, Player};

/// Why there is no analysis.
#[derive(Debug)]
pub enum Failure {
    /// A limit was reached.
    Halt(Halt),
    /// The input is at fault, for this reason.
    Input(String),
    /// It is sound, but out of reach.
    TooLarge(String),
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Failure {
        Failure::Halt(halt)
    }
}

fn colour(player: Player) -> &'static str {
    player.pick("Black", "White")
}

impl From<Failure> for upstar_game::Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Halt(halt) => halt.into(),
            Failure::Input(cause) => Self::input(cause),
            Failure::TooLarge(cause) => Self::too_large(cause),
        }
    }
}
