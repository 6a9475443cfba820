//! Col.

use super::prelude::*;
use super::shared::colouring::Colouring;
use crate::graph;

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "col",
        genre: Genre::Graph,
        signatures: &[&["graph"]],
        rules: "Colour a vertex that has no neighbour of your colour: Left blue, Right red.",
        source: "Colin Vout; Conway, On Numbers and Games, chapter 8",
        example: ["col(\"0-1 1-2 0:B\")", "-1/2"],
        sample: &[Sample::Graph {
            vertices: 7,
            pairs: 14,
            colours: &["", "", "", "", "", ":B", ":R"],
        }],
        editor: EDITOR,
        build: |arguments| graph::setup(Colouring::Col, arguments),
    }
}

const EDITOR: Editor = Editor {
    start: "\"0-1 1-2 0:B\"",
    controls: &[Control::Graph(GraphControl::BLUE_AND_RED)],
};
