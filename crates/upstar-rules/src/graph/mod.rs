//! Graphs as people write and see them, and games on them.

mod families;
mod labelling;
mod nauty;
mod net;
mod pairs;
mod text;

pub(crate) use net::{GONE, GraphRules, Net, PLAIN, Played, colour_mark, setup};

use upstar_value::Player;

use crate::Content;

/// What a graph's edges mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    /// They join neighbours.
    Plain,
    /// They lead from their first end to their second.
    Directed,
    /// They are Hackenbush edges, and the first vertex is the ground.
    Grounded,
}

/// A vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Vertex {
    /// Its number, as written.
    pub name: u64,
    /// Its colour or token. It is blocked once it has been deleted.
    pub content: Content,
}

/// An edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    /// The indices of its vertices.
    pub ends: [usize; 2],
    /// The player who alone may use it.
    pub owner: Option<Player>,
    /// Whether it has been removed.
    pub is_cut: bool,
}

/// A graph. What is removed in play keeps its place, so that indices last and pictures stay still.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Graph {
    /// In order of their names.
    pub vertices: Vec<Vertex>,
    /// In the order written.
    pub edges: Vec<Edge>,
    /// What the edges mean.
    pub style: Style,
}

impl Graph {
    /// The most vertices, and the most edges.
    pub const MAX_SIZE: usize = 200_000;

    /// For each vertex, its neighbours and the edges that lead to them, in either direction.
    pub fn neighbours(&self) -> Vec<Vec<(usize, usize)>> {
        let mut around = vec![Vec::new(); self.vertices.len()];
        for (index, &Edge { ends: [a, b], .. }) in self.edges.iter().enumerate() {
            around[a].push((b, index));
            around[b].extend((a != b).then_some((a, index)));
        }
        around
    }

    /// The connected components of the edges that are not cut, each in breadth-first order from its first vertex.
    pub fn components(&self) -> Vec<Vec<usize>> {
        let (around, mut unseen) = (self.neighbours(), vec![true; self.vertices.len()]);
        let component = |start: usize| {
            let (mut found, mut next) = (
                Vec::from_iter(std::mem::take(&mut unseen[start]).then_some(start)),
                0,
            );
            while let Some(&vertex) = found.get(next) {
                let joined = around[vertex]
                    .iter()
                    .filter(|&&(_, edge)| !self.edges[edge].is_cut);
                found.extend(
                    joined
                        .map(|&(other, _)| other)
                        .filter(|&other| std::mem::take(&mut unseen[other])),
                );
                next += 1;
            }
            Some(found).filter(|found| !found.is_empty())
        };
        (0..self.vertices.len()).filter_map(component).collect()
    }

    /// An edge's name. Edges that join the same vertices are told apart by their numbers.
    pub fn edge_name(&self, index: usize, is_one_of_several: bool) -> String {
        let [a, b] = self.edges[index].ends.map(|end| self.vertices[end].name);
        if is_one_of_several {
            format!("{a}-{b} (edge {})", index + 1)
        } else {
            format!("{a}-{b}")
        }
    }

    pub(crate) fn apply(&mut self, vertices: &[(usize, Content)], edge: Option<usize>) {
        vertices
            .iter()
            .for_each(|&(vertex, content)| self.vertices[vertex].content = content);
        if let Some(edge) = edge.filter(|_| self.style != Style::Directed) {
            self.edges[edge].is_cut = true;
        }
        if self.style == Style::Grounded {
            self.components()
                .into_iter()
                .skip(1)
                .flatten()
                .for_each(|fallen| self.vertices[fallen].content = Content::Blocked);
        }
        for edge in &mut self.edges {
            edge.is_cut |= edge
                .ends
                .iter()
                .any(|&end| self.vertices[end].content == Content::Blocked);
        }
    }
}
