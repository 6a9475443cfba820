//! Game trees, with each position once.

use rustc_hash::FxHashMap;
use upstar_value::{ByPlayer, Player, Result, Value};

use crate::graph::Graph;
use crate::{Position, Solver};

/// One position of a tree.
pub struct TreeNode {
    /// The position.
    pub position: Position,
    /// Its value.
    pub value: Value,
    /// The nodes that each player can move to. They are not listed where the tree is cut short.
    pub options: ByPlayer<Vec<usize>>,
}

impl Position {
    /// The positions that play can reach, this one first, or `None` if there are more than `most`.
    /// Positions that look the same and play the same share a node. `opens` is told a node's distance and
    /// value, and says whether to follow its moves.
    pub fn tree(
        &self,
        solver: &mut Solver,
        most: usize,
        opens: &dyn Fn(usize, Value) -> bool,
    ) -> Result<Option<Vec<TreeNode>>> {
        let mut graph = Graph::new(solver);
        let poller = solver.poller();
        let mut key = |position: &Position| {
            let diagrams: Vec<_> = position
                .parts
                .iter()
                .map(|part| part.diagram.clone())
                .collect();
            graph.sum(&poller, position).map(|sum| (sum, diagrams))
        };
        let mut numbers = FxHashMap::from_iter([(key(self)?, 0)]);
        let (mut waiting, mut nodes) = (vec![(self.clone(), 0)], Vec::new());
        while let Some((position, distance)) = waiting.get(nodes.len()).cloned() {
            let (value, mut options) = (position.value(solver)?, ByPlayer::<Vec<usize>>::default());
            for player in Player::BOTH.into_iter().filter(|_| opens(distance, value)) {
                for play in position.moves(solver, player)? {
                    let next = play.result(&position);
                    let number = *numbers.entry(key(&next)?).or_insert(waiting.len());
                    if number == waiting.len() {
                        waiting.push((next, distance + 1));
                    }
                    if waiting.len() > most {
                        return Ok(None);
                    }
                    if !options[player].contains(&number) {
                        options[player].push(number);
                    }
                }
            }
            nodes.push(TreeNode {
                position,
                value,
                options,
            });
        }
        Ok(Some(nodes))
    }
}
