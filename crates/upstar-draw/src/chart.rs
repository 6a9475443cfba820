//! Scatter plots and curves.

use crate::picture::{Anchor, Colour, Label, Pen, Picture, Point, Shape, TEXT_SIZE};
use crate::sequence::ticks;

const PLOT: Point = (330.0, 230.0);
const LABEL_SIZE: f64 = TEXT_SIZE - 1.0;
const AXIS: Pen = Pen::solid(Colour::INK, 0.6);
const GRID: Pen = Pen::solid(Colour(0xe4e4e4), 0.4);
const COLOURS: [u32; 5] = [0x17457f, 0xb3261e, 0x1b6e3c, 0x6a2c91, 0x8a5a00];
const DASHES: [&[f64]; 3] = [&[], &[5.0, 2.5], &[1.5, 1.8]];

/// Axes from 0 up to `most`, and where a point lies on them. `name` labels a height.
fn axes(
    titles: [&str; 2],
    most: [u64; 2],
    name: fn(u64) -> String,
) -> (Picture, impl Fn(f64, f64) -> Point) {
    let at = move |x: f64, y: f64| {
        (
            14.0 + x / most[0].max(1) as f64 * (PLOT.0 - 28.0),
            PLOT.1 - 14.0 - y / most[1].max(1) as f64 * (PLOT.1 - 28.0),
        )
    };
    let mut plot = Picture::blank(PLOT.0, PLOT.1 + 30.0);
    for (tick, y) in ticks(most[1], 10).map(|tick| (tick, at(0.0, tick as f64).1)) {
        plot.line(&[(0.0, y), (PLOT.0, y)], GRID);
        plot.text(
            (-4.0, y),
            &Label::words(&name(tick)),
            LABEL_SIZE,
            Anchor::End,
            Colour::INK,
        );
    }
    for (tick, x) in ticks(most[0], 12).map(|tick| (tick, at(tick as f64, 0.0).0)) {
        plot.line(&[(x, PLOT.1), (x, PLOT.1 + 3.0)], AXIS);
        plot.text(
            (x, PLOT.1 + 10.0),
            &Label::words(&tick.to_string()),
            LABEL_SIZE,
            Anchor::Middle,
            Colour::INK,
        );
    }
    plot.line(&[(0.0, 0.0), (0.0, PLOT.1), (PLOT.0, PLOT.1)], AXIS);
    plot.text(
        (PLOT.0 / 2.0, PLOT.1 + 23.0),
        &Label::words(titles[0]),
        LABEL_SIZE,
        Anchor::Middle,
        Colour::SOFT,
    );
    plot.text(
        (-4.0, -8.0),
        &Label::words(titles[1]),
        LABEL_SIZE,
        Anchor::Start,
        Colour::SOFT,
    );
    (plot, at)
}

fn with_margin(plot: Picture, widest: &str) -> Picture {
    let mut page = Picture::default();
    page.place((Label::words(widest).width(LABEL_SIZE) + 5.0, 14.0), plot);
    page
}

/// A disc at each point, whose area shows its count, and the line on which both coordinates are equal.
pub fn bubbles(titles: [&str; 2], points: &[([u64; 2], u64)]) -> Picture {
    let most = [0, 1].map(|axis| {
        points
            .iter()
            .map(|(point, _)| point[axis])
            .max()
            .unwrap_or(1)
    });
    let ((mut plot, at), largest) = (
        axes(titles, most, |tick| tick.to_string()),
        points.iter().map(|&(_, count)| count).max().unwrap_or(1),
    );
    let (end, widest) = (
        most[0].min(most[1]) as f64,
        (0.6 * PLOT.1 / most[1].max(1) as f64).clamp(5.0, 13.0),
    );
    plot.line(
        &[at(0.0, 0.0), at(end, end)],
        Pen {
            dashes: &[3.0, 2.0],
            ..Pen::solid(Colour::SOFT, 0.6)
        },
    );
    let mut points = points.to_vec();
    points.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    for ([x, y], count) in points {
        let radius = (widest * (count as f64 / largest as f64).sqrt()).max(0.9);
        plot.add(
            at(x as f64, y as f64),
            Shape::Disc {
                radius,
                fill: Colour(0xb9cde8),
                pen: Some(Pen::solid(Colour(COLOURS[0]), 0.6)),
            },
        );
    }
    let caption = Label::words(&format!(
        "The largest disc stands for {largest}. On the dashed line the two are equal."
    ));
    Picture::centred(
        [
            with_margin(plot, &most[1].to_string()),
            Picture::caption(&caption),
        ],
        2.0,
    )
}

/// Named curves, with heights of at least 1 on a scale of powers of ten.
pub fn curves(titles: [&str; 2], all: &[(String, Vec<[u64; 2]>)]) -> Picture {
    let most = [0, 1].map(|axis| {
        all.iter()
            .flat_map(|(_, points)| points)
            .map(|point| point[axis])
            .max()
            .unwrap_or(1)
    });
    let (decades, mut legend) = ((most[1].max(2) - 1).ilog10() + 1, Vec::new());
    let (mut plot, at) = axes(titles, [most[0], decades.into()], |power| {
        format!("1{}", "0".repeat(power as usize))
    });
    for (index, (name, points)) in all.iter().enumerate() {
        let pen = Pen {
            colour: Colour(COLOURS[index % 5]),
            width: 1.1,
            dashes: DASHES[index / 5 % 3],
        };
        let points: Vec<Point> = points
            .iter()
            .filter(|[_, y]| *y > 0)
            .map(|&[x, y]| at(x as f64, (y as f64).log10()))
            .collect();
        plot.line(&points, pen);
        points.iter().for_each(|&point| {
            plot.add(
                point,
                Shape::Disc {
                    radius: 1.4,
                    fill: pen.colour,
                    pen: None,
                },
            )
        });
        legend.push(crate::tree::legend_entry(&Label::words(name), pen));
    }
    Picture::centred(
        [
            with_margin(plot, &"0".repeat(decades as usize + 1)),
            Picture::flow(legend, 6.0),
        ],
        4.0,
    )
}
