//! Positions of two or three numbers, with the origin at the lower left: scatter plots of the lost
//! ones, and heat maps of nim values.

use std::collections::BTreeMap;

use crate::label::Label;
use crate::picture::{CellRun, Picture};
use crate::plot::{AXIS, TICK_LENGTH, ticks};
use crate::point::{Point, point};
use crate::style::{Anchor, Colour, LABEL_SIZE, Paint, SMALL_SIZE, TextStyle};

/// The side of a plot that stands alone, and of one slice of a cube.
const WHOLE_SIDE: f64 = 340.0;
const SLICE_SIDE: f64 = 112.0;
/// The most slices of a cube that are drawn.
const MOST_SLICES: u64 = 9;
/// A smaller cell has no number in it.
const LEAST_LABELLED_CELL: f64 = 10.5;
const LARGEST_CELL: f64 = 22.0;
/// More points than this are drawn as the cells that they fall in, of which a side has at most so
/// many for each printer's point.
const MOST_DOTS: usize = 8000;
const CELLS_PER_POINT: f64 = 2.0;

const LOST: Colour = Colour::INK;
/// The scale of the positive values. It darkens steadily, and stays clear of [`LOST`].
const SCALE: [Colour; 5] = [
    Colour(0xfdf6c8),
    Colour(0xcdeab0),
    Colour(0x83cdb9),
    Colour(0x47a6c6),
    Colour(0x3a6fb8),
];
/// Values share so many colours, which lets neighbouring cells be drawn as one.
const MOST_SHADES: u32 = 48;
/// Numbers are written in white from here on along the scale.
const DARK: f64 = 0.8;
const BAR_SIZE: Point = point(150.0, 8.0);

/// The box that a plot shows.
#[derive(Clone, Copy)]
pub struct Extent<'a> {
    /// The names of the two or three numbers. The first runs across, and the second up.
    pub names: &'a [String],
    /// The last value of each.
    pub last: u64,
}

/// One square of cells, with its axes.
struct Panel {
    picture: Picture,
    last: u64,
    side: f64,
}

impl Panel {
    fn cell(&self) -> f64 {
        self.side / (self.last + 1) as f64
    }

    fn centre(&self, x: u64, y: u64) -> Point {
        let along = |number: u64| (number as f64 + 0.5) * self.cell();
        point(along(x), self.side - along(y))
    }

    /// Covers it with `count` rows of as many cells, in runs of one colour.
    fn paint(&mut self, count: u32, colour_at: impl Fn(u32, u32) -> Option<Colour>) {
        let mut runs = BTreeMap::<u32, Vec<CellRun>>::new();
        for row in 0..count {
            let colours = Vec::from_iter((0..count).map(|x| colour_at(x, count - 1 - row)));
            let mut column = 0;
            for same in colours.chunk_by(|a, b| a == b) {
                let length = same.len() as u32;
                if let Some(Colour(colour)) = same[0] {
                    let run = CellRun {
                        row,
                        column,
                        length,
                    };
                    runs.entry(colour).or_default().push(run);
                }
                column += length;
            }
        }
        // The darkest goes on top, where a reader that rounds cells outward leaves it whole.
        let layers = runs
            .into_iter()
            .rev()
            .map(|(rgb, runs)| (Colour(rgb), runs));
        self.picture
            .cells(self.side / f64::from(count), layers.collect());
    }

