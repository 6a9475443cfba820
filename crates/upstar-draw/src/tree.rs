//! Game trees with shared nodes.

use upstar_value::{ByPlayer, Player};

use crate::layers::{self, Link};
use crate::picture::{Anchor, Colour, Label, Pen, Picture, Point, Shape, TEXT_SIZE};

const LEAN: f64 = 30.0;
const LEAST_LAYER_GAP: f64 = 30.0;

/// One position of a game tree.
pub struct Branching {
    /// What stands for it. An empty picture is drawn as a dot.
    pub picture: Picture,
    /// The nodes that each player can move to.
    pub options: ByPlayer<Vec<usize>>,
}

fn pen(player: Player) -> Pen {
    Pen {
        colour: Colour::of(player),
        width: 0.8,
        dashes: player.pick(&[], &[3.0, 2.0]),
    }
}

/// A tree whose first node is the root. Left's moves are solid and leave a node on its left, and
/// Right's are dashed and leave on its right.
pub fn tree(nodes: Vec<Branching>) -> Picture {
    let mut moves = Vec::new();
    for (from, node) in nodes.iter().enumerate() {
        moves.extend(Player::BOTH.into_iter().flat_map(|player| {
            node.options[player]
                .iter()
                .map(move |&to| (from, to, player))
        }));
    }
    let mut depths = layers::depths(
        nodes.len(),
        &moves
            .iter()
            .map(|&(from, to, _)| (from, to))
            .collect::<Vec<_>>(),
    );
    let pictures: Vec<Picture> = nodes
        .into_iter()
        .map(|node| {
            if node.picture.shapes.is_empty() {
                dot()
            } else {
                node.picture
            }
        })
        .collect();
    let mut sizes: Vec<Point> = pictures.iter().map(Picture::size).collect();
    // A move that skips layers gets a waypoint in each, and so passes between the nodes there.
    let (mut links, mut routes) = (Vec::new(), Vec::new());
    for (from, to, player) in moves {
        let mut route = vec![from];
        for depth in depths[from] + 1..depths[to] {
            route.push(depths.len());
            depths.push(depth);
            sizes.push((-6.0, 0.0));
        }
        route.push(to);
        let lean = |index| {
            if index == 0 {
                -player.signed(LEAN.max(sizes[from].0 / 2.0))
            } else {
                0.0
            }
        };
        links.extend(route.windows(2).enumerate().map(|(index, pair)| Link {
            upper: pair[0],
            lower: pair[1],
            lean: lean(index),
        }));
        routes.push((route, player));
    }
    let centres = layers::centres(
        &depths,
        &sizes.iter().map(|size| size.0).collect::<Vec<_>>(),
        &links,
    );
    let left = centres
        .iter()
        .zip(&sizes)
        .map(|(centre, size)| centre - size.0.max(0.0) / 2.0)
        .fold(f64::INFINITY, f64::min);
    let bands = bands(&depths, &sizes, &links, &centres);
    let x = |node: usize| centres[node] - left;
    let top = |node: usize| (bands[depths[node]].0 + bands[depths[node]].1 - sizes[node].1) / 2.0;

    let mut picture = Picture::blank((0..centres.len()).map(x).fold(0.0, f64::max), 0.0);
    for (route, player) in &routes {
        let (from, to) = (route[0], route[route.len() - 1]);
        let port =
            |node: usize, reach: f64| x(node) - player.signed(reach.min(sizes[node].0 / 4.0));
        let mut points = vec![(port(from, 8.0), top(from) + sizes[from].1 + 1.0)];
        points.extend(route[1..route.len() - 1].iter().flat_map(|&way| {
            [
                (x(way), bands[depths[way]].0),
                (x(way), bands[depths[way]].1),
            ]
        }));
        points.push((port(to, 3.0), top(to) - 1.0));
        picture.line(&points, pen(*player));
    }
    for (node, drawing) in pictures.into_iter().enumerate() {
        picture.place((x(node) - sizes[node].0 / 2.0, top(node)), drawing);
    }
    if routes.is_empty() {
        picture
    } else {
        Picture::centred([picture, key()], 12.0)
    }
}

/// The top and the bottom of each layer. Layers lie further apart where edges reach far across.
fn bands(depths: &[usize], sizes: &[Point], links: &[Link], centres: &[f64]) -> Vec<(f64, f64)> {
    let mut bands = Vec::new();
    let mut top = 0.0;
    for depth in 0..=depths.iter().copied().max().unwrap_or(0) {
        let height = sizes
            .iter()
            .zip(depths)
            .filter(|(_, at)| **at == depth)
            .map(|(size, _)| size.1)
            .fold(0.0, f64::max);
        let below = links.iter().filter(|link| depths[link.upper] == depth);
        let reach = below
            .map(|link| (centres[link.upper] - centres[link.lower]).abs())
            .fold(0.0, f64::max);
        bands.push((top, top + height));
        top += height + LEAST_LAYER_GAP.max(reach / 4.0);
    }
    bands
}

fn dot() -> Picture {
    let mut dot = Picture::blank(5.0, 5.0);
    dot.add(
        (2.5, 2.5),
        Shape::Disc {
            radius: 2.5,
            fill: Colour::INK,
            pen: None,
        },
    );
    dot
}

fn key() -> Picture {
    Picture::flow(
        Player::BOTH.map(|player| {
            legend_entry(
                &Label::words(&format!("{}'s move", player.name())),
                pen(player),
            )
        }),
        14.0,
    )
}

/// A sample of a line, and what it means.
pub(crate) fn legend_entry(label: &Label, pen: Pen) -> Picture {
    let size = TEXT_SIZE - 1.0;
    let mut entry = Picture::blank(27.0 + label.width(size), 1.5 * size);
    entry.line(&[(0.0, 0.75 * size), (22.0, 0.75 * size)], pen);
    entry.text((27.0, 0.75 * size), label, size, Anchor::Start, Colour::INK);
    entry
}
