//! Smith's nim values for impartial games that may go on for ever.

use std::collections::BTreeSet;
use std::fmt;

use crate::{ByPlayer, Outcome, Player, Result, Worker};

use super::moves::sources;
use super::{Choice, Loopy, Moves};

/// A generalised nim value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Smith {
    /// It plays like this Nim heap.
    Finite(u64),
    /// With one of these Nim heaps whoever starts wins, and with any other it is a draw.
    Infinite(BTreeSet<u64>),
}

impl Smith {
    /// The value of the first position, unless the players' moves differ somewhere.
    ///
    /// A position gets the value n if it has options of all smaller values and none of n, and each option
    /// without a value can be answered by a move to n.
    pub fn new(worker: &mut Worker, moves: &Moves) -> Result<Option<Smith>> {
        if moves.iter().any(|ByPlayer([left, right])| left != right) {
            return Ok(None);
        }
        let (sources, mut values) = (sources(moves, Player::Left), vec![None; moves.len()]);
        let (mut is_open, mut value) = (vec![true; moves.len()], 0);
        while is_open.contains(&true) {
            let mut unanswered: Vec<usize> = moves
                .iter()
                .map(|options| {
                    options.0[0]
                        .iter()
                        .filter(|&&next| values[next].is_none())
                        .count()
                })
                .collect();
            let (mut has_move, mut ready) = (
                vec![false; moves.len()],
                Vec::from_iter((0..moves.len()).filter(|&at| is_open[at] && unanswered[at] == 0)),
            );
            worker.spend(sources.iter().map(|some| 1 + some.len() as u64).sum())?;
            while let Some(at) = ready.pop() {
                values[at] = Some(value);
                for &from in &sources[at] {
                    if !std::mem::replace(&mut has_move[from], true) && values[from].is_none() {
                        for &before in &sources[from] {
                            unanswered[before] -= 1;
                            ready.extend(
                                (unanswered[before] == 0 && is_open[before]).then_some(before),
                            );
                        }
                    }
                }
            }
            (0..moves.len()).for_each(|at| is_open[at] &= has_move[at]);
            value += 1;
        }
        Ok(Some(values[0].map_or_else(
            || {
                Smith::Infinite(
                    moves[0].0[0]
                        .iter()
                        .filter_map(|&next| values[next])
                        .collect(),
                )
            },
            Smith::Finite,
        )))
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

    /// The simplest game that has it: a Nim heap, or a pass beside moves to the Nim heaps in its list.
    pub fn game(&self, worker: &mut Worker) -> Result<Loopy> {
        match self {
            Smith::Finite(n) => worker.nimber(*n).map(Loopy::from),
            Smith::Infinite(exits) => {
                let exits = exits
                    .iter()
                    .map(|&n| worker.nimber(n).map(|g| Choice::Value(g.into())));
                let options = exits
                    .chain([Ok(Choice::Position(0))])
                    .collect::<Result<Vec<_>>>()?;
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
