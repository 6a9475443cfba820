//! Graphs and Hackenbush pictures, with one move marked.

use std::collections::HashMap;

use upstar_rules::graph::{Graph, Style};
use upstar_rules::{Change, Content, Diagram};
use upstar_value::Player;

use crate::diagram::paint;
use crate::layout;
use crate::picture::{Anchor, Colour, Label, Pen, Picture, Point, Shape};

/// Left's edges are solid, Right's dashed, and either's dotted.
fn pen(style: Style, owner: Option<Player>, square: f64) -> Pen {
    let width = if style == Style::Grounded {
        square / 9.0
    } else {
        0.9
    };
    match owner {
        Some(Player::Left) => Pen::solid(Colour::of(Player::Left), width.max(1.2)),
        Some(Player::Right) => Pen {
            colour: Colour::of(Player::Right),
            width,
            dashes: &[4.0, 2.0],
        },
        None if style == Style::Grounded => Pen {
            colour: Colour::EITHER,
            width,
            dashes: &[1.0, 1.3],
        },
        None => Pen::solid(Colour::INK, width),
    }
}

/// Points along an edge that bows out by `bow`, or along a loop.
fn curve(from: Point, to: Point, bow: f64) -> Vec<Point> {
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    let point = |t: f64| {
        let (sin, cos) = (std::f64::consts::TAU * t).sin_cos();
        let out = 4.0 * bow * t * (1.0 - t) / length;
        match length < 1e-9 {
            true => (
                from.0 + bow * (1.0 - cos) * 0.6 + bow * sin * 0.5,
                from.1 - bow * (1.0 - cos) * 0.6 + bow * sin * 0.5,
            ),
            false => (
                from.0 + t * (to.0 - from.0) + out * (to.1 - from.1),
                from.1 + t * (to.1 - from.1) - out * (to.0 - from.0),
            ),
        }
    };
    let steps = if bow == 0.0 { 2 } else { 24 };
    (0..=steps)
        .map(|step| point(f64::from(step) / f64::from(steps)))
        .collect()
}

