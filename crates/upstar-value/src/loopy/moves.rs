//! Who wins on a graph of moves.

use crate::{ByPlayer, Outcome, Player};

/// For each position, the numbers of each player's options, none twice. Play starts at the first.
pub type Moves = [ByPlayer<Vec<usize>>];

/// For each position, those from which `player` can move to it.
pub(super) fn predecessors(moves: &Moves, player: Player) -> Vec<Vec<usize>> {
    let mut predecessors = vec![Vec::new(); moves.len()];
    for (from, options) in moves.iter().enumerate() {
        for &to in &options[player] {
            predecessors[to].push(from);
        }
    }
    predecessors
}

/// Who wins at a position when one player is to move.
struct Decision {
    position: usize,
    mover: Player,
    winner: Player,
}

/// The outcome, by retrograde analysis in linear time. What is never decided is a draw.
pub fn outcome(moves: &Moves) -> Outcome {
    let predecessors = ByPlayer::from_fn(|player| predecessors(moves, player));
    // How many of each player's moves are not yet known to lose.
    let mut hopes: Vec<ByPlayer<usize>> = moves
        .iter()
        .map(|options| ByPlayer::from_fn(|player| options[player].len()))
        .collect();
    let mut pending = Vec::new();
    for (position, options) in moves.iter().enumerate() {
        for mover in Player::BOTH {
            if options[mover].is_empty() {
                pending.push(Decision {
                    position,
                    mover,
                    winner: mover.opponent(),
                });
            }
        }
    }
    let mut winners = vec![ByPlayer::<Option<Player>>::default(); moves.len()];
    while let Some(Decision {
        position,
        mover,
        winner,
    }) = pending.pop()
    {
        if winners[position][mover].is_some() {
            continue;
        }
        winners[position][mover] = Some(winner);
        let last_mover = mover.opponent();
        for &from in &predecessors[last_mover][position] {
            if winner != last_mover {
                hopes[from][last_mover] -= 1;
            }
            if winner == last_mover || hopes[from][last_mover] == 0 {
                pending.push(Decision {
                    position: from,
                    mover: last_mover,
                    winner,
                });
            }
        }
    }
    Outcome::from_winners(winners[0])
}
