//! Smith's nim values for impartial games that may go on for ever.

use std::collections::BTreeSet;
use std::fmt;

use super::moves::{Moves, predecessors};
use super::value::{Choice, Loopy};
use crate::{ByPlayer, Outcome, Player, Result, Worker};

/// A generalised nim value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Smith {
    /// It plays like this Nim heap.
    Finite(u64),
    /// With one of these Nim heaps whoever starts wins, and with any other it is a draw.
    Infinite(BTreeSet<u64>),
}

/// The value of each position of an impartial graph that has a finite one.
///
/// By Smith's rule, a position gets the value n if it has options of all smaller values and none of
/// n, and each option without a value can be answered by a move to n. Each n takes one retrograde
/// pass over the graph.
fn finite_values(worker: &mut Worker, moves: &Moves) -> Result<Vec<Option<u64>>> {
    let count = moves.len();
    let predecessors = predecessors(moves, Player::Left);
    let steps_per_pass = predecessors.iter().map(|some| 1 + some.len() as u64).sum();
    let mut values: Vec<Option<u64>> = vec![None; count];
    // Whether a position has options of all the values so far.
    let mut is_candidate = vec![true; count];
    let mut value = 0;
    while is_candidate.contains(&true) {
        worker.spend(steps_per_pass)?;
        // How many options of each position have no value, and no move to this one either.
        let mut unanswered: Vec<usize> = moves
            .iter()
            .map(|options| {
                let options = options[Player::Left].iter();
                options.filter(|&&next| values[next].is_none()).count()
            })
            .collect();
        let mut reaches_value = vec![false; count];
        let mut ready: Vec<usize> = (0..count)
            .filter(|&at| is_candidate[at] && unanswered[at] == 0)
            .collect();
        while let Some(at) = ready.pop() {
            values[at] = Some(value);
            for &from in &predecessors[at] {
                let is_newly_answered = !reaches_value[from] && values[from].is_none();
                reaches_value[from] = true;
                if !is_newly_answered {
                    continue;
                }
                for &before in &predecessors[from] {
                    unanswered[before] -= 1;
                    if unanswered[before] == 0 && is_candidate[before] {
                        ready.push(before);
                    }
                }
            }
        }
        for (is_candidate, reaches_value) in is_candidate.iter_mut().zip(reaches_value) {
            *is_candidate &= reaches_value;
        }
        value += 1;
    }
    Ok(values)
}

impl Smith {
    /// The value of the first position, unless the players' moves differ somewhere.
    pub fn new(worker: &mut Worker, moves: &Moves) -> Result<Option<Smith>> {
        if moves.iter().any(|ByPlayer([left, right])| left != right) {
            return Ok(None);
        }
        let values = finite_values(worker, moves)?;
        let exits = moves[0][Player::Left]
            .iter()
            .filter_map(|&next| values[next]);
        Ok(Some(match values[0] {
            Some(value) => Smith::Finite(value),
            None => Smith::Infinite(exits.collect()),
        }))
    }

    /// The value of a sum.
    #[must_use]
    pub fn plus(&self, other: &Smith) -> Smith {
        match (self, other) {
            (Smith::Finite(m), Smith::Finite(n)) => Smith::Finite(m ^ n),
            (Smith::Finite(n), Smith::Infinite(exits))
            | (Smith::Infinite(exits), Smith::Finite(n)) => {
                Smith::Infinite(exits.iter().map(|exit| exit ^ n).collect())
            }
            _ => Smith::Infinite(BTreeSet::new()),
        }
    }

    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        match self {
            Smith::Finite(0) => Outcome::Previous,
            Smith::Infinite(exits) if !exits.contains(&0) => Outcome::Draw,
            _ => Outcome::Next,
        }
    }

    /// The simplest game that has it: a Nim heap, or a pass beside moves to the Nim heaps in its
    /// list.
    pub fn game(&self, worker: &mut Worker) -> Result<Loopy> {
        match self {
            Smith::Finite(n) => worker.nimber(*n).map(Loopy::from),
            Smith::Infinite(exits) => {
                let mut options = Vec::new();
                for &exit in exits {
                    options.push(Choice::Value(worker.nimber(exit)?.into()));
                }
                options.push(Choice::Position(0));
                Loopy::new(worker, &[ByPlayer::new(options.clone(), options)])
            }
        }
    }
}

impl fmt::Display for Smith {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Smith::Finite(n) => write!(f, "{n}"),
            Smith::Infinite(exits) => write!(f, "infinity({:?})", Vec::from_iter(exits)),
        }
    }
}
