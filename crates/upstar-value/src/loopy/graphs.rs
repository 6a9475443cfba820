//! The graphs of play in loopy values and in sums, for finding moves.

use super::canonical::StopperArena;
use super::value::Loopy;
use crate::{GameGraph, Player, Result, Worker};

// Allowances for the memory of a sum's graph.
const BYTES_PER_LIST: usize = 128;
const BYTES_PER_MOVE: usize = 24;

/// The positions of the canonical forms of some stoppers.
pub fn graph_of_stoppers(worker: &mut Worker, stoppers: &[&Loopy]) -> Result<GameGraph> {
    let mut arena = StopperArena::new(worker);
    let starts = stoppers
        .iter()
        .map(|stopper| stopper.enter(&mut arena, worker, Player::Left));
    GameGraph::explore(starts.collect::<Result<_>>()?, |&position, player| {
        worker.spend(4)?;
        Ok(arena.positions.options(worker, position)?[player].clone())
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
        lease.grow(
            BYTES_PER_LIST + BYTES_PER_MOVE * options.len(),
            worker.budget(),
        )?;
        Ok(options)
    })
}
