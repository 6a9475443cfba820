//! The trait that a program implements for its own game.

use std::fmt::Debug;
use std::hash::Hash;

use serde::Serialize;
use serde::de::DeserializeOwned;
use upstar_value::Player;

/// The rules of a game in which two players move in turn, and one who cannot move loses.
///
/// The searches are compiled for each type that implements this, so build with optimisations.
/// [`Position::new`](crate::Position::new) makes a position of it.
///
/// A value of the type holds the game's parameters. Equal values must give every position the same
/// options, since they share a table of solved positions.
///
/// ```
/// use upstar::{Calculator, Player, Position, Ruleset};
///
/// /// Left takes one counter from a heap, and Right takes two.
/// #[derive(Clone, Debug, PartialEq, Eq, Hash)]
/// struct OneOrTwo;
///
/// impl Ruleset for OneOrTwo {
///     type Position = u32;
///
///     fn options(&self, heap: &u32, player: Player) -> impl IntoIterator<Item = u32> {
///         heap.checked_sub(player.pick(1, 2))
///     }
/// }
///
/// let value = Calculator::new().value(&Position::new(&OneOrTwo, &2))?;
/// assert_eq!(value.to_string(), "{1|0}");
/// # Ok::<(), upstar::Error>(())
/// ```
pub trait Ruleset: Clone + Debug + Eq + Hash + Send + Sync + 'static {
    /// A state of play: numbers, tuples, vectors, or a type that derives serde's traits.
    ///
    /// The tables hold it in a compact binary form, which must keep all that its options depend on.
    /// Reports write it as `Debug` does.
    type Position: Debug + PartialEq + Serialize + DeserializeOwned;

    /// Whether the players have the same options. If so, only Left's are asked for, and the far
    /// quicker searches for nim values are used.
    const IMPARTIAL: bool = false;

    /// A promise that no sequence of moves, by either player in any order, goes on for ever.
    ///
    /// Without it, every position that play can reach is listed first, and a game in which one can
    /// come back is solved as a loopy game. With it, a search for the winner can skip most of them.
    /// If the promise is broken, a search ends in an error or at a limit.
    const ALWAYS_ENDS: bool = false;

    /// The position that each of `player`'s moves leaves.
    fn options(
        &self,
        position: &Self::Position,
        player: Player,
    ) -> impl IntoIterator<Item = Self::Position>;

    /// Positions that are played independently, and whose sum has the same game tree as this one.
    ///
    /// Each is solved once, so this is often the greatest saving. Give each in a standard form, such
    /// as the least of its reflections, and leave out those in which nobody can move.
    fn components(&self, position: Self::Position) -> impl IntoIterator<Item = Self::Position> {
        [position]
    }
}
