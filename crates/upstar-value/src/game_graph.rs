//! A game as a graph, for play that need not end.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::{ByPlayer, Player, Result};

/// All the positions that play can reach from several starts, by number.
pub struct GameGraph {
    /// For each position, each player's options, in order and none twice.
    pub moves: Vec<ByPlayer<Vec<usize>>>,
    /// The number of each start. The first is 0.
    pub starts: Vec<usize>,
}

impl GameGraph {
    /// Numbers the positions that `options` leads to. It must charge the budget for each of its calls.
    pub fn explore<P: Clone + Eq + Hash>(
        starts: Vec<P>,
        mut options: impl FnMut(&P, Player) -> Result<Vec<P>>,
    ) -> Result<GameGraph> {
        let mut positions = Vec::new();
        let mut numbers = FxHashMap::default();
        let mut number = |positions: &mut Vec<P>, position: P| {
            *numbers.entry(position).or_insert_with_key(|position| {
                positions.push(position.clone());
                positions.len() - 1
            })
        };
        let starts = starts
            .into_iter()
            .map(|start| number(&mut positions, start))
            .collect();
        let mut moves = Vec::new();
        while let Some(position) = positions.get(moves.len()).cloned() {
            let numbered = |player| -> Result<Vec<usize>> {
                let options = options(&position, player)?.into_iter();
                let mut numbers: Vec<usize> =
                    options.map(|next| number(&mut positions, next)).collect();
                numbers.sort_unstable();
                numbers.dedup();
                Ok(numbers)
            };
            moves.push(ByPlayer::try_from_fn(numbered)?);
        }
        Ok(GameGraph { moves, starts })
    }
}
