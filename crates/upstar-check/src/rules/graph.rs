//! Graphs, and their text.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::Side;
use crate::budget::LOOKUP;
use crate::fault::{Result, expected, joined, number, require, within_limit};

/// The most vertices, and the most edges.
const MOST_SIZE: usize = 200_000;

pub(super) fn require_size(vertices: usize, edges: usize) -> Result<()> {
    within_limit(
        vertices.max(edges) <= MOST_SIZE,
        "a graph has at most 200,000 vertices and 200,000 edges",
    )
}

/// A vertex, by its number.
pub(super) type Vertex = u64;

/// The colour of a vertex or an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Colour {
    /// Left's.
    Blue,
    /// Right's.
    Red,
    /// Neither player's.
    Plain,
}

impl Colour {
    pub(super) fn of(side: Side) -> Colour {
        side.pick(Colour::Blue, Colour::Red)
    }

    pub(super) fn swapped(self) -> Colour {
        match self {
            Colour::Blue => Colour::Red,
            Colour::Red => Colour::Blue,
            Colour::Plain => Colour::Plain,
        }
    }

    fn suffix(self) -> &'static str {
        match self {
            Colour::Blue => ":B",
            Colour::Red => ":R",
            Colour::Plain => "",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Edge {
    /// As they were written.
    pub(super) ends: [Vertex; 2],
    pub(super) colour: Colour,
}

/// What a game allows in its graphs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// No colours and no loops. An edge that is written twice counts once.
    Uncoloured,
    /// The same, but vertices may have colours.
    ColouredVertices,
    /// The same again, but an edge leads from its first end, so `0-1` and `1-0` are two.
    Arcs,
    /// Edges may have colours, may be loops, and may be repeated.
    ColouredEdges,
}

/// Vertices and edges.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Graph {
    /// Every vertex, with the ends of every edge among them.
    pub(super) vertices: BTreeMap<Vertex, Colour>,
    /// In the order written.
    pub(super) edges: Vec<Edge>,
}

/// The other ends of each vertex's edges.
pub(super) type Adjacency = BTreeMap<Vertex, Vec<Vertex>>;

impl Graph {
    /// Reads words like `3`, `3:B`, `0-1` and `0-1:R`.
    pub(super) fn read(text: &str, style: Style) -> Result<Graph> {
        let mut graph = Graph::default();
        for word in text.split_whitespace() {
            let (ends, letter) = word.split_once(':').unwrap_or((word, "G"));
            let colour = match letter {
                "B" => Colour::Blue,
                "R" => Colour::Red,
                "G" => Colour::Plain,
                _ => return Err(expected("the colour B, R or G", letter)),
            };
            match ends.split_once('-') {
                Some((from, to)) => {
                    let ends = [number(from)?, number(to)?];
                    graph.add_edge(Edge { ends, colour }, style)?;
                }
                None => graph.add_vertex(number(ends)?, colour, style)?,
            }
            require_size(graph.vertices.len(), graph.edges.len())?;
        }
        if style != Style::ColouredEdges {
            let mut seen = BTreeSet::new();
            graph.edges.retain(|&Edge { mut ends, .. }| {
                if style != Style::Arcs {
                    ends.sort_unstable();
                }
                seen.insert(ends)
            });
        }
        Ok(graph)
    }

    fn add_vertex(&mut self, vertex: Vertex, colour: Colour, style: Style) -> Result<()> {
        let known = self.vertices.entry(vertex).or_insert(Colour::Plain);
        if colour != Colour::Plain {
            require(
                matches!(style, Style::ColouredVertices | Style::Arcs),
                "the vertices of this game have no colour",
            )?;
            require(
                *known != colour.swapped(),
                format_args!("vertex {vertex} is given two colours"),
            )?;
            *known = colour;
        }
        Ok(())
    }

    fn add_edge(&mut self, edge: Edge, style: Style) -> Result<()> {
        if style != Style::ColouredEdges {
            require(
                edge.colour == Colour::Plain,
                "the edges of this game have no colour",
            )?;
            require(
                edge.ends[0] != edge.ends[1],
                "in this game an edge cannot join a vertex to itself",
            )?;
        }
        for end in edge.ends {
            self.vertices.entry(end).or_insert(Colour::Plain);
        }
        self.edges.push(edge);
        Ok(())
    }

    /// The steps that it takes to go through it once.
    pub(super) fn work(&self) -> usize {
        LOOKUP * (1 + self.vertices.len() + self.edges.len())
    }

