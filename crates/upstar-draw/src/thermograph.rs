//! Thermographs, with larger values to the left as in the books.

use upstar_value::{ByPlayer, Player};

use crate::label::Label;
use crate::layers::{Wish, spread};
use crate::legend::legend_entry;
use crate::picture::Picture;
use crate::plot::{AXIS, TICK_LENGTH};
use crate::point::{Point, point};
use crate::style::{Anchor, Colour, LABEL_SIZE, Paint, Pen, TextStyle};

/// The lengths of the axes, unless their labels need more.
const LEAST_SIZE: Point = point(280.0, 190.0);
/// The room that a label takes along the axis of temperatures, and between labels of values.
const LABEL_HEIGHT: f64 = 1.4 * LABEL_SIZE;
const LABEL_GAP: f64 = 5.0;
/// From an axis to the end of the line that leads from a tick to its label.
const LEADER_LENGTH: f64 = 7.0;
/// From the axis of temperatures to the right end of its labels.
const LABEL_DISTANCE: f64 = 9.0;
/// The share of its range that an axis has to spare: above the temperatures for the masts, and on
/// each side of the values.
const ROOM_FOR_MASTS: f64 = 0.28;
const ROOM_BESIDE: f64 = 0.07;

const GUIDE: Pen = Pen::dashed(Colour::FAINT, 0.4, &[1.5, 1.5]);
const GROUND: Pen = Pen::solid(Colour::SOFT, 0.5);
const WALL_WIDTH: f64 = 1.4;
const PENS: [Pen; 6] = [
    Pen::solid(Colour::BLUE, WALL_WIDTH),
    Pen::dashed(Colour::RED, WALL_WIDTH, &[5.0, 2.5]),
    Pen::dashed(Colour::DARK_GREEN, WALL_WIDTH, &[1.5, 1.8]),
    Pen::dashed(Colour::PURPLE, WALL_WIDTH, &[7.0, 2.0, 1.5, 2.0]),
    Pen::dashed(Colour::BROWN, WALL_WIDTH, &[11.0, 3.0]),
    Pen::dashed(Colour::INK, WALL_WIDTH, &[5.0, 1.5, 1.5, 1.5, 1.5, 1.5]),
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

/// An axis, which runs on the page from its high end to its low end.
struct Axis {
    /// From the highest.
    ticks: Vec<Tick>,
    low: f64,
    high: f64,
    length: f64,
}

/// How far along its axis a tick lies, and its label, which gives way to its neighbours.
struct PlacedLabel<'a> {
    label: &'a Label,
    tick_at: f64,
    label_at: f64,
}

impl Axis {
    /// An axis with these shares of its range to spare below and above its ticks.
    fn new(mut ticks: Vec<Tick>, length: f64, room_below: f64, room_above: f64) -> Axis {
        ticks.sort_by(|a, b| {
            let by_place = b.place.total_cmp(&a.place);
            by_place.then(a.label.plain.cmp(&b.label.plain))
        });
        ticks.dedup();
        let high = ticks[0].place;
        let low = ticks[ticks.len() - 1].place;
        let range = if high > low { high - low } else { 1.0 };
        Axis {
            ticks,
            low: low - room_below * range,
            high: high + room_above * range,
            length,
        }
    }

    fn of_temperatures(ticks: Vec<Tick>) -> Axis {
        let mut axis = Axis::new(ticks, LEAST_SIZE.y, 0.0, ROOM_FOR_MASTS);
        let for_labels = 1.3 * LABEL_HEIGHT * axis.ticks.len() as f64;
        axis.length = axis.length.max(for_labels);
        axis
    }

    fn of_values(ticks: Vec<Tick>) -> Axis {
        let mut axis = Axis::new(ticks, LEAST_SIZE.x, ROOM_BESIDE, ROOM_BESIDE);
        let room = |tick: &Tick| tick.label.width(LABEL_SIZE) + LABEL_GAP;
        let for_labels = 1.1 * axis.ticks.iter().map(room).sum::<f64>();
        axis.length = axis.length.max(for_labels);
        axis
    }

    fn at(&self, tick: &Tick) -> f64 {
        (self.high - tick.place) / (self.high - self.low) * self.length
    }

    /// Its labels, if each takes some `room` along it, and they keep `gap` apart.
    fn labels(&self, room: impl Fn(&Label) -> f64, gap: f64) -> Vec<PlacedLabel<'_>> {
        let wish = |tick: &Tick| Wish {
            centre: self.at(tick),
            width: room(&tick.label),
        };
        let wishes: Vec<Wish> = self.ticks.iter().map(wish).collect();
        self.ticks
            .iter()
            .zip(spread(&wishes, gap))
            .map(|(tick, label_at)| PlacedLabel {
                label: &tick.label,
                tick_at: self.at(tick),
                label_at,
            })
            .collect()
    }
}

/// Thermographs that are being drawn. The origin is the top of the axis of temperatures.
struct Chart {
    picture: Picture,
    temperatures: Axis,
    values: Axis,
    /// How far the labels reach to the left of the origin, and above it.
    overhang: Point,
}

