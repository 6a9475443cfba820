//! The blocks of a picture, which are its biconnected components, by Hopcroft and Tarjan's
//! depth-first search. It keeps its own stack, since a stalk can be very tall.

use crate::graph::{Edge, GROUND};

/// A block. Edges are given by their indices.
pub(super) enum Block {
    /// An edge from a vertex to itself.
    Loop { edge: usize },
    /// An edge that is on no cycle, and its upper end.
    Bridge { edge: usize, top: usize },
    /// Edges, in order, of which any two are on a cycle.
    Cyclic { edges: Vec<usize> },
}

/// A vertex on the path from the ground.
struct Frame {
    vertex: usize,
    /// The least depth that an edge reaches from this vertex or from any above it.
    lowpoint: usize,
    /// Where the edge by which it was entered is in [`Blocks::open_edges`].
    first_edge: usize,
}

const UNSEEN: usize = usize::MAX;

/// Yields each block that is joined to the ground, with the vertex on which it stands. A block
/// comes after all that stand on it.
pub(super) struct Blocks<'a> {
    edges: &'a [Edge],
    /// Each vertex has a linked list of the half-edges still to be followed from it. Those of edge
    /// n are 2n and 2n + 1.
    first_half_edge: Vec<Option<usize>>,
    next_half_edge: Vec<Option<usize>>,
    is_followed: Vec<bool>,
    depths: Vec<usize>,
    path: Vec<Frame>,
    /// The edges that have been followed, and are in no block yet.
    open_edges: Vec<usize>,
}

impl<'a> Blocks<'a> {
    pub(super) fn new(edges: &'a [Edge], vertices: usize) -> Blocks<'a> {
        let mut first_half_edge = vec![None; vertices];
        let mut next_half_edge = Vec::with_capacity(2 * edges.len());
        for (half_edge, vertex) in edges.iter().flat_map(|edge| edge.ends).enumerate() {
            next_half_edge.push(first_half_edge[vertex].replace(half_edge));
        }
        let mut blocks = Blocks {
            edges,
            first_half_edge,
            next_half_edge,
            is_followed: vec![false; edges.len()],
            depths: vec![UNSEEN; vertices],
            path: Vec::new(),
            open_edges: Vec::new(),
        };
        blocks.enter(GROUND);
        blocks
    }

    fn enter(&mut self, vertex: usize) {
        let depth = self.path.len();
        self.depths[vertex] = depth;
        self.path.push(Frame {
            vertex,
            lowpoint: depth,
            first_edge: self.open_edges.len(),
        });
    }

    /// An edge from this vertex that has not been followed yet, and its other end.
    fn follow(&mut self, vertex: usize) -> Option<(usize, usize)> {
        loop {
            let half_edge = self.first_half_edge[vertex]?;
            self.first_half_edge[vertex] = self.next_half_edge[half_edge];
            let edge = half_edge / 2;
            if !self.is_followed[edge] {
                self.is_followed[edge] = true;
                return Some((edge, self.edges[edge].ends[1 - half_edge % 2]));
            }
        }
    }

    /// The block that ends with the last vertex to be left.
    fn close(&mut self, left: &Frame) -> Block {
        let block = match self.open_edges[left.first_edge..] {
            [edge] => Block::Bridge {
                edge,
                top: left.vertex,
            },
            ref edges => {
                let mut edges = edges.to_vec();
                edges.sort_unstable();
                Block::Cyclic { edges }
            }
        };
        self.open_edges.truncate(left.first_edge);
        block
    }
}

impl Iterator for Blocks<'_> {
    type Item = (usize, Block);

    fn next(&mut self) -> Option<(usize, Block)> {
        loop {
            let vertex = self.path.last()?.vertex;
            match self.follow(vertex) {
                Some((edge, other)) if other == vertex => {
                    return Some((vertex, Block::Loop { edge }));
                }
                Some((edge, other)) => {
                    if self.depths[other] == UNSEEN {
                        self.enter(other);
                    } else {
                        let frame = self.path.last_mut()?;
                        frame.lowpoint = frame.lowpoint.min(self.depths[other]);
                    }
                    self.open_edges.push(edge);
                }
                None => {
                    let left = self.path.pop()?;
                    let parent = self.path.last_mut()?;
                    parent.lowpoint = parent.lowpoint.min(left.lowpoint);
                    // If nothing above reaches below the parent, that is a cut vertex.
                    let root = parent.vertex;
                    if left.lowpoint >= self.depths[root] {
                        return Some((root, self.close(&left)));
                    }
                }
            }
        }
    }
}
