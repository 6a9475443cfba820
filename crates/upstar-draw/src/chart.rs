//! Scatter plots and curves.

use std::cmp::Reverse;

use crate::label::Label;
use crate::legend::legend_entry;
use crate::picture::Picture;
use crate::plot::{Plot, ticks};
use crate::point::{Point, point};
use crate::style::{Colour, Paint, Pen};

const SIZE: Point = point(330.0, 230.0);
const PADDING: f64 = 14.0;

const DIAGONAL: Pen = Pen::dashed(Colour::SOFT, 0.6, &[3.0, 2.0]);
const BUBBLE: Paint = Paint::outlined(Colour(0xb9cde8), Pen::solid(Colour::BLUE, 0.6));
/// The least radius at which a bubble can still be seen.
const LEAST_RADIUS: f64 = 0.9;

/// Curves take each colour in turn, and then each again with the next dash pattern.
const COLOURS: [Colour; 5] = [
    Colour::BLUE,
    Colour::RED,
    Colour::DARK_GREEN,
    Colour::PURPLE,
    Colour::BROWN,
];
const DASHES: [&[f64]; 3] = [&[], &[5.0, 2.5], &[1.5, 1.8]];

/// Axes from 0 up to `largest`, with their titles.
fn axes(titles: [&str; 2], largest: [u64; 2], height_label: fn(u64) -> Label) -> Plot {
    let [last_x, last_y] = largest;
    let mut plot = Plot::new(SIZE, PADDING, largest);
    for height in ticks(last_y, 10) {
        plot.mark_height(height, &height_label(height));
    }
    for number in ticks(last_x, 12) {
        plot.mark_across(number);
    }
    plot.draw_axes();
    plot.draw_titles(titles);
    plot
}

/// The largest of each coordinate.
fn largest<'a>(points: impl Iterator<Item = &'a [u64; 2]> + Clone) -> [u64; 2] {
    [0, 1].map(|axis| points.clone().map(|point| point[axis]).max().unwrap_or(1))
}

/// A disc at each point, whose area shows its count, and the line on which both coordinates are
/// equal.
pub fn bubbles(titles: [&str; 2], points: &[([u64; 2], u64)]) -> Picture {
    let [last_x, last_y] = largest(points.iter().map(|(point, _)| point));
    let mut plot = axes(titles, [last_x, last_y], Label::number);

    let end = last_x.min(last_y) as f64;
    let diagonal = [plot.place(0.0, 0.0), plot.place(end, end)];
    plot.picture.line(&diagonal, DIAGONAL);

    let largest_count = points.iter().map(|&(_, count)| count).max().unwrap_or(1);
    let largest_radius = (0.6 * SIZE.y / last_y.max(1) as f64).clamp(5.0, 13.0);
    // Large discs go behind small ones.
    let mut points = points.to_vec();
    points.sort_by_key(|&(_, count)| Reverse(count));
    for ([x, y], count) in points {
        let radius = largest_radius * (count as f64 / largest_count as f64).sqrt();
        let centre = plot.place(x as f64, y as f64);
        plot.picture.disc(centre, radius.max(LEAST_RADIUS), BUBBLE);
    }

    let caption = Picture::caption(&Label::words(&format!(
        "The largest disc stands for {largest_count}. On the dashed line the two are equal."
    )));
    Picture::centred([plot.finish(&Label::number(last_y)), caption], 2.0)
}

/// Named curves, with heights of at least 1 on a scale of powers of ten.
pub fn curves(titles: [&str; 2], all: &[(String, Vec<[u64; 2]>)]) -> Picture {
    let [last_x, last_y] = largest(all.iter().flat_map(|(_, points)| points));
    let decades = u64::from((last_y.max(2) - 1).ilog10() + 1);
    let power_of_ten = |power: u64| Label::words(&format!("1{}", "0".repeat(power as usize)));
    let mut plot = axes(titles, [last_x, decades], power_of_ten);

    let mut legend = Vec::new();
    for (index, (name, points)) in all.iter().enumerate() {
        let colour = COLOURS[index % COLOURS.len()];
        let dashes = DASHES[index / COLOURS.len() % DASHES.len()];
        let pen = Pen::dashed(colour, 1.1, dashes);
        let places: Vec<Point> = points
            .iter()
            .filter(|[_, y]| *y > 0)
            .map(|&[x, y]| plot.place(x as f64, (y as f64).log10()))
            .collect();
        plot.picture.line(&places, pen);
        for place in places {
            plot.picture.disc(place, 1.4, Paint::filled(colour));
        }
        legend.push(legend_entry(&Label::words(name), pen));
    }

    let plot = plot.finish(&power_of_ten(decades));
    Picture::centred([plot, Picture::flow(legend, 6.0)], 4.0)
}
