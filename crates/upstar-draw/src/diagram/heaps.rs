//! Heaps of counters, and cakes.

use super::pieces::GRID;
use crate::label::Label;
use crate::picture::Picture;
use crate::point::{Point, point};
use crate::style::{Colour, Paint, Pen};

/// The distance between counters, or the lines of a cake, as a share of a board's square.
const PITCH: f64 = 0.6;
const COUNTERS_IN_A_ROW: u64 = 5;
/// A larger heap is drawn as its number.
const MOST_COUNTERS: u64 = 60;
const KEPT: Paint = Paint::filled(Colour::SOFT);
const TAKEN: Paint = Paint::outlined(Colour::PAPER, Pen::dashed(Colour::INK, 0.6, &[1.0, 1.0]));

/// Cakes are put in words if they have more rows, columns or copies, or more squares in all.
const LONGEST_CAKE: u64 = 20;
const MOST_CAKE_SQUARES: u64 = 400;
const CAKE: Paint = Paint::outlined(Colour(0xf3e6cf), Pen::solid(Colour::INK, 0.8));

/// A heap from which a move may have taken some counters.
struct Heap {
    kept: u64,
    taken: u64,
}

impl Heap {
    fn whole(&size: &u64) -> Heap {
        Heap {
            kept: size,
            taken: 0,
        }
    }

    /// Counters in rows, with those that are taken in outline; or a number, if there are many.
    fn picture(&self, pitch: f64) -> Picture {
        let size = self.kept + self.taken;
        if size > MOST_COUNTERS || size == 0 {
            return match self.taken {
                0 => in_words(&size.to_string()),
                taken => in_words(&format!("{size} − {taken}")),
            };
        }
        let columns = size.min(COUNTERS_IN_A_ROW);
        let rows = size.div_ceil(COUNTERS_IN_A_ROW);
        let mut picture = Picture::blank(columns as f64 * pitch, rows as f64 * pitch);
        for counter in 0..size {
            let column = (counter % COUNTERS_IN_A_ROW) as f64;
            let row = (counter / COUNTERS_IN_A_ROW) as f64;
            let paint = if counter < self.kept { KEPT } else { TAKEN };
            picture.disc(point(column + 0.5, row + 0.5) * pitch, 0.4 * pitch, paint);
        }
        picture
    }
}

fn side_by_side(heaps: impl IntoIterator<Item = Heap>, square: f64) -> Picture {
    let pictures = heaps.into_iter().map(|heap| heap.picture(PITCH * square));
    Picture::flow(pictures, 0.7 * square)
}

pub(super) fn untouched(sizes: &[u64], square: f64) -> Picture {
    side_by_side(sizes.iter().map(Heap::whole), square)
}

/// Heaps after a move that may take from each.
pub(super) fn with_each_reduced(before: &[u64], after: &[u64], square: f64) -> Picture {
    let heaps = before.iter().zip(after).map(|(size, &kept)| Heap {
        kept,
        taken: size.saturating_sub(kept),
    });
    side_by_side(heaps, square)
}

/// Heaps after a move that replaces the first of size `from` by the heaps `to`. The counters that
/// it takes are shown with the last of those.
pub(super) fn with_one_replaced(sizes: &[u64], from: u64, to: &[u64], square: f64) -> Picture {
    let mut heaps: Vec<Heap> = sizes.iter().map(Heap::whole).collect();
    if let Some(index) = sizes.iter().position(|&size| size == from) {
        let (&kept, others) = to.split_last().unwrap_or((&0, &[]));
        let taken = from.saturating_sub(to.iter().sum());
        let replacements = others.iter().map(Heap::whole);
        heaps.splice(index..=index, replacements.chain([Heap { kept, taken }]));
    }
    side_by_side(heaps, square)
}

/// Cakes, each kind given by its rows, its columns and how many there are.
pub(super) fn cakes(kinds: &[[u64; 3]], square: f64) -> Picture {
    let mut pictures = Vec::new();
    for &[rows, columns, count] in kinds {
        let is_small = rows.max(columns).max(count) <= LONGEST_CAKE
            && rows * columns * count <= MOST_CAKE_SQUARES;
        if is_small {
            let cake = cake(rows, columns, PITCH * square);
            pictures.extend(std::iter::repeat_n(cake, count as usize));
        } else if count > 1 {
            pictures.push(in_words(&format!("{count} of {rows} × {columns}")));
        } else {
            pictures.push(in_words(&format!("{rows} × {columns}")));
        }
    }
    Picture::flow(pictures, 0.4 * square)
}

/// A cake, ruled into squares.
fn cake(rows: u64, columns: u64, pitch: f64) -> Picture {
    let mut cake = Picture::blank(columns as f64 * pitch, rows as f64 * pitch);
    cake.background(0.0, CAKE);
    for row in 1..rows {
        let y = row as f64 * pitch;
        cake.line(&[point(0.0, y), point(cake.width, y)], GRID);
    }
    for column in 1..columns {
        let x = column as f64 * pitch;
        cake.line(&[point(x, 0.0), point(x, cake.height)], GRID);
    }
    cake
}

/// Words in a rounded frame, which stand for something too large to draw.
fn in_words(words: &str) -> Picture {
    let text = Picture::caption(&Label::words(words)).framed(3.0);
    let mut picture = Picture::blank(text.width, text.height);
    picture.background(4.0, Paint::outlined(Colour::PAPER, GRID));
    picture.place(Point::ORIGIN, text);
    picture
}
