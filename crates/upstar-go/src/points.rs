//! Sets of points, on a whole board or in one region, and what needs only their neighbours.

use std::ops::{BitAnd, BitOr, Not, Sub};

pub(crate) trait Set:
    Copy + Default + Eq + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    fn single(index: usize) -> Self;
    fn first(self) -> Option<usize>;
    fn count(self) -> u32;

    fn is_empty(self) -> bool {
        self == Self::default()
    }

    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    fn has(self, index: usize) -> bool {
        self.meets(Self::single(index))
    }

    fn each(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            self.first()
                .inspect(|&index| self = self & !Self::single(index))
        })
    }
}

impl Set for u64 {
    fn single(index: usize) -> u64 {
        1 << index
    }

    fn first(self) -> Option<usize> {
        (self != 0).then(|| self.trailing_zeros() as usize)
    }

    fn count(self) -> u32 {
        self.count_ones()
    }
}

/// Points of a board, row after row with a gap between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Points([u64; 8]);

impl Points {
    pub(crate) const CAPACITY: usize = 512;

    pub(crate) fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    pub(crate) fn remove(&mut self, index: usize) {
        self.0[index / 64] &= !(1 << (index % 64));
    }

    /// The points that are `by` before or after one of these, for `by` from 1 to 63.
    pub(crate) fn shifted(self, by: usize) -> Points {
        let word = |index: usize| self.0.get(index).copied().unwrap_or(0);
        Points(std::array::from_fn(|index| {
            word(index) << by
                | word(index.wrapping_sub(1)) >> (64 - by)
                | word(index) >> by
                | word(index + 1) << (64 - by)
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

impl Not for Points {
    type Output = Points;

    fn not(self) -> Points {
        Points(self.0.map(|word| !word))
    }
}

impl Sub for Points {
    type Output = Points;

    fn sub(self, other: Points) -> Points {
        self & !other
    }
}

impl Set for Points {
    fn single(index: usize) -> Points {
        let mut points = Points::default();
        points.0[index / 64] = 1 << (index % 64);
        points
    }

    fn first(self) -> Option<usize> {
        self.0
            .iter()
            .enumerate()
            .find_map(|(index, word)| Some(64 * index + word.first()?))
    }

    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn has(self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }
}

impl FromIterator<Points> for Points {
    fn from_iter<I: IntoIterator<Item = Points>>(sets: I) -> Points {
        sets.into_iter().fold(Points::default(), BitOr::bitor)
    }
}

/// Which points are next to which.
pub(crate) trait Layout {
    type Set: Set;

    /// The points that are next to one of `set`.
    fn around(&self, set: Self::Set) -> Self::Set;

    /// `seeds`, and all that they are joined to `within` a set.
    fn flood(&self, mut seeds: Self::Set, within: Self::Set) -> Self::Set {
        loop {
            let more = seeds | self.around(seeds) & within;
            if more == seeds {
                return seeds;
            }
            seeds = more;
        }
    }

    /// The connected pieces of a set, in order of their first points.
    fn pieces(&self, mut rest: Self::Set) -> impl Iterator<Item = Self::Set> {
        std::iter::from_fn(move || {
            rest.first()
                .map(|first| self.flood(Self::Set::single(first), rest))
                .inspect(|&piece| rest = rest & !piece)
        })
    }

    /// Benson's test: those of `stones` that cannot be captured even if their owner always passes.
    /// `others` are the points that are empty or the opponent's. A space that meets `exposed` is no eye.
    fn unconditionally_alive(
        &self,
        mut stones: Self::Set,
        others: Self::Set,
        empty: Self::Set,
        exposed: Self::Set,
    ) -> Self::Set {
        let enclosed = others & !self.flood(others & exposed, others);
        let mut spaces: smallvec::SmallVec<[Self::Set; 8]> = self.pieces(enclosed).collect();
        while spaces.len() >= 2 {
            let is_short = |&chain: &Self::Set| {
                let near = self.around(chain);
                spaces
                    .iter()
                    .filter(|&&space| {
                        (space & empty).meets(near) && (space & empty & !near).is_empty()
                    })
                    .count()
                    < 2
            };
            let lost = self
                .pieces(stones)
                .filter(is_short)
                .fold(Self::Set::default(), BitOr::bitor);
            if lost.is_empty() {
                return stones;
            }
            stones = stones & !lost;
            spaces.retain(|space| !space.meets(self.around(lost)));
        }
        Self::Set::default()
    }

    /// Whether an invader could make two eyes in a space, given the points `guarded` by stones that cannot be captured.
    fn has_room_for_eyes(&self, space: Self::Set, guarded: Self::Set) -> bool {
        let inner = space & !guarded;
        inner.count() > 2 || (inner.count() == 2 && !inner.meets(self.around(inner)))
    }
}
