//! Node Kayles.

use upstar_value::Player;

use crate::graph::{self, GraphRules, Net, Played};
use crate::{Entry, Flow, Host};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "node_kayles",
        signatures: &[&["graph"]],
        rules: "Delete a vertex and its neighbours.",
        source: "Schaefer, On the complexity of some two-person perfect-information games, 1978",
        example: ["node_kayles(\"path 5\")", "*3"],
        build: |arguments| graph::setup(NodeKayles, arguments.text(0, "the graph")?),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct NodeKayles;

impl GraphRules for NodeKayles {
    fn moves<B>(
        &self,
        net: &Net,
        _: Player,
        mut visit: impl FnMut(Played, Net) -> Flow<B>,
    ) -> Flow<B> {
        net.vertices()
            .map(|vertex| Played::Vertex(vertex, true))
            .try_for_each(|made| visit(made, made.apply(net)))
    }

    fn is_impartial(&self) -> bool {
        true
    }
}
