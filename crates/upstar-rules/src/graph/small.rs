//! A small graph with marked vertices, as a position.

use smallvec::SmallVec;
use upstar_value::Player;

use crate::key::{Bytes, pack_bytes};
use crate::{Key, strip};

/// The most vertices, so that a byte can name one.
pub(super) const MOST_VERTICES: usize = 256;

/// The mark of a vertex that is out of play.
pub(crate) const GONE: u8 = strip::EMPTY;
/// The mark of a vertex that belongs to neither player more than the other.
pub(crate) const PLAIN: u8 = strip::EITHER;

/// The mark of a vertex of one player's.
pub(crate) fn colour_mark(player: Player) -> u8 {
    strip::bit(player)
}

pub(super) type Edges = SmallVec<[[u8; 2]; 32]>;

/// A graph of at most 256 marked vertices. No edge touches one that is gone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct SmallGraph {
    pub(crate) marks: Bytes,
    pub(crate) edges: Edges,
}

impl SmallGraph {
    /// The vertices that are in play.
    pub(crate) fn vertices(&self) -> impl Iterator<Item = u8> {
        (0..self.marks.len())
            .filter(|&vertex| self.marks[vertex] != GONE)
            .map(|vertex| vertex as u8)
    }

    pub(crate) fn mark(&self, vertex: u8) -> u8 {
        self.marks[usize::from(vertex)]
    }

    pub(crate) fn neighbours(&self, vertex: u8) -> impl Iterator<Item = u8> {
        self.edges
            .iter()
            .filter(move |ends| ends.contains(&vertex))
            .map(move |&[a, b]| if a == vertex { b } else { a })
    }

    /// With each of these vertices given the mark that follows it.
    pub(crate) fn with_marks(&self, changes: impl IntoIterator<Item = (u8, u8)>) -> SmallGraph {
        let mut marks = self.marks.clone();
        for (vertex, mark) in changes {
            marks[usize::from(vertex)] = mark;
        }
        let is_left = |ends: &[u8; 2]| ends.iter().all(|&end| marks[usize::from(end)] != GONE);
        SmallGraph {
            edges: self.edges.iter().copied().filter(is_left).collect(),
            marks,
        }
    }

    /// With the players' marks exchanged.
    pub(super) fn swapped(&self) -> SmallGraph {
        SmallGraph {
            marks: self.marks.iter().copied().map(strip::swapped).collect(),
            edges: self.edges.clone(),
        }
    }

    /// How many vertices are one player's.
    pub(super) fn count(&self, player: Player) -> usize {
        let is_own = |mark: &&u8| **mark == colour_mark(player);
        self.marks.iter().filter(is_own).count()
    }

    /// For each vertex, the least vertex that these edges join it to, by union-find.
    pub(super) fn leaders(&self, edges: &[[u8; 2]]) -> Bytes {
        let mut parents: Bytes = (0..self.marks.len()).map(|vertex| vertex as u8).collect();
        for ends in edges {
            let [a, b] = ends.map(|mut vertex| {
                // Path halving.
                while parents[usize::from(vertex)] != vertex {
                    let grandparent = parents[usize::from(parents[usize::from(vertex)])];
                    parents[usize::from(vertex)] = grandparent;
                    vertex = grandparent;
                }
                vertex
            });
            parents[usize::from(a.max(b))] = a.min(b);
        }
        // A parent is less than its child, so one pass takes every vertex to its root.
        for vertex in 0..parents.len() {
            parents[vertex] = parents[usize::from(parents[vertex])];
        }
        parents
    }

    /// One graph for each of the `leaders`, of its vertices that are in play and their `edges`.
    pub(super) fn parts(&self, leaders: &[u8], edges: &[[u8; 2]]) -> SmallVec<[SmallGraph; 2]> {
        let mut parts = SmallVec::<[SmallGraph; 2]>::new();
        let mut part_by_leader = SmallVec::<[Option<u8>; 32]>::from_elem(None, leaders.len());
        let mut new_numbers = Bytes::from_elem(0, leaders.len());
        for vertex in self.vertices().map(usize::from) {
            let index = part_by_leader[usize::from(leaders[vertex])].get_or_insert_with(|| {
                parts.push(SmallGraph::default());
                (parts.len() - 1) as u8
            });
            let part = &mut parts[usize::from(*index)];
            new_numbers[vertex] = part.marks.len() as u8;
            part.marks.push(self.marks[vertex]);
        }
        for ends in edges {
            let leader = leaders[usize::from(ends[0])];
            let index = part_by_leader[usize::from(leader)].expect("an edge's ends are in play");
            let new_ends = ends.map(|end| new_numbers[usize::from(end)]);
            parts[usize::from(index)].edges.push(new_ends);
        }
        parts
    }
}

/// The numbers of vertices and of edges take two bytes each.
const HEADER_BYTES: usize = 4;

/// Those two numbers, from the first word.
fn counts(header: u64) -> [usize; 2] {
    [header as u16, (header >> 16) as u16].map(usize::from)
}

fn words_for(vertices: usize, edges: usize) -> usize {
    (HEADER_BYTES + vertices + 2 * edges).div_ceil(8)
}

/// The header, then the marks, and then the edges' ends.
impl Key for SmallGraph {
    const WORDS: usize = 0;

    fn length(&self) -> usize {
        words_for(self.marks.len(), self.edges.len())
    }

    fn pack(&self, words: &mut [u64]) {
        let header = [self.marks.len(), self.edges.len()].map(|count| (count as u16).to_le_bytes());
        let body = self.marks.iter().chain(self.edges.as_flattened());
        pack_bytes(header.as_flattened().iter().chain(body), words);
    }

    fn unpack(words: &[u64]) -> SmallGraph {
        let [vertices, edges] = counts(words[0]);
        let mut bytes = SmallVec::<[u8; 128]>::new();
        for word in words {
            bytes.extend_from_slice(&word.to_le_bytes());
        }
        let (marks, ends) = bytes[HEADER_BYTES..].split_at(vertices);
        SmallGraph {
            marks: Bytes::from_slice(marks),
            edges: Edges::from_slice(&ends.as_chunks().0[..edges]),
        }
    }

    fn is_well_formed(words: &[u64]) -> bool {
        let Some([vertices, edges]) = words.first().copied().map(counts) else {
            return false;
        };
        if vertices > MOST_VERTICES || words.len() != words_for(vertices, edges) {
            return false;
        }
        let graph = SmallGraph::unpack(words);
        let is_in_play = |&end: &u8| usize::from(end) < vertices && graph.mark(end) != GONE;
        graph.marks.iter().all(|&mark| mark <= PLAIN)
            && graph.edges.as_flattened().iter().all(is_in_play)
            && graph.with_words(|again| again == words)
    }
}
