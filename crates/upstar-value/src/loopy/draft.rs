//! Positions that have yet to be simplified, and the cycles among them.

use petgraph::graph::{DiGraph, NodeIndex};

use super::stopper::Node;
use crate::{ByPlayer, Player};

/// A position in an arena. Its options may be simplified, but its value never changes.
pub(super) type Id = u32;

/// An option of a draft.
#[derive(Clone, Copy)]
pub(super) enum Link {
    /// Another draft of the same list, by its index.
    Draft(usize),
    /// A canonical form in the arena.
    Canonical(Id),
}

impl Link {
    pub(super) fn as_draft(self) -> Option<usize> {
        match self {
            Link::Draft(index) => Some(index),
            Link::Canonical(_) => None,
        }
    }

    pub(super) fn as_canonical(self) -> Option<Id> {
        match self {
            Link::Draft(_) => None,
            Link::Canonical(id) => Some(id),
        }
    }
}

/// A position that has yet to be simplified, by each player's options.
pub(super) type Draft = ByPlayer<Vec<Link>>;

/// The drafts among some options.
pub(super) fn drafts_among(links: &[Link]) -> impl Iterator<Item = usize> {
    links.iter().filter_map(|link| link.as_draft())
}

/// The draft whose options are `link` of these.
pub(super) fn linked(options: &ByPlayer<Vec<usize>>, link: impl Fn(usize) -> Link) -> Draft {
    ByPlayer::from_fn(|player| options[player].iter().map(|&option| link(option)).collect())
}

/// The same position, with each link to a draft replaced by `link` of its index.
pub(super) fn relinked(draft: &Draft, link: impl Fn(usize) -> Link) -> Draft {
    let relink = |&old: &Link| old.as_draft().map_or(old, &link);
    ByPlayer::from_fn(|player| draft[player].iter().map(relink).collect())
}

/// The strongly connected components of a graph, each after all that it leads to. Kosaraju's
/// algorithm finds them without recursion.
pub(super) fn strong_components<I: Iterator<Item = usize>>(
    count: usize,
    successors: impl Fn(usize) -> I,
) -> Vec<Vec<usize>> {
    let mut graph = DiGraph::<(), ()>::new();
    let nodes: Vec<NodeIndex> = (0..count).map(|_| graph.add_node(())).collect();
    for from in 0..count {
        for to in successors(from) {
            graph.add_edge(nodes[from], nodes[to], ());
        }
    }
    petgraph::algo::kosaraju_scc(&graph)
        .into_iter()
        .map(|component| component.into_iter().map(NodeIndex::index).collect())
        .collect()
}

/// Whether the players can go round some of `count` positions by moving in turn.
fn can_alternate_for_ever<I: Iterator<Item = usize>>(
    count: usize,
    options: impl Fn(usize, Player) -> I,
) -> bool {
    // A state is a position and a player to move. No state follows itself, so there is a cycle
    // exactly if two states share a component.
    let state = |position: usize, mover: Player| 2 * position + mover as usize;
    let successors = |from: usize| {
        let mover = Player::BOTH[from % 2];
        options(from / 2, mover).map(move |option| state(option, mover.opponent()))
    };
    strong_components(2 * count, successors).len() < 2 * count
}

/// Whether some of the drafts are not stoppers.
pub(super) fn has_alternating_cycle(drafts: &[Draft]) -> bool {
    let options = |index: usize, player| drafts_among(&drafts[index][player]);
    // Most lists are one draft with no link to itself, and need no graph.
    let has_left_link =
        (0..drafts.len()).any(|index| options(index, Player::Left).next().is_some());
    has_left_link && can_alternate_for_ever(drafts.len(), options)
}

/// Whether every node of a graph is a stopper.
pub(crate) fn is_stopper_graph(nodes: &[Node]) -> bool {
    !can_alternate_for_ever(nodes.len(), |index, player| {
        nodes[index].options(player).iter().copied()
    })
}
