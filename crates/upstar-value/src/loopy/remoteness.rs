//! How far off a win is. A move that keeps a win need not bring it nearer, and a player who makes
//! only such moves may play for ever.

use std::collections::VecDeque;

use super::moves::{Moves, predecessors};
use crate::{ByPlayer, Player, Result, Worker};

/// For each position and player to move, the number of moves within which `winner` can force a win.
///
/// This is retrograde analysis, breadth first, so that each position is settled at its least
/// distance.
pub fn remoteness(
    worker: &mut Worker,
    moves: &Moves,
    winner: Player,
) -> Result<Vec<ByPlayer<Option<usize>>>> {
    let loser = winner.opponent();
    let predecessors = ByPlayer::from_fn(|player| predecessors(moves, player));
    // How many of the loser's moves are not yet known to lose.
    let mut escapes: Vec<usize> = moves.iter().map(|options| options[loser].len()).collect();
    let mut distances = vec![ByPlayer::<Option<usize>>::default(); moves.len()];
    let mut settled = VecDeque::new();
    for stuck in (0..moves.len()).filter(|&at| escapes[at] == 0) {
        distances[stuck][loser] = Some(0);
        settled.push_back((stuck, loser));
    }
    while let Some((at, mover)) = settled.pop_front() {
        let last = mover.opponent();
        worker.spend(1 + predecessors[last][at].len() as u64 / 8)?;
        for &from in &predecessors[last][at] {
            if last == loser {
                escapes[from] -= 1;
            }
            if distances[from][last].is_none() && (last == winner || escapes[from] == 0) {
                distances[from][last] = distances[at][mover].map(|distance| distance + 1);
                settled.push_back((from, last));
            }
        }
    }
    Ok(distances)
}
