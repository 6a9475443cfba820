//! Thermographs, with larger values to the left as in the books.

use upstar_value::ByPlayer;

use crate::layers::spread;
use crate::picture::{Anchor, Colour, Label, Pen, Picture, Point, Shape, TEXT_SIZE};
use crate::tree::legend_entry;

const PLOT: Point = (280.0, 190.0);
const LABEL_SIZE: f64 = TEXT_SIZE - 1.0;
const AXIS: Pen = Pen::solid(Colour::INK, 0.6);
const GUIDE: Pen = Pen {
    colour: Colour::FAINT,
    width: 0.4,
    dashes: &[1.5, 1.5],
};
const PENS: [(u32, &[f64]); 6] = [
    (0x17457f, &[]),
    (0xb3261e, &[5.0, 2.5]),
    (0x1b6e3c, &[1.5, 1.8]),
    (0x6a2c91, &[7.0, 2.0, 1.5, 2.0]),
    (0x8a5a00, &[11.0, 3.0]),
    (0x1a1a1a, &[5.0, 1.5, 1.5, 1.5, 1.5, 1.5]),
];

/// A number on an axis: roughly where it lies, and exactly what it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Tick {
    /// Its place. All places on one axis may be scaled and shifted alike.
    pub place: f64,
    /// Its text.
    pub label: Label,
}

/// One thermograph.
pub struct Walls {
    /// What it belongs to.
    pub name: Label,
    /// The temperature and the value at each corner of each wall, from the lowest up to the mast.
    pub corners: ByPlayer<Vec<[Tick; 2]>>,
}

impl Walls {
    /// The most that one picture tells apart.
    pub const MOST: usize = PENS.len();
}

struct Axis {
    ticks: Vec<Tick>,
    low: f64,
    high: f64,
}

impl Axis {
    /// `padding` is the share of the range that is added below and above it.
    fn new(ticks: impl Iterator<Item = Tick>, padding: [f64; 2]) -> Axis {
        let mut ticks: Vec<Tick> = ticks.collect();
        ticks.sort_by(|a, b| {
            b.place
                .total_cmp(&a.place)
                .then(a.label.plain.cmp(&b.label.plain))
        });
        ticks.dedup();
        let (high, low) = (ticks[0].place, ticks[ticks.len() - 1].place);
        let range = if high > low { high - low } else { 1.0 };
        Axis {
            ticks,
            low: low - padding[0] * range,
            high: high + padding[1] * range,
        }
    }

    /// From 0 at the high end to `length` at the low end.
    fn at(&self, tick: &Tick, length: f64) -> f64 {
        (self.high - tick.place) / (self.high - self.low) * length
    }

    /// Each tick's place, and that of its label, which gives way to its neighbours.
    fn labels(
        &self,
        length: f64,
        extent: impl Fn(&Label) -> f64,
        gap: f64,
    ) -> impl Iterator<Item = (f64, f64, &Label)> {
        let wishes: Vec<(f64, f64)> = self
            .ticks
            .iter()
            .map(|tick| (self.at(tick, length), extent(&tick.label)))
            .collect();
        spread(&wishes, gap)
            .into_iter()
            .zip(wishes)
            .zip(&self.ticks)
            .map(|((given, (place, _)), tick)| (place, given, &tick.label))
    }
}

/// Thermographs on one pair of axes, with every corner labelled. `zero` is temperature 0.
pub fn thermographs(all: &[Walls], zero: &Tick) -> Picture {
    let corners = || {
        all.iter()
            .flat_map(|walls| walls.corners.0.iter().flatten())
    };
    let temperatures = Axis::new(
        corners()
            .map(|[temperature, _]| temperature.clone())
            .chain([zero.clone()]),
        [0.0, 0.28],
    );
    let values = Axis::new(corners().map(|[_, value]| value.clone()), [0.07, 0.07]);
    let widths = || values.ticks.iter().map(|tick| tick.label.width(LABEL_SIZE));
    let width = PLOT
        .0
        .max(1.1 * widths().map(|width| width + 5.0).sum::<f64>());
    let height = PLOT
        .1
        .max(1.3 * LABEL_SIZE * 1.4 * temperatures.ticks.len() as f64);
    let point = |[temperature, value]: &[Tick; 2]| {
        (
            values.at(value, width),
            temperatures.at(temperature, height),
        )
    };

    let mut plot = Picture::blank(width, height + 38.0);
    for (x, y) in corners().map(point) {
        plot.line(&[(0.0, y), (x, y), (x, height)], GUIDE);
    }
    let ground = temperatures.at(zero, height);
    plot.line(
        &[(0.0, ground), (width, ground)],
        Pen::solid(Colour::SOFT, 0.5),
    );
    plot.line(&[(0.0, 0.0), (0.0, height), (width, height)], AXIS);
    let mut overhang = (0.0, 0.0);
    for (place, given, label) in values.labels(width, |label| label.width(LABEL_SIZE), 5.0) {
        plot.line(
            &[
                (place, height),
                (place, height + 3.0),
                (given, height + 7.0),
            ],
            AXIS,
        );
        plot.text(
            (given, height + 15.0),
            label,
            LABEL_SIZE,
            Anchor::Middle,
            Colour::INK,
        );
        let half = label.width(LABEL_SIZE) / 2.0;
        (overhang.0, plot.width) = (
            f64::max(overhang.0, half - given),
            plot.width.max(given + half),
        );
    }
    for (place, given, label) in temperatures.labels(height, |_| 1.4 * LABEL_SIZE, 0.0) {
        plot.line(&[(0.0, place), (-3.0, place), (-7.0, given)], AXIS);
        plot.text((-9.0, given), label, LABEL_SIZE, Anchor::End, Colour::INK);
        overhang = (
            overhang.0.max(label.width(LABEL_SIZE) + 9.0),
            f64::max(overhang.1, -given),
        );
    }
    plot.text(
        (width / 2.0, height + 31.0),
        &Label::words("value (Left's side is on the left)"),
        LABEL_SIZE,
        Anchor::Middle,
        Colour::SOFT,
    );
    plot.text(
        (-9.0, -9.0 - overhang.1),
        &Label::words("temperature"),
        LABEL_SIZE,
        Anchor::Start,
        Colour::SOFT,
    );

    let pens = PENS.map(|(colour, dashes)| Pen {
        colour: Colour(colour),
        width: 1.4,
        dashes,
    });
    for (walls, pen) in all.iter().zip(pens) {
        let [left, right] = walls
            .corners
            .0
            .each_ref()
            .map(|corners| corners.iter().map(point).collect::<Vec<_>>());
        let foot = left[left.len() - 1];
        plot.line(&left, pen);
        plot.line(&right, pen);
        plot.arrow(foot, (foot.0, 2.0), pen);
        plot.add(
            foot,
            Shape::Disc {
                radius: 2.0,
                fill: pen.colour,
                pen: None,
            },
        );
    }
    let mut page = Picture::default();
    page.place((overhang.0, 16.0 + overhang.1), plot);
    let legend = all
        .iter()
        .zip(pens)
        .map(|(walls, pen)| legend_entry(&walls.name, pen));
    Picture::centred([page, Picture::column(legend, 2.0)], 6.0)
}
