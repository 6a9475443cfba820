//! A standard numbering of a graph's vertices, so that isomorphic graphs share one entry in a table.
//!
//! Vertices are sorted into cells by their marks, and cells are refined by their members' numbers of
//! neighbours in other cells. While a cell has several members, one is singled out. That is the first
//! branch of McKay's search, and gives one result for all numberings of a tree, a cycle, a grid and
//! nearly every other graph. For the rest some sharing is lost, but never the truth, since the
//! result is the graph itself.

use smallvec::SmallVec;

use super::Net;

type List = SmallVec<[u16; 32]>;

struct Partition {
    /// The vertices, cell after cell.
    order: List,
    /// Each vertex's place in `order`.
    place: List,
    /// Where each vertex's cell starts.
    cell: List,
    /// For the place where a cell starts, where it ends.
    end: List,
    /// Cells by which the others are still to be refined.
    waiting: List,
}

impl Partition {
    /// Makes these members of one cell, in order, a cell of their own at its end, unless they are all of it.
    fn detach(&mut self, members: impl ExactSizeIterator<Item = u16> + Clone) {
        let Some(start) = members
            .clone()
            .next()
            .map(|member| self.cell[usize::from(member)])
        else {
            return;
        };
        let end = self.end[usize::from(start)];
        let new = end - members.len() as u16;
        if new == start {
            return;
        }
        for (member, to) in members.map(usize::from).zip(new..) {
            let (from, displaced) = (self.place[member], self.order[usize::from(to)]);
            self.order.swap(from.into(), to.into());
            (
                self.place[usize::from(displaced)],
                self.place[member],
                self.cell[member],
            ) = (from, to, new);
        }
        (self.end[usize::from(start)], self.end[usize::from(new)]) = (new, end);
        self.waiting.push(new);
    }
}

pub(super) fn standard(net: &Net) -> Net {
    let count = net.marks.len();
    let mut firsts = List::from_elem(0, count + 2);
    net.edges
        .as_flattened()
        .iter()
        .for_each(|&end| firsts[usize::from(end) + 2] += 1);
    (2..count + 2).for_each(|vertex| firsts[vertex] += firsts[vertex - 1]);
    let mut neighbours = SmallVec::<[u8; 96]>::from_elem(0, 2 * net.edges.len());
    for (from, to) in net.edges.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
        neighbours[usize::from(firsts[usize::from(from) + 1])] = to;
        firsts[usize::from(from) + 1] += 1;
    }
    let all: List = (0..count as u16).collect();
    let zeros = List::from_elem(0, count);
    let mut cells = Partition {
        order: all.clone(),
        place: all.clone(),
        cell: zeros.clone(),
        end: List::from_elem(count as u16, count),
        waiting: [0][..count.min(1)].into(),
    };
    for mark in 1..3 {
        let marked: List = all
            .iter()
            .copied()
            .filter(|&vertex| net.marks[usize::from(vertex)] == mark)
            .collect();
        cells.detach(marked.iter().copied());
    }
    let (mut hits, mut touched, mut settled) = (zeros, SmallVec::<[[u16; 3]; 32]>::new(), 0);
    while settled < count {
        let Some(splitter) = cells.waiting.pop().map(usize::from) else {
            match usize::from(cells.end[settled]) - settled {
                1 => settled += 1,
                _ => cells.detach(std::iter::once(cells.order[settled])),
            }
            continue;
        };
        for member in cells.order[splitter..cells.end[splitter].into()]
            .iter()
            .map(|&member| usize::from(member))
        {
            for &other in &neighbours[firsts[member].into()..firsts[member + 1].into()] {
                touched.extend((hits[usize::from(other)] == 0).then_some([
                    cells.cell[usize::from(other)],
                    0,
                    other.into(),
                ]));
                hits[usize::from(other)] += 1;
            }
        }
        touched
            .iter_mut()
            .for_each(|entry| entry[1] = std::mem::take(&mut hits[usize::from(entry[2])]));
        touched.sort_unstable();
        touched
            .chunk_by(|a, b| a[..2] == b[..2])
            .for_each(|alike| cells.detach(alike.iter().map(|entry| entry[2])));
        touched.clear();
    }
    let renamed = net
        .edges
        .iter()
        .map(|ends| ends.map(|end| cells.place[usize::from(end)] as u8));
    let mut standard = Net {
        marks: cells
            .order
            .iter()
            .map(|&vertex| net.marks[usize::from(vertex)])
            .collect(),
        edges: renamed.map(|[a, b]| [a.min(b), a.max(b)]).collect(),
    };
    standard.edges.sort_unstable();
    standard
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_numbering_of_a_random_graph_gives_one_result() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..2000 {
            let count = rng.u8(1..30);
            let mut edges: Vec<[u8; 2]> = (1..count)
                .map(|vertex| [rng.u8(..vertex), vertex])
                .collect();
            edges.extend(
                (0..round % 4)
                    .map(|_| [rng.u8(..count), rng.u8(..count)])
                    .filter(|[a, b]| a < b),
            );
            edges.sort_unstable();
            edges.dedup();
            let marks: Vec<u8> = (0..count)
                .map(|_| if round % 3 == 0 { rng.u8(1..4) } else { 3 })
                .collect();
            let [a, b] = [0; 2].map(|_| {
                let mut names: Vec<u8> = (0..count).collect();
                rng.shuffle(&mut names);
                let old = |name| names.iter().position(|&other| other == name).unwrap();
                let edges = edges
                    .iter()
                    .map(|ends| ends.map(|end| names[usize::from(end)]))
                    .collect();
                standard(&Net {
                    marks: (0..count).map(|name| marks[old(name)]).collect(),
                    edges,
                })
            });
            assert_eq!((a.edges.len(), &a), (edges.len(), &b));
        }
    }
}
