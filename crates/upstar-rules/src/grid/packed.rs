//! A rectangle of cells, line after line in one machine integer.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::bits::Word;
use super::{Bits, Direction, Grid, Image, Reach, Sign, Stones};
use crate::TALLEST_BAND;

/// The side of the square that one `u64` holds, on which every symmetry is a few instructions.
const SQUARE: u32 = 8;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Packed<W> {
    /// The cells in a line. Lines run the long way, so that there are few.
    stride: u32,
    /// Whether a line is a column of the board.
    upright: bool,
    /// For each direction, the rotation that takes a step, and the cells where a step can end.
    steps: [(u32, W); 8],
    first_line: W,
    /// The first one, two and more lines; and as many first cells of every line.
    first_lines: [[W; TALLEST_BAND]; 2],
    /// The cells that do not begin a line.
    inside_line: W,
    line_of: [u8; 128],
}

impl<W: Word> Packed<W> {
    /// The grid for a rectangle, if it fits.
    pub(super) fn new(rows: usize, columns: usize) -> Option<Self> {
        let long = rows.max(columns);
        if rows * columns > W::BITS as usize {
            return None;
        }
        let upright = rows > columns && long > SQUARE as usize;
        let (stride, bits) = ((long as u32).max(SQUARE), W::BITS as isize);
        let steps = Direction::ALL.map(|direction| {
            let (down, across) = direction.offset();
            let (lines, along) = if upright {
                (across, down)
            } else {
                (down, across)
            };
            let (stride, mut ends) = (stride as isize, W::EMPTY);
            let by = lines * stride + along;
            for from in 0..bits {
                if (0..bits).contains(&(from + by))
                    && (0..stride).contains(&(from % stride + along))
                {
                    ends = ends | W::single((from + by) as u32);
                }
            }
            (by.rem_euclid(bits) as u32, ends)
        });
        let first_line = !W::EMPTY >> (W::BITS - stride);
        let line_of = std::array::from_fn(|index| (index as u32 / stride) as u8);
        let first = |along: bool, count: usize| {
            (0..W::BITS)
                .filter(|index| if along { index % stride } else { index / stride } < count as u32)
                .fold(W::EMPTY, |set, index| set | W::single(index))
        };
        Some(Packed {
            stride,
            upright,
            steps,
            first_line,
            first_lines: [false, true]
                .map(|along| std::array::from_fn(|index| first(along, index + 1))),
            inside_line: steps[if upright {
                Direction::South
            } else {
                Direction::East
            } as usize]
                .1,
            line_of,
        })
    }

    pub(super) fn index(&self, row: usize, column: usize) -> u32 {
        let (line, along) = if self.upright {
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
        (direction == Direction::East) == self.upright
    }

    #[inline(always)]
    fn line(&self, index: u32) -> u32 {
        self.line_of[index as usize % 128].into()
    }

    /// The union of a set's lines.
    #[inline(always)]
    fn shadow(&self, cells: W) -> W {
        let (mut shadow, mut by) = (cells, self.stride);
        if self.is_square() {
            shadow = [32, 16, 8]
                .iter()
                .fold(shadow, |shadow, &by| shadow | shadow >> by);
        } else {
            while by < W::BITS {
                (shadow, by) = (shadow | shadow >> by, 2 * by);
            }
        }
        shadow & self.first_line
    }

    /// The index of the corner of the bounding box, its number of lines, and their length.
    #[inline(always)]
    fn bounds(&self, cells: W) -> (u32, u32, u32) {
        let (top, bottom, shadow) = (
            self.line(cells.first()),
            self.line(cells.last()),
            self.shadow(cells),
        );
        (
            top * self.stride + shadow.first(),
            bottom - top + 1,
            shadow.last() - shadow.first() + 1,
        )
    }

    /// A set in the corner: as it is, upside down, mirrored, and both.
    #[inline(always)]
    fn reflections(&self, set: W, lines: u32, length: u32) -> [W; 4] {
        if self.is_square() {
            let upside_down = |square: u64| square.swap_bytes() >> (64 - SQUARE * lines);
            let (set, mirrored) = (
                set.word(0),
                set.word(0).swap_bytes().reverse_bits() >> (SQUARE - length),
            );
            return [set, upside_down(set), mirrored, upside_down(mirrored)].map(W::from_u64);
        }
        let lines_reversed = (0..lines).fold(W::EMPTY, |all, line| {
            all | (set >> (line * self.stride) & self.first_line)
                << ((lines - 1 - line) * self.stride)
        });
        let half_turn = |set: W| set.reversed() >> (W::BITS - (lines - 1) * self.stride - length);
        if self.upright {
            [
                set,
                half_turn(lines_reversed),
                lines_reversed,
                half_turn(set),
            ]
        } else {
            [
                set,
                lines_reversed,
                half_turn(lines_reversed),
                half_turn(set),
            ]
        }
    }

    /// The least of the reflections and colour swaps that are symmetries, for stones in the corner.
    #[inline(always)]
    fn least_image<T: Stones<W>>(
        &self,
        stones: T,
        symmetry: impl Fn(Image) -> Option<Sign>,
        (lines, length): (u32, u32),
        transposed: bool,
    ) -> (T, bool) {
        let sign = |upside_down, mirrored, swapped| {
            symmetry(Image {
                upside_down,
                mirrored,
                transposed,
                swapped,
            })
        };
        let mut least = (stones, sign(false, false, false) == Some(Sign::Negates));
        let mut consider = |image: T, upside_down, mirrored| {
            if let Some(sign) = sign(upside_down, mirrored, false) {
                least = lesser(least, (image, sign == Sign::Negates));
            }
            if let (Some(sign), true) = (sign(upside_down, mirrored, true), T::HAS_PIECES) {
                least = lesser(least, (image.swapped(), sign == Sign::Negates));
            }
        };
        let [same, upside_down, mirrored, both] = stones.images(
            #[inline(always)]
            |set| self.reflections(set, lines, length),
        );
        consider(same, false, false);
        consider(upside_down, true, false);
        consider(mirrored, false, true);
        consider(both, true, true);
        least
    }
}

/// Which image is less is a coin toss, so it is chosen without a branch.
#[inline(always)]
fn lesser<W: Word, S: Stones<W>>(a: (S, bool), b: (S, bool)) -> (S, bool) {
    let take_b = b.0.precedes(a.0);
    (
        S::select(take_b, b.0, a.0),
        select_unpredictable(take_b, b.1, a.1),
    )
}

/// Exchanges the rows and columns of an 8 by 8 square, in blocks of 4, then 2, then 1.
#[inline(always)]
fn transpose(square: u64) -> u64 {
    [
        (28, 0x0000_0000_f0f0_f0f0),
        (14, 0x0000_cccc_0000_cccc),
        (7, 0x00aa_00aa_00aa_00aa),
    ]
    .iter()
    .fold(square, |square, &(by, block): &(u32, u64)| {
        let difference = (square ^ square >> by) & block;
        square ^ difference ^ difference << by
    })
}

impl<W: Word> Grid for Packed<W> {
    type Set = W;

