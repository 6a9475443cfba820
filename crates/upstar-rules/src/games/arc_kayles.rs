//! Arc Kayles.

use super::prelude::*;
use crate::graph::{self, GraphMove, GraphRules, SmallGraph};

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "arc_kayles",
        genre: Genre::Graph,
        signatures: &[&["graph"]],
        rules: "Delete an edge and both its ends.",
        source: "Schaefer, On the complexity of some two-person perfect-information games, 1978",
        example: ["arc_kayles(\"grid 3 4\")", "*"],
        sample: &[Sample::Graph {
            vertices: 10,
            pairs: 26,
            colours: &[""],
        }],
        editor: EDITOR,
        build: |arguments| graph::setup(ArcKayles, arguments),
    }
}

const EDITOR: Editor = Editor {
    start: "\"grid 2 3\"",
    controls: &[Control::Graph(GraphControl::PLAIN)],
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ArcKayles;

impl GraphRules for ArcKayles {
    type Move = GraphMove;

    fn identity(&self) -> RulesId {
        RulesId::new("arc_kayles")
    }

    fn moves<B>(
        &self,
        _: &Poller,
        graph: &SmallGraph,
        _: Player,
        visit: impl FnMut(GraphMove) -> Flow<B>,
    ) -> Result<Flow<B>, Halt> {
        let delete = |&ends| GraphMove::DeleteEnds(ends);
        Ok(graph.edges.iter().map(delete).try_for_each(visit))
    }

    fn is_impartial(&self) -> bool {
        true
    }
}