    /// With a frame, numbers and the names of the axes.
    fn finish(mut self, names: &[String], tick_count: u64) -> Picture {
        let side = self.side;
        let corners = [
            (0.0, 0.0),
            (0.0, side),
            (side, side),
            (side, 0.0),
            (0.0, 0.0),
        ];
        self.picture.line(&corners.map(|(x, y)| point(x, y)), AXIS);
        let style = |anchor| TextStyle::new(LABEL_SIZE, anchor);
        for number in ticks(self.last, tick_count) {
            let Point { x, y } = self.centre(number, number);
            let label = Label::number(number);
            let picture = &mut self.picture;
            picture.line(&[point(x, side), point(x, side + TICK_LENGTH)], AXIS);
            picture.text(point(x, side + 10.0), &label, style(Anchor::Middle));
            picture.line(&[point(0.0, y), point(-TICK_LENGTH, y)], AXIS);
            picture.text(point(-5.0, y), &label, style(Anchor::End));
        }
        let [across, up] = [0, 1].map(|axis| Label::words(&names[axis]));
        let soft = |anchor| TextStyle::soft(LABEL_SIZE, anchor);
        let picture = &mut self.picture;
        picture.text(
            point(side / 2.0, side + 21.0),
            &across,
            soft(Anchor::Middle),
        );
        picture.text(point(-5.0, -11.0), &up, soft(Anchor::End));

        let widest_number = Label::number(self.last).width(LABEL_SIZE);
        picture.width += widest_number / 2.0;
        picture.height += 26.0;
        let left = widest_number.max(up.width(LABEL_SIZE)) + 5.0;
        self.picture.indented(point(left, 17.0))
    }
}

impl Extent<'_> {
    /// The third number of each slice of a cube that is drawn.
    pub fn drawn_slices(&self) -> Vec<u64> {
        let step = (self.last / (MOST_SLICES - 1)).max(1);
        let thirds = (0..MOST_SLICES).map(|index| index * step);
        thirds.filter(|&third| third <= self.last).collect()
    }

    /// The square, or evenly spaced slices of the cube. `draw` is given the third number.
    fn panels(self, draw: impl Fn(&mut Panel, u64)) -> Picture {
        let panel = |most_side: f64, third: u64| {
            let side = most_side.min(LARGEST_CELL * (self.last + 1) as f64);
            let mut panel = Panel {
                picture: Picture::blank(side, side),
                last: self.last,
                side,
            };
            draw(&mut panel, third);
            panel
        };
        let Some(name) = self.names.get(2) else {
            return panel(WHOLE_SIDE, 0).finish(self.names, 10);
        };
        let slices = self.drawn_slices().into_iter().map(|third| {
            let mut slice = panel(SLICE_SIDE, third);
            let style = TextStyle::new(LABEL_SIZE, Anchor::Middle);
            let at = point(slice.side / 2.0, -8.0);
            slice.picture.words(at, &format!("{name} = {third}"), style);
            slice.finish(self.names, 4)
        });
        Picture::flow(slices, 8.0)
    }
}

/// A dot at each of some positions within the extent.
pub fn scatter(extent: Extent, positions: &[[u64; 3]]) -> Picture {
    extent.panels(|panel, third| {
        let own = Vec::from_iter(positions.iter().filter(|position| position[2] == third));
        if positions.len() <= MOST_DOTS {
            let radius = (0.4 * panel.cell()).clamp(0.6, 4.0);
            for &[x, y, _] in own {
                let centre = panel.centre(x, y);
                panel.picture.disc(centre, radius, Paint::filled(LOST));
            }
            return;
        }
        let numbers = u128::from(extent.last) + 1;
        let count = numbers.min((CELLS_PER_POINT * panel.side) as u128) as usize;
        let cell_of = |number: u64| (u128::from(number) * count as u128 / numbers) as usize;
        let mut is_hit = vec![false; count * count];
        for &[x, y, _] in own {
            is_hit[cell_of(y) * count + cell_of(x)] = true;
        }
        let colour_at = |x, y| is_hit[y as usize * count + x as usize].then_some(LOST);
        panel.paint(count as u32, colour_at);
    })
}

/// The colours of the values from 1 up to the largest.
#[derive(Clone, Copy)]
struct ColourScale {
    largest: u32,
}

impl ColourScale {
    fn shade_count(self) -> u32 {
        self.largest.clamp(1, MOST_SHADES)
    }

