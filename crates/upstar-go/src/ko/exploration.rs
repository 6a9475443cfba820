//! Listing the positions of a region that lead to kos, breadth first.

use rustc_hash::FxHashMap;
use upstar_value::{ByPlayer, Num, Player, Result, Store, Value, Worker};

use super::graph::{Edge, KoGraph, Node, START};
use super::line::{Corner, units};
use crate::region::{LocalBoard, State, ValueBounds, ValueTable, integer, is_hot};

const MOST_NODES: usize = 60_000;
const STEPS_FOR_A_MOVE: u64 = 16;

/// A position, as the parts that have kos and the value of all the others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    with_kos: State,
    rest: Value,
}

struct Exploration<'a> {
    local: &'a LocalBoard,
    values: &'a mut ValueTable,
    /// Whether the start has an exact value. Then each move leads straight to a leaf.
    is_exact: bool,
    /// The position of each node that has a number, and the inverse.
    positions: Vec<Position>,
    numbers: FxHashMap<Position, usize>,
}

impl KoGraph {
    /// The graph of a position, unless it is too large or its fractions are too fine.
    pub(crate) fn new(
        worker: &mut Worker,
        local: &LocalBoard,
        values: &mut ValueTable,
        start: &State,
    ) -> Result<Option<KoGraph>> {
        let exact = values.bounds(worker, local, start)?.exact();
        if let Some(value) = exact
            && values.guide.is_some()
            && !is_hot(worker.store(), value)
        {
            // A guide follows no move here.
            let leaf = leaf(worker, value)?;
            return Ok(leaf.map(|leaf| KoGraph::from_nodes(vec![leaf])));
        }

        let start = Position {
            with_kos: *start,
            rest: Value::ZERO,
        };
        let mut exploration = Exploration {
            local,
            values,
            is_exact: exact.is_some(),
            positions: vec![start],
            numbers: FxHashMap::default(),
        };
        if !exploration.is_exact {
            exploration.numbers.insert(start, START);
        }
        Ok(exploration.nodes(worker)?.map(KoGraph::from_nodes))
    }
}

impl Exploration<'_> {
    fn nodes(&mut self, worker: &mut Worker) -> Result<Option<Vec<Node>>> {
        let mut nodes = Vec::new();
        while let Some(&position) = self.positions.get(nodes.len()) {
            if self.positions.len() > MOST_NODES {
                return Ok(None);
            }
            let node = if position.with_kos.points == 0 && nodes.len() != START {
                leaf(worker, position.rest)?
            } else {
                self.inner_node(worker, position)?
            };
            let Some(node) = node else {
                return Ok(None);
            };
            nodes.push(node);
        }
        Ok(Some(nodes))
    }

    /// The number of a position's node. A new one joins the queue.
    fn number(&mut self, position: Position) -> usize {
        *self.numbers.entry(position).or_insert_with(|| {
            self.positions.push(position);
            self.positions.len() - 1
        })
    }

    fn inner_node(&mut self, worker: &mut Worker, position: Position) -> Result<Option<Node>> {
        let bounds = self.values.bounds(worker, self.local, &position.with_kos)?;
        let bounds = bounds.add(worker, ValueBounds::exactly(position.rest))?;
        let edges = ByPlayer::try_from_fn(|player| self.edges(worker, position, bounds, player))?;
        let mean = worker.mean(position.rest)?;
        let standing = in_units(worker.store(), mean);
        Ok(standing.map(|standing| Node::Inner { edges, standing }))
    }

    /// A player's moves from a position, whose value lies within `bounds`.
    fn edges(
        &mut self,
        worker: &mut Worker,
        Position { with_kos, rest }: Position,
        bounds: ValueBounds,
        player: Player,
    ) -> Result<Vec<Edge>> {
        let mut edges = Vec::new();
        for made in self.values.moves(worker, self.local, &with_kos, player)? {
            worker.spend(STEPS_FOR_A_MOVE)?;
            let after = self.values.after(worker, self.local, &made)?;
            let after = after.add(worker, ValueBounds::exactly(rest))?;
            if is_never_wanted(worker.store(), player, bounds, after) {
                continue;
            }
            let next = self.position(worker, &made.next, rest, player)?;
            edges.push(Edge {
                point: Some(made.point),
                to: self.number(next),
                gain: made.gain,
                ko: made.ko,
            });
        }

        // Number avoidance: there is no need to move in a number.
        if !rest.is_number() {
            for rest in worker.options(rest, player)? {
                edges.push(Edge {
                    point: None,
                    to: self.number(Position { with_kos, rest }),
                    gain: 0,
                    ko: None,
                });
            }
        }
        Ok(edges)
    }

    /// The position of a state that `mover` has moved to. Its parts without a ko join the `rest`.
    fn position(
        &mut self,
        worker: &mut Worker,
        state: &State,
        rest: Value,
        mover: Player,
    ) -> Result<Position> {
        let split = self.local.split(state);
        let mut position = Position {
            with_kos: State::default(),
            rest: worker.add(rest, integer(worker, split.score))?,
        };
        for part in &split.parts {
            let bounds = self.values.of_part(worker, self.local, part)?;
            if self.is_exact || bounds.exact().is_some() {
                position.rest = worker.add(position.rest, bounds.sure_for(mover))?;
            } else {
                position.with_kos = position.with_kos.union(part);
            }
        }
        Ok(position)
    }
}

/// Whether a move, even with every ko won, is worse than filling in a point of one's own.
fn is_never_wanted(store: &Store, mover: Player, before: ValueBounds, after: ValueBounds) -> bool {
    let at_best = store.stop(after.sure_for(mover.opponent()), mover.opponent());
    let gain = store.num_sub(at_best, before.sure_stop(store, mover));
    let gain = store.num_signed(mover, gain);
    store.num_cmp(gain, store.integer(-1)).is_lt()
}

fn in_units(store: &Store, number: Num) -> Option<i64> {
    units(store.dyadic(number).to_rational())
}

/// The node of an exact value, unless its fractions are too fine.
fn leaf(worker: &mut Worker, value: Value) -> Result<Option<Node>> {
    let store = worker.store();
    let thermograph = worker.thermograph(value)?;
    let corner = |(temperature, value): (Num, Num)| {
        Some(Corner {
            temperature: in_units(store, temperature)?,
            value: in_units(store, value)?,
        })
    };
    let wall = |player| {
        thermograph
            .corners(player)
            .into_iter()
            .map(corner)
            .collect()
    };
    Ok(match Player::each(wall) {
        [Some(black), Some(white)] => Some(Node::Leaf(ByPlayer::new(black, white))),
        _ => None,
    })
}
