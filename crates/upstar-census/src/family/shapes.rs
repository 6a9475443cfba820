//! Connected shapes and rooted trees, in a fixed order.

use upstar_value::{Result, Worker};

/// The most edges in a tree.
pub(super) const MOST_EDGES: u64 = 18;

const STEPS_PER_SHAPE: u64 = 4;
const STEPS_PER_TREE: u64 = 2;

/// A fixed polyomino in its bounding box, with a bit for each cell in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape {
    pub(super) rows: u8,
    pub(super) columns: u8,
    pub(super) cells: u64,
}

/// A cell, counted from the first of its shape. Cells compare in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Offset {
    row: i8,
    column: i8,
}

impl Offset {
    const FIRST: Offset = Offset { row: 0, column: 0 };

    fn neighbours(self) -> [Offset; 4] {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|(down, across)| Offset {
            row: self.row + down,
            column: self.column + across,
        })
    }
}

impl Shape {
    /// The most cells for which every bounding box fits a word.
    pub(super) const MOST_CELLS: u64 = 15;

    fn new(cells: &[Offset]) -> Shape {
        let left = cells.iter().map(|cell| cell.column).min().unwrap_or(0);
        let right = cells.iter().map(|cell| cell.column).max().unwrap_or(0);
        let bottom = cells.iter().map(|cell| cell.row).max().unwrap_or(0);
        let columns = right - left + 1;
        let bit = |cell: &Offset| 1 << (cell.row * columns + cell.column - left);
        Shape {
            rows: bottom as u8 + 1,
            columns: columns as u8,
            cells: cells.iter().fold(0, |bits, cell| bits | bit(cell)),
        }
    }

    /// The shapes of so many cells. Turned and reflected ones count as different.
    pub(super) fn all(worker: &mut Worker, size: usize) -> Result<Vec<Shape>> {
        let mut search = Redelmeier {
            size,
            taken: Vec::new(),
            offered: vec![Offset::FIRST],
            found: Vec::new(),
        };
        search.grow(worker, 0)?;
        search.found.sort_unstable();
        Ok(search.found)
    }
}

/// Redelmeier's method, which makes each polyomino once.
struct Redelmeier {
    size: usize,
    taken: Vec<Offset>,
    /// The cells that have touched the shape, in the order in which they came to.
    offered: Vec<Offset>,
    found: Vec<Shape>,
}

impl Redelmeier {
    /// Of the cells that have been offered, only those from `next` on may still be taken.
    fn grow(&mut self, worker: &mut Worker, next: usize) -> Result<()> {
        if self.taken.len() == self.size {
            self.found.push(Shape::new(&self.taken));
            return worker.spend(STEPS_PER_SHAPE);
        }
        let count = self.offered.len();
        for index in next..count {
            let cell = self.offered[index];
            for near in cell.neighbours() {
                if near > Offset::FIRST && !self.offered.contains(&near) {
                    self.offered.push(near);
                }
            }
            self.taken.push(cell);
            self.grow(worker, index + 1)?;
            self.taken.pop();
            self.offered.truncate(count);
        }
        Ok(())
    }
}

/// A rooted tree, as its level sequence: the depth of each vertex but the root, in preorder, and
/// then zeros. The root is vertex 0.
#[derive(Clone, Copy)]
pub(super) struct Tree([u8; MOST_EDGES as usize]);

impl Tree {
    /// The rooted trees with so many edges, by the method of Beyer and Hedetniemi.
    pub(super) fn all(worker: &mut Worker, edges: usize) -> Result<Vec<Tree>> {
        let path = std::array::from_fn(|index| if index < edges { index as u8 + 1 } else { 0 });
        let mut tree = Tree(path);
        let mut found = Vec::new();
        loop {
            found.push(tree);
            worker.spend(STEPS_PER_TREE)?;
            // The last tree is the star.
            let Some(last_deep) = tree.0.iter().rposition(|&depth| depth > 1) else {
                return Ok(found);
            };
            // From that vertex on, the subtree of its parent is repeated.
            let vertex = last_deep + 1;
            let period = vertex - tree.parent(vertex);
            for index in last_deep..edges {
                tree.0[index] = tree.0[index - period];
            }
        }
    }

    pub(super) fn edges(&self) -> usize {
        self.0.iter().take_while(|&&depth| depth > 0).count()
    }

    /// The parent of a vertex other than the root.
    pub(super) fn parent(&self, vertex: usize) -> usize {
        let own_depth = self.0[vertex - 1];
        self.0[..vertex - 1]
            .iter()
            .rposition(|&depth| depth + 1 == own_depth)
            .map_or(0, |index| index + 1)
    }
}
