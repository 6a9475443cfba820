//! What a game may ask of the numbering of its cells.

use std::hash::Hash;
use std::ops::Range;

use super::{Adjacency, Bits, Direction, Sign, Stones, Transform};
use crate::{Link, RulesId, Signed};

/// A way to number cells so that a set of them is a few words.
pub(crate) trait Grid: Clone + Eq + Hash + Send + Sync + 'static {
    /// A set of cells.
    type Set: Bits;

    /// Whether the cells are those of a rectangle, and so lie in lines.
    const IS_RECTANGLE: bool = false;

    /// What tells this numbering from all others.
    fn identity(&self) -> RulesId;

    /// The cells one step from `set`. The result may hold cells that are out of play.
    fn step(&self, set: Self::Set, direction: Direction) -> Self::Set;

    /// In a rectangle, the rows that a set spans if the direction is south, or the columns if it is
    /// east.
    #[inline]
    fn lines(&self, _set: Self::Set, _direction: Direction) -> Range<usize> {
        0..0
    }

    /// The part of a set in some of those lines, moved so that they come first.
    #[inline]
    fn band(&self, set: Self::Set, _lines: Range<usize>, _direction: Direction) -> Self::Set {
        set
    }

    /// The number of the cell in a row and a column, if the grid is a rectangle that holds it.
    #[inline]
    fn cell_at(&self, _row: usize, _column: usize) -> Option<u32> {
        None
    }

    /// A set that is given in reading order, if the grid is a rectangle.
    #[inline]
    fn read_rows(&self, _columns: u32, _squares: u64) -> Option<Self::Set> {
        None
    }

    /// Visits a number for what surrounds each cell in play, if the grid has a quick way to tell.
    #[inline]
    fn neighbourhoods<T: Stones<Self::Set>>(&self, _stones: T, _visit: impl FnMut(u64)) {}

    /// Whether a set is known to look the same after a half turn that takes no cell to itself or to
    /// a neighbour in its row or column.
    #[inline]
    fn turns_about_a_gap(&self, _set: Self::Set) -> bool {
        false
    }

    /// The [sets](Stones::sets) of a position as links, if the grid is long and thin.
    #[inline]
    fn links(&self, _sets: [Self::Set; 2]) -> Option<Vec<Link>> {
        None
    }

    /// The inverse of [`Grid::links`].
    fn sets_of_links(&self, _links: &[Link]) -> [Self::Set; 2] {
        unreachable!("this grid has no links")
    }

    /// The cells joined to a cell of `set`.
    #[inline(always)]
    fn around(&self, set: Self::Set, adjacency: Adjacency) -> Self::Set {
        let directions = adjacency.directions().iter();
        directions.fold(Self::Set::EMPTY, |all, &direction| {
            all | self.step(set, direction)
        })
    }

    /// The cells with at least two cells of `set` next to them in their row or column.
    #[inline(always)]
    fn beside_two(&self, set: Self::Set) -> Self::Set {
        let north = self.step(set, Direction::North);
        let west = self.step(set, Direction::West);
        let east = self.step(set, Direction::East);
        let south = self.step(set, Direction::South);
        (north & south) | (west & east) | ((north | south) & (west | east))
    }

    /// `set` and the cells joined to it.
    #[inline(always)]
    fn spread(&self, set: Self::Set, adjacency: Adjacency) -> Self::Set {
        set | self.around(set, adjacency)
    }

    /// The cells of `within` that `seeds` reach by any number of steps in one direction.
    #[inline(always)]
    fn ray(&self, seeds: Self::Set, direction: Direction, within: Self::Set) -> Self::Set {
        let mut reached = Self::Set::EMPTY;
        let mut next = self.step(seeds, direction) & within;
        while !next.is_empty() {
            reached = reached | next;
            next = self.step(next, direction) & within;
        }
        reached
    }

    /// `set` with its neighbours in `cells`, and perhaps more that are joined to it there.
    #[inline(always)]
    fn grow(&self, set: Self::Set, cells: Self::Set, adjacency: Adjacency) -> Self::Set {
        self.spread(set, adjacency) & cells
    }

    /// Visits each connected component of `cells` that has a cell of `seeds`, by flood fill.
    #[inline(always)]
    fn components(
        &self,
        cells: Self::Set,
        mut seeds: Self::Set,
        adjacency: Adjacency,
        mut visit: impl FnMut(Self::Set),
    ) {
        while !seeds.is_empty() {
            let mut component = seeds.lowest();
            loop {
                // A mispredicted branch costs more than a step too many, so two go to a test.
                let before = self.grow(component, cells, adjacency);
                component = self.grow(before, cells, adjacency);
                if (component == before) | (component == cells) {
                    break;
                }
            }
            seeds = seeds & !component;
            visit(component);
        }
    }

    /// The least image of `stones` under translation and the given symmetries.
    #[inline]
    fn normalize<T: Stones<Self::Set>>(
        &self,
        stones: T,
        _symmetry: impl Fn(Transform) -> Option<Sign> + Copy,
    ) -> Signed<T> {
        Signed::plus(stones)
    }
}
