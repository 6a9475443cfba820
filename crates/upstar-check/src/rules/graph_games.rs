//! The built-in games on graphs.

use super::graph::{Colour, Edge, Graph, Style, Vertex};
use super::locality::{Coloured, Ground, Locality, RulesName};
use super::naming::Naming;
use super::ruleset::{Features, Moves, Named, Ruleset};
use crate::fault::{Result, number, require};
use crate::{Meter, Side};

const GROUND: Vertex = 0;

pub(super) fn named(words: &[&str], _: &Meter) -> Named {
    Ok(Some(match words {
        ["col"] => Box::new(Colouring::Col),
        ["snort"] => Box::new(Colouring::Snort),
        ["node_kayles"] => Box::new(Kayles::Node),
        ["arc_kayles"] => Box::new(Kayles::Arc),
        ["hackenbush"] => Box::new(Hackenbush),
        ["childish_hackenbush"] => Box::new(ChildishHackenbush),
        ["token", graph @ ..] => {
            Box::new(Token(Graph::read(&graph.join(" "), Style::ColouredEdges)?))
        }
        _ => return Ok(None),
    }))
}

/// A player gives a plain vertex that player's colour.
#[derive(Clone, Copy)]
enum Colouring {
    /// Neighbours may not have the same colour.
    Col,
    /// Neighbours may not have different colours.
    Snort,
}

impl Colouring {
    fn name(self) -> &'static str {
        match self {
            Colouring::Col => "col",
            Colouring::Snort => "snort",
        }
    }

    fn forbids(self, one: Colour, other: Colour) -> bool {
        let barred = match self {
            Colouring::Col => one,
            Colouring::Snort => one.swapped(),
        };
        one != Colour::Plain && other == barred
    }

    /// Whether a vertex with these neighbours may be given a colour.
    fn allows(self, graph: &Graph, vertex: Vertex, neighbours: &[Vertex], own: Colour) -> bool {
        let bars = |other: &Vertex| self.forbids(own, graph.vertices[other]);
        graph.vertices[&vertex] == Colour::Plain && !neighbours.iter().any(bars)
    }

    /// The vertices that can still be played, and the edges along which a move can bar another. Here
    /// a vertex has a colour if that is the only one that it can take.
    fn tinted(self, graph: &Graph) -> Graph {
        let mut tinted = Graph::default();
        for (vertex, neighbours) in graph.adjacency() {
            let can_take = |own| self.allows(graph, vertex, &neighbours, own);
            let tint = match (can_take(Colour::Blue), can_take(Colour::Red)) {
                (true, true) => Colour::Plain,
                (true, false) => Colour::Blue,
                (false, true) => Colour::Red,
                (false, false) => continue,
            };
            tinted.vertices.insert(vertex, tint);
        }
        for edge in &graph.edges {
            if let [Some(&a), Some(&b)] = edge.ends.map(|end| tinted.vertices.get(&end))
                && (a == Colour::Plain || b == Colour::Plain || self.forbids(a, b))
            {
                tinted.edges.push(*edge);
            }
        }
        tinted
    }

    /// A position again, with one new coloured neighbour for all the vertices of each tint. They must
    /// be numbered from 0.
    fn untinted(self, mut graph: Graph) -> Graph {
        let tints = graph.vertices.clone();
        for tint in [Colour::Blue, Colour::Red] {
            let neighbour = graph.vertices.len() as Vertex;
            let barring = match self {
                Colouring::Col => tint.swapped(),
                Colouring::Snort => tint,
            };
            for (&vertex, _) in tints.iter().filter(|&(_, &own)| own == tint) {
                graph.vertices.insert(vertex, Colour::Plain);
                graph.vertices.insert(neighbour, barring);
                graph.edges.push(Edge {
                    ends: [vertex, neighbour],
                    colour: Colour::Plain,
                });
            }
        }
        graph
    }
}

impl Ruleset for Colouring {
    type Position = Graph;

    fn read(&self, text: &str) -> Result<Graph> {
        let graph = Graph::read(text, Style::ColouredVertices)?;
        for Edge { ends: [a, b], .. } in &graph.edges {
            require(
                !self.forbids(graph.vertices[a], graph.vertices[b]),
                format_args!("the neighbours {a} and {b} cannot have these colours"),
            )?;
        }
        Ok(graph)
    }

    fn moves(&self, graph: &Graph, side: Side, moves: &mut Moves<Graph>) -> Result<()> {
        let own = Colour::of(side);
        for (vertex, neighbours) in graph.adjacency() {
            if self.allows(graph, vertex, &neighbours, own) {
                moves.push(graph.coloured(vertex, own))?;
            }
        }
        Ok(())
    }

    fn parts(&self, graph: Graph) -> Vec<Graph> {
        graph.components()
    }

    fn has_finer_parts(&self) -> bool {
        true
    }

    fn finer_parts(&self, graph: Graph) -> Vec<Graph> {
        let components = self.tinted(&graph).components().into_iter();
        components.map(|part| self.untinted(part)).collect()
    }

    fn is_impartial(&self, _: &Graph) -> bool {
        false
    }

    fn expression(&self, graph: &Graph, _: &mut Naming) -> Result<String> {
        Ok(format!("{}(\"{graph}\")", self.name()))
    }

    fn locality(&self) -> Option<Locality> {
        Some(Locality {
            reach: 1,
            ground: Ground::Graph(Coloured::Frozen),
            name: RulesName::BuiltIn(self.name()),
        })
    }
}

