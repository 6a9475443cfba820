//! Snort.

use upstar_value::Player;

use super::col::{colourings, tinted};
use crate::graph::{self, GraphRules, Net, PLAIN, Played, colour_mark};
use crate::{Entry, Flow, Host};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "snort",
        signatures: &[&["graph"]],
        rules: "Colour a vertex that has no neighbour of your opponent's colour: Left blue, Right red.",
        source: "Simon Norton; Conway, On Numbers and Games, chapter 8",
        example: ["snort(\"path 3\")", "+-2"],
        build: |arguments| graph::setup(Snort, arguments.text(0, "the graph")?),
    }
}

fn barred(player: Player) -> u8 {
    colour_mark(player.opponent())
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Snort;

impl GraphRules for Snort {
    fn start(&self, net: Net) -> Result<Net, &'static str> {
        tinted(&net, barred).ok_or("in Snort, neighbours cannot have different colours")
    }

    fn moves<B>(
        &self,
        net: &Net,
        player: Player,
        visit: impl FnMut(Played, Net) -> Flow<B>,
    ) -> Flow<B> {
        colourings(net, player, barred, visit)
    }

    fn heeds_edge(&self, [a, b]: [u8; 2]) -> bool {
        a | b == PLAIN
    }

    fn is_fair(&self) -> bool {
        true
    }
}
