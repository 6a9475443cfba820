//! The positions of a region that lead to kos.

use dashu_ratio::RBig;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;
use upstar_value::{ByPlayer, Num, Player, Result, Value, Worker};

use super::{UNIT, Walls};
use crate::region::{Bounds, Local, State, Values, integer};

const MOST_NODES: usize = 60_000;

pub(super) struct Edge {
    /// The point played, unless the move is in the part that has an exact value.
    pub(super) point: Option<usize>,
    pub(super) to: usize,
    pub(super) gain: i64,
    pub(super) ko: Option<usize>,
}

pub(super) enum Node {
    /// It has an exact value.
    Leaf(Walls),
    /// Each player's moves, and the score if nobody moves.
    Open(ByPlayer<Vec<Edge>>, i64),
}

/// The positions of a region that lead to kos, and the first ones that do not. The start is node 0.
pub(crate) struct Graph {
    pub(super) nodes: Vec<Node>,
    /// The open nodes, in sets that must be solved together, each after all that it leads to.
    pub(super) knots: Vec<Knot>,
    /// For each node, those of its knot whose figures are worked out from its own: a move away, or a ko and
    /// its recapture away.
    pub(super) readers: Vec<Vec<usize>>,
}

pub(super) struct Knot {
    /// The furthest from the start first.
    pub(super) members: Vec<usize>,
    /// The other nodes that their moves lead to.
    pub(super) exits: Vec<usize>,
}

impl Node {
    fn edges(&self) -> impl Iterator<Item = &Edge> {
        let sides = if let Node::Open(edges, _) = self {
            &edges.0[..]
        } else {
            &[]
        };
        sides.iter().flatten()
    }
}

/// The strongly connected sets of open nodes. Taking a ko joins its two ends, since the ban makes the one
/// depend on the other's moves, and not just on its walls.
fn strongly_connected(nodes: &[Node]) -> Vec<Vec<usize>> {
    let mut links = DiGraph::<(), ()>::new();
    let indices: Vec<NodeIndex> = nodes.iter().map(|_| links.add_node(())).collect();
    let is_open = |node: usize| matches!(nodes[node], Node::Open(..));
    for (from, node) in nodes.iter().enumerate() {
        for edge in node.edges().filter(|edge| is_open(edge.to)) {
            links.add_edge(indices[from], indices[edge.to], ());
            links.extend_with_edges(edge.ko.map(|_| (indices[edge.to], indices[from])));
        }
    }
    petgraph::algo::kosaraju_scc(&links)
        .into_iter()
        .filter(|set| is_open(set[0].index()))
        .map(|set| set.into_iter().map(NodeIndex::index).collect())
        .collect()
}

fn units(worker: &Worker, x: Num) -> Option<i64> {
    let scaled = worker.store().dyadic(x).to_rational() * RBig::from(UNIT);
    scaled
        .is_int()
        .then(|| i64::try_from(scaled.numerator()).ok())?
}

fn leaf(worker: &mut Worker, g: Value) -> Result<Option<Node>> {
    let graph = worker.thermograph(g)?;
    let wall = |player| {
        graph
            .corners(player)
            .into_iter()
            .map(|(temperature, value)| Some([units(worker, temperature)?, units(worker, value)?]))
            .collect::<Option<Vec<_>>>()
    };
    Ok(wall(Player::Left)
        .zip(wall(Player::Right))
        .map(|(left, right)| Node::Leaf(ByPlayer::new(left, right))))
}