    const IS_RECTANGLE: bool = true;

    #[inline(always)]
    fn step(&self, set: W, direction: Direction) -> W {
        let (by, ends) = self.steps[direction as usize];
        set.rotated(by) & ends
    }

    #[inline(always)]
    fn lines(&self, set: W, direction: Direction) -> Range<usize> {
        match set.is_empty() {
            true => 0..0,
            false if self.leaves_line(direction) => {
                self.line(set.first()) as usize..self.line(set.last()) as usize + 1
            }
            false => {
                let shadow = self.shadow(set);
                shadow.first() as usize..shadow.last() as usize + 1
            }
        }
    }

    #[inline(always)]
    fn band(&self, set: W, lines: Range<usize>, direction: Direction) -> W {
        let (side, step) = if self.leaves_line(direction) {
            (0, self.stride)
        } else {
            (1, 1)
        };
        set >> (lines.start as u32 * step) & self.first_lines[side][lines.len() - 1]
    }

    #[inline(always)]
    fn read_rows(&self, columns: u32, mut squares: u64) -> Option<W> {
        let (mut set, mut row) = (W::EMPTY, 0);
        while squares != 0 {
            let line = squares & u64::MAX >> (64 - columns);
            set = set
                | match self.upright {
                    true => line.singles().fold(W::EMPTY, |set, square| {
                        set | W::single(self.index(row, square.first() as usize))
                    }),
                    false => W::from_u64(line) << self.index(row, 0),
                };
            (squares, row) = (squares.unbounded_shr(columns), row + 1);
        }
        Some(set)
    }

    /// A carry runs to the end of a line at once. A piece is grown from its first cell, so most growth is forward.
    #[inline(always)]
    fn grow(&self, mut set: W, cells: W, reach: Reach) -> W {
        if reach != Reach::Orthogonal || self.stride >= W::BITS {
            return self.spread(set, reach) & cells;
        }
        let linked = cells & (cells & self.inside_line) >> 1;
        set = set | (linked.plus(set & linked) ^ linked) | (set >> 1 & linked);
        set = set | ((set << self.stride | set >> self.stride) & cells);
        set | (set << self.stride & cells)
    }

    #[inline(always)]
    fn spread(&self, set: W, reach: Reach) -> W {
        if reach != Reach::King {
            return set | self.around(set, reach);
        }
        let wide = set | self.around(set, Reach::Row);
        wide | self.step(wide, Direction::North) | self.step(wide, Direction::South)
    }

    #[inline(always)]
    fn normalize<T: Stones<W>>(
        &self,
        stones: T,
        symmetry: impl Fn(Image) -> Option<Sign> + Copy,
    ) -> (T, bool) {
        if stones.live().is_empty() {
            return (stones, false);
        }
        let (corner, lines, length) = self.bounds(stones.live());
        let stones = stones.map(|set| set >> corner);
        let turned = Image {
            upside_down: false,
            mirrored: false,
            transposed: true,
            swapped: false,
        };
        if !self.is_square() || symmetry(turned).is_none() || lines < length {
            return self.least_image(stones, symmetry, (lines, length), false);
        }
        let turned = stones.map(|set| W::from_u64(transpose(set.word(0))));
        let least = self.least_image(turned, symmetry, (length, lines), true);
        if lines == length {
            lesser(
                least,
                self.least_image(stones, symmetry, (lines, length), false),
            )
        } else {
            least
        }
    }
}
