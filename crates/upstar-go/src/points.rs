//! Sets of points, on a whole board or in one region, and what needs only their neighbours.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not, Sub, SubAssign};

use smallvec::SmallVec;
use upstar_value::ByPlayer;

/// A bitboard: [`Points`] for a whole board, and `u64` for a region.
pub(crate) trait PointSet:
    Copy + Default + Eq + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    fn single(point: usize) -> Self;
    fn first(self) -> Option<usize>;
    fn count(self) -> u32;

    fn is_empty(self) -> bool {
        self == Self::default()
    }

    fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    fn contains(self, point: usize) -> bool {
        self.intersects(Self::single(point))
    }

    /// Its points, in increasing order.
    fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let point = self.first()?;
            self = self & !Self::single(point);
            Some(point)
        })
    }
}

/// The points that are in Black's set or in White's.
#[inline]
pub(crate) fn of_either<S: PointSet>(ByPlayer([black, white]): ByPlayer<S>) -> S {
    black | white
}

/// The points that are in both Black's set and White's.
#[inline]
pub(crate) fn of_both<S: PointSet>(ByPlayer([black, white]): ByPlayer<S>) -> S {
    black & white
}

impl PointSet for u64 {
    fn single(point: usize) -> u64 {
        1 << point
    }

    fn first(self) -> Option<usize> {
        (self != 0).then(|| self.trailing_zeros() as usize)
    }

    fn count(self) -> u32 {
        self.count_ones()
    }
}

/// Points of a board, row after row with one unused bit between, so that a shift by one does not
/// wrap round the edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Points([u64; 8]);

impl Points {
    pub(crate) const CAPACITY: usize = 512;
    pub(crate) const NONE: Points = Points([0; 8]);

    pub(crate) fn insert(&mut self, point: usize) {
        self.0[point / 64] |= 1 << (point % 64);
    }

    pub(crate) fn remove(&mut self, point: usize) {
        self.0[point / 64] &= !(1 << (point % 64));
    }

    /// The points that are `by` before or after one of these, for `by` from 1 to 63.
    pub(crate) fn shifted_both_ways(self, by: usize) -> Points {
        let word = |index: usize| self.0.get(index).copied().unwrap_or(0);
        Points(std::array::from_fn(|index| {
            let up = word(index) << by | word(index.wrapping_sub(1)) >> (64 - by);
            let down = word(index) >> by | word(index + 1) << (64 - by);
            up | down
        }))
    }
}

impl BitAnd for Points {
    type Output = Points;

    fn bitand(self, other: Points) -> Points {
        Points(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl BitOr for Points {
    type Output = Points;

    fn bitor(self, other: Points) -> Points {
        Points(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl BitOrAssign for Points {
    fn bitor_assign(&mut self, other: Points) {
        *self = *self | other;
    }
}

impl Not for Points {
    type Output = Points;

    fn not(self) -> Points {
        Points(self.0.map(|word| !word))
    }
}

/// The difference of sets.
impl Sub for Points {
    type Output = Points;

    fn sub(self, other: Points) -> Points {
        self & !other
    }
}

impl SubAssign for Points {
    fn sub_assign(&mut self, other: Points) {
        *self = *self - other;
    }
}

impl PointSet for Points {
    fn single(point: usize) -> Points {
        let mut points = Points::NONE;
        points.insert(point);
        points
    }

    fn first(self) -> Option<usize> {
        let mut words = self.0.iter().enumerate();
        words.find_map(|(index, word)| Some(64 * index + word.first()?))
    }

    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn contains(self, point: usize) -> bool {
        self.0[point / 64] >> (point % 64) & 1 == 1
    }
}

/// The union of some sets.
impl FromIterator<Points> for Points {
    fn from_iter<I: IntoIterator<Item = Points>>(sets: I) -> Points {
        sets.into_iter().fold(Points::NONE, BitOr::bitor)
    }
}

impl FromIterator<usize> for Points {
    fn from_iter<I: IntoIterator<Item = usize>>(points: I) -> Points {
        points.into_iter().map(Points::single).collect()
    }
}

/// Which points are next to which.
pub(crate) trait Adjacency {
    type Set: PointSet;

    /// The points that are next to one of `set`. They may be in it themselves.
    fn neighbours(&self, set: Self::Set) -> Self::Set;

    /// `seeds`, and all that they are joined to `within` a set.
    fn flood(&self, mut seeds: Self::Set, within: Self::Set) -> Self::Set {
        loop {
            let more = seeds | (self.neighbours(seeds) & within);
            if more == seeds {
                return seeds;
            }
            seeds = more;
        }
    }

    /// The connected components of a set, in order of their first points.
    fn components(&self, mut rest: Self::Set) -> impl Iterator<Item = Self::Set> {
        std::iter::from_fn(move || {
            let component = self.flood(Self::Set::single(rest.first()?), rest);
            rest = rest & !component;
            Some(component)
        })
    }

    /// Benson's algorithm: those of `stones` that cannot be captured even if their owner always
    /// passes. `others` are the points that are empty or the opponent's. A space that meets
    /// `exposed` is no eye.
    fn unconditionally_alive(
        &self,
        mut stones: Self::Set,
        others: Self::Set,
        empty: Self::Set,
        exposed: Self::Set,
    ) -> Self::Set {
        let enclosed = others & !self.flood(others & exposed, others);
        let mut spaces: SmallVec<[Self::Set; 8]> = self.components(enclosed).collect();
        while spaces.len() >= 2 {
            let mut lost = Self::Set::default();
            for chain in self.components(stones) {
                // A space is vital to a chain if all its empty points are the chain's liberties.
                let near = self.neighbours(chain);
                let is_vital = |space: &&Self::Set| {
                    let points = **space & empty;
                    points.intersects(near) && (points & !near).is_empty()
                };
                if spaces.iter().filter(is_vital).count() < 2 {
                    lost = lost | chain;
                }
            }
            if lost.is_empty() {
                return stones;
            }
            stones = stones & !lost;
            spaces.retain(|space| !space.intersects(self.neighbours(lost)));
        }
        Self::Set::default()
    }

    /// Whether an invader could make two eyes in a space, given the points `guarded` by stones
    /// that cannot be captured. An eye cannot touch those stones, nor the other eye.
    fn has_room_for_eyes(&self, space: Self::Set, guarded: Self::Set) -> bool {
        let inner = space & !guarded;
        match inner.count() {
            0 | 1 => false,
            2 => !inner.intersects(self.neighbours(inner)),
            _ => true,
        }
    }
}
