//! A rectangle of cells, line after line in one machine integer.

use std::ops::Range;

use super::bits::Word;
use super::symmetry::{least_reflection, lesser};
use super::{Adjacency, Bits, Direction, Grid, Sign, Stones, Transform};
use crate::{RulesId, Signed, TALLEST_BAND};

/// The side of the square that one `u64` holds, on which every symmetry is a few instructions.
const SQUARE: u32 = 8;
/// The most cells in a word.
const MOST_CELLS: usize = 128;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Packed<W> {
    /// The cells in a line. Lines run the long way, so that there are few.
    stride: u32,
    lines_in_word: u32,
    /// Whether a line is a column of the board.
    is_upright: bool,
    /// For each direction.
    steps: [Step<W>; 8],
    first_line: W,
    /// The first line, the first two, and so on.
    first_lines: [W; TALLEST_BAND],
    /// The first cell of every line, the first two, and so on.
    line_beginnings: [W; TALLEST_BAND],
    /// The cells that do not begin a line.
    inside_line: W,
    /// Each cell's line, since a division is slow.
    line_of: [u8; MOST_CELLS],
}

/// A step in one direction, for all cells at once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Step<W> {
    rotation: u32,
    /// The cells where a step can end. The others have wrapped round an edge.
    ends: W,
}

impl<W: Word> Step<W> {
    /// The step that goes on by so many lines, and so many cells along the line.
    fn new(stride: u32, lines: isize, along: isize) -> Self {
        let stride = stride as isize;
        let bits = W::BITS as isize;
        let by = lines * stride + along;
        let mut ends = W::EMPTY;
        for from in 0..bits {
            if (0..bits).contains(&(from + by)) && (0..stride).contains(&(from % stride + along)) {
                ends = ends | W::single((from + by) as u32);
            }
        }
        Step {
            rotation: by.rem_euclid(bits) as u32,
            ends,
        }
    }
}

/// The size of a bounding box.
#[derive(Clone, Copy)]
struct Extent {
    lines: u32,
    /// The cells in each line.
    length: u32,
}

fn cells_where<W: Word>(test: impl Fn(u32) -> bool) -> W {
    (0..W::BITS)
        .filter(|&index| test(index))
        .fold(W::EMPTY, |set, index| set | W::single(index))
}

impl<W: Word> Packed<W> {
    /// The grid for a rectangle, if it fits.
    pub(super) fn new(rows: usize, columns: usize) -> Option<Self> {
        if rows * columns > W::BITS as usize {
            return None;
        }
        let long_side = rows.max(columns) as u32;
        let is_upright = rows > columns && long_side > SQUARE;
        let stride = long_side.max(SQUARE);
        let steps = Direction::ALL.map(|direction| {
            let (down, across) = direction.offset();
            if is_upright {
                Step::new(stride, across, down)
            } else {
                Step::new(stride, down, across)
            }
        });
        let along_line = if is_upright {
            Direction::South
        } else {
            Direction::East
        };
        Some(Packed {
            stride,
            lines_in_word: W::BITS / stride,
            is_upright,
            steps,
            first_line: !W::EMPTY >> (W::BITS - stride),
            first_lines: std::array::from_fn(|last| {
                cells_where(|index| index / stride <= last as u32)
            }),
            line_beginnings: std::array::from_fn(|last| {
                cells_where(|index| index % stride <= last as u32)
            }),
            inside_line: steps[along_line as usize].ends,
            line_of: std::array::from_fn(|index| (index as u32 / stride) as u8),
        })
    }

    /// The bit of a square.
    pub(super) fn index(&self, row: usize, column: usize) -> u32 {
        let (line, along) = if self.is_upright {
            (column, row)
        } else {
            (row, column)
        };
        line as u32 * self.stride + along as u32
    }

    #[inline(always)]
    fn is_square(&self) -> bool {
        W::BITS == 64 && self.stride == SQUARE
    }

    /// Whether a step south or east goes to the next line, rather than along one.
    #[inline(always)]
    fn leaves_line(&self, direction: Direction) -> bool {
        (direction == Direction::East) == self.is_upright
    }

    #[inline(always)]
    fn line(&self, index: u32) -> u32 {
        self.line_of[index as usize % MOST_CELLS].into()
    }

    /// The union of a set's lines, folded onto the first by doubling shifts.
    #[inline(always)]
    fn shadow(&self, cells: W) -> W {
        let mut shadow = cells;
        if self.is_square() {
            shadow = shadow | shadow >> 32;
            shadow = shadow | shadow >> 16;
            shadow = shadow | shadow >> 8;
        } else {
            let mut by = self.stride;
            while by < W::BITS {
                shadow = shadow | shadow >> by;
                by *= 2;
            }
        }
        shadow & self.first_line
    }