pub(crate) fn graph(graph: &Graph, square: f64, shown: Option<&Change>) -> Picture {
    let (is_grounded, is_labelled) = (graph.style == Style::Grounded, square >= 10.0);
    let (unit, radius) = if is_grounded {
        (1.5 * square, square / 9.0)
    } else {
        (2.1 * square, 0.45 * square)
    };
    let has_curves = graph.edges.iter().any(|edge| edge.ends[0] == edge.ends[1])
        || graph.edges.len() >= graph.vertices.len() && is_grounded;
    let margin =
        radius + if is_grounded { 8.0 } else { 2.0 } + if has_curves { 0.8 * unit } else { 0.0 };
    let places = if is_grounded {
        layout::grounded(graph)
    } else {
        layout::free(graph)
    };
    let places: Vec<Point> = places
        .into_iter()
        .map(|(x, y)| (margin + unit * x, margin + unit * y))
        .collect();
    let (right, bottom) = places
        .iter()
        .fold((0.0f64, 0.0f64), |(right, bottom), (x, y)| {
            (right.max(*x), bottom.max(*y))
        });
    let mut picture = Picture::blank(
        right + margin + if is_grounded { unit / 2.0 } else { 0.0 },
        bottom + if is_grounded { 4.0 } else { margin },
    );
    let Diagram::Graph(after) =
        Diagram::Graph(graph.clone()).after(shown.unwrap_or(&Change::Unseen))
    else {
        return picture;
    };
    let (changed, played) = if let Some(Change::Graph { vertices, edge }) = shown {
        (&vertices[..], *edge)
    } else {
        (&[][..], None)
    };
    let (mut twins, mut crosses) = (HashMap::<_, u32>::new(), Vec::new());
    for (index, edge) in graph.edges.iter().enumerate() {
        let [a, b] = edge.ends;
        // An edge from the ground stands straight under its other end.
        let foot = |end: usize, other: usize| {
            if is_grounded && end == 0 {
                (places[other].0, places[0].1)
            } else {
                places[end]
            }
        };
        let (from, to) = (foot(a, b), foot(b, a));
        let earlier = twins
            .entry((a.min(b), a.max(b)))
            .and_modify(|count| *count += 1)
            .or_default();
        let passes_others = is_grounded && (from.1 == to.1 && (from.0 - to.0).abs() > 1.1 * unit);
        let bow = match (a == b, *earlier + u32::from(passes_others)) {
            (true, count) => unit * (0.3 + 0.1 * f64::from(count)),
            (false, count) => {
                unit * 0.22
                    * f64::from(count.div_ceil(2))
                    * if (count % 2 == 1) == (a < b) {
                        1.0
                    } else {
                        -1.0
                    }
            }
        };
        let (mut points, pen) = (curve(from, to, bow), pen(graph.style, edge.owner, square));
        let pen = if after.edges[index].is_cut && played != Some(index) {
            Pen {
                colour: Colour::FAINT,
                ..pen
            }
        } else {
            pen
        };
        if edge.is_cut {
            continue;
        } else if graph.style == Style::Directed {
            let pen = if played == Some(index) {
                Pen { width: 2.0, ..pen }
            } else {
                pen
            };
            points.retain(|point| (point.0 - to.0).hypot(point.1 - to.1) > radius + 1.0);
            let last = points.last().copied().unwrap_or(from);
            let share = (radius + 1.0) / (last.0 - to.0).hypot(last.1 - to.1).max(1e-6);
            picture.arrow(
                last,
                (
                    to.0 + share * (last.0 - to.0),
                    to.1 + share * (last.1 - to.1),
                ),
                pen,
            );
            picture.line(&points, pen);
        } else {
            picture.line(&points, pen);
            crosses.extend((played == Some(index)).then(|| points[points.len() / 2]));
        }
    }
    if is_grounded {
        picture.line(
            &[(0.0, places[0].1), (picture.width, places[0].1)],
            Pen::solid(Colour::INK, 1.5),
        );
    }
    for (index, vertex) in graph
        .vertices
        .iter()
        .enumerate()
        .skip(is_grounded.into())
        .filter(|(_, vertex)| vertex.content != Content::Blocked)
    {
        let ((x, y), name, size) = (
            places[index],
            Label::words(&vertex.name.to_string()),
            (0.45 * square).max(6.0).round(),
        );
        let (fill, pen, ink) = match after.vertices[index].content {
            Content::Blocked => (
                Colour::PAPER,
                Some(Pen::solid(Colour::FAINT, 0.7)),
                Colour::FAINT,
            ),
            Content::Empty if is_grounded => (Colour::INK, None, Colour::SOFT),
            Content::Empty => (
                Colour(0xeeeeee),
                Some(Pen::solid(Colour::SOFT, 0.6)),
                Colour::INK,
            ),
            Content::Piece(Player::Right) => (
                Colour::PAPER,
                Some(Pen::solid(Colour::of(Player::Right), square / 9.0)),
                Colour::of(Player::Right),
            ),
            Content::Piece(player) => (Colour::of(player), None, Colour::PAPER),
            _ => (paint(None, square).0, paint(None, square).1, Colour::INK),
        };
        if graph.style == Style::Plain
            && played.is_none()
            && changed.first().is_some_and(|&(first, _)| first == index)
        {
            picture.add(
                (x, y),
                Shape::Disc {
                    radius: radius + 2.0,
                    fill: Colour::HIGHLIGHT,
                    pen: Some(Pen::solid(Colour::INK, 0.8)),
                },
            );
        }
        picture.add((x, y), Shape::Disc { radius, fill, pen });
        match is_grounded {
            _ if !is_labelled => {}
            true => picture.text(
                (x - radius - 2.0, y - 4.5),
                &name,
                size - 1.0,
                Anchor::End,
                ink,
            ),
            false => picture.text(
                (x, y),
                &name,
                size * (2.2 / name.plain.len() as f64).min(1.0),
                Anchor::Middle,
                ink,
            ),
        }
    }
    crosses
        .into_iter()
        .for_each(|at| picture.cross(at, 0.25 * square));
    picture
}
