//! Directions on a board, and which of them join cells.

use crate::Cell;

/// A compass direction. North is toward the first row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Direction {
    North,
    West,
    East,
    South,
    NorthWest,
    NorthEast,
    SouthWest,
    SouthEast,
}

use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};

impl Direction {
    pub(crate) const ORTHOGONAL: [Direction; 4] = [North, West, East, South];
    pub(crate) const DIAGONAL: [Direction; 4] = [NorthWest, NorthEast, SouthWest, SouthEast];
    pub(crate) const ALL: [Direction; 8] = [
        North, West, East, South, NorthWest, NorthEast, SouthWest, SouthEast,
    ];

    /// The way back. Each four are in such an order that reversing them turns each round.
    #[inline]
    #[must_use]
    pub(crate) fn opposite(self) -> Direction {
        Direction::ALL[self as usize ^ 3]
    }

    /// The change in row and in column.
    pub(crate) fn offset(self) -> (isize, isize) {
        match self {
            North => (-1, 0),
            West => (0, -1),
            East => (0, 1),
            South => (1, 0),
            NorthWest => (-1, -1),
            NorthEast => (-1, 1),
            SouthWest => (1, -1),
            SouthEast => (1, 1),
        }
    }
}

impl Cell {
    /// The next square, unless that is off the top or the left.
    pub(crate) fn step(self, direction: Direction) -> Option<Cell> {
        let (down, across) = direction.offset();
        self.shifted(down, across)
    }
}

/// Which cells count as joined: no move involves two cells unless a chain of joined cells in play
/// links them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Adjacency {
    /// Neighbours in a row.
    Row,
    /// Neighbours in a row or a column.
    Orthogonal,
    /// Diagonal neighbours too.
    King,
}

impl Adjacency {
    /// The directions to a cell's neighbours.
    #[inline]
    pub(crate) fn directions(self) -> &'static [Direction] {
        match self {
            Adjacency::Row => &[West, East],
            Adjacency::Orthogonal => &Direction::ORTHOGONAL,
            Adjacency::King => &Direction::ALL,
        }
    }
}
