//! How far off a win is. A move that keeps a win need not bring it nearer, and a player who makes only such
//! moves may play for ever.

use std::collections::VecDeque;

use crate::{ByPlayer, GameGraph, Player, Result, Worker};

use super::arena::StopperArena;
use super::moves::sources;
use super::{Loopy, Moves};

/// For each position and player to move, the number of moves within which `winner` can force a win.
///
/// This is retrograde analysis, breadth first, so that each position is settled at its least distance.
pub fn remoteness(
    worker: &mut Worker,
    moves: &Moves,
    winner: Player,
) -> Result<Vec<ByPlayer<Option<usize>>>> {
    let loser = winner.opponent();
    let sources = ByPlayer::from_fn(|player| sources(moves, player));
    let mut escapes: Vec<usize> = moves.iter().map(|options| options[loser].len()).collect();
    let mut distances = vec![ByPlayer::<Option<usize>>::default(); moves.len()];
    let mut settled = VecDeque::new();
    for stuck in (0..moves.len()).filter(|&at| escapes[at] == 0) {
        distances[stuck][loser] = Some(0);
        settled.push_back((stuck, loser));
    }
    while let Some((at, mover)) = settled.pop_front() {
        let last = mover.opponent();
        worker.spend(1 + sources[last][at].len() as u64 / 8)?;
        for &from in &sources[last][at] {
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

/// The positions of the canonical forms of some stoppers.
pub fn graph_of_stoppers(worker: &mut Worker, stoppers: &[&Loopy]) -> Result<GameGraph> {
    let mut arena = StopperArena::new(worker);
    let starts = stoppers
        .iter()
        .map(|stopper| arena.enter(worker, &stopper.0[Player::Left]));
    GameGraph::explore(starts.collect::<Result<_>>()?, |&position, player| {
        worker.spend(4)?;
        Ok(arena.options(worker, position)?[player].clone())
    })
}

/// The positions of a sum. Its kth start is the sum of the terms' kth starts.
pub fn graph_of_sum(worker: &mut Worker, terms: [&GameGraph; 2]) -> Result<GameGraph> {
    let [first, second] = terms;
    let lease = worker.store().meter().lease();
    let starts = first
        .starts
        .iter()
        .zip(&second.starts)
        .map(|(&a, &b)| [a, b])
        .collect();
    GameGraph::explore(starts, |&[a, b], player| {
        let in_first = first.moves[a][player].iter().map(|&next| [next, b]);
        let in_second = second.moves[b][player].iter().map(|&next| [a, next]);
        let options: Vec<_> = in_first.chain(in_second).collect();
        worker.spend(1 + options.len() as u64)?;
        lease.grow(128 + 24 * options.len(), worker.budget())?;
        Ok(options)
    })
}
