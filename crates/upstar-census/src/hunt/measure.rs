//! What the hunts that take an expression have in common.

use upstar_game::{Error, Result};
use upstar_solve::Solver;

use crate::family::Member;

/// Works something out from a position.
pub type Measure<'a, T> = &'a mut dyn FnMut(&mut Solver, &Member) -> Result<T>;

/// The error of a hunt that had nothing to measure.
pub(super) fn no_positions(illegal: u64) -> Error {
    Error::input(match illegal {
        0 => "the family has no positions, so nothing was tried".into(),
        _ => format!("the ruleset forbids all {illegal} positions, so nothing was tried"),
    })
}
