//! Who wins on a graph of moves, by working back from the ends.

use crate::{ByPlayer, Outcome, Player};

/// For each position, the numbers of each player's options, none twice. Play starts at the first.
pub type Moves = [ByPlayer<Vec<usize>>];

/// For each position, those from which `player` can move to it.
pub(super) fn sources(moves: &Moves, player: Player) -> Vec<Vec<usize>> {
    let mut sources = vec![Vec::new(); moves.len()];
    moves.iter().enumerate().for_each(|(from, options)| {
        options[player]
            .iter()
            .for_each(|&to| sources[to].push(from))
    });
    sources
}

/// The outcome. What is never decided is a draw.
pub fn outcome(moves: &Moves) -> Outcome {
    let sources = ByPlayer::from_fn(|player| sources(moves, player));
    let mut untried: Vec<ByPlayer<usize>> = moves
        .iter()
        .map(|options| ByPlayer::from_fn(|player| options[player].len()))
        .collect();
    let mut winners = vec![ByPlayer::<Option<Player>>::default(); moves.len()];
    let stuck =
        (0..moves.len()).flat_map(|at| Player::BOTH.map(|mover| (at, mover, mover.opponent())));
    let mut decided: Vec<_> = stuck
        .filter(|&(at, mover, _)| untried[at][mover] == 0)
        .collect();
    while let Some((at, mover, winner)) = decided.pop() {
        if winners[at][mover].replace(winner).is_some() {
            continue;
        }
        let last = mover.opponent();
        for &from in &sources[last][at] {
            untried[from][last] -= usize::from(winner != last);
            decided.extend(
                (winner == last || untried[from][last] == 0).then_some((from, last, winner)),
            );
        }
    }
    Outcome::from_winners(winners[0])
}
