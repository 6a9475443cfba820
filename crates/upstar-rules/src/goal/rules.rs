//! What a search needs to know of a positional game.

use upstar_value::{ByPlayer, Player};

/// A set of cells, which are numbered in reading order.
pub type Set = u128;
/// Each player's stones.
pub type Stones = ByPlayer<Set>;

/// What the rules can tell of a position without search.
///
/// A *carrier* is a set of empty cells within which the winner can win: the loser might as well
/// be given all the others. In a game where that does not hold, it is every cell.
pub enum Study {
    /// Whether the player to move gets what that player wants, and the winner's carrier.
    Decided(bool, Set),
    /// It takes a search.
    Open {
        /// A position with the same result, in which cells that are as good as taken are filled.
        stones: Stones,
        /// The filled cells that each player would have to defend.
        reserved: Stones,
        /// The moves worth trying, best first.
        moves: Vec<u32>,
        /// The opponent's carrier against all other moves.
        threats: Set,
    },
}

/// The rules of a positional game on one board.
pub trait Goal: Send + Sync {
    /// Whether these stones of `player`'s have reached the goal.
    fn is_reached(&self, player: Player, stones: Set) -> bool;

    /// Whether a full board can have no winner.
    fn has_draws(&self) -> bool;

    /// Studies a position that nobody has won yet. `hero` wants to win, and the other player to
    /// prevent it.
    fn study(&self, stones: Stones, mover: Player, hero: Player) -> Study;

    /// Permutations of the cells that keep each player's goal, each as the image of every cell.
    fn symmetries(&self) -> Vec<Vec<u32>>;
}
