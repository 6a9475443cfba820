//! A built-in ruleset, as the calculator, the manual and the tests know it.

use crate::editor::Editor;
use crate::{Arguments, Refusal, Sample, Setup};

/// A built-in ruleset whose positions add up.
pub type Entry<H> = Listing<Setup<H>>;

/// A built-in ruleset, whose positions are a `T`.
pub struct Listing<T> {
    /// Its name in the calculator.
    pub name: &'static str,
    /// Where the manual lists it.
    pub genre: Genre,
    /// The parameters of each way to call it.
    pub signatures: &'static [&'static [&'static str]],
    /// The rules, in a sentence or two.
    pub rules: &'static str,
    /// Where the game is described.
    pub source: &'static str,
    /// An expression, and what it prints.
    pub example: [&'static str; 2],
    /// How to draw each argument of a position that is small enough for a plain search.
    pub sample: &'static [Sample],
    /// How its positions are changed by hand.
    pub editor: Editor,
    /// Makes a position from as many arguments as one of the signatures has.
    pub build: fn(Arguments) -> Result<T, Refusal>,
}

/// What a game is played on, or for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Genre {
    /// A board of squares.
    Grid,
    /// Rows of squares.
    Strip,
    /// Numbers.
    Heaps,
    /// Vertices and edges.
    Graph,
    /// It is won by reaching a goal, and not by moving last.
    Goal,
}
