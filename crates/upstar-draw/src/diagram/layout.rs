//! Places for a graph's vertices, with edges about one unit long. They depend only on the graph as
//! it was at the start, so a picture stays still as play goes on.

use upstar_rules::graph::Graph;

use super::stress;
use crate::point::{Point, point};

/// Components go side by side until a row is so wide.
const WIDEST_ROW: f64 = 10.0;
const COMPONENT_GAP: f64 = 1.0;

/// For each vertex, its neighbours and the edges that lead to them.
type Neighbours = [Vec<(usize, usize)>];

/// A vertex of a tree of shortest paths. The root is its own parent.
#[derive(Clone, Copy)]
struct Reached {
    vertex: usize,
    distance: usize,
    parent: usize,
}

/// The vertices that `start` reaches, in breadth-first order.
fn breadth_first(neighbours: &Neighbours, start: usize) -> Vec<Reached> {
    let mut found = vec![Reached {
        vertex: start,
        distance: 0,
        parent: start,
    }];
    let mut is_found = vec![false; neighbours.len()];
    is_found[start] = true;
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        for &(vertex, _) in &neighbours[parent.vertex] {
            if !is_found[vertex] {
                is_found[vertex] = true;
                found.push(Reached {
                    vertex,
                    distance: parent.distance + 1,
                    parent: parent.vertex,
                });
            }
        }
        next += 1;
    }
    found
}

/// The component of a vertex, in the order of the graph's vertices.
fn component(neighbours: &Neighbours, start: usize) -> Vec<Reached> {
    let mut members = breadth_first(neighbours, start);
    members.sort_unstable_by_key(|member| member.vertex);
    members
}

/// The components in rows, each laid out by itself.
pub(super) fn free(graph: &Graph) -> Vec<Point> {
    let neighbours = graph.neighbours();
    let mut places = vec![None; graph.vertices.len()];
    let mut cursor = Point::ORIGIN;
    let mut bottom = 0.0f64;
    while let Some(start) = places.iter().position(Option::is_none) {
        let members = component(&neighbours, start);
        let distances_from = |from: &Reached| {
            let others = component(&neighbours, from.vertex);
            others.iter().map(|other| other.distance).collect()
        };
        let distances: Vec<Vec<usize>> = members.iter().map(distances_from).collect();
        let points = stress::lay_out(&distances);

        let size = Point::extent(&points);
        if cursor.x > 0.0 && cursor.x + size.x > WIDEST_ROW {
            cursor = point(0.0, bottom + COMPONENT_GAP);
        }
        for (member, offset) in members.iter().zip(points) {
            places[member.vertex] = Some(cursor + offset);
        }
        cursor.x = cursor.x + size.x + COMPONENT_GAP;
        bottom = bottom.max(cursor.y + size.y);
    }
    places.into_iter().flatten().collect()
}

/// A tree of shortest paths that grows up from vertex 0, with its leaves one unit apart.
pub(super) fn grounded(graph: &Graph) -> Vec<Point> {
    let count = graph.vertices.len();
    let tree = breadth_first(&graph.neighbours(), 0);

    // A branch is as wide as it has leaves.
    let mut widths = vec![0.0f64; count];
    for &Reached { vertex, parent, .. } in tree[1..].iter().rev() {
        widths[vertex] = widths[vertex].max(1.0);
        widths[parent] += widths[vertex];
    }

    let height = tree.last().map_or(0, |farthest| farthest.distance);
    let mut places = vec![Point::ORIGIN; count];
    // For each vertex, the left side of the next branch that grows from it.
    let mut next_left = vec![0.0; count];
    for node in tree {
        let left = next_left[node.parent];
        let width = widths[node.vertex];
        next_left[node.parent] = left + width;
        next_left[node.vertex] = left;
        places[node.vertex] = point(left + width / 2.0, (height - node.distance) as f64);
    }
    places
}
