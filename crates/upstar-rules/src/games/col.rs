//! Col.

use upstar_value::Player;

use crate::graph::{self, GONE, GraphRules, Net, PLAIN, Played, colour_mark};
use crate::{Entry, Flow, Host};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "col",
        signatures: &[&["graph"]],
        rules: "Colour a vertex that has no neighbour of your colour: Left blue, Right red.",
        source: "Colin Vout; Conway, On Numbers and Games, chapter 8",
        example: ["col(\"0-1 1-2 0:B\")", "-1/2"],
        build: |arguments| graph::setup(Col, arguments.text(0, "the graph")?),
    }
}

/// In a position a vertex's mark has a bit for each player who may still colour it. Colouring one
/// takes the bit `barred` from its neighbours.
fn coloured(net: &Net, vertex: u8, barred: u8) -> Net {
    net.with(
        net.around(vertex)
            .map(|other| (other, net.mark(other) & !barred))
            .chain([(vertex, GONE)]),
    )
}

/// The position on a graph whose marks are colours, unless play cannot have led to them.
pub(super) fn tinted(net: &Net, barred: impl Fn(Player) -> u8) -> Option<Net> {
    let clashes = |ends: &[u8; 2]| {
        Player::BOTH
            .into_iter()
            .any(|player| ends.map(|end| net.mark(end)) == [colour_mark(player), barred(player)])
    };
    if net.edges.iter().any(clashes) {
        return None;
    }
    let is_free = |vertex| net.mark(vertex) == PLAIN;
    let barred_at = |vertex| {
        Player::BOTH.into_iter().filter(move |&player| {
            net.around(vertex)
                .any(|other| net.mark(other) == colour_mark(player))
        })
    };
    Some(net.with(net.vertices().map(|vertex| {
        (
            vertex,
            if is_free(vertex) {
                barred_at(vertex).fold(PLAIN, |mark, player| mark & !barred(player))
            } else {
                GONE
            },
        )
    })))
}

pub(super) fn colourings<B>(
    net: &Net,
    player: Player,
    barred: impl Fn(Player) -> u8,
    mut visit: impl FnMut(Played, Net) -> Flow<B>,
) -> Flow<B> {
    let mut open = net
        .vertices()
        .filter(|&vertex| net.mark(vertex) & colour_mark(player) != 0);
    open.try_for_each(|vertex| {
        visit(
            Played::Colour(vertex, player),
            coloured(net, vertex, barred(player)),
        )
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Col;

impl GraphRules for Col {
    fn start(&self, net: Net) -> Result<Net, &'static str> {
        tinted(&net, colour_mark).ok_or("in Col, neighbours cannot have the same colour")
    }

    fn moves<B>(
        &self,
        net: &Net,
        player: Player,
        visit: impl FnMut(Played, Net) -> Flow<B>,
    ) -> Flow<B> {
        colourings(net, player, colour_mark, visit)
    }

    fn heeds_edge(&self, [a, b]: [u8; 2]) -> bool {
        a & b != 0
    }

    fn is_fair(&self) -> bool {
        true
    }
}
