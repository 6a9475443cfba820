//! Rule files for graphs: colouring or deleting, under a test of the neighbours.

use std::collections::BTreeMap;
use std::fmt;

use super::formula::{Formula, Type};
use super::program::{Action, Kind, Program, Reflection};
use super::scope::Scope;
use super::tokens::Tokens;
use crate::Side;
use crate::fault::Result;
use crate::rules::graph::{Colour, Graph, Style, Vertex};
use crate::rules::naming::Naming;
use crate::rules::ruleset::{Moves, Ruleset};

/// What a test can know of a vertex. Those of an edge's other end follow, with `other_` before
/// them.
const COUNTS: [&str; 4] = [
    "neighbours",
    "blue_neighbours",
    "red_neighbours",
    "plain_neighbours",
];
const TESTS: [&str; 3] = ["is_blue", "is_red", "is_plain"];
const OTHER: &str = "other_";

pub(super) fn declare(scope: &mut Scope) {
    for prefix in ["", OTHER] {
        for name in COUNTS {
            scope.add_variable(&format!("{prefix}{name}"), Type::Number);
        }
        for name in TESTS {
            scope.add_variable(&format!("{prefix}{name}"), Type::Test);
        }
    }
}

/// The values of those names for each vertex.
type Facts = BTreeMap<Vertex, Vec<i64>>;

/// `blue` is the colour that the rule calls blue.
fn facts(graph: &Graph, blue: Colour) -> Facts {
    let colours = [blue, blue.swapped(), Colour::Plain];
    let mut all = Facts::new();
    for (vertex, neighbours) in graph.adjacency() {
        let count = |colour| {
            let others = neighbours
                .iter()
                .filter(|other| graph.vertices[other] == colour);
            others.count() as i64
        };
        let is = |colour| i64::from(graph.vertices[&vertex] == colour);
        let degree = [neighbours.len() as i64];
        all.insert(
            vertex,
            [&degree[..], &colours.map(count), &colours.map(is)].concat(),
        );
    }
    all
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Deed {
    ColourBlue,
    ColourRed,
    DeleteNeighbourhood,
    DeleteVertex,
    DeleteEdgeAndEnds,
    DeleteEdge,
}

impl Deed {
    /// A phrase comes before any that it begins with.
    const ALL: [Deed; 6] = [
        Deed::ColourBlue,
        Deed::ColourRed,
        Deed::DeleteNeighbourhood,
        Deed::DeleteVertex,
        Deed::DeleteEdgeAndEnds,
        Deed::DeleteEdge,
    ];

    fn phrase(self) -> &'static str {
        match self {
            Deed::ColourBlue => "colour blue",
            Deed::ColourRed => "colour red",
            Deed::DeleteNeighbourhood => "delete vertex and neighbours",
            Deed::DeleteVertex => "delete vertex",
            Deed::DeleteEdgeAndEnds => "delete edge and ends",
            Deed::DeleteEdge => "delete edge",
        }
    }

    fn is_on_edge(self) -> bool {
        matches!(self, Deed::DeleteEdge | Deed::DeleteEdgeAndEnds)
    }
}

pub(super) struct GraphMove {
    deed: Deed,
    test: Option<Formula>,
}

impl Action for GraphMove {
    fn read(tokens: &mut Tokens, mut scope: Scope, _: &Kind) -> Result<GraphMove> {
        let deed = tokens.choice(&Deed::ALL, Deed::phrase);
        let deed =
            deed.ok_or_else(|| tokens.expected("a move like `colour blue` or `delete edge`"))?;
        if !deed.is_on_edge() {
            for name in COUNTS.iter().chain(&TESTS) {
                scope.hide_variable(&format!("{OTHER}{name}"));
            }
        }
        let test = if tokens.take("if") {
            Some(scope.formula(tokens, Type::Test)?)
        } else {
            None
        };
        Ok(GraphMove { deed, test })
    }
}

impl fmt::Display for GraphMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.deed.phrase())?;
        if let Some(test) = &self.test {
            write!(f, " if {test}")?;
        }
        Ok(())
    }
}

impl GraphMove {
    /// A test that divides by zero fails.
    fn allows(&self, facts: &[i64]) -> bool {
        self.test
            .as_ref()
            .is_none_or(|test| test.value(facts) == Some(1))
    }

    fn play(
        &self,
        graph: &Graph,
        reflections: &[Reflection],
        moves: &mut Moves<Graph>,
    ) -> Result<()> {
        let meter = moves.meter;
        let blue = if reflections.contains(&Reflection::Colours) {
            Colour::Red
        } else {
            Colour::Blue
        };
        let cost = self.test.as_ref().map_or(1, Formula::cost);
        meter.spend(graph.work() + cost)?;
        let facts = facts(graph, blue);
        let mut push = |next: Graph| {
            meter.spend(graph.work())?;
            moves.push(next)
        };
        if self.deed.is_on_edge() {
            for (index, edge) in graph.edges.iter().enumerate() {
                let ends @ [a, b] = &edge.ends;
                meter.spend(2 * cost)?;
                // Either end can be taken as the first.
                let allows =
                    |first, other| self.allows(&[&facts[first][..], &facts[other]].concat());
                if allows(a, b) || allows(b, a) {
                    push(if self.deed == Deed::DeleteEdge {
                        graph.cut(index)
                    } else {
                        graph.without(ends)
                    })?;
                }
            }
            return Ok(());
        }
        for (vertex, neighbours) in graph.adjacency() {
            meter.spend(cost)?;
            let is_plain = graph.vertices[&vertex] == Colour::Plain;
            match self.deed {
                _ if !self.allows(&facts[&vertex]) => {}
                Deed::ColourBlue if is_plain => push(graph.coloured(vertex, blue))?,
                Deed::ColourRed if is_plain => push(graph.coloured(vertex, blue.swapped()))?,
                Deed::DeleteVertex => push(graph.without([&vertex]))?,
                Deed::DeleteNeighbourhood => {
                    push(graph.without(neighbours.iter().chain([&vertex])))?
                }
                _ => {}
            }
        }
        Ok(())
    }
}

pub(super) struct GraphFile(pub(super) Program<GraphMove>);

impl Ruleset for GraphFile {
    type Position = Graph;

    /// The facts of each vertex come on top of the graph.
    const BYTES_PER_BYTE: usize = 48;

    fn read(&self, text: &str) -> Result<Graph> {
        Graph::read(text, Style::ColouredVertices)
    }

    fn moves(&self, graph: &Graph, side: Side, moves: &mut Moves<Graph>) -> Result<()> {
        self.0.moves(side, moves, |rule, reflections, moves| {
            rule.play(graph, reflections, moves)
        })
    }

    fn is_impartial(&self, _: &Graph) -> bool {
        self.0.is_impartial()
    }

    fn expression(&self, graph: &Graph, naming: &mut Naming) -> Result<String> {
        Ok(format!(
            "{}(\"{graph}\")",
            naming.define(self.0.plain_lines(&[]))?
        ))
    }
}