    /// How far along the scale a shade is, from 0 to 1.
    fn share_of_shade(self, shade: u32) -> f64 {
        f64::from(shade) / f64::from((self.shade_count() - 1).max(1))
    }

    fn share(self, value: u32) -> f64 {
        let shade = u64::from(value - 1) * u64::from(self.shade_count()) / u64::from(self.largest);
        self.share_of_shade(shade as u32)
    }

    fn colour_at(share: f64) -> Colour {
        let place = share * (SCALE.len() - 1) as f64;
        let stop = (place as usize).min(SCALE.len() - 2);
        SCALE[stop].mixed(SCALE[stop + 1], place - stop as f64)
    }

    fn colour(self, value: u32) -> Colour {
        match value {
            0 => LOST,
            _ => ColourScale::colour_at(self.share(value)),
        }
    }

    fn ink(self, value: u32) -> Colour {
        if value == 0 || self.share(value) > DARK {
            Colour::PAPER
        } else {
            Colour::INK
        }
    }

    /// A sample of the colour of 0, and a bar of the others with their numbers.
    fn key(self) -> Picture {
        let words = Label::words("0: whoever starts loses");
        let text_start = BAR_SIZE.y + 4.0;
        let bar_start = text_start + words.width(SMALL_SIZE) + 12.0;
        let mut key = Picture::blank(bar_start + BAR_SIZE.x + 10.0, BAR_SIZE.y + 14.0);
        let sample = point(BAR_SIZE.y, BAR_SIZE.y);
        key.rectangle(Point::ORIGIN, sample, Paint::filled(LOST));
        let style = |anchor| TextStyle::new(SMALL_SIZE, anchor);
        let middle = BAR_SIZE.y / 2.0;
        key.text(point(text_start, middle), &words, style(Anchor::Start));
        if self.largest == 0 {
            return key;
        }

        // Each shade runs to the end, under the next, so that no seam shows between them.
        for shade in 0..self.shade_count() {
            let start = BAR_SIZE.x * f64::from(shade) / f64::from(self.shade_count());
            let paint = Paint::filled(ColourScale::colour_at(self.share_of_shade(shade)));
            let size = point(BAR_SIZE.x - start, BAR_SIZE.y);
            key.rectangle(point(bar_start + start, 0.0), size, paint);
        }
        for value in ticks(self.largest.into(), 6).map(|value| value.max(1)) {
            let x = bar_start + BAR_SIZE.x * (value as f64 - 0.5) / f64::from(self.largest);
            let foot = point(x, BAR_SIZE.y);
            key.line(&[foot, foot + point(0.0, 2.0)], AXIS);
            let label = Label::number(value);
            key.text(foot + point(0.0, 8.0), &label, style(Anchor::Middle));
        }
        key
    }
}

/// A cell for each position, coloured by its nim value, which is at most `largest`.
pub fn value_map(extent: Extent, largest: u32, value_at: &dyn Fn([u64; 3]) -> u32) -> Picture {
    let scale = ColourScale { largest };
    let panels = extent.panels(|panel, third| {
        let value = |x: u32, y: u32| value_at([x.into(), y.into(), third]);
        let count = extent.last as u32 + 1;
        panel.paint(count, |x, y| Some(scale.colour(value(x, y))));
        if panel.cell() < LEAST_LABELLED_CELL {
            return;
        }
        let widest = Label::number(largest).width(1.0);
        let size = (0.9 * panel.cell() / widest).min(0.5 * panel.cell());
        for (x, y) in (0..count).flat_map(|x| (0..count).map(move |y| (x, y))) {
            let style = TextStyle::new(size, Anchor::Middle).coloured(scale.ink(value(x, y)));
            let centre = panel.centre(x.into(), y.into());
            panel
                .picture
                .text(centre, &Label::number(value(x, y)), style);
        }
    });
    Picture::centred([panels, scale.key()], 8.0)
}
