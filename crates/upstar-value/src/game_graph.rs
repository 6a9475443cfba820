//! A game as a graph, for play that need not end.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::{ByPlayer, Player, Result};

/// Numbers positions from 0 in the order in which they are first met. Taking them up in that order
/// makes a breadth-first search.
pub(crate) struct Numbering<P> {
    positions: Vec<P>,
    numbers: FxHashMap<P, usize>,
}

impl<P: Clone + Eq + Hash> Numbering<P> {
    pub(crate) fn new(starts: impl IntoIterator<Item = P>) -> Self {
        let mut numbering = Numbering {
            positions: Vec::new(),
            numbers: FxHashMap::default(),
        };
        for start in starts {
            numbering.number(start);
        }
        numbering
    }

    /// The number of a position, which is the next one if the position is new.
    pub(crate) fn number(&mut self, position: P) -> usize {
        *self.numbers.entry(position).or_insert_with_key(|position| {
            self.positions.push(position.clone());
            self.positions.len() - 1
        })
    }

    /// The position with this number, if so many have been met.
    pub(crate) fn position(&self, number: usize) -> Option<P> {
        self.positions.get(number).cloned()
    }
}

/// All the positions that play can reach from several starts, by number.
pub struct GameGraph {
    /// For each position, each player's options, in order and none twice.
    pub moves: Vec<ByPlayer<Vec<usize>>>,
    /// The number of each start. The first is 0.
    pub starts: Vec<usize>,
}

impl GameGraph {
    /// Numbers the positions that `options` leads to. It must charge the budget for each of its
    /// calls.
    pub fn explore<P: Clone + Eq + Hash>(
        starts: Vec<P>,
        mut options: impl FnMut(&P, Player) -> Result<Vec<P>>,
    ) -> Result<GameGraph> {
        let mut numbering = Numbering::new([]);
        let starts = starts
            .into_iter()
            .map(|start| numbering.number(start))
            .collect();
        let mut moves = Vec::new();
        while let Some(position) = numbering.position(moves.len()) {
            moves.push(ByPlayer::try_from_fn(|player| -> Result<Vec<usize>> {
                let options = options(&position, player)?.into_iter();
                let mut numbers: Vec<usize> = options.map(|next| numbering.number(next)).collect();
                numbers.sort_unstable();
                numbers.dedup();
                Ok(numbers)
            })?);
        }
        Ok(GameGraph { moves, starts })
    }
}