impl Chart {
    fn place(&self, [temperature, value]: &[Tick; 2]) -> Point {
        point(self.values.at(value), self.temperatures.at(temperature))
    }

    fn size(&self) -> Point {
        point(self.values.length, self.temperatures.length)
    }

    /// The dotted lines from each corner to the axes, the line of temperature 0, and the axes.
    fn draw_frame(&mut self, corners: &[&[Tick; 2]], zero: &Tick) {
        let size = self.size();
        for corner in corners {
            let at = self.place(corner);
            let guide = [point(0.0, at.y), at, point(at.x, size.y)];
            self.picture.line(&guide, GUIDE);
        }
        let ground = self.temperatures.at(zero);
        self.picture
            .line(&[point(0.0, ground), point(size.x, ground)], GROUND);
        self.picture
            .line(&[Point::ORIGIN, point(0.0, size.y), size], AXIS);
    }

    fn label_values(&mut self) {
        let bottom = self.size().y;
        let style = TextStyle::new(LABEL_SIZE, Anchor::Middle);
        for placed in self
            .values
            .labels(|label| label.width(LABEL_SIZE), LABEL_GAP)
        {
            let leader = [
                point(placed.tick_at, bottom),
                point(placed.tick_at, bottom + TICK_LENGTH),
                point(placed.label_at, bottom + LEADER_LENGTH),
            ];
            self.picture.line(&leader, AXIS);
            let at = point(placed.label_at, bottom + 15.0);
            self.picture.text(at, placed.label, style);

            let half = placed.label.width(LABEL_SIZE) / 2.0;
            self.overhang.x = self.overhang.x.max(half - at.x);
            self.picture.width = self.picture.width.max(at.x + half);
        }
    }

    fn label_temperatures(&mut self) {
        let style = TextStyle::new(LABEL_SIZE, Anchor::End);
        for placed in self.temperatures.labels(|_| LABEL_HEIGHT, 0.0) {
            let leader = [
                point(0.0, placed.tick_at),
                point(-TICK_LENGTH, placed.tick_at),
                point(-LEADER_LENGTH, placed.label_at),
            ];
            self.picture.line(&leader, AXIS);
            let at = point(-LABEL_DISTANCE, placed.label_at);
            self.picture.text(at, placed.label, style);

            let reach = placed.label.width(LABEL_SIZE) + LABEL_DISTANCE;
            self.overhang.x = self.overhang.x.max(reach);
            self.overhang.y = self.overhang.y.max(-at.y);
        }
    }

    fn draw_titles(&mut self) {
        let size = self.size();
        self.picture.words(
            point(size.x / 2.0, size.y + 31.0),
            "value (Left's side is on the left)",
            TextStyle::soft(LABEL_SIZE, Anchor::Middle),
        );
        self.picture.words(
            point(-LABEL_DISTANCE, -9.0 - self.overhang.y),
            "temperature",
            TextStyle::soft(LABEL_SIZE, Anchor::Start),
        );
    }

    /// Both walls, and the mast with a dot at its foot.
    fn draw_walls(&mut self, walls: &Walls, pen: Pen) {
        let lines: ByPlayer<Vec<Point>> = ByPlayer::from_fn(|player| {
            let corners = walls.corners[player].iter();
            corners.map(|corner| self.place(corner)).collect()
        });
        for player in Player::BOTH {
            self.picture.line(&lines[player], pen);
        }
        let foot = *lines[Player::Left].last().expect("a wall has a corner");
        self.picture.arrow(foot, point(foot.x, 2.0), pen);
        self.picture.disc(foot, 2.0, Paint::filled(pen.colour));
    }
}

/// Thermographs on one pair of axes, with every corner labelled. `zero` is temperature 0.
pub fn thermographs(all: &[Walls], zero: &Tick) -> Picture {
    /// The room for the labels and the titles of the axes.
    const ROOM_BELOW: f64 = 38.0;
    const ROOM_ABOVE: f64 = 16.0;

    let corners: Vec<&[Tick; 2]> = all
        .iter()
        .flat_map(|walls| walls.corners.0.iter().flatten())
        .collect();
    let temperatures = corners.iter().map(|[temperature, _]| temperature);
    let temperatures = Axis::of_temperatures(temperatures.chain([zero]).cloned().collect());
    let values = Axis::of_values(corners.iter().map(|[_, value]| value.clone()).collect());
    let mut chart = Chart {
        picture: Picture::blank(values.length, temperatures.length + ROOM_BELOW),
        temperatures,
        values,
        overhang: Point::ORIGIN,
    };

    chart.draw_frame(&corners, zero);
    chart.label_values();
    chart.label_temperatures();
    chart.draw_titles();
    let mut legend = Vec::new();
    for (walls, pen) in all.iter().zip(PENS) {
        chart.draw_walls(walls, pen);
        legend.push(legend_entry(&walls.name, pen));
    }

    let margin = chart.overhang + point(0.0, ROOM_ABOVE);
    let chart = chart.picture.indented(margin);
    Picture::centred([chart, Picture::column(legend, 2.0)], 6.0)
}
