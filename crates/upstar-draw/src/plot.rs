//! The axes that plots share.

use crate::label::Label;
use crate::picture::Picture;
use crate::point::{Point, point};
use crate::style::{Anchor, Colour, LABEL_SIZE, Pen, TextStyle};

pub(crate) const AXIS: Pen = Pen::solid(Colour::INK, 0.6);
pub(crate) const TICK_LENGTH: f64 = 3.0;
const GRID: Pen = Pen::solid(Colour(0xe4e4e4), 0.4);
/// The room under the horizontal axis for its numbers and its title.
const ROOM_BELOW: f64 = 30.0;
/// The room over the vertical axis for its title.
const ROOM_ABOVE: f64 = 14.0;
/// From the vertical axis to the right end of its numbers.
const NUMBER_GAP: f64 = 4.0;

/// Round numbers from 0 to `last`, about `count` of them.
pub(crate) fn ticks(last: u64, count: u64) -> impl Iterator<Item = u64> {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = steps.find(|step| last / step <= count).unwrap_or(u64::MAX);
    (0..=last / step).map(move |index| index * step)
}

/// A plot that is being drawn. Its origin is the top of the vertical axis.
pub(crate) struct Plot {
    pub(crate) picture: Picture,
    /// The lengths of the axes.
    size: Point,
    /// The room between the data and each side.
    padding: f64,
    /// The data run from 0 up to these.
    largest: Point,
}

impl Plot {
    pub(crate) fn new(size: Point, padding: f64, [last_x, last_y]: [u64; 2]) -> Plot {
        Plot {
            picture: Picture::blank(size.x, size.y + ROOM_BELOW),
            size,
            padding,
            largest: point(last_x.max(1) as f64, last_y.max(1) as f64),
        }
    }

    /// Where a pair of data lies.
    pub(crate) fn place(&self, x: f64, y: f64) -> Point {
        let Plot { size, padding, .. } = *self;
        point(
            padding + x / self.largest.x * (size.x - 2.0 * padding),
            size.y - padding - y / self.largest.y * (size.y - 2.0 * padding),
        )
    }

    /// A faint line right across, with a number at its left.
    pub(crate) fn mark_height(&mut self, height: u64, label: &Label) {
        let y = self.place(0.0, height as f64).y;
        let style = TextStyle::new(LABEL_SIZE, Anchor::End);
        self.picture
            .line(&[point(0.0, y), point(self.size.x, y)], GRID);
        self.picture.text(point(-NUMBER_GAP, y), label, style);
    }

    /// A tick on the horizontal axis, with its number.
    pub(crate) fn mark_across(&mut self, number: u64) {
        let foot = point(self.place(number as f64, 0.0).x, self.size.y);
        let style = TextStyle::new(LABEL_SIZE, Anchor::Middle);
        self.picture
            .line(&[foot, foot + point(0.0, TICK_LENGTH)], AXIS);
        self.picture
            .text(foot + point(0.0, 10.0), &Label::number(number), style);
    }

    pub(crate) fn draw_axes(&mut self) {
        let corner = point(0.0, self.size.y);
        self.picture.line(&[Point::ORIGIN, corner, self.size], AXIS);
    }

    pub(crate) fn draw_titles(&mut self, [horizontal, vertical]: [&str; 2]) {
        let below = point(self.size.x / 2.0, self.size.y + 23.0);
        let above = point(-NUMBER_GAP, -8.0);
        self.picture.words(
            below,
            horizontal,
            TextStyle::soft(LABEL_SIZE, Anchor::Middle),
        );
        self.picture
            .words(above, vertical, TextStyle::soft(LABEL_SIZE, Anchor::Start));
    }

    /// The picture, with room at its left for the widest number.
    pub(crate) fn finish(self, widest: &Label) -> Picture {
        let room = widest.width(LABEL_SIZE) + 5.0;
        self.picture.indented(point(room, ROOM_ABOVE))
    }
}
