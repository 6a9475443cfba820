//! A long, thin rectangle of cells.
//!
//! The ribbon is a row of short *slices*, which are its columns, or its rows if it is upright.
//! Cells are numbered slice after slice. So a component that has been moved to the corner fills
//! only as many words as its own length needs, and all boards of one thickness share their
//! components.

use std::ops::Range;
use std::sync::Arc;

use super::symmetry::least_reflection;
use super::wide::Wide;
use super::{Adjacency, Bits, Direction, Grid, Sign, Stones, Transform};
use crate::{Link, RulesId, Signed};

/// The most cells in a slice.
pub(super) const MOST_THICKNESS: usize = 8;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Ribbon<const N: usize> {
    thickness: u32,
    is_upright: bool,
    /// The first cell of every slice, the second, and so on.
    lanes: Arc<[Wide<N>]>,
}

/// The lanes are long, and follow from the thickness.
impl<const N: usize> std::hash::Hash for Ribbon<N> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.thickness, self.is_upright).hash(state);
    }
}

impl<const N: usize> Ribbon<N> {
    /// The grid for a rectangle, if it fits.
    pub(super) fn new(rows: usize, columns: usize) -> Option<Self> {
        let thickness = rows.min(columns) as u32;
        let lane = |lane| Wide::of(|cell| cell % thickness == lane);
        Self::holds(rows, columns).then(|| Ribbon {
            thickness,
            is_upright: rows > columns,
            lanes: (0..thickness).map(lane).collect(),
        })
    }

    pub(super) fn holds(rows: usize, columns: usize) -> bool {
        rows.min(columns) <= MOST_THICKNESS && rows * columns <= Wide::<N>::CELLS as usize
    }

    /// The bit of a square.
    pub(super) fn index(&self, row: usize, column: usize) -> u32 {
        let [slice, lane] = self.slice_and_lane(row, column);
        slice as u32 * self.thickness + lane as u32
    }

    fn slice_and_lane<T>(&self, row: T, column: T) -> [T; 2] {
        if self.is_upright {
            [row, column]
        } else {
            [column, row]
        }
    }

    /// How far a step in this direction moves a cell's slice, and its lane.
    fn offset(&self, direction: Direction) -> [i32; 2] {
        let (down, across) = direction.offset();
        self.slice_and_lane(down as i32, across as i32)
    }

    fn slices(&self, set: &Wide<N>) -> Range<u32> {
        set.first() / self.thickness..set.last() / self.thickness + 1
    }

    /// The lanes that a set spans.
    fn span(&self, set: Wide<N>) -> Range<u32> {
        let is_used = |lane: &Wide<N>| set.meets(*lane);
        let first = self.lanes.iter().position(is_used).unwrap_or(0);
        let last = self.lanes.iter().rposition(is_used).unwrap_or(0);
        first as u32..last as u32 + 1
    }

    /// A set in the corner, with so many slices and lanes: as it is, upside down, mirrored, and
    /// both.
    #[inline(never)]
    fn reflections(&self, set: Wide<N>, slices: u32, lanes: u32) -> [Wide<N>; 4] {
        let mut lanes_reversed = Wide::EMPTY;
        for (lane, &cells) in (0..lanes as i32).zip(self.lanes.iter()) {
            lanes_reversed = lanes_reversed | (set & cells).shifted(lanes as i32 - 1 - 2 * lane);
        }
        let unused_bits = Wide::<N>::CELLS - (slices - 1) * self.thickness - lanes;
        let half_turn = |set: Wide<N>| set.reversed().shifted(-(unused_bits as i32));
        let slices_reversed = half_turn(lanes_reversed);
        let [upside_down, mirrored] = self.slice_and_lane(slices_reversed, lanes_reversed);
        [set, upside_down, mirrored, half_turn(set)]
    }

    /// The shift that takes a set to the corner, and then its numbers of slices and of lanes.
    fn bounding_box(&self, set: Wide<N>) -> (i32, [u32; 2]) {
        let slices = self.slices(&set);
        let lanes = self.span(set);
        let corner = slices.start * self.thickness + lanes.start;
        (-(corner as i32), [slices.len() as u32, lanes.len() as u32])
    }
}

impl<const N: usize> Grid for Ribbon<N> {
    type Set = Wide<N>;

    const IS_RECTANGLE: bool = true;

    fn identity(&self) -> RulesId {
        let slices = if self.is_upright { "rows" } else { "columns" };
        RulesId::new("ribbon")
            .text(slices)
            .number(self.thickness.into())
            .number(Wide::<N>::CELLS.into())
    }

    #[inline(never)]
    fn step(&self, set: Wide<N>, direction: Direction) -> Wide<N> {
        let [slices, lanes] = self.offset(direction);
        let by = slices * self.thickness as i32 + lanes;
        match lanes {
            0 => set.shifted(by),
            _ if self.thickness == 1 => Wide::EMPTY,
            1 => set.shifted(by) & !self.lanes[0],
            _ => (set & !self.lanes[0]).shifted(by),
        }
    }