impl Graph {
    /// The graph of a position, unless it is too large. If the position has an exact value, each move leads straight to a leaf.
    pub(crate) fn new(
        worker: &mut Worker,
        local: &Local,
        values: &mut Values,
        start: &State,
    ) -> Result<Option<Graph>> {
        let (store, is_exact) = (
            worker.store(),
            values.sum(worker, local, start, 0)?.exact().is_some(),
        );
        let (mut keys, mut numbers, mut nodes) = (
            vec![(*start, Value::ZERO)],
            FxHashMap::default(),
            Vec::new(),
        );
        if let Some(value) = values.sum(worker, local, start, 0)?.exact()
            && values.guide.is_some()
            && store.stop(value, Player::Left) == store.stop(value, Player::Right)
        {
            // A guide follows no move here.
            return Ok(leaf(worker, value)?.map(|leaf| Graph::tied(vec![leaf], Vec::new())));
        }
        numbers.extend((!is_exact).then_some((keys[0], 0)));
        while let Some(&(state, rest)) = keys.get(nodes.len()) {
            if keys.len() > MOST_NODES {
                return Ok(None);
            } else if state.points == 0 && !nodes.is_empty() {
                let Some(leaf) = leaf(worker, rest)? else {
                    return Ok(None);
                };
                nodes.push(leaf);
                continue;
            }
            let (own, mut edges) = (
                values.sum(worker, local, &state, 0)?,
                ByPlayer::<Vec<Edge>>::default(),
            );
            let whole = own.add(worker, Bounds::exactly(rest))?;
            for player in Player::BOTH {
                let mut number = |key| {
                    *numbers
                        .entry(key)
                        .or_insert_with(|| (keys.len(), keys.push(key)).0)
                };
                for made in values.moves(worker, local, &state, player)? {
                    worker.spend(16)?;
                    // A move that is worse than filling in a point of one's own, even with every ko won, is never wanted.
                    let after = values
                        .after(worker, local, &made)?
                        .add(worker, Bounds::exactly(rest))?;
                    let (hope, sure) = (
                        store.stop(after.0[player.opponent()], player.opponent()),
                        store.stop(whole.0[player], player.opponent()),
                    );
                    if store
                        .num_cmp(
                            store.num_signed(player, store.num_sub(hope, sure)),
                            store.integer(-1),
                        )
                        .is_lt()
                    {
                        continue;
                    }
                    let split = local.split(&made.next);
                    let mut key = (
                        State::default(),
                        worker.add(rest, integer(worker, split.score))?,
                    );
                    for part in &split.parts {
                        let bounds = values.part(worker, local, part)?;
                        key = if is_exact || bounds.exact().is_some() {
                            (key.0, worker.add(key.1, bounds.0[player])?)
                        } else {
                            (key.0.with(part), key.1)
                        };
                    }
                    edges[player].push(Edge {
                        point: Some(made.point),
                        to: number(key),
                        gain: made.gain,
                        ko: made.ko,
                    });
                }
                for option in if rest.is_number() {
                    Default::default()
                } else {
                    worker.options(rest, player)?
                } {
                    edges[player].push(Edge {
                        point: None,
                        to: number((state, option)),
                        gain: 0,
                        ko: None,
                    });
                }
            }
            let Some(standing) = worker.mean(rest).map(|mean| units(worker, mean))? else {
                return Ok(None);
            };
            nodes.push(Node::Open(edges, standing));
        }
        let sets = strongly_connected(&nodes);
        Ok(Some(Graph::tied(nodes, sets)))
    }

    /// The graph with these sets of nodes as its knots.
    fn tied(nodes: Vec<Node>, sets: Vec<Vec<usize>>) -> Graph {
        let (mut readers, mut knot_of, mut knots) = (
            vec![Vec::new(); nodes.len()],
            vec![usize::MAX; nodes.len()],
            Vec::new(),
        );
        for mut members in sets {
            members.sort_unstable_by(|a, b| b.cmp(a));
            members.iter().for_each(|&node| knot_of[node] = knots.len());
            let mut exits = Vec::new();
            for &node in &members {
                for edge in nodes[node].edges() {
                    let recaptures = edge.ko.into_iter().flat_map(|point| {
                        nodes[edge.to]
                            .edges()
                            .filter(move |reply| reply.point == Some(point))
                    });
                    for to in recaptures.map(|reply| reply.to).chain([edge.to]) {
                        if knot_of[to] == knots.len() {
                            readers[to].push(node)
                        } else {
                            exits.push(to)
                        }
                    }
                }
            }
            exits.sort_unstable();
            exits.dedup();
            knots.push(Knot { members, exits });
        }
        Graph {
            nodes,
            knots,
            readers,
        }
    }
}

#[cfg(test)]
mod tests {
    use upstar_value::{Budget, Store};

    use super::*;
    use crate::samples::frontier;

    #[test]
    fn knots_give_what_solving_all_nodes_together_gives() {
        let (mut rng, store, budget) = (
            fastrand::Rng::with_seed(1),
            Store::default(),
            Budget::unlimited(),
        );
        let (worker, mut with_kos) = (&mut Worker::new(&store, &budget), 0);
        while with_kos < 60 {
            let (rows, columns) = [(2, 3), (2, 4), (3, 3)][rng.usize(..3)];
            let (board, walls, inside) = frontier(&mut rng, rows, columns);
            let (local, state) = Local::new(&board, inside, walls).unwrap();
            let mut values = Values::new(worker, false);
            if values
                .settle(worker, &local, &state)
                .unwrap()
                .exact()
                .is_some()
            {
                continue;
            }
            let Some(graph) = Graph::new(worker, &local, &mut values, &state).unwrap() else {
                continue;
            };
            with_kos += 1;
            let komasters = [None, Some(Player::Left), Some(Player::Right)];
            let by_knots = komasters.map(|komaster| graph.heat(worker, komaster).unwrap());
            let all = graph
                .knots
                .into_iter()
                .flat_map(|knot| knot.members)
                .collect();
            let whole = Graph::tied(graph.nodes, vec![all]);
            assert!(
                by_knots == komasters.map(|komaster| whole.heat(worker, komaster).unwrap()),
                "{state:?}"
            );
        }
    }
}
