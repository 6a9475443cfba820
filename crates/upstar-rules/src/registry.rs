//! The list of built-in rulesets.

use std::sync::Arc;

use upstar_value::Player;

use crate::{Arguments, Diagram, Move, Refusal, Ruleset, games};

/// Puts a move of a ruleset into words.
pub type Namer<R> = Arc<dyn Fn(<R as Ruleset>::Move, Player) -> Move + Send + Sync>;

/// Whoever searches positions. It gets each with its concrete type, and erases that as it sees fit.
pub trait Host: 'static {
    /// An independent piece of a position.
    type Component;

    /// Takes one piece.
    fn adopt<R: Ruleset>(rules: R, position: R::Position, namer: Namer<R>) -> Self::Component;
}

/// A legal position: its picture, and the independent pieces whose sum it is.
pub struct Setup<H: Host> {
    /// The picture.
    pub diagram: Diagram,
    /// The pieces.
    pub components: Vec<H::Component>,
}

/// A built-in ruleset.
pub struct Entry<H: Host> {
    /// Its name in the calculator.
    pub name: &'static str,
    /// The parameters of each way to call it.
    pub signatures: &'static [&'static [&'static str]],
    /// The rules, in a sentence or two.
    pub rules: &'static str,
    /// Where the game is described.
    pub source: &'static str,
    /// An expression, and what it prints.
    pub example: [&'static str; 2],
    /// Makes a position from as many arguments as one of the signatures has.
    pub build: fn(Arguments) -> Result<Setup<H>, Refusal>,
}

/// Every built-in ruleset but the impartial heap games, in alphabetical order.
pub fn registry<H: Host>() -> Vec<Entry<H>> {
    vec![
        games::amazons::entry(),
        games::clobber::entry(),
        games::domineering::entry(),
        games::toads_frogs::entry(),
    ]
}
