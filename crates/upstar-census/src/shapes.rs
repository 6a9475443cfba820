//! Connected shapes and rooted trees, in a fixed order.

use upstar_value::{Result, Worker};

/// A shape in its bounding box, with a bit for each cell in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shape {
    pub(crate) rows: u8,
    pub(crate) columns: u8,
    pub(crate) cells: u64,
}

impl Shape {
    /// The most cells for which every bounding box fits a word.
    pub(crate) const MOST_CELLS: u64 = 15;

    fn new(cells: &[(i8, i8)]) -> Shape {
        let left = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
        let (rows, columns) = cells.iter().fold((0, 0), |(rows, columns), cell| {
            (rows.max(cell.0 + 1), columns.max(cell.1 - left + 1))
        });
        Shape {
            rows: rows as u8,
            columns: columns as u8,
            cells: cells.iter().fold(0, |bits, cell| {
                bits | 1 << (cell.0 * columns + cell.1 - left)
            }),
        }
    }
}

/// The shapes of so many cells. Turned and reflected ones count as different.
pub(crate) fn shapes(worker: &mut Worker, size: usize) -> Result<Vec<Shape>> {
    let mut found = Vec::new();
    grow(
        worker,
        size,
        &mut Vec::new(),
        &mut vec![(0, 0)],
        0,
        &mut found,
    )?;
    found.sort_unstable();
    Ok(found)
}

/// Redelmeier's method. The first cell in reading order is at the origin. Of the cells that have been
/// `offered`, those from `next` on may still be taken, so that each shape is made once.
fn grow(
    worker: &mut Worker,
    size: usize,
    cells: &mut Vec<(i8, i8)>,
    offered: &mut Vec<(i8, i8)>,
    next: usize,
    found: &mut Vec<Shape>,
) -> Result<()> {
    if cells.len() == size {
        found.push(Shape::new(cells));
        return worker.spend(4);
    }
    let count = offered.len();
    for index in next..count {
        let (row, column) = offered[index];
        for near in [
            (row - 1, column),
            (row, column - 1),
            (row, column + 1),
            (row + 1, column),
        ] {
            offered.extend((near > (0, 0) && !offered.contains(&near)).then_some(near));
        }
        cells.push((row, column));
        grow(worker, size, cells, offered, index + 1, found)?;
        cells.pop();
        offered.truncate(count);
    }
    Ok(())
}

/// A rooted tree, as the depth of each vertex but the root, in preorder.
pub(crate) type Tree = [u8; MOST_EDGES as usize];

pub(crate) const MOST_EDGES: u64 = 18;

/// The rooted trees with so many edges, by the method of Beyer and Hedetniemi.
pub(crate) fn trees(worker: &mut Worker, edges: usize) -> Result<Vec<Tree>> {
    let (mut depths, mut found): (Tree, _) = (
        std::array::from_fn(|index| if index < edges { index as u8 + 1 } else { 0 }),
        Vec::new(),
    );
    loop {
        found.push(depths);
        worker.spend(2)?;
        let Some(last) = depths.iter().rposition(|&depth| depth > 1) else {
            return Ok(found);
        };
        let parent = depths[..last]
            .iter()
            .rposition(|&depth| depth + 1 == depths[last])
            .unwrap_or(0);
        (last..edges).for_each(|index| depths[index] = depths[index - (last - parent)]);
    }
}
