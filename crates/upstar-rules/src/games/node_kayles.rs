//! Node Kayles.

use super::prelude::*;
use crate::graph::{self, GraphMove, GraphRules, SmallGraph};

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "node_kayles",
        genre: Genre::Graph,
        signatures: &[&["graph"]],
        rules: "Delete a vertex and its neighbours.",
        source: "Schaefer, On the complexity of some two-person perfect-information games, 1978",
        example: ["node_kayles(\"path 5\")", "*3"],
        sample: &[Sample::Graph {
            vertices: 10,
            pairs: 26,
            colours: &[""],
        }],
        editor: EDITOR,
        build: |arguments| graph::setup(NodeKayles, arguments),
    }
}

const EDITOR: Editor = Editor {
    start: "\"path 5\"",
    controls: &[Control::Graph(GraphControl::PLAIN)],
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct NodeKayles;

impl GraphRules for NodeKayles {
    type Move = GraphMove;

    fn identity(&self) -> RulesId {
        RulesId::new("node_kayles")
    }

    fn moves<B>(
        &self,
        _: &Poller,
        graph: &SmallGraph,
        _: Player,
        visit: impl FnMut(GraphMove) -> Flow<B>,
    ) -> Result<Flow<B>, Halt> {
        let mut moves = graph.vertices().map(GraphMove::DeleteNeighbourhood);
        Ok(moves.try_for_each(visit))
    }

    fn is_impartial(&self) -> bool {
        true
    }
}
