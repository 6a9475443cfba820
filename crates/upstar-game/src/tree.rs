//! Game trees, with each position once.

use rustc_hash::FxHashMap;
use upstar_value::{ByPlayer, Player};

use crate::error::Result;
use crate::kind::Game;
use crate::referee::Referee;

/// The positions that play can reach, the start first. Positions that look the same and play the
/// same share a node, but no line of play leads back to a node that it has passed.
pub struct GameTree {
    /// The nodes, in the order of their distance from the start.
    pub nodes: Vec<TreeNode>,
}

/// One position of a tree.
pub struct TreeNode {
    /// The position.
    pub game: Game,
    /// The fewest moves that reach it.
    pub depth: usize,
    /// The nodes that each player can move to. They are not listed where the tree is cut short.
    pub options: ByPlayer<Vec<usize>>,
    /// Whether this is a leaf that stands for a position above it, to which play has come back.
    pub is_repetition: bool,
}

/// Says whether to follow the moves of a node.
pub type Opens<'a> = &'a dyn Fn(&mut Referee, &TreeNode) -> Result<bool>;

impl GameTree {
    /// The tree of a game, or `None` if it has more than `most` nodes.
    pub fn new(
        referee: &mut Referee,
        start: &Game,
        most: usize,
        opens: Opens,
    ) -> Result<Option<GameTree>> {
        let mut tree = GameTree { nodes: Vec::new() };
        let root = tree.add(start.clone(), 0);
        let mut numbers = FxHashMap::from_iter([(start.identity(referee)?, root)]);
        // For each node to which play comes back, the leaf that stands for it.
        let mut repetitions = FxHashMap::default();

        // Breadth first: the nodes that are added while one is opened wait at the end.
        for parent in 0.. {
            let Some(node) = tree.nodes.get(parent) else {
                break;
            };
            if node.is_repetition || !opens(referee, node)? {
                continue;
            }
            let game = node.game.clone();
            let depth = node.depth + 1;
            for player in Player::BOTH {
                for made in game.moves(referee, player)? {
                    let mut child = *numbers
                        .entry(made.next.identity(referee)?)
                        .or_insert_with(|| tree.add(made.next.clone(), depth));
                    if game.may_be_endless() && tree.leads_to(child, parent) {
                        child = *repetitions
                            .entry(child)
                            .or_insert_with(|| tree.add(made.next, depth));
                        tree.nodes[child].is_repetition = true;
                    }
                    if tree.nodes.len() > most {
                        return Ok(None);
                    }
                    let options = &mut tree.nodes[parent].options[player];
                    if !options.contains(&child) {
                        options.push(child);
                    }
                }
            }
        }
        Ok(Some(tree))
    }

    fn add(&mut self, game: Game, depth: usize) -> usize {
        self.nodes.push(TreeNode {
            game,
            depth,
            options: ByPlayer::default(),
            is_repetition: false,
        });
        self.nodes.len() - 1
    }

    /// Whether the moves listed so far lead from one node to another.
    fn leads_to(&self, from: usize, to: usize) -> bool {
        let mut is_seen = vec![false; self.nodes.len()];
        let mut waiting = vec![from];
        while let Some(node) = waiting.pop() {
            if !std::mem::replace(&mut is_seen[node], true) {
                waiting.extend(self.nodes[node].options.0.iter().flatten());
            }
        }
        is_seen[to]
    }
}
