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
        build: |arguments| graph::setup(ArcKayles, arguments),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ArcKayles;

impl GraphRules for ArcKayles {
    fn identity(&self) -> RulesId {
        RulesId::new("arc_kayles")
    }

    fn moves<B>(
        &self,
        graph: &SmallGraph,
        _: Player,
        mut visit: impl FnMut(GraphMove, SmallGraph) -> Flow<B>,
    ) -> Flow<B> {
        for &ends in &graph.edges {
            let made = GraphMove::DeleteEdge {
                ends,
                with_ends: true,
            };
            visit(made, made.apply(graph))?;
        }
        Flow::Continue(())
    }

    fn is_impartial(&self) -> bool {
        true
    }
}
