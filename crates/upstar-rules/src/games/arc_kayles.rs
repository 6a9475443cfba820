//! Arc Kayles.

use upstar_value::Player;

use crate::graph::{self, GraphRules, Net, Played};
use crate::{Entry, Flow, Host};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "arc_kayles",
        signatures: &[&["graph"]],
        rules: "Delete an edge and both its ends.",
        source: "Schaefer, On the complexity of some two-person perfect-information games, 1978",
        example: ["arc_kayles(\"grid 3 4\")", "*"],
        build: |arguments| graph::setup(ArcKayles, arguments.text(0, "the graph")?),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ArcKayles;

impl GraphRules for ArcKayles {
    fn moves<B>(
        &self,
        net: &Net,
        _: Player,
        mut visit: impl FnMut(Played, Net) -> Flow<B>,
    ) -> Flow<B> {
        net.edges
            .iter()
            .map(|&ends| Played::Edge(ends, true))
            .try_for_each(|made| visit(made, made.apply(net)))
    }

    fn is_impartial(&self) -> bool {
        true
    }
}