#[derive(Clone, Copy)]
enum Kayles {
    /// A vertex is deleted with its neighbours.
    Node,
    /// An edge is deleted with its ends.
    Arc,
}

impl Kayles {
    fn name(self) -> &'static str {
        match self {
            Kayles::Node => "node_kayles",
            Kayles::Arc => "arc_kayles",
        }
    }
}

impl Ruleset for Kayles {
    type Position = Graph;

    fn read(&self, text: &str) -> Result<Graph> {
        Graph::read(text, Style::Uncoloured)
    }

    fn moves(&self, graph: &Graph, _: Side, moves: &mut Moves<Graph>) -> Result<()> {
        let deletions: Vec<Vec<Vertex>> = match self {
            Kayles::Node => graph
                .adjacency()
                .into_iter()
                .map(|(vertex, around)| [around, vec![vertex]].concat())
                .collect(),
            Kayles::Arc => graph.edges.iter().map(|edge| edge.ends.to_vec()).collect(),
        };
        for gone in &deletions {
            moves.meter.spend(graph.work())?;
            moves.push(graph.without(gone))?;
        }
        Ok(())
    }

    fn parts(&self, graph: Graph) -> Vec<Graph> {
        graph.components()
    }

    fn is_impartial(&self, _: &Graph) -> bool {
        true
    }

    fn expression(&self, graph: &Graph, _: &mut Naming) -> Result<String> {
        Ok(format!("{}(\"{graph}\")", self.name()))
    }

    fn locality(&self) -> Option<Locality> {
        Some(Locality {
            reach: match self {
                Kayles::Node => 2,
                Kayles::Arc => 1,
            },
            ground: Ground::Graph(Coloured::InPlay),
            name: RulesName::BuiltIn(self.name()),
        })
    }
}

fn is_open_to(edge: &Edge, side: Side) -> bool {
    edge.colour != Colour::of(side.opponent())
}

fn has_only_shared_edges(graph: &Graph) -> bool {
    graph.edges.iter().all(|edge| edge.colour == Colour::Plain)
}

/// An edge that is not the opponent's is cut, and only what is joined to the ground stays.
struct Hackenbush;

impl Ruleset for Hackenbush {
    type Position = Graph;

    fn read(&self, text: &str) -> Result<Graph> {
        let graph = Graph::read(text, Style::ColouredEdges)?;
        require(
            graph.component(GROUND) == graph,
            "everything must be joined to the ground, which is vertex 0",
        )?;
        Ok(graph)
    }

    fn moves(&self, graph: &Graph, side: Side, moves: &mut Moves<Graph>) -> Result<()> {
        for (index, edge) in graph.edges.iter().enumerate() {
            if is_open_to(edge, side) {
                moves.meter.spend(graph.work())?;
                moves.push(graph.cut(index).component(GROUND))?;
            }
        }
        Ok(())
    }

    fn is_impartial(&self, graph: &Graph) -> bool {
        has_only_shared_edges(graph)
    }

    fn expression(&self, graph: &Graph, _: &mut Naming) -> Result<String> {
        Ok(format!("hackenbush(\"{graph}\")"))
    }
}

/// Hackenbush, with only the cuts after which no other edge falls.
struct ChildishHackenbush;

impl Ruleset for ChildishHackenbush {
    type Position = Graph;

    fn read(&self, text: &str) -> Result<Graph> {
        Hackenbush.read(text)
    }

    fn moves(&self, graph: &Graph, side: Side, moves: &mut Moves<Graph>) -> Result<()> {
        for (index, edge) in graph.edges.iter().enumerate() {
            if is_open_to(edge, side) {
                moves.meter.spend(graph.work())?;
                let standing = graph.cut(index).component(GROUND);
                if standing.edges.len() + 1 == graph.edges.len() {
                    moves.push(standing)?;
                }
            }
        }
        Ok(())
    }

    fn is_impartial(&self, graph: &Graph) -> bool {
        has_only_shared_edges(graph)
    }

    fn expression(&self, graph: &Graph, _: &mut Naming) -> Result<String> {
        Ok(format!("childish_hackenbush(\"{graph}\")"))
    }
}

/// A token goes from the first end to the second of an edge that is not the opponent's.
struct Token(Graph);

impl Ruleset for Token {
    type Position = Vertex;

    fn read(&self, text: &str) -> Result<Vertex> {
        number(text)
    }

    fn moves(&self, &at: &Vertex, side: Side, moves: &mut Moves<Vertex>) -> Result<()> {
        moves.meter.spend(self.0.edges.len())?;
        for edge in &self.0.edges {
            let [from, to] = edge.ends;
            if from == at && is_open_to(edge, side) {
                moves.push(to)?;
            }
        }
        Ok(())
    }

    fn is_impartial(&self, _: &Vertex) -> bool {
        has_only_shared_edges(&self.0)
    }

    /// The token's vertex is named in the graph too, since it may have no edge.
    fn expression(&self, at: &Vertex, _: &mut Naming) -> Result<String> {
        let mut graph = self.0.clone();
        graph.vertices.entry(*at).or_insert(Colour::Plain);
        Ok(format!(
            "token(\"{}\", {at})",
            graph.to_string().replace('-', ">")
        ))
    }

    fn features(&self) -> Features {
        Features {
            may_repeat: true,
            ..Features::default()
        }
    }
}
