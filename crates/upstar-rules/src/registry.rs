//! The list of built-in rulesets.

use std::sync::Arc;

use upstar_value::Player;

use crate::{Arguments, Diagram, Move, Refusal, Ruleset, games};

/// A move that has been made.
pub struct Turn<'a, R: Ruleset> {
    /// Whose it is.
    pub player: Player,
    /// The position before.
    pub before: &'a R::Position,
    /// The move.
    pub made: R::Move,
    /// The position after.
    pub after: &'a R::Position,
}

/// Puts a move of a ruleset into words. Moves with different effects get different words.
pub type Namer<R> = Arc<dyn Fn(Turn<R>) -> Move + Send + Sync>;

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
    /// The pieces. A board can have millions, so each is made only when it is asked for.
    pub components: Box<dyn Iterator<Item = H::Component>>,
}

impl<H: Host> Setup<H> {
    /// A position of one piece.
    pub(crate) fn whole<R: Ruleset>(
        diagram: Diagram,
        rules: R,
        position: R::Position,
        namer: impl Fn(Turn<R>) -> Move + Send + Sync + 'static,
    ) -> Setup<H> {
        Setup {
            diagram,
            components: Box::new(std::iter::once(H::adopt(rules, position, Arc::new(namer)))),
        }
    }
}

/// A built-in ruleset whose positions add up.
pub type Entry<H> = Listing<Setup<H>>;

/// A built-in ruleset.
pub struct Listing<T> {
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
    pub build: fn(Arguments) -> Result<T, Refusal>,
}

/// Every built-in ruleset but the impartial heap games, in alphabetical order.
pub fn registry<H: Host>() -> Vec<Entry<H>> {
    vec![
        games::amazons::entry(),
        games::arc_kayles::entry(),
        games::backsliding::entry(),
        games::chomp::entry(),
        games::clobber::entry(),
        games::col::entry(),
        games::cram::entry(),
        games::cutcake::entry(),
        games::dawson_pawns::entry(),
        games::domineering::entry(),
        games::elephants::entry(),
        games::fibonacci_nim::entry(),
        games::fission::entry(),
        games::fox_and_geese::entry(),
        games::hackenbush::entry(),
        games::konane::entry(),
        games::maundy_cake::entry(),
        games::mock_turtles::entry(),
        games::moore_nim::entry(),
        games::nimble::entry(),
        games::node_kayles::entry(),
        games::nogo::entry(),
        games::partizan_heaps::entry(),
        games::push::entry(),
        games::ruler::entry(),
        games::shove::entry(),
        games::ski_jumps::entry(),
        games::snort::entry(),
        games::staircase_nim::entry(),
        games::toads_frogs::entry(),
        games::token::entry(),
        games::toppling::entry(),
        games::turning_turtles::entry(),
        games::wythoff::entry(),
    ]
}
