//! Games on graphs.

use std::collections::BTreeMap;
use std::fmt;

use crate::Side;

/// Vertices and edges, each with a colour: `B` for Left, `R` for Right, or `G` for neither.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Graph {
    /// By their numbers.
    pub vertices: BTreeMap<u64, char>,
    /// In any order, and perhaps several between two vertices.
    pub edges: Vec<(u64, u64, char)>,
}

/// A player's own colour, and the opponent's.
pub fn colours(side: Side) -> (char, char) {
    if side == Side::Left { ('B', 'R') } else { ('R', 'B') }
}

impl Graph {
    /// Reads words like `3`, `3:B`, `0-1` and `0-1:R`.
    pub fn read(text: &str) -> Option<Graph> {
        let mut graph = Graph::default();
        for word in text.split_whitespace() {
            let (ends, colour) = word.split_once(':').unwrap_or((word, "G"));
            let colour = colour.parse().ok().filter(|colour| "BRG".contains(*colour))?;
            match ends.split('-').map(|end| end.parse().ok()).collect::<Option<Vec<u64>>>()?[..] {
                [vertex] => graph.vertices.extend([(vertex, colour)]),
                [a, b] => {
                    graph.edges.push((a, b, colour));
                    [a, b].into_iter().for_each(|end| _ = graph.vertices.entry(end).or_insert('G'));
                }
                _ => return None,
            }
        }
        Some(graph)
    }

    /// The other ends of a vertex's edges.
    pub fn neighbours(&self, vertex: u64) -> Vec<u64> {
        self.edges
            .iter()
            .filter_map(|&(a, b, _)| (a == vertex).then_some(b).or((b == vertex).then_some(a)))
            .collect()
    }

    /// With a vertex coloured.
    #[must_use]
    pub fn coloured(&self, vertex: u64, colour: char) -> Graph {
        let mut graph = self.clone();
        graph.vertices.insert(vertex, colour);
        graph
    }

    /// Without some vertices and their edges.
    #[must_use]
    pub fn without(&self, gone: &[u64]) -> Graph {
        let mut graph = self.clone();
        graph.vertices.retain(|vertex, _| !gone.contains(vertex));
        graph.edges.retain(|(a, b, _)| !gone.contains(a) && !gone.contains(b));
        graph
    }

    /// Without one edge.
    #[must_use]
    pub fn cut(&self, edge: usize) -> Graph {
        Graph {
            vertices: self.vertices.clone(),
            edges: [&self.edges[..edge], &self.edges[edge + 1..]].concat(),
        }
    }

    /// The component of a vertex.
    #[must_use]
    pub fn component(&self, start: u64) -> Graph {
        let (mut found, mut next) = (vec![start], 0);
        while let Some(&vertex) = found.get(next) {
            self.neighbours(vertex)
                .into_iter()
                .for_each(|other| found.extend((!found.contains(&other)).then_some(other)));
            next += 1;
        }
        self.without(
            &self.vertices.keys().copied().filter(|vertex| !found.contains(vertex)).collect::<Vec<_>>(),
        )
    }

    /// Its components, each with its vertices numbered afresh from 0 in their order.
    pub fn components(&self) -> Vec<Graph> {
        let (mut rest, mut components) = (self.clone(), Vec::new());
        while let Some(&first) = rest.vertices.keys().next() {
            let Graph { vertices, edges } = rest.component(first);
            let rank = |vertex| vertices.range(..vertex).count() as u64;
            components.push(Graph {
                vertices: (0..).zip(vertices.values().copied()).collect(),
                edges: edges.iter().map(|&(a, b, colour)| (rank(a), rank(b), colour)).collect(),
            });
            rest = rest.without(&Vec::from_iter(vertices.into_keys()));
        }
        components
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = |colour: char| if colour == 'G' { String::new() } else { format!(":{colour}") };
        let edges = self.edges.iter().map(|&(a, b, colour)| format!("{a}-{b}{}", mark(colour)));
        let lone = self
            .vertices
            .iter()
            .filter(|&(&vertex, &colour)| colour != 'G' || self.neighbours(vertex).is_empty());
        f.write_str(
            &edges
                .chain(lone.map(|(vertex, &colour)| format!("{vertex}{}", mark(colour))))
                .collect::<Vec<_>>()
                .join(" "),
        )
    }
}

/// An uncoloured vertex gets the colour `own`, if no neighbour has the colour `barred`.
fn colourings(graph: &Graph, own: char, barred: char) -> Vec<Graph> {
    let is_open = |vertex: &&u64| {
        graph.vertices[vertex] == 'G'
            && graph.neighbours(**vertex).iter().all(|other| graph.vertices[other] != barred)
    };
    graph.vertices.keys().filter(is_open).map(|&vertex| graph.coloured(vertex, own)).collect()
}

/// Neighbours may not have the same colour.
pub fn col(graph: &Graph, side: Side) -> Vec<Graph> {
    colourings(graph, colours(side).0, colours(side).0)
}

/// Neighbours may not have different colours.
pub fn snort(graph: &Graph, side: Side) -> Vec<Graph> {
    colourings(graph, colours(side).0, colours(side).1)
}

/// A vertex is deleted with its neighbours.
pub fn node_kayles(graph: &Graph, _: Side) -> Vec<Graph> {
    graph
        .vertices
        .keys()
        .map(|&vertex| graph.without(&[graph.neighbours(vertex), vec![vertex]].concat()))
        .collect()
}

/// An edge is deleted with its ends.
pub fn arc_kayles(graph: &Graph, _: Side) -> Vec<Graph> {
    graph.edges.iter().map(|&(a, b, _)| graph.without(&[a, b])).collect()
}

/// An edge that is not the opponent's is cut, and only what is joined to vertex 0 stays.
pub fn hackenbush(graph: &Graph, side: Side) -> Vec<Graph> {
    (0..graph.edges.len())
        .filter(|&edge| graph.edges[edge].2 != colours(side).1)
        .map(|edge| graph.cut(edge).component(0))
        .collect()
}

/// The vertices to which a token can go along an edge that is not the opponent's.
pub fn token(graph: &Graph, at: u64, side: Side) -> Vec<u64> {
    graph
        .edges
        .iter()
        .filter(|&&(from, _, colour)| from == at && colour != colours(side).1)
        .map(|&(_, to, _)| to)
        .collect()
}