    fn cell_at(&self, row: usize, column: usize) -> Option<u32> {
        let [slice, lane] = self.slice_and_lane(row, column);
        let slices = Wide::<N>::CELLS / self.thickness;
        let is_inside = slice < slices as usize && lane < self.thickness as usize;
        is_inside.then(|| self.index(row, column))
    }

    fn lines(&self, set: Wide<N>, direction: Direction) -> Range<usize> {
        let lines = match self.offset(direction) {
            _ if set.is_empty() => 0..0,
            [_, 0] => self.slices(&set),
            _ => self.span(set),
        };
        lines.start as usize..lines.end as usize
    }

    fn band(&self, set: Wide<N>, lines: Range<usize>, direction: Direction) -> Wide<N> {
        let start = lines.start as i32;
        if let [_, 0] = self.offset(direction) {
            let thickness = self.thickness as i32;
            let mask = u64::MAX >> (64 - lines.len() as i32 * thickness);
            Wide::from_words(&[set.shifted(-start * thickness).word(0) & mask])
        } else {
            let lanes = self.lanes[lines].iter();
            (set & lanes.fold(Wide::EMPTY, |all, &lane| all | lane)).shifted(-start)
        }
    }

    fn turns_about_a_gap(&self, set: Wide<N>) -> bool {
        if set.is_empty() {
            return false;
        }
        let (shift, [slices, lanes]) = self.bounding_box(set);
        let [set, .., turned] = self.reflections(set.shifted(shift), slices, lanes);
        let middle = Wide::single(slices / 2 * self.thickness + lanes / 2);
        let turns_about_a_corner = slices % 2 == 0 && lanes % 2 == 0;
        set == turned && (turns_about_a_corner || !set.meets(middle))
    }

    fn links(&self, sets: [Wide<N>; 2]) -> Option<Vec<Link>> {
        let mut links: Vec<Link> = Vec::new();
        for slice in 0..self.slices(&(sets[0] | sets[1])).end {
            let start = (slice * self.thickness) as usize;
            let field = |set: &Wide<N>| set.field(start, self.thickness);
            let content = u16::from_le_bytes([field(&sets[0]), field(&sets[1])]);
            let follows = links.last().is_some_and(|last| !last.is_vacant());
            links.push(Link {
                content,
                joins: (content != 0 && follows).into(),
            });
        }
        Some(links)
    }

    fn sets_of_links(&self, links: &[Link]) -> [Wide<N>; 2] {
        let mut sets = [Wide::EMPTY; 2];
        for (slice, link) in links.iter().enumerate() {
            for (set, field) in sets.iter_mut().zip(link.content.to_le_bytes()) {
                set.add_field(slice * self.thickness as usize, field);
            }
        }
        sets
    }

    /// Along the ribbon, the length of the steps doubles, as in a Kogge-Stone adder.
    #[inline(never)]
    fn ray(&self, seeds: Wide<N>, direction: Direction, within: Wide<N>) -> Wide<N> {
        let [slices, lanes] = self.offset(direction);
        let mut reached = self.step(seeds, direction) & within;
        let mut by = slices * self.thickness as i32;
        // The cells that end a stretch of `by` within the set.
        let mut ends = within;
        loop {
            let next = if lanes == 0 {
                reached.shifted(by) & ends
            } else {
                self.step(reached, direction) & within
            };
            if (next & !reached).is_empty() {
                return reached;
            }
            reached = reached | next;
            if lanes == 0 {
                ends = ends & ends.shifted(by);
                by *= 2;
            }
        }
    }

    #[inline(never)]
    fn grow(&self, set: Wide<N>, cells: Wide<N>, adjacency: Adjacency) -> Wide<N> {
        let mut grown = self.spread(set, adjacency) & cells;
        for &direction in adjacency.directions() {
            if let [_, 0] = self.offset(direction) {
                grown = grown | self.ray(grown, direction, cells);
            }
        }
        grown
    }

    #[inline(never)]
    fn around(&self, set: Wide<N>, adjacency: Adjacency) -> Wide<N> {
        let directions = adjacency.directions().iter();
        directions.fold(Wide::EMPTY, |all, &direction| {
            all | self.step(set, direction)
        })
    }

    fn normalize<T: Stones<Wide<N>>>(
        &self,
        stones: T,
        symmetry: impl Fn(Transform) -> Option<Sign> + Copy,
    ) -> Signed<T> {
        if stones.live().is_empty() {
            return Signed::plus(stones);
        }
        let (shift, [slices, lanes]) = self.bounding_box(stones.live());
        let images = stones.images(|set| self.reflections(set.shifted(shift), slices, lanes));
        least_reflection(images, symmetry, false)
    }
}
