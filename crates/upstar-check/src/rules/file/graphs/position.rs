//! Graphs and digraphs whose vertices have colours and tokens, and their text.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::budget::LOOKUP;
use crate::fault::{Result, expected, joined, number, require};
use crate::rules::graph::{Colour, Vertex, adjacency, homes, require_size};

pub(super) const PLAIN: i64 = 0;
pub(super) const BLUE: i64 = 1;
pub(super) const RED: i64 = 2;

/// What the line `game` says.
#[derive(Clone, Copy)]
pub(in crate::rules::file) struct GraphKind {
    pub(super) is_directed: bool,
    pub(in crate::rules::file) colours: i64,
    pub(super) has_tokens: bool,
}

impl GraphKind {
    pub(super) fn require_colour(self, colour: i64) -> Result<i64> {
        require(
            (PLAIN..=self.colours).contains(&colour),
            format_args!("this game has no colour {colour}"),
        )?;
        Ok(colour)
    }

    pub(super) fn require_tokens(self) -> Result<()> {
        require(self.has_tokens, "this game has no tokens")
    }
}

impl fmt::Display for GraphKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_directed { "digraph" } else { "graph" })?;
        match (self.colours, self.has_tokens) {
            (2, false) => Ok(()),
            (0, true) => f.write_str(" with tokens"),
            (colours, has_tokens) => {
                let plural = if colours == 1 { "" } else { "s" };
                let tokens = if has_tokens { " and tokens" } else { "" };
                write!(f, " with {colours} colour{plural}{tokens}")
            }
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Marks {
    pub(super) colour: i64,
    pub(super) token: Option<Colour>,
}

#[derive(Clone, PartialEq, Eq)]
pub(in crate::rules::file) struct MarkedGraph {
    pub(super) is_directed: bool,
    /// Every vertex, with the ends of every edge among them.
    pub(super) vertices: BTreeMap<Vertex, Marks>,
    /// As they were written, and each once. None is a loop.
    pub(super) edges: Vec<[Vertex; 2]>,
}

impl MarkedGraph {
    /// Reads words like `3`, `3:B`, `3:4` and `3:T`, and edges like `0-1` or arcs like `0>1`.
    pub(super) fn read(text: &str, kind: GraphKind) -> Result<MarkedGraph> {
        let mut graph = MarkedGraph {
            is_directed: kind.is_directed,
            vertices: BTreeMap::new(),
            edges: Vec::new(),
        };
        for word in text.split_whitespace() {
            let (ends, mark) = word.split_once(':').unwrap_or((word, "G"));
            if let Some((from, to)) = ends.split_once(graph.link()) {
                require(mark == "G", "the edges of this game have no colour")?;
                graph.add_edge([number(from)?, number(to)?])?;
            } else {
                graph.add_mark(number(ends)?, mark, kind)?;
            }
            require_size(graph.vertices.len(), graph.edges.len())?;
        }
        let mut seen = BTreeSet::new();
        graph.edges.retain(|&[a, b]| {
            seen.insert(if kind.is_directed || a < b {
                [a, b]
            } else {
                [b, a]
            })
        });
        Ok(graph)
    }

    fn link(&self) -> char {
        if self.is_directed { '>' } else { '-' }
    }

    fn add_edge(&mut self, ends: [Vertex; 2]) -> Result<()> {
        require(
            ends[0] != ends[1],
            "in this game an edge cannot join a vertex to itself",
        )?;
        for end in ends {
            self.vertices.entry(end).or_default();
        }
        self.edges.push(ends);
        Ok(())
    }

    fn add_mark(&mut self, vertex: Vertex, mark: &str, kind: GraphKind) -> Result<()> {
        let marks = self.vertices.entry(vertex).or_default();
        if let Some(letter) = mark.strip_prefix('T') {
            kind.require_tokens()?;
            let token = match letter {
                "" => Colour::Plain,
                "B" => Colour::Blue,
                "R" => Colour::Red,
                _ => return Err(expected("the token T, TB or TR", mark)),
            };
            return require(
                *marks.token.get_or_insert(token) == token,
                format_args!("vertex {vertex} is given two tokens"),
            );
        }
        let colour = match mark {
            "G" | "0" => return Ok(()),
            "B" => BLUE,
            "R" => RED,
            _ => number(mark).map_err(|_| expected("a colour or a token", mark))?,
        };
        require(
            [PLAIN, colour].contains(&marks.colour),
            format_args!("vertex {vertex} is given two colours"),
        )?;
        marks.colour = kind.require_colour(colour)?;
        Ok(())
    }

    /// The steps that it takes to go through it once.
    pub(super) fn work(&self) -> usize {
        LOOKUP * (1 + self.vertices.len() + self.edges.len())
    }

    /// With blue and red exchanged, on the vertices and on the tokens.
    pub(super) fn swapped(mut self) -> MarkedGraph {
        for marks in self.vertices.values_mut() {
            marks.token = marks.token.map(Colour::swapped);
            marks.colour = match marks.colour {
                BLUE => RED,
                RED => BLUE,
                other => other,
            };
        }
        self
    }

    /// Its components, whichever way the arcs lead. Each has its vertices numbered afresh from 0.
    pub(super) fn split(&self) -> Vec<MarkedGraph> {
        let homes = homes(adjacency(self.vertices.keys(), self.edges.iter().copied()));
        let mut components = Vec::new();
        for (vertex, home) in &homes {
            if home.component == components.len() {
                components.push(MarkedGraph {
                    is_directed: self.is_directed,
                    vertices: BTreeMap::new(),
                    edges: Vec::new(),
                });
            }
            let marks = self.vertices[vertex];
            components[home.component].vertices.insert(home.rank, marks);
        }
        for ends in &self.edges {
            let component = &mut components[homes[&ends[0]].component];
            component.edges.push(ends.map(|end| homes[&end].rank));
        }
        components
    }

    /// Keeps only the vertices that pass a test, and the edges between them.
    pub(super) fn restrict(&mut self, is_kept: impl Fn(&Vertex) -> bool) {
        self.vertices.retain(|vertex, _| is_kept(vertex));
        self.edges.retain(|ends| ends.iter().all(&is_kept));
    }
}

/// The edges in their order, and then each vertex that has a mark or no edge.
impl fmt::Display for MarkedGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let link = self.link();
        let edges = self.edges.iter().map(|[a, b]| format!("{a}{link}{b}"));
        let mut words: Vec<String> = edges.collect();
        let ends = BTreeSet::from_iter(self.edges.as_flattened());
        for (vertex, marks) in &self.vertices {
            match marks.colour {
                PLAIN if marks.token.is_some() || ends.contains(vertex) => {}
                PLAIN => words.push(vertex.to_string()),
                BLUE => words.push(format!("{vertex}:B")),
                RED => words.push(format!("{vertex}:R")),
                colour => words.push(format!("{vertex}:{colour}")),
            }
            match marks.token {
                None => {}
                Some(Colour::Plain) => words.push(format!("{vertex}:T")),
                Some(Colour::Blue) => words.push(format!("{vertex}:TB")),
                Some(Colour::Red) => words.push(format!("{vertex}:TR")),
            }
        }
        f.write_str(&joined(words, " "))
    }
}
