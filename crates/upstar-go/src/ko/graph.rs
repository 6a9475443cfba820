//! The graph of a region's positions, and the order in which they can be solved.

use petgraph::graph::{DiGraph, NodeIndex};
use upstar_value::ByPlayer;

use super::thermograph::Walls;

/// The number of the node that play starts from.
pub(super) const START: usize = 0;

pub(super) struct Edge {
    /// The point played, unless the move is in the part that has an exact value.
    pub(super) point: Option<usize>,
    pub(super) to: usize,
    /// What it captures, in Black's favour.
    pub(super) gain: i64,
    /// If it takes a ko, the point at which that could be taken back.
    pub(super) ko: Option<usize>,
}

pub(super) enum Node {
    /// It has an exact value, with these walls.
    Leaf(Walls),
    Inner {
        edges: ByPlayer<Vec<Edge>>,
        /// The score in units if nobody moves.
        standing: i64,
    },
}

/// The positions of a region that lead to kos, and the first ones that do not.
pub(crate) struct KoGraph {
    pub(super) nodes: Vec<Node>,
    /// The inner nodes, in sets that must be solved together, each after all that it leads to.
    pub(super) components: Vec<Component>,
    /// For each node, those of its component whose figures are worked out from its own: a move
    /// away, or a ko and its recapture away.
    pub(super) dependants: Vec<Vec<usize>>,
}

/// A strongly connected component.
pub(super) struct Component {
    /// The furthest from the start first.
    pub(super) members: Vec<usize>,
    /// The other nodes that their moves lead to.
    pub(super) exits: Vec<usize>,
}

impl Node {
    /// The moves of both players.
    fn edges(&self) -> impl Iterator<Item = &Edge> {
        let sides = match self {
            Node::Inner { edges, .. } => &edges.0[..],
            Node::Leaf(_) => &[],
        };
        sides.iter().flatten()
    }
}

impl KoGraph {
    pub(super) fn from_nodes(nodes: Vec<Node>) -> KoGraph {
        let sets = strongly_connected(&nodes);
        KoGraph::with_components(nodes, sets)
    }

    /// The graph with these sets of nodes as its components, in this order.
    pub(super) fn with_components(nodes: Vec<Node>, sets: Vec<Vec<usize>>) -> KoGraph {
        let mut dependants = vec![Vec::new(); nodes.len()];
        let mut component_of = vec![None; nodes.len()];
        let mut components = Vec::new();
        for (index, mut members) in sets.into_iter().enumerate() {
            // The nodes are numbered in breadth-first order.
            members.sort_unstable_by(|a, b| b.cmp(a));
            for &node in &members {
                component_of[node] = Some(index);
            }
            let mut exits = Vec::new();
            for &node in &members {
                for needed in dependencies(&nodes, node) {
                    if component_of[needed] == Some(index) {
                        dependants[needed].push(node);
                    } else {
                        exits.push(needed);
                    }
                }
            }
            exits.sort_unstable();
            exits.dedup();
            components.push(Component { members, exits });
        }
        KoGraph {
            nodes,
            components,
            dependants,
        }
    }
}

/// The nodes that a node's figures are worked out from.
fn dependencies(nodes: &[Node], node: usize) -> impl Iterator<Item = usize> {
    nodes[node].edges().flat_map(|edge| {
        let recaptures = edge.ko.into_iter().flat_map(|point| {
            let replies = nodes[edge.to].edges();
            replies.filter(move |reply| reply.point == Some(point))
        });
        recaptures.map(|reply| reply.to).chain([edge.to])
    })
}

/// The strongly connected sets of inner nodes, by Kosaraju's algorithm, each after all that it
/// leads to.
fn strongly_connected(nodes: &[Node]) -> Vec<Vec<usize>> {
    let is_inner = |node: usize| matches!(nodes[node], Node::Inner { .. });
    let mut links = DiGraph::<(), ()>::new();
    let indices: Vec<NodeIndex> = nodes.iter().map(|_| links.add_node(())).collect();
    for (from, node) in nodes.iter().enumerate() {
        for edge in node.edges().filter(|edge| is_inner(edge.to)) {
            links.add_edge(indices[from], indices[edge.to], ());
            // Taking a ko joins its two ends, since the ban makes the one depend on the other's
            // moves, and not just on its walls.
            if edge.ko.is_some() {
                links.add_edge(indices[edge.to], indices[from], ());
            }
        }
    }
    petgraph::algo::kosaraju_scc(&links)
        .into_iter()
        .filter(|set| is_inner(set[0].index()))
        .map(|set| set.into_iter().map(NodeIndex::index).collect())
        .collect()
}
