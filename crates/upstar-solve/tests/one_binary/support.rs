//! Positions of the built-in rulesets, and solvers for them.

use upstar_rules::{Argument, Arguments};
use upstar_solve::{Engine, Part, Position, Solver};
use upstar_value::Budget;

/// Runs a test on a new engine, with one thread and no limits.
pub fn with_solver<T>(test: impl FnOnce(&mut Solver) -> T) -> T {
    let engine = Engine::default();
    let budget = Budget::unlimited();
    test(&mut engine.solver(&budget))
}

#[track_caller]
fn position(ruleset: &str, arguments: &[Argument]) -> Position {
    let rulesets = upstar_library::rulesets();
    let entry = rulesets.iter().find(|entry| entry.name == ruleset).unwrap();
    let setup = (entry.build)(Arguments(arguments)).unwrap();
    Part::from_setup(ruleset, setup).into()
}

/// An empty board of a built-in ruleset.
#[track_caller]
pub fn rectangle(ruleset: &str, rows: u64, columns: u64) -> Position {
    position(ruleset, &[Argument::Whole(rows), Argument::Whole(columns)])
}

/// A position of a built-in ruleset, from its text.
#[track_caller]
pub fn board(ruleset: &str, text: &str) -> Position {
    position(ruleset, &[Argument::Text(text.into())])
}

/// The sum of some positions.
pub fn sum(terms: impl IntoIterator<Item = Position>) -> Position {
    Position {
        parts: terms.into_iter().flat_map(|term| term.parts).collect(),
    }
}