    /// How many vertices have a colour.
    pub(super) fn count(&self, colour: Colour) -> usize {
        let colours = self.vertices.values();
        colours.filter(|&&other| other == colour).count()
    }

    pub(super) fn adjacency(&self) -> Adjacency {
        adjacency(
            self.vertices.keys(),
            self.edges.iter().map(|edge| edge.ends),
        )
    }

    pub(super) fn coloured(&self, vertex: Vertex, colour: Colour) -> Graph {
        let mut graph = self.clone();
        graph.vertices.insert(vertex, colour);
        graph
    }

    /// Only the vertices that pass a test, and the edges between them.
    fn restricted(&self, is_kept: impl Fn(&Vertex) -> bool) -> Graph {
        let mut graph = self.clone();
        graph.vertices.retain(|vertex, _| is_kept(vertex));
        graph.edges.retain(|edge| edge.ends.iter().all(&is_kept));
        graph
    }

    /// Without some vertices and their edges.
    pub(super) fn without<'v>(&self, gone: impl IntoIterator<Item = &'v Vertex>) -> Graph {
        let gone = BTreeSet::from_iter(gone);
        self.restricted(|vertex| !gone.contains(vertex))
    }

    /// Without the edge at this index.
    pub(super) fn cut(&self, edge: usize) -> Graph {
        let mut graph = self.clone();
        graph.edges.remove(edge);
        graph
    }

    /// The part that `start` is joined to.
    pub(super) fn component(&self, start: Vertex) -> Graph {
        let members = take_component(&mut self.adjacency(), start);
        self.restricted(|vertex| members.contains(vertex))
    }

    /// Its components, each with its vertices numbered afresh from 0 in their order.
    pub(super) fn components(&self) -> Vec<Graph> {
        let homes = homes(self.adjacency());
        let mut components = Vec::new();
        for (vertex, home) in &homes {
            if home.component == components.len() {
                components.push(Graph::default());
            }
            let colour = self.vertices[vertex];
            components[home.component]
                .vertices
                .insert(home.rank, colour);
        }
        for edge in &self.edges {
            let renumbered = Edge {
                ends: edge.ends.map(|end| homes[&end].rank),
                ..*edge
            };
            components[homes[&edge.ends[0]].component]
                .edges
                .push(renumbered);
        }
        components
    }
}

/// The neighbours of each vertex, whichever way the edges lead.
pub(super) fn adjacency<'v>(
    vertices: impl Iterator<Item = &'v Vertex>,
    edges: impl Iterator<Item = [Vertex; 2]>,
) -> Adjacency {
    let mut adjacency: Adjacency = vertices.map(|&vertex| (vertex, Vec::new())).collect();
    for [a, b] in edges {
        adjacency.entry(a).or_default().push(b);
        adjacency.entry(b).or_default().push(a);
    }
    adjacency
}

/// Where a vertex goes when its graph is split.
pub(super) struct Home {
    /// The components are numbered in the order of their least vertices.
    pub(super) component: usize,
    /// Its number there.
    pub(super) rank: Vertex,
}

pub(super) fn homes(mut unseen: Adjacency) -> BTreeMap<Vertex, Home> {
    let mut homes = BTreeMap::new();
    let mut component = 0;
    while let Some(&first) = unseen.keys().next() {
        for (rank, vertex) in (0..).zip(take_component(&mut unseen, first)) {
            homes.insert(vertex, Home { component, rank });
        }
        component += 1;
    }
    homes
}

/// The vertices that `start` is joined to, which are taken out of `unseen`.
fn take_component(unseen: &mut Adjacency, start: Vertex) -> BTreeSet<Vertex> {
    let mut members = BTreeSet::new();
    let mut waiting = vec![start];
    while let Some(vertex) = waiting.pop() {
        if let Some(neighbours) = unseen.remove(&vertex) {
            members.insert(vertex);
            waiting.extend(neighbours);
        }
    }
    members
}

/// The edges in their order, and then each vertex that has a colour or no edge.
impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ends: BTreeSet<Vertex> = self.edges.iter().flat_map(|edge| edge.ends).collect();
        let edges = self.edges.iter().map(|edge| {
            let [a, b] = edge.ends;
            format!("{a}-{b}{}", edge.colour.suffix())
        });
        let vertices = self
            .vertices
            .iter()
            .filter(|&(vertex, &colour)| colour != Colour::Plain || !ends.contains(vertex))
            .map(|(vertex, colour)| format!("{vertex}{}", colour.suffix()));
        f.write_str(&joined(edges.chain(vertices), " "))
    }
}
