//! Games on bitboards.
//!
//! A game writes its moves once, for any [`Grid`]. A board is cut into connected regions,
//! and each gets the fastest grid that holds it: one word, two words, or a list of up to 256 cells.

mod bits;
mod packed;
mod regions;
mod rules;
mod scattered;
mod stones;

pub use bits::Bits;
pub use regions::MAX_REGION;
pub(crate) use regions::{Locator, from_arguments, setup};
pub(crate) use rules::GridRules;
pub use rules::{Image, Sign};
pub use stones::{Cells, Pair, Stones};

use std::hash::Hash;
use std::ops::Range;

/// A compass direction. North is toward the first row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Direction {
    North,
    West,
    East,
    South,
    NorthWest,
    NorthEast,
    SouthWest,
    SouthEast,
}

impl Direction {
    /// The four orthogonal directions, then the four diagonal ones.
    pub const ALL: [Direction; 8] = {
        use Direction::*;
        [
            North, West, East, South, NorthWest, NorthEast, SouthWest, SouthEast,
        ]
    };

    /// The way back.
    #[inline]
    #[must_use]
    pub fn opposite(self) -> Direction {
        Direction::ALL[self as usize ^ 3]
    }

    /// The change in row and in column.
    pub(crate) fn offset(self) -> (isize, isize) {
        [
            (-1, 0),
            (0, -1),
            (0, 1),
            (1, 0),
            (-1, -1),
            (-1, 1),
            (1, -1),
            (1, 1),
        ][self as usize]
    }
}

/// Which cells count as joined: no move involves two cells unless a chain of joined cells in play
/// links them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reach {
    /// Neighbours in a row.
    Row,
    /// Neighbours in a row or a column.
    Orthogonal,
    /// Diagonal neighbours too.
    King,
}

impl Reach {
    /// The directions to a cell's neighbours.
    #[inline]
    pub fn directions(self) -> &'static [Direction] {
        match self {
            Reach::Row => &Direction::ALL[1..3],
            Reach::Orthogonal => &Direction::ALL[..4],
            Reach::King => &Direction::ALL,
        }
    }
}

/// A way to number cells so that a set of them is a few words.
pub trait Grid: Clone + Eq + Hash + Send + Sync + 'static {
    /// A set of cells.
    type Set: Bits;

    /// Whether the cells are those of a rectangle, and so lie in lines.
    const IS_RECTANGLE: bool = false;

    /// The cells one step from `set`. The result may hold cells that are out of play.
    fn step(&self, set: Self::Set, direction: Direction) -> Self::Set;

    /// The rows that a set spans in a rectangle, if the direction is south, or the columns, if it is east.
    #[inline(always)]
    fn lines(&self, _set: Self::Set, _direction: Direction) -> Range<usize> {
        0..0
    }

    /// The part of a set in some of those lines, moved so that they come first.
    #[inline(always)]
    fn band(&self, set: Self::Set, _lines: Range<usize>, _direction: Direction) -> Self::Set {
        set
    }

    /// A set that is given in reading order, if the grid is a rectangle.
    #[inline(always)]
    fn read_rows(&self, _columns: u32, _squares: u64) -> Option<Self::Set> {
        None
    }

    /// The cells joined to a cell of `set`.
    #[inline(always)]
    fn around(&self, set: Self::Set, reach: Reach) -> Self::Set {
        reach
            .directions()
            .iter()
            .fold(Self::Set::EMPTY, |all, &direction| {
                all | self.step(set, direction)
            })
    }

    /// `set` and the cells joined to it.
    #[inline(always)]
    fn spread(&self, set: Self::Set, reach: Reach) -> Self::Set {
        set | self.around(set, reach)
    }

    /// The cells of `within` that `seeds` reach by any number of steps in one direction.
    #[inline(always)]
    fn ray(&self, seeds: Self::Set, direction: Direction, within: Self::Set) -> Self::Set {
        let (mut reached, mut next) = (Self::Set::EMPTY, self.step(seeds, direction) & within);
        while !next.is_empty() {
            reached = reached | next;
            next = self.step(next, direction) & within;
        }
        reached
    }

    /// `set` with its neighbours in `cells`, and perhaps more that are joined to it there.
    #[inline(always)]
    fn grow(&self, set: Self::Set, cells: Self::Set, reach: Reach) -> Self::Set {
        self.spread(set, reach) & cells
    }

    /// Visits each connected piece of `cells` that has a cell of `seeds`.
    #[inline(always)]
    fn pieces(
        &self,
        cells: Self::Set,
        mut seeds: Self::Set,
        reach: Reach,
        mut visit: impl FnMut(Self::Set),
    ) {
        while !seeds.is_empty() {
            let mut piece = seeds.lowest();
            loop {
                // A wrong guess at the loop's end costs more than a step too many.
                let before = self.grow(piece, cells, reach);
                piece = self.grow(before, cells, reach);
                if (piece == before) | (piece == cells) {
                    break;
                }
            }
            seeds = seeds & !piece;
            visit(piece);
        }
    }

    /// The least image of `stones` under translation and the given symmetries, and whether it is
    /// the negative.
    #[inline]
    fn normalize<T: Stones<Self::Set>>(
        &self,
        stones: T,
        _symmetry: impl Fn(Image) -> Option<Sign> + Copy,
    ) -> (T, bool) {
        (stones, false)
    }
}
