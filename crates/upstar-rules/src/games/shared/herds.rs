//! What Toads and Frogs shares with Elephants and Rhinos: Left's pieces go right, and Right's left.

use crate::games::prelude::*;

pub(crate) const LETTERS: Letters = Letters::of('t', 'f');

/// Strips have few positions, so long ones still count as small.
pub(crate) const SMALL_WEIGHT: u32 = 16;

#[inline(always)]
pub(crate) fn forward(player: Player) -> Direction {
    player.pick(Direction::East, Direction::West)
}

/// A mirror turns the pieces round, so it must go with an exchange of colours.
#[inline(always)]
pub(crate) fn symmetry(transform: Transform) -> Option<Sign> {
    let is_symmetry = !transform.transposed && transform.mirrored == transform.swapped;
    is_symmetry.then_some(Sign::negates_if(transform.swapped))
}

/// Left's lead in moves, if no piece has an enemy ahead. Each then has one move for each empty
/// square ahead.
pub(crate) fn free_moves<G: Grid>(grid: &G, stones: Pair<G::Set>) -> Option<i64> {
    let mut lead = 0;
    for player in Player::BOTH {
        let mut ahead = stones.pieces(player);
        while !ahead.is_empty() {
            ahead = grid.step(ahead, forward(player)) & stones.live();
            if ahead.meets(stones.pieces(player.opponent())) {
                return None;
            }
            lead += player.signed(i64::from((ahead & stones.empty()).count()));
        }
    }
    Some(lead)
}
