//! Places for a graph's vertices, with edges about one unit long. They depend only on the graph as it
//! was at the start, so a picture stays still as play goes on.

use upstar_rules::graph::Graph;

use crate::picture::Point;

const ROUNDS: usize = 120;

/// The vertices that `start` reaches, in breadth-first order, each with its distance and its parent.
fn spread(around: &[Vec<(usize, usize)>], start: usize) -> Vec<(usize, usize, usize)> {
    let (mut found, mut is_new, mut next) = (vec![(start, 0, start)], vec![true; around.len()], 0);
    is_new[start] = false;
    while let Some(&(vertex, distance, _)) = found.get(next) {
        found.extend(
            around[vertex]
                .iter()
                .filter(|(other, _)| std::mem::take(&mut is_new[*other]))
                .map(|&(other, _)| (other, distance + 1, vertex)),
        );
        next += 1;
    }
    found
}

/// Components side by side, each by stress majorisation: vertices move until their distances on the
/// page are near those in the graph.
pub(crate) fn free(graph: &Graph) -> Vec<Point> {
    let (around, mut places) = (graph.neighbours(), vec![None; graph.vertices.len()]);
    let (mut cursor, mut bottom) = ((0.0, 0.0), 0.0f64);
    while let Some(start) = places.iter().position(Option::is_none) {
        let mut members: Vec<usize> = spread(&around, start)
            .into_iter()
            .map(|(vertex, ..)| vertex)
            .collect();
        members.sort_unstable();
        let row = |&from: &usize| {
            let mut reached = spread(&around, from);
            reached.sort_unstable();
            reached
                .into_iter()
                .map(|(_, distance, _)| distance as f64)
                .collect()
        };
        let points = relax(&members.iter().map(row).collect::<Vec<Vec<f64>>>());
        let (width, height) = points
            .iter()
            .fold((0.0f64, 0.0f64), |(width, height), (x, y)| {
                (width.max(*x), height.max(*y))
            });
        cursor = if cursor.0 > 0.0 && cursor.0 + width > 10.0 {
            (0.0, bottom + 1.0)
        } else {
            cursor
        };
        members
            .iter()
            .zip(points)
            .for_each(|(&member, (x, y))| places[member] = Some((cursor.0 + x, cursor.1 + y)));
        (cursor.0, bottom) = (cursor.0 + width + 1.0, bottom.max(cursor.1 + height));
    }
    places.into_iter().flatten().collect()
}

fn relax(distances: &[Vec<f64>]) -> Vec<Point> {
    let count = distances.len();
    if distances
        .iter()
        .flatten()
        .any(|&distance| distance as usize + 1 == count)
    {
        let end = (0..count)
            .find(|&end| distances[end].contains(&((count - 1) as f64)))
            .unwrap_or(0);
        return distances[end]
            .iter()
            .map(|&distance| (distance, 0.0))
            .collect();
    }
    // Two starts: a circle, which suits dense graphs, and distances from far-apart vertices, which suits long ones.
    let farthest = |from: &[usize]| {
        (0..count)
            .max_by_key(|&to| from.iter().map(|&from| distances[from][to] as usize).min())
            .unwrap_or(0)
    };
    let (a, b) = (farthest(&[0]), farthest(&[farthest(&[0])]));
    let (c, d) = (farthest(&[a, b]), farthest(&[farthest(&[a, b])]));
    let turn = |index: usize| (std::f64::consts::TAU * index as f64 / count as f64).sin_cos();
    let pivoted = |v: usize| {
        (
            distances[a][v] - distances[b][v] + 0.1 * turn(v).0,
            distances[c][v] - distances[d][v] - 0.1 * turn(v).1,
        )
    };
    let gap = |p: Point, q: Point| (p.0 - q.0).hypot(p.1 - q.1).max(1e-6);
    let settled = [
        (0..count)
            .map(|v| (turn(v).0, -turn(v).1))
            .collect::<Vec<Point>>(),
        (0..count).map(pivoted).collect(),
    ]
    .map(|mut points| {
        for v in (0..ROUNDS).flat_map(|_| 0..count) {
            let (x, y, total) = (0..count).filter(|&other| other != v).fold(
                (0.0, 0.0, 0.0),
                |(x, y, total), other| {
                    let (p, q, wanted) = (points[v], points[other], distances[v][other]);
                    let (weight, stretch) = (wanted.powi(-2), wanted / gap(p, q));
                    (
                        x + weight * (q.0 + stretch * (p.0 - q.0)),
                        y + weight * (q.1 + stretch * (p.1 - q.1)),
                        total + weight,
                    )
                },
            );
            points[v] = (x / total, y / total);
        }
        let pairs = (0..count).flat_map(|v| (0..v).map(move |other| (v, other)));
        (
            pairs
                .map(|(v, other)| {
                    (gap(points[v], points[other]) / distances[v][other] - 1.0).powi(2)
                })
                .sum::<f64>(),
            points,
        )
    });
    let [(first_stress, first), (second_stress, second)] = settled;
    let points = if first_stress <= second_stress + 1e-3 {
        first
    } else {
        second
    };
    // The picture is turned to lie as flat as it can, and enlarged if vertices would touch.
    let nearest = (0..count)
        .flat_map(|v| (0..v).map(move |other| (v, other)))
        .map(|(v, other)| gap(points[v], points[other]))
        .fold(0.8, f64::min);
    let scale = (0.8 / nearest).min(3.0);
    let turned = |degrees: u32| {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        let points: Vec<Point> = points
            .iter()
            .map(|(x, y)| (scale * (x * cos - y * sin), scale * (x * sin + y * cos)))
            .collect();
        let (left, top) = points
            .iter()
            .fold((f64::MAX, f64::MAX), |(left, top), (x, y)| {
                (left.min(*x), top.min(*y))
            });
        points
            .into_iter()
            .map(|(x, y)| (x - left, y - top))
            .collect::<Vec<Point>>()
    };
    let points = (0..180)
        .map(turned)
        .min_by_key(|points| points.iter().map(|(_, y)| (1000.0 * y) as u64).max())
        .unwrap_or_default();
    // The first vertex goes toward the top left.
    let (width, height) = points
        .iter()
        .fold((0.0f64, 0.0f64), |(width, height), (x, y)| {
            (width.max(*x), height.max(*y))
        });
    let flipped = |at: f64, first: f64, extent: f64| {
        if first > extent / 2.0 + 0.01 {
            extent - at
        } else {
            at
        }
    };
    points
        .iter()
        .map(|&(x, y)| {
            (
                flipped(x, points[0].0, width),
                flipped(y, points[0].1, height),
            )
        })
        .collect()
}

/// A tree of shortest paths that grows up from the ground, with its leaves one unit apart.
pub(crate) fn grounded(graph: &Graph) -> Vec<Point> {
    let tree = spread(&graph.neighbours(), 0);
    let (mut widths, mut lefts) = (
        vec![0.0f64; graph.vertices.len()],
        vec![0.0; graph.vertices.len()],
    );
    for &(vertex, _, parent) in tree.iter().skip(1).rev() {
        widths[vertex] = widths[vertex].max(1.0);
        widths[parent] += widths[vertex];
    }
    let (height, mut places) = (
        tree.last().map_or(0, |&(_, distance, _)| distance),
        vec![(0.0, 0.0); graph.vertices.len()],
    );
    for &(vertex, distance, parent) in &tree {
        let left = lefts[parent];
        (lefts[parent], lefts[vertex]) = (left + widths[vertex], left);
        places[vertex] = (left + widths[vertex] / 2.0, (height - distance) as f64);
    }
    places
}
