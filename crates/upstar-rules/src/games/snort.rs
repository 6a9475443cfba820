//! Snort.

use super::prelude::*;
use super::shared::colouring::Colouring;
use crate::graph;

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "snort",
        genre: Genre::Graph,
        signatures: &[&["graph"]],
        rules: "Colour a vertex that has no neighbour of your opponent's colour: Left blue, Right \
                red.",
        source: "Simon Norton; Conway, On Numbers and Games, chapter 8",
        example: ["snort(\"path 3\")", "+-2"],
        sample: &[Sample::Graph {
            vertices: 7,
            pairs: 14,
            colours: &["", "", "", "", "", ":B", ":R"],
        }],
        editor: EDITOR,
        build: |arguments| graph::setup(Colouring::Snort, arguments),
    }
}

const EDITOR: Editor = Editor {
    start: "\"path 3\"",
    controls: &[Control::Graph(GraphControl::BLUE_AND_RED)],
};
