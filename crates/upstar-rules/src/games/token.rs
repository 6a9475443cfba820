//! A token on a directed graph.

use std::sync::Arc;

use upstar_value::Player;

use crate::graph::{Graph, Style};
use crate::{
    Arguments, Change, Content, Diagram, Entry, Flow, Host, Move, Refusal, Ruleset, Setup, Tuning,
    Turn,
};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "token",
        signatures: &[&["graph", "start"]],
        rules: "Move the token along an edge of a directed graph, like 0>1. An edge marked :L or :R is that player's alone.",
        source: "Berge, The Theory of Graphs, 1962",
        example: ["token(\"0>1 0>2 1>2\", 0)", "*2"],
        build,
    }
}

fn build<H: Host>(arguments: Arguments) -> Result<Setup<H>, Refusal> {
    let mut graph = Graph::read(arguments.text(0, "the graph")?, Style::Directed)
        .map_err(|refusal| refusal.in_argument(0))?;
    let name = arguments.whole(1, "the start")?;
    let start = graph
        .vertices
        .binary_search_by_key(&name, |vertex| vertex.name);
    let start = start.map_err(|_| {
        Refusal::forbidden(format!("the graph has no vertex {name}")).in_argument(1)
    })?;
    let mut exits = vec![Vec::new(); graph.vertices.len()];
    graph
        .edges
        .iter()
        .enumerate()
        .for_each(|(index, edge)| exits[edge.ends[0]].push(index));
    let rules = Token(Arc::new((graph.clone(), exits)));
    graph.vertices[start].content = Content::Neutral;
    Ok(Setup::whole(
        Diagram::Graph(graph),
        rules.clone(),
        [start as u64],
        move |turn: Turn<Token>| {
            let [from, to] = rules.0.0.edges[turn.made].ends;
            Move {
                text: format!("move to {}", rules.0.0.vertices[to].name),
                change: Change::Graph {
                    vertices: vec![(from, Content::Empty), (to, Content::Neutral)],
                    edge: Some(turn.made),
                },
            }
        },
    ))
}

/// The graph, and the edges that leave each vertex.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Token(Arc<(Graph, Vec<Vec<usize>>)>);

impl Ruleset for Token {
    type Position = [u64; 1];
    /// An edge.
    type Move = usize;

    const TUNING: Tuning = Tuning::Shared;
    const NEEDS_VETTING: bool = true;

    fn moves<B>(
        &self,
        &[at]: &[u64; 1],
        player: Player,
        mut visit: impl FnMut(usize, [u64; 1]) -> Flow<B>,
    ) -> Flow<B> {
        let (graph, exits) = &*self.0;
        let mut open = exits[at as usize]
            .iter()
            .filter(|&&edge| graph.edges[edge].owner != Some(player.opponent()));
        open.try_for_each(|&edge| visit(edge, [graph.edges[edge].ends[1] as u64]))
    }

    fn is_known_loopfree(&self) -> bool {
        false
    }

    fn describe_cycle(&self, &[at]: &[u64; 1], moves: &[usize]) -> Refusal {
        let graph = &self.0.0;
        let names = moves
            .iter()
            .take(20)
            .map(|&edge| format!(">{}", graph.vertices[graph.edges[edge].ends[1]].name));
        let (start, more) = (
            graph.vertices[at as usize].name,
            if moves.len() > 20 { "…" } else { "" },
        );
        Refusal::new(format!(
            "the token can go round {start}{}{more} for ever, so play need not end",
            names.collect::<String>()
        ))
    }
}
