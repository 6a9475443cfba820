//! Game trees with shared nodes.

use upstar_value::{ByPlayer, Player};

use crate::label::Label;
use crate::layers::{self, Link};
use crate::legend::legend_entry;
use crate::picture::Picture;
use crate::point::{Point, point};
use crate::style::{Colour, Paint, Pen};

/// How far an option would like to lie to its player's side, at least.
const LEAN: f64 = 30.0;
const LEAST_LAYER_GAP: f64 = 30.0;
/// The width is negative so that lines may run closer together than nodes may stand.
const WAYPOINT_SIZE: Point = point(-6.0, 0.0);
/// How far to its player's side of a node's centre a move leaves, and arrives.
const EXIT_OFFSET: f64 = 8.0;
const ENTRY_OFFSET: f64 = 3.0;
const DOT_RADIUS: f64 = 2.5;

/// One position of a game tree.
pub struct Branching {
    /// What stands for it. An empty picture is drawn as a dot.
    pub picture: Picture,
    /// The nodes that each player can move to.
    pub options: ByPlayer<Vec<usize>>,
}

/// The line of one move.
struct Route {
    player: Player,
    from: usize,
    /// A move that skips layers has a waypoint in each, and so passes between the nodes there.
    waypoints: Vec<usize>,
    to: usize,
}

/// The heights between which a layer lies.
#[derive(Clone, Copy)]
struct Band {
    top: f64,
    bottom: f64,
}

/// The place of each position, and after those of each waypoint.
struct Layout {
    sizes: Vec<Point>,
    depths: Vec<usize>,
    centres: Vec<f64>,
    bands: Vec<Band>,
}

fn pen(player: Player) -> Pen {
    Pen::dashed(Colour::of(player), 0.8, player.pick(&[], &[3.0, 2.0]))
}

/// A tree whose first node is the root. Left's moves are solid and leave a node on its left, and
/// Right's are dashed and leave on its right.
pub fn tree(nodes: Vec<Branching>) -> Picture {
    let mut routes = Vec::new();
    let mut drawings = Vec::new();
    for (from, Branching { picture, options }) in nodes.into_iter().enumerate() {
        for player in Player::BOTH {
            routes.extend(options[player].iter().map(|&to| Route {
                player,
                from,
                waypoints: Vec::new(),
                to,
            }));
        }
        let is_empty = picture.shapes.is_empty();
        drawings.push(if is_empty { dot() } else { picture });
    }
    let layout = Layout::new(&drawings, &mut routes);

    let width = layout.centres.iter().copied().fold(0.0, f64::max);
    let mut picture = Picture::blank(width, 0.0);
    for route in &routes {
        picture.line(&layout.line(route), pen(route.player));
    }
    for (node, drawing) in drawings.into_iter().enumerate() {
        let left = layout.centres[node] - drawing.width / 2.0;
        picture.place(point(left, layout.top(node)), drawing);
    }
    if routes.is_empty() {
        return picture;
    }
    Picture::centred([picture, key()], 12.0)
}

impl Layout {
    /// Places some drawings, and gives the routes between them their waypoints.
    fn new(drawings: &[Picture], routes: &mut [Route]) -> Layout {
        let edges: Vec<[usize; 2]> = routes.iter().map(|route| [route.from, route.to]).collect();
        let mut depths = layers::depths(drawings.len(), &edges);
        let mut sizes: Vec<Point> = drawings
            .iter()
            .map(|drawing| point(drawing.width, drawing.height))
            .collect();

        let mut links = Vec::new();
        for route in routes {
            for depth in depths[route.from] + 1..depths[route.to] {
                route.waypoints.push(depths.len());
                depths.push(depth);
                sizes.push(WAYPOINT_SIZE);
            }
            // Only the first link of a move leans.
            let mut upper = route.from;
            let mut lean = -route.player.signed(LEAN.max(sizes[upper].x / 2.0));
            for &lower in route.waypoints.iter().chain([&route.to]) {
                links.push(Link { upper, lower, lean });
                upper = lower;
                lean = 0.0;
            }
        }

        let widths: Vec<f64> = sizes.iter().map(|size| size.x).collect();
        let centres = layers::centres(&depths, &widths, &links);
        let left = centres
            .iter()
            .zip(&widths)
            .map(|(centre, width)| centre - width.max(0.0) / 2.0)
            .fold(f64::INFINITY, f64::min);
        Layout {
            bands: bands(&depths, &sizes, &links, &centres),
            centres: centres.iter().map(|centre| centre - left).collect(),
            sizes,
            depths,
        }
    }

    fn band(&self, node: usize) -> Band {
        self.bands[self.depths[node]]
    }

    /// The top of a node, which is centred in its band.
    fn top(&self, node: usize) -> f64 {
        let band = self.band(node);
        (band.top + band.bottom - self.sizes[node].y) / 2.0
    }

    fn line(&self, route: &Route) -> Vec<Point> {
        let port = |node: usize, offset: f64| {
            let offset = offset.min(self.sizes[node].x / 4.0);
            self.centres[node] - route.player.signed(offset)
        };
        let bottom = self.top(route.from) + self.sizes[route.from].y;
        let mut points = vec![point(port(route.from, EXIT_OFFSET), bottom + 1.0)];
        for &waypoint in &route.waypoints {
            let x = self.centres[waypoint];
            let band = self.band(waypoint);
            points.extend([point(x, band.top), point(x, band.bottom)]);
        }
        let top = self.top(route.to);
        points.push(point(port(route.to, ENTRY_OFFSET), top - 1.0));
        points
    }
}

/// The band of each layer. Layers lie further apart where edges reach far across.
fn bands(depths: &[usize], sizes: &[Point], links: &[Link], centres: &[f64]) -> Vec<Band> {
    let mut bands = Vec::new();
    let mut top = 0.0;
    for depth in 0..=depths.iter().copied().max().unwrap_or(0) {
        let height = (0..depths.len())
            .filter(|&node| depths[node] == depth)
            .map(|node| sizes[node].y)
            .fold(0.0, f64::max);
        let reach = links
            .iter()
            .filter(|link| depths[link.upper] == depth)
            .map(|link| (centres[link.upper] - centres[link.lower]).abs())
            .fold(0.0, f64::max);
        let bottom = top + height;
        bands.push(Band { top, bottom });
        top += height + LEAST_LAYER_GAP.max(reach / 4.0);
    }
    bands
}

fn dot() -> Picture {
    let mut dot = Picture::blank(2.0 * DOT_RADIUS, 2.0 * DOT_RADIUS);
    let centre = point(DOT_RADIUS, DOT_RADIUS);
    dot.disc(centre, DOT_RADIUS, Paint::filled(Colour::INK));
    dot
}

fn key() -> Picture {
    let entries = Player::each(|player| {
        let meaning = Label::words(&format!("{}'s move", player.name()));
        legend_entry(&meaning, pen(player))
    });
    Picture::flow(entries, 14.0)
}
