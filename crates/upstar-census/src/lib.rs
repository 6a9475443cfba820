//! Sweeps of whole families of positions, the SQLite file that holds their values, and questions about them.
//!
//! Internal to [upstar](https://docs.rs/upstar), with no stability promise. `docs/census.md` specifies the file.

mod cuts;
mod database;
mod family;
mod hunt;
mod ledger;
mod list;
mod merge;
mod questions;
mod recheck;
mod shapes;
mod statistics;
mod sweep;
mod table;

use upstar_solve::{Position, Solver};
use upstar_value::{Halt, Notation};

pub use cuts::{Cut, cuts};
pub use database::{Database, Wait, is_census};
pub use family::{Family, Kind, Request};
pub use hunt::{counterexample, maximise};
pub use list::{List, ListOptions};
pub use questions::{Questions, View};
pub use recheck::Mutability;
pub use sweep::{Progress, Summary, Sweep};
pub use table::Table;

/// The text under which a census stores a value.
pub fn value_text(solver: &mut Solver, g: upstar_value::Value) -> Result<String, Halt> {
    /// A value with a longer text is stored in the compact form.
    const LONGEST: usize = 1 << 16;
    solver
        .text_within(g, Notation::Ascii, LONGEST)?
        .map_or_else(|| solver.text(g, Notation::Compact), Ok)
}

/// Why a census cannot go on.
#[derive(Debug)]
pub enum Failure {
    /// The request or the file is at fault: the cause, and how to mend it.
    Input(String, Option<String>),
    /// The request is past a limit, or the disk is full.
    Limit(String),
    /// Another program has the file locked.
    Busy(String),
    /// The wait for it was cut short.
    Halt(Halt),
}

impl Failure {
    fn input(cause: impl Into<String>) -> Failure {
        Failure::Input(cause.into(), None)
    }

    fn hinted(cause: impl Into<String>, hint: impl Into<String>) -> Failure {
        Failure::Input(cause.into(), Some(hint.into()))
    }
}

/// Why a ruleset made no position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The rules say that there is no such position. Only this makes one illegal.
    Forbidden,
    /// The text or the rules have a mistake.
    Mistake,
    /// A limit stopped the work, or the position is of a kind that has no value.
    Fatal,
}

/// The caller's own kind of error.
pub trait Error: From<upstar_game::Error> + From<Halt> + From<Failure> + Send {
    /// What kind it is.
    fn fault(&self) -> Fault;

    /// The same error, with some words on where it arose before its cause.
    #[must_use]
    fn after(self, words: &str) -> Self;
}

/// Parts the errors of a trial, which only show that something cannot be read, from the fatal ones.
fn unless_fatal<T, E: Error>(result: Result<T, E>) -> Result<Result<T, E>, E> {
    match result {
        Err(error) if error.fault() == Fault::Fatal => Err(error),
        other => Ok(other),
    }
}

/// The position with this text, or none if the ruleset forbids it.
fn legal<E: Error>(made: Result<Position, E>, text: &str) -> Result<Option<Position>, E> {
    match made {
        Ok(position) => Ok(Some(position)),
        Err(error) => match error.fault() {
            Fault::Forbidden => Ok(None),
            Fault::Mistake => Err(error.after(&format!("at \"{text:.60}\""))),
            Fault::Fatal => Err(error),
        },
    }
}

/// What a ruleset is applied to.
#[derive(Clone, Copy)]
pub enum Setting<'a> {
    /// A board or a graph.
    Text(&'a str),
    /// Heaps.
    Numbers(&'a [u64]),
}

/// A ruleset. It makes a position, or says why there is no such position.
pub type Ruleset<'a, E> = &'a (dyn Fn(&mut Solver, Setting) -> Result<Position, E> + Sync);

impl Error for upstar_game::Error {
    fn fault(&self) -> Fault {
        match (self.kind(), self.topic()) {
            (upstar_game::ErrorKind::Input, upstar_game::Topic::ForbiddenPosition) => {
                Fault::Forbidden
            }
            (upstar_game::ErrorKind::Input, upstar_game::Topic::KindOfGame) => Fault::Fatal,
            (upstar_game::ErrorKind::Input, _) => Fault::Mistake,
            _ => Fault::Fatal,
        }
    }

    fn after(self, words: &str) -> Self {
        self.reworded(|cause| format!("{words}: {cause}"))
    }
}

impl From<Failure> for upstar_game::Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Input(cause, hint) => Self::input(cause).with_some_hint(hint),
            Failure::Limit(cause) => Self::too_large(cause),
            Failure::Busy(cause) => Self::input(cause).with_hint("try again when it has finished"),
            Failure::Halt(halt) => halt.into(),
        }
    }
}
