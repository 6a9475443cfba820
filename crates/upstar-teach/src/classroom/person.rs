//! Who is spoken to, or of.

use std::fmt::{self, Display};

use crate::words::capitalised;

/// One of the two players, as a text calls them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Person {
    You,
    Computer,
    Opponent,
    /// One of two friends: 1 if that one starts, and else 2.
    Friend(u8),
}

impl Display for Person {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Person::You => f.write_str("you"),
            Person::Computer => f.write_str("the computer"),
            Person::Opponent => f.write_str("your opponent"),
            Person::Friend(number) => write!(f, "Player {number}"),
        }
    }
}

impl Person {
    /// `your`, `the computer's`.
    pub(crate) fn possessive(self) -> String {
        match self {
            Person::You => "your".into(),
            other => format!("{other}'s"),
        }
    }

    /// `Your turn`.
    pub(crate) fn turn(self) -> String {
        capitalised(&self.possessive()) + " turn"
    }

    /// A verb in the present tense, as it follows this person.
    pub(crate) fn verb(self, verb: &str) -> String {
        match (self, verb) {
            (Person::You, _) => verb.into(),
            (_, "have") => "has".into(),
            _ => format!("{verb}s"),
        }
    }

    /// With a verb: `you take`, `the computer takes`.
    pub(crate) fn does(self, verb: &str) -> String {
        format!("{self} {}", self.verb(verb))
    }
}
