//! Games on the vertices and edges of a small graph.

use std::cmp::Ordering;
use std::hash::Hash;

use upstar_value::{Halt, Player, Poller};

use super::labelling::relabelled;
use super::moves::GraphMove;
use super::small::{Edges, PLAIN, SmallGraph};
use crate::key::Bytes;
use crate::{Bounds, Decomposition, Flow, MoveOrder, RulesId, Ruleset, Signed, Theorems, Vetting};

/// The most vertices of a graph that counts as small, whatever its edges.
const SMALL_VERTICES: usize = 8;

/// A game on a graph, in which play ends.
///
/// It uses the shared searches, since most of its time goes on numbering each graph afresh.
pub(crate) trait GraphRules: Clone + Eq + Hash + Send + Sync + 'static {
    /// What tells these rules from all others.
    fn identity(&self) -> RulesId;

    /// The position on a graph whose marks are its vertices' colours, or why those are illegal.
    fn start(&self, graph: SmallGraph) -> Result<SmallGraph, &'static str> {
        if graph.marks.iter().any(|&mark| mark != PLAIN) {
            return Err("the vertices of this game have no colour");
        }
        Ok(graph)
    }

    /// Visits each of `player`'s moves, with the position that it leaves.
    fn moves<B>(
        &self,
        graph: &SmallGraph,
        player: Player,
        visit: impl FnMut(GraphMove, SmallGraph) -> Flow<B>,
    ) -> Flow<B>;

    /// See [`Vetting::moves_within_limits`].
    fn moves_within_limits<B>(
        &self,
        _poller: &Poller,
        graph: &SmallGraph,
        player: Player,
        visit: impl FnMut(GraphMove, SmallGraph) -> Flow<B>,
    ) -> Result<Flow<B>, Halt> {
        Ok(self.moves(graph, player, visit))
    }

    /// Whether both players always have the same moves.
    fn is_impartial(&self) -> bool {
        false
    }

    /// Whether an edge between vertices with these marks can ever matter.
    fn heeds_edge(&self, _marks: [u8; 2]) -> bool {
        true
    }

    /// Whether a move in one component can depend on another.
    fn is_indivisible(&self) -> bool {
        false
    }

    /// Whether exchanging the players' marks exchanges their moves.
    fn is_colour_symmetric(&self) -> bool {
        false
    }
}

/// Graph rules as a ruleset.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct OnGraph<R>(pub(super) R);

impl<R: GraphRules> Ruleset for OnGraph<R> {
    type Position = SmallGraph;
    type Move = GraphMove;

    fn identity(&self) -> Option<RulesId> {
        Some(self.0.identity())
    }

    fn moves<B>(
        &self,
        graph: &SmallGraph,
        player: Player,
        visit: impl FnMut(GraphMove, SmallGraph) -> Flow<B>,
    ) -> Flow<B> {
        self.0.moves(graph, player, visit)
    }

    fn is_impartial(&self) -> bool {
        self.0.is_impartial()
    }
}

impl<R: GraphRules> Decomposition for OnGraph<R> {
    fn split(&self, graph: &SmallGraph, mut visit: impl FnMut(SmallGraph)) {
        let is_heeded = |ends: &[u8; 2]| self.0.heeds_edge(ends.map(|end| graph.mark(end)));
        let edges: Edges = graph.edges.iter().copied().filter(is_heeded).collect();
        let leaders = if self.0.is_indivisible() {
            Bytes::from_elem(0, graph.marks.len())
        } else {
            graph.leaders(&edges)
        };
        for part in graph.parts(&leaders, &edges) {
            visit(part);
        }
    }

    fn normalize(&self, graph: SmallGraph) -> Signed<SmallGraph> {
        if self.0.is_colour_symmetric() {
            relabelled_or_negated(&graph)
        } else {
            Signed::plus(relabelled(&graph))
        }
    }
}

/// Of a graph and its negative, the one in which Left has more vertices, or else the lesser.
fn relabelled_or_negated(graph: &SmallGraph) -> Signed<SmallGraph> {
    let same = || Signed::plus(relabelled(graph));
    let negative = || Signed::minus(relabelled(&graph.swapped()));
    let [left, right] = Player::each(|player| graph.count(player));
    match left.cmp(&right) {
        Ordering::Less => negative(),
        Ordering::Equal if left > 0 => same().min(negative()),
        _ => same(),
    }
}

impl<R: GraphRules> MoveOrder for OnGraph<R> {
    fn is_small(&self, graph: &SmallGraph) -> bool {
        // Paths and cycles have few positions, however long they are.
        let is_sparse = graph.edges.len() <= graph.marks.len();
        graph.marks.len() <= SMALL_VERTICES || (is_sparse && self.0.is_impartial())
    }

    fn weight(&self, graph: &SmallGraph) -> u32 {
        graph.marks.len() as u32
    }

    /// Half a move for each vertex that Left has more than Right.
    fn static_eval(&self, graph: &SmallGraph) -> i32 {
        let [left, right] = Player::each(|player| graph.count(player) as i32);
        8 * (left - right)
    }
}

impl<R: GraphRules> Vetting for OnGraph<R> {
    fn moves_within_limits<B>(
        &self,
        poller: &Poller,
        graph: &SmallGraph,
        player: Player,
        visit: impl FnMut(GraphMove, SmallGraph) -> Flow<B>,
    ) -> Result<Flow<B>, Halt> {
        self.0.moves_within_limits(poller, graph, player, visit)
    }
}

impl<R: GraphRules> Bounds for OnGraph<R> {}
impl<R: GraphRules> Theorems for OnGraph<R> {}