    /// The index of the first corner of a set's bounding box, and the size of the box.
    #[inline(always)]
    fn bounding_box(&self, cells: W) -> (u32, Extent) {
        let top = self.line(cells.first());
        let bottom = self.line(cells.last());
        let shadow = self.shadow(cells);
        let extent = Extent {
            lines: bottom - top + 1,
            length: shadow.last() - shadow.first() + 1,
        };
        (top * self.stride + shadow.first(), extent)
    }

    /// A set in the corner: as it is, upside down, mirrored, and both.
    #[inline(always)]
    fn reflections(&self, set: W, Extent { lines, length }: Extent) -> [W; 4] {
        if self.is_square() {
            let upside_down = |square: u64| square.swap_bytes() >> (64 - SQUARE * lines);
            let set = set.word(0);
            let mirrored = set.swap_bytes().reverse_bits() >> (SQUARE - length);
            return [set, upside_down(set), mirrored, upside_down(mirrored)].map(W::from_u64);
        }
        // To reverse every line in the word costs less than a loop whose length is not foreseen.
        let mut lines_reversed = set & self.first_line;
        let mut rest = set;
        for _ in 1..self.lines_in_word {
            rest = rest >> self.stride;
            lines_reversed = lines_reversed << self.stride | rest & self.first_line;
        }
        let lines_reversed = lines_reversed >> ((self.lines_in_word - lines) * self.stride);
        let unused_bits = W::BITS - (lines - 1) * self.stride - length;
        let half_turn = |set: W| set.reverse_bits() >> unused_bits;
        let each_line_reversed = half_turn(lines_reversed);
        if self.is_upright {
            [set, each_line_reversed, lines_reversed, half_turn(set)]
        } else {
            [set, lines_reversed, each_line_reversed, half_turn(set)]
        }
    }

    /// The least symmetric image of stones in the corner. `transposed` tells whether they have
    /// been.
    #[inline(always)]
    fn least_reflection<T: Stones<W>>(
        &self,
        stones: T,
        symmetry: impl Fn(Transform) -> Option<Sign>,
        extent: Extent,
        transposed: bool,
    ) -> Signed<T> {
        let images = stones.images(
            #[inline(always)]
            |set| self.reflections(set, extent),
        );
        least_reflection(images, symmetry, transposed)
    }
}

/// Exchanges the rows and columns of an 8 by 8 square by delta swaps, in blocks of 4, 2 and 1.
#[inline(always)]
fn transpose(square: u64) -> u64 {
    let square = delta_swap(square, 28, 0x0000_0000_f0f0_f0f0);
    let square = delta_swap(square, 14, 0x0000_cccc_0000_cccc);
    delta_swap(square, 7, 0x00aa_00aa_00aa_00aa)
}

/// Exchanges each bit of `block` with the one that is `by` places higher.
#[inline(always)]
fn delta_swap(word: u64, by: u32, block: u64) -> u64 {
    let difference = (word ^ word >> by) & block;
    word ^ difference ^ difference << by
}

impl<W: Word> Grid for Packed<W> {
    type Set = W;

    const IS_RECTANGLE: bool = true;

    fn identity(&self) -> RulesId {
        let lines = if self.is_upright { "columns" } else { "rows" };
        RulesId::new(lines)
            .number(self.stride.into())
            .number(W::BITS.into())
    }

    #[inline(always)]
    fn step(&self, set: W, direction: Direction) -> W {
        let Step { rotation, ends } = self.steps[direction as usize];
        set.rotate_left(rotation) & ends
    }

    #[inline(always)]
    fn lines(&self, set: W, direction: Direction) -> Range<usize> {
        if set.is_empty() {
            0..0
        } else if self.leaves_line(direction) {
            self.line(set.first()) as usize..self.line(set.last()) as usize + 1
        } else {
            let shadow = self.shadow(set);
            shadow.first() as usize..shadow.last() as usize + 1
        }
    }

    #[inline(always)]
    fn band(&self, set: W, lines: Range<usize>, direction: Direction) -> W {
        let (masks, step) = if self.leaves_line(direction) {
            (&self.first_lines, self.stride)
        } else {
            (&self.line_beginnings, 1)
        };
        set >> (lines.start as u32 * step) & masks[lines.len() - 1]
    }

    #[inline(always)]
    fn cell_at(&self, row: usize, column: usize) -> Option<u32> {
        let (line, along) = if self.is_upright {
            (column, row)
        } else {
            (row, column)
        };
        let is_inside = line < self.lines_in_word as usize && along < self.stride as usize;
        is_inside.then(|| self.index(row, column))
    }

