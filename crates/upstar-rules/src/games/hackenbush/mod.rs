//! Hackenbush.

mod theory;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use upstar_value::{Player, Result, Value};

use crate::graph::{Edge, Graph, Style, Vertex};
use crate::{
    Arguments, Change, Content, Diagram, Entry, Flow, Host, Letters, Move, Refusal, Ruleset, Setup,
    Theory, Tuning, Turn, Words,
};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "hackenbush",
        signatures: &[&["picture"]],
        rules: "Cut an edge of your colour (B or L, and R) or a green one (G or E). What is no longer joined to the ground \
                falls. Write a stalk from the ground up, like \"BRB\", or a graph whose vertex 0 is the ground, like \
                \"0-1:B 1-2:G\". An edge with no colour is green.",
        source: "Winning Ways, chapters 1, 2 and 7",
        example: ["hackenbush(\"BRB\")", "3/4"],
        build,
    }
}

/// Stalks, with bars, commas or line breaks between them.
fn stalks(text: &str) -> std::result::Result<Graph, Refusal> {
    let vertex = |name| Vertex {
        name,
        content: Content::Empty,
    };
    let (mut graph, mut top) = (
        Graph {
            vertices: vec![vertex(0)],
            edges: Vec::new(),
            style: Style::Grounded,
        },
        0,
    );
    for (index, character) in text.chars().enumerate() {
        let owner = match Letters::COLOURS.content_of(character) {
            Ok(Content::Piece(player)) => Some(player),
            Ok(Content::Neutral) => None,
            _ if "|/,\r\n".contains(character)
                || character.is_whitespace()
                || character == '\u{feff}' =>
            {
                top = if "|/,\r\n".contains(character) {
                    0
                } else {
                    top
                };
                continue;
            }
            _ => {
                return Err(
                    Refusal::new(format!("{character:?} is not the colour of an edge"))
                        .hint("write B or L, R, and G or E")
                        .at_character(index),
                );
            }
        };
        graph.edges.push(Edge {
            ends: [top, graph.vertices.len()],
            owner,
            is_cut: false,
        });
        top = graph.vertices.len();
        graph.vertices.push(vertex(top as u64));
        if top > Graph::MAX_SIZE {
            return Err(Refusal::limit(format!(
                "a picture has at most {} edges",
                Graph::MAX_SIZE
            )));
        }
    }
    Ok(graph)
}

fn build<H: Host>(arguments: Arguments) -> std::result::Result<Setup<H>, Refusal> {
    let text = arguments.text(0, "the picture")?;
    let is_graph = text.contains(|c: char| c.is_ascii_digit())
        || text.trim().starts_with(':')
        || text.trim().eq_ignore_ascii_case("petersen");
    let graph = if is_graph {
        Graph::read(text, Style::Grounded)
    } else {
        stalks(text)
    }
    .map_err(|refusal| refusal.in_argument(0))?;
    if let Some(loose) = graph.components().get(1) {
        let refusal = Refusal::forbidden(format!(
            "vertex {} is not joined to the ground",
            graph.vertices[loose[0]].name
        ));
        return Err(refusal.hint("the ground is vertex 0").in_argument(0));
    }
    let mut twins = FxHashMap::<_, usize>::default();
    let pair = |edge: &Edge| {
        (
            edge.ends[0].min(edge.ends[1]),
            edge.ends[0].max(edge.ends[1]),
        )
    };
    graph
        .edges
        .iter()
        .for_each(|edge| *twins.entry(pair(edge)).or_default() += 1);
    let rules = Hackenbush {
        around: graph.neighbours().into(),
        graph: Arc::new(graph.clone()),
    };
    let (all, named) = (rules.standing(|_| true), rules.graph.clone());
    Ok(Setup::whole(
        Diagram::Graph(graph),
        rules,
        all,
        move |turn: Turn<Hackenbush>| Move {
            text: format!(
                "cut {}",
                named.edge_name(turn.made, twins[&pair(&named.edges[turn.made])] > 1)
            ),
            change: Change::Graph {
                vertices: Vec::new(),
                edge: Some(turn.made),
            },
        },
    ))
}

#[derive(Clone, PartialEq, Eq)]
struct Hackenbush {
    graph: Arc<Graph>,
    around: Arc<[Vec<(usize, usize)>]>,
}

/// The ruleset is looked up for every move, so a large picture is not hashed whole.
impl std::hash::Hash for Hackenbush {
    fn hash<S: std::hash::Hasher>(&self, state: &mut S) {
        self.graph
            .edges
            .iter()
            .step_by(self.graph.edges.len() / 64 + 1)
            .for_each(|edge| edge.hash(state));
    }
}

fn has(edges: &Words, edge: usize) -> bool {
    edges[edge / 64] >> (edge % 64) & 1 == 1
}

impl Hackenbush {
    /// The set of those kept edges that are joined to the ground.
    fn standing(&self, is_kept: impl Fn(usize) -> bool) -> Words {
        let (mut edges, mut unseen) = (
            Words::from_elem(0, self.graph.edges.len().div_ceil(64)),
            vec![true; self.around.len()],
        );
        let mut waiting = vec![0];
        while let Some(vertex) = waiting.pop() {
            for &(other, edge) in self.around[vertex]
                .iter()
                .filter(|(_, edge)| is_kept(*edge))
            {
                edges[edge / 64] |= 1 << (edge % 64);
                waiting.extend(std::mem::take(&mut unseen[other]).then_some(other));
            }
        }
        edges
    }
}

impl Ruleset for Hackenbush {
    /// The edges that stand.
    type Position = Words;
    type Move = usize;

    const TUNING: Tuning = Tuning::Shared;

    fn moves<B>(
        &self,
        edges: &Words,
        player: Player,
        mut visit: impl FnMut(usize, Words) -> Flow<B>,
    ) -> Flow<B> {
        let mut own = (0..self.graph.edges.len()).filter(|&edge| {
            has(edges, edge) && self.graph.edges[edge].owner != Some(player.opponent())
        });
        own.try_for_each(|cut| visit(cut, self.standing(|edge| edge != cut && has(edges, edge))))
    }

    fn is_impartial(&self) -> bool {
        self.graph.edges.iter().all(|edge| edge.owner.is_none())
    }

    fn theorem(&self, edges: &Words, theory: &mut Theory) -> Result<Option<Value>> {
        let standing = self
            .graph
            .edges
            .iter()
            .enumerate()
            .filter(|&(edge, _)| has(edges, edge));
        theory::value(
            theory,
            &standing.map(|(_, edge)| *edge).collect::<Vec<_>>(),
            self.around.len(),
        )
        .map(Some)
    }
}
