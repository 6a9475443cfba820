//! The values of a heap game, plotted against the size of the heap.

use std::collections::HashSet;

use upstar_value::Player;

use crate::picture::{Anchor, Colour, Label, Pen, Picture, Point, Shape, TEXT_SIZE};

const PLOT: Point = (420.0, 190.0);
const LABEL_SIZE: f64 = TEXT_SIZE - 1.0;
const AXIS: Pen = Pen::solid(Colour::INK, 0.6);
const GRID: Pen = Pen::solid(Colour(0xe4e4e4), 0.4);
const BOUNDARY: Pen = Pen {
    colour: Colour::SOFT,
    width: 0.5,
    dashes: &[3.0, 2.0],
};
/// If more periods than this are in view, only the first is marked.
const MOST_PERIODS: u64 = 30;

/// Round numbers from 0 to `last`, about `count` of them.
pub(crate) fn ticks(last: u64, count: u64) -> impl Iterator<Item = u64> {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = steps.find(|step| last / step <= count).unwrap_or(u64::MAX);
    (0..=last / step).map(move |index| index * step)
}

/// A dot for each heap from 0 up. Losing heaps are hollow. `period` is a preperiod and a period, whose
/// repeats are ruled off.
pub fn sequence(values: &[u64], period: Option<(u64, u64)>) -> Picture {
    let (last, largest) = (
        (values.len() as u64).max(2) - 1,
        values.iter().copied().max().unwrap_or(0).max(1),
    );
    let x = |heap: f64| 6.0 + heap / last as f64 * (PLOT.0 - 12.0);
    let y = |value: u64| PLOT.1 - 6.0 - value as f64 / largest as f64 * (PLOT.1 - 12.0);
    let number = |n: u64| Label::words(&n.to_string());
    let mut plot = Picture::blank(PLOT.0 + number(last).width(LABEL_SIZE) / 2.0, PLOT.1 + 30.0);
    for value in ticks(largest, 8) {
        plot.line(&[(0.0, y(value)), (PLOT.0, y(value))], GRID);
        plot.text(
            (-4.0, y(value)),
            &number(value),
            LABEL_SIZE,
            Anchor::End,
            Colour::INK,
        );
    }
    for (heap, place) in ticks(last, 7).map(|heap| (heap, x(heap as f64))) {
        plot.line(&[(place, PLOT.1), (place, PLOT.1 + 3.0)], AXIS);
        plot.text(
            (place, PLOT.1 + 10.0),
            &number(heap),
            LABEL_SIZE,
            Anchor::Middle,
            Colour::INK,
        );
    }
    if let Some((start, length)) = period.filter(|&(start, _)| start <= last) {
        let periods = Some((last - start) / length + 1)
            .filter(|&count| count <= MOST_PERIODS)
            .unwrap_or(1);
        for place in (0..periods).map(|index| x((start + index * length) as f64 - 0.5).max(0.0)) {
            plot.line(&[(place, 0.0), (place, PLOT.1)], BOUNDARY);
        }
    }
    plot.line(&[(0.0, 0.0), (0.0, PLOT.1), (PLOT.0, PLOT.1)], AXIS);
    let (radius, mut drawn) = (
        (40.0 / (values.len() as f64).sqrt()).clamp(0.7, 2.0),
        HashSet::new(),
    );
    for (heap, &value) in values.iter().enumerate() {
        // Dots that would lie on one another are drawn once.
        let at = (x(heap as f64), y(value));
        if drawn.insert(((at.0 / radius) as i32, (at.1 / radius) as i32, value == 0)) {
            let hollow = (value == 0).then_some(Pen::solid(Colour::of(Player::Right), 0.6));
            plot.add(
                at,
                Shape::Disc {
                    radius,
                    fill: hollow.map_or(Colour::of(Player::Left), |_| Colour::PAPER),
                    pen: hollow,
                },
            );
        }
    }
    plot.text(
        (PLOT.0 / 2.0, PLOT.1 + 23.0),
        &Label::words("heap (losing heaps are hollow)"),
        LABEL_SIZE,
        Anchor::Middle,
        Colour::SOFT,
    );
    plot.text(
        (-4.0, -8.0),
        &Label::words("nim value"),
        LABEL_SIZE,
        Anchor::Start,
        Colour::SOFT,
    );
    let mut page = Picture::default();
    page.place((number(largest).width(LABEL_SIZE) + 5.0, 14.0), plot);
    page
}