    #[inline(always)]
    fn read_rows(&self, columns: u32, mut squares: u64) -> Option<W> {
        let mut set = W::EMPTY;
        let mut row = 0;
        while squares != 0 {
            let in_row = squares & u64::MAX >> (64 - columns);
            if self.is_upright {
                for square in in_row.singles() {
                    set = set | W::single(self.index(row, square.first() as usize));
                }
            } else {
                set = set | W::from_u64(in_row) << self.index(row, 0);
            }
            squares = squares.unbounded_shr(columns);
            row += 1;
        }
        Some(set)
    }

    /// The three by three square round each cell, or seven cells if there is only one line. A
    /// stride of at least eight leaves room for the second set's bits beside the first's.
    #[inline(always)]
    fn neighbourhoods<T: Stones<W>>(&self, stones: T, mut visit: impl FnMut(u64)) {
        let live = stones.live();
        let [first, second] = stones.sets();
        let window = |cell: u32, back: u32, mask: u64| {
            let by = (W::BITS + back - cell) % W::BITS;
            [first, second].map(
                #[inline(always)]
                |set| set.rotate_left(by).word(0) & mask,
            )
        };
        if !live.meets(!self.first_line) {
            for cell in live.indices() {
                let [first, second] = window(cell as u32, 3, 0x7f);
                visit(1 << 63 | first | second << 8);
            }
            return;
        }
        let column = 1 | 1u64.unbounded_shl(self.stride) | 1u64.unbounded_shl(2 * self.stride);
        let not_last = self.inside_line >> 1;
        for cell in live.singles() {
            let before = u64::from(cell.meets(self.inside_line));
            let after = u64::from(cell.meets(not_last));
            let mask = column.wrapping_mul(before | 2 | after << 2);
            let [first, second] = window(cell.first(), self.stride + 1, mask);
            visit(first | second.rotate_left(3));
        }
    }

    #[inline]
    fn turns_about_a_gap(&self, set: W) -> bool {
        // That the indices are symmetric is quickly tested, and is seldom so.
        if set.is_empty() || set.reverse_bits() >> (W::BITS - 1 - set.last()) != set >> set.first()
        {
            return false;
        }
        let (corner, extent) = self.bounding_box(set);
        let [set, .., turned] = self.reflections(set >> corner, extent);
        let middle = W::single(extent.lines / 2 * self.stride + extent.length / 2);
        let turns_about_a_corner = extent.lines % 2 == 0 && extent.length % 2 == 0;
        set == turned && (turns_about_a_corner || !set.meets(middle))
    }

    /// A component is grown from its first cell, so most growth is forward. The carry of one
    /// addition runs forward to the end of a line at once.
    #[inline(always)]
    fn grow(&self, mut set: W, cells: W, adjacency: Adjacency) -> W {
        if adjacency != Adjacency::Orthogonal || self.stride >= W::BITS {
            return self.spread(set, adjacency) & cells;
        }
        let joined_to_next = cells & (cells & self.inside_line) >> 1;
        let forward = joined_to_next.wrapping_add(set & joined_to_next) ^ joined_to_next;
        set = set | forward | (set >> 1 & joined_to_next);
        set = set | ((set << self.stride | set >> self.stride) & cells);
        set | (set << self.stride & cells)
    }

    #[inline(always)]
    fn spread(&self, set: W, adjacency: Adjacency) -> W {
        if adjacency != Adjacency::King {
            return set | self.around(set, adjacency);
        }
        let wide = set | self.around(set, Adjacency::Row);
        wide | self.step(wide, Direction::North) | self.step(wide, Direction::South)
    }

    /// Only the square grid transposes, and then so that a box has no more lines than their length.
    #[inline(always)]
    fn normalize<T: Stones<W>>(
        &self,
        stones: T,
        symmetry: impl Fn(Transform) -> Option<Sign> + Copy,
    ) -> Signed<T> {
        if stones.live().is_empty() {
            return Signed::plus(stones);
        }
        let (corner, extent) = self.bounding_box(stones.live());
        let stones = stones.map(|set| set >> corner);
        if const { W::BITS != 64 }
            || !self.is_square()
            || symmetry(Transform::TRANSPOSE).is_none()
            || extent.lines < extent.length
        {
            return self.least_reflection(stones, symmetry, extent, false);
        }
        let transposed = stones.map(|set| W::from_u64(transpose(set.word(0))));
        let transposed_extent = Extent {
            lines: extent.length,
            length: extent.lines,
        };
        let least = self.least_reflection(transposed, symmetry, transposed_extent, true);
        if extent.lines == extent.length {
            lesser(
                least,
                self.least_reflection(stones, symmetry, extent, false),
            )
        } else {
            least
        }
    }
}
