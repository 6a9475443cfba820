//! Generalised thermography, after Berlekamp, Müller and Spight.
//!
//! Think of a stack of coupons, from some temperature t down, of which a player may take the top one instead
//! of moving. That lifts a ko ban. Let A and B be Black's and White's best results from moving here, after a
//! tax of t. Where A > B those are the walls. Elsewhere neither moves, and the mast stays where it was just
//! below t, unless A or B pushes it. All these are linear between events, so the temperature is raised from
//! −1 one event at a time, and the equations of the whole graph are solved just above each.

use dashu_ratio::RBig;
use rustc_hash::FxHashMap;
use upstar_value::{ByPlayer, Num, Player, Result, Value, Worker};

use crate::local::{Local, State};
use crate::points::Set;
use crate::values::{Bounds, Values, integer};

/// A point is so many units, so that the usual fractions of ko are exact.
pub(crate) const UNIT: i64 = (1 << 18) * 81 * 25 * 7 * 11 * 13;
const INFINITE: i64 = i64::MAX / 4;
const MOST_NODES: usize = 60_000;
const MOST_ITERATIONS: usize = 200;

pub(crate) fn rational(units: i64) -> RBig {
    RBig::from(units) / RBig::from(UNIT)
}

/// A temperature and a value at each corner of each wall, from −1 up to the foot of the upright mast.
pub(crate) type Walls = ByPlayer<Vec<[i64; 2]>>;

/// A value at the present temperature, and its slope just above.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Line(i64, i64);

impl Line {
    fn worst(player: Player) -> Line {
        Line(player.signed(-INFINITE), 0)
    }

    fn better(self, other: Line, player: Player) -> Line {
        player.pick(self.max(other), self.min(other))
    }

    fn after_move(self, player: Player, gain: i64, temperature: i64) -> Line {
        if self.0.abs() == INFINITE {
            self
        } else {
            Line(self.0 + gain * UNIT - player.signed(temperature), self.1 - player.signed(1))
        }
    }

    /// How much hotter it must be for these to meet, rounded down, and whether that is exact.
    fn meeting(self, other: Line) -> Option<(i64, bool)> {
        let (gap, closing) = (self.0 - other.0, other.1 - self.1);
        (self.0.abs().max(other.0.abs()) < INFINITE && gap.signum() * closing.signum() == 1)
            .then(|| (gap / closing, gap % closing == 0))
    }
}

struct Edge {
    /// The point played, unless the move is in the part that has an exact value.
    point: Option<usize>,
    to: usize,
    gain: i64,
    ko: Option<usize>,
}

enum Node {
    /// It has an exact value.
    Leaf(Walls),
    /// Each player's moves, and the score if nobody moves.
    Open(ByPlayer<Vec<Edge>>, i64),
}

/// The positions of a region that lead to kos, and the first ones that do not. The start is node 0.
pub(crate) struct Graph(Vec<Node>);

/// A thermograph, and the moves that make each wall just below its top.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Heat {
    pub(crate) walls: Walls,
    pub(crate) best: ByPlayer<u64>,
}

fn units(worker: &Worker, x: Num) -> Option<i64> {
    let scaled = worker.store().dyadic(x).to_rational() * RBig::from(UNIT);
    scaled.is_int().then(|| i64::try_from(scaled.numerator()).ok())?
}

fn leaf(worker: &mut Worker, g: Value) -> Result<Option<Node>> {
    let graph = worker.thermograph(g)?;
    let wall = |player| {
        graph
            .corners(player)
            .into_iter()
            .map(|(temperature, value)| Some([units(worker, temperature)?, units(worker, value)?]))
            .collect::<Option<Vec<_>>>()
    };
    Ok(wall(Player::Left)
        .zip(wall(Player::Right))
        .map(|(left, right)| Node::Leaf(ByPlayer::new(left, right))))
}

impl Graph {
    /// The graph of a position, unless it is too large. If the position has an exact value, each move leads straight to a leaf.
    pub(crate) fn new(
        worker: &mut Worker,
        local: &Local,
        values: &mut Values,
        start: &State,
    ) -> Result<Option<Graph>> {
        let (store, is_exact) = (worker.store(), values.sum(worker, local, start, 0)?.exact().is_some());
        let (mut keys, mut numbers, mut nodes) =
            (vec![(*start, Value::ZERO)], FxHashMap::default(), Vec::new());
        numbers.extend((!is_exact).then_some((keys[0], 0)));
        while let Some(&(state, rest)) = keys.get(nodes.len()) {
            if keys.len() > MOST_NODES {
                return Ok(None);
            } else if state.points == 0 && !nodes.is_empty() {
                let Some(leaf) = leaf(worker, rest)? else { return Ok(None) };
                nodes.push(leaf);
                continue;
            }
            let (own, mut edges) = (values.sum(worker, local, &state, 0)?, ByPlayer::<Vec<Edge>>::default());
            let whole = own.add(worker, Bounds::exactly(rest))?;
            for player in Player::BOTH {
                let mut number = |key| *numbers.entry(key).or_insert_with(|| (keys.len(), keys.push(key)).0);
                for made in state.empty().each().filter_map(|point| local.play(&state, player, point)) {
                    worker.spend(16)?;
                    // A move that is worse than filling in a point of one's own, even with every ko won, is never wanted.
                    let after = values.after(worker, local, &made)?.add(worker, Bounds::exactly(rest))?;
                    let (hope, sure) = (
                        store.stop(after.0[player.opponent()], player.opponent()),
                        store.stop(whole.0[player], player.opponent()),
                    );
                    if store
                        .num_cmp(store.num_signed(player, store.num_sub(hope, sure)), store.integer(-1))
                        .is_lt()
                    {
                        continue;
                    }
                    let (score, parts) = local.split(&made.next);
                    let mut key = (State::default(), worker.add(rest, integer(worker, score))?);
                    for part in &parts {
                        let bounds = values.part(worker, local, part)?;
                        key = if is_exact || bounds.exact().is_some() {
                            (key.0, worker.add(key.1, bounds.0[player])?)
                        } else {
                            (key.0.with(part), key.1)
                        };
                    }
                    edges[player].push(Edge {
                        point: Some(made.point),
                        to: number(key),
                        gain: made.gain,
                        ko: made.ko,
                    });
                }
                for option in
                    if rest.is_number() { Default::default() } else { worker.options(rest, player)? }
                {
                    edges[player].push(Edge { point: None, to: number((state, option)), gain: 0, ko: None });
                }
            }
            let Some(standing) = worker.mean(rest).map(|mean| units(worker, mean))? else { return Ok(None) };
            nodes.push(Node::Open(edges, standing));
        }
        Ok(Some(Graph(nodes)))
    }

    fn edges(&self, node: usize) -> impl Iterator<Item = &Edge> {
        let sides = if let Node::Open(edges, _) = &self.0[node] { &edges.0[..] } else { &[] };
        sides.iter().flatten()
    }

    /// For each node, those whose figures are worked out from its own: a move away, or a ko and its recapture away.
    fn readers(&self) -> Vec<Vec<usize>> {
        let mut readers = vec![Vec::new(); self.0.len()];
        for node in 0..self.0.len() {
            for edge in self.edges(node) {
                readers[edge.to].push(node);
                for reply in self.edges(edge.to).filter(|reply| edge.ko.is_some() && reply.point == edge.ko) {
                    readers[reply.to].push(node);
                }
            }
        }
        readers
    }

    /// The start's thermograph. Nothing, if it depends on who is favoured when play goes round for ever,
    /// as in a triple ko, or if its fractions are too fine.
    pub(crate) fn heat(&self, worker: &mut Worker, komaster: Option<Player>) -> Result<Option<Heat>> {
        let readers = self.readers();
        let [low, high] = Player::BOTH.map(|loser| Sweep::new(self, &readers, komaster, loser).run(worker));
        Ok(low?
            .zip(high?)
            .filter(|(low, high)| warm_part(&low.walls) == warm_part(&high.walls))
            .map(|(low, high)| Heat { best: ByPlayer::new(low.best.0[0], high.best.0[1]), ..low }))
    }
}

fn line_at(wall: &[[i64; 2]], temperature: i64) -> Line {
    let index = wall.partition_point(|corner| corner[0] <= temperature).max(1) - 1;
    let slope = wall.get(index + 1).map_or(0, |next| (next[1] - wall[index][1]) / (next[0] - wall[index][0]));
    Line(wall[index][1] + slope * (temperature - wall[index][0]), slope)
}

/// What the walls are from temperature 0 up.
fn warm_part(walls: &Walls) -> [Vec<[i64; 2]>; 2] {
    walls.0.each_ref().map(|wall| {
        [[0, line_at(wall, 0).0]]
            .into_iter()
            .chain(wall.iter().copied().filter(|corner| corner[0] > 0))
            .collect()
    })
}

/// One node's figures just above the present temperature.
#[derive(Clone)]
struct Figures {
    /// Each player's result from each move, and from the best.
    moves: ByPlayer<Vec<Line>>,
    scaffolds: ByPlayer<Line>,
    walls: ByPlayer<Line>,
    mast: i64,
}

struct Sweep<'g> {
    graph: &'g Graph,
    readers: &'g [Vec<usize>],
    komaster: Option<Player>,
    /// Who loses if play goes round for ever.
    loser: Player,
    temperature: i64,
    figures: Vec<Figures>,
}

impl<'g> Sweep<'g> {
    fn new(
        graph: &'g Graph,
        readers: &'g [Vec<usize>],
        komaster: Option<Player>,
        loser: Player,
    ) -> Sweep<'g> {
        let unknown = Line::worst(loser);
        let figures = |node: &Node| {
            let (moves, mast) = if let Node::Open(edges, standing) = node {
                (ByPlayer::from_fn(|player| vec![unknown; edges[player].len()]), *standing)
            } else {
                Default::default()
            };
            Figures { moves, scaffolds: ByPlayer([unknown; 2]), walls: ByPlayer([unknown; 2]), mast }
        };
        Sweep {
            graph,
            readers,
            komaster,
            loser,
            temperature: -UNIT,
            figures: graph.0.iter().map(figures).collect(),
        }
    }

    /// The result for `mover` just after the other has taken a ko by `edge`: the best of the other moves, and of
    /// taking a coupon, after which the other moves. A komaster may take back at once, but is then `bound` to move here next.
    fn answer(&self, edge: &Edge, mover: Player, is_bound: bool, note: &mut impl FnMut(Line, Line)) -> Line {
        let (figures, Node::Open(edges, _), Some(_)) =
            (&self.figures[edge.to], &self.graph.0[edge.to], edge.ko)
        else {
            return self.figures[edge.to].walls[mover];
        };
        let mut best =
            if is_bound { figures.scaffolds[mover.opponent()] } else { figures.walls[mover.opponent()] };
        for (reply, &line) in edges[mover].iter().zip(&figures.moves[mover]) {
            let line = match reply.point == edge.ko {
                false => line,
                true if self.komaster == Some(mover) => self
                    .answer(reply, mover.opponent(), true, note)
                    .after_move(mover, reply.gain, self.temperature),
                true => continue,
            };
            note(best, line);
            best = best.better(line, mover);
        }
        best
    }

    /// Works out one node from its neighbours, and says whether it changed. `note` is told each pair of lines whose order matters.
    fn update(&mut self, node: usize, note: &mut impl FnMut(Line, Line)) -> bool {
        let (Node::Open(edges, _), mut has_changed) = (&self.graph.0[node], false) else { return false };
        for player in Player::BOTH {
            for (index, edge) in edges[player].iter().enumerate() {
                let answer = match edge.ko {
                    None => self.figures[edge.to].walls[player.opponent()],
                    Some(_) => self.answer(edge, player.opponent(), false, note),
                };
                let line = answer.after_move(player, edge.gain, self.temperature);
                has_changed |= std::mem::replace(&mut self.figures[node].moves[player][index], line) != line;
            }
        }
        let figures = &mut self.figures[node];
        let before = (figures.scaffolds, figures.walls);
        figures.scaffolds = ByPlayer::from_fn(|player| {
            figures.moves[player].iter().fold(Line::worst(player), |best, &line| best.better(line, player))
        });
        Player::BOTH.into_iter().for_each(|player| {
            figures.moves[player].iter().for_each(|&line| note(figures.scaffolds[player], line))
        });
        let (ByPlayer([black, white]), mast) = (figures.scaffolds, Line(figures.mast, 0));
        note(black, white);
        figures.walls = if black >= white {
            figures.scaffolds
        } else {
            [black, white].into_iter().for_each(|scaffold| note(scaffold, mast));
            ByPlayer([mast.clamp(black, white); 2])
        };
        has_changed || before != (figures.scaffolds, figures.walls)
    }

    /// Solves the equations, and returns how far off the next event is. Nothing, if they do not settle.
    fn solve(&mut self, worker: &mut Worker) -> Result<Option<Option<(i64, bool)>>> {
        let (unknown, temperature, mut next_corner) = (Line::worst(self.loser), self.temperature, None);
        let sooner = |next: &mut Option<(i64, bool)>, event: Option<(i64, bool)>| {
            *next = next.take().into_iter().chain(event).min_by_key(|&(rise, is_exact)| (rise, !is_exact))
        };
        for (node, figures) in self.graph.0.iter().zip(&mut self.figures) {
            figures.moves.0.iter_mut().for_each(|lines| lines.fill(unknown));
            (figures.scaffolds, figures.walls) = (ByPlayer([unknown; 2]), ByPlayer([unknown; 2]));
            if let Node::Leaf(walls) = node {
                figures.walls = ByPlayer::from_fn(|player| line_at(&walls[player], temperature));
                walls.0.iter().for_each(|wall| {
                    sooner(
                        &mut next_corner,
                        wall.iter()
                            .find(|corner| corner[0] > temperature)
                            .map(|corner| (corner[0] - temperature, true)),
                    )
                });
            }
        }
        let mut is_stale = vec![true; self.figures.len()];
        for _ in 0..MOST_ITERATIONS {
            worker.spend(2 * self.figures.len() as u64)?;
            let mut has_changed = false;
            for node in (0..self.figures.len()).rev() {
                if std::mem::take(&mut is_stale[node]) && self.update(node, &mut |_, _| {}) {
                    has_changed = true;
                    self.readers[node].iter().for_each(|&reader| is_stale[reader] = true);
                }
            }
            if !has_changed {
                (0..self.figures.len()).for_each(|node| {
                    let has_changed = self.update(node, &mut |a, b| sooner(&mut next_corner, a.meeting(b)));
                    debug_assert!(!has_changed);
                });
                return Ok(Some(next_corner));
            }
        }
        Ok(None)
    }

    fn run(mut self, worker: &mut Worker) -> Result<Option<Heat>> {
        let (mut lines, mut best, mut top) =
            (ByPlayer::<Vec<(i64, Line)>>::default(), ByPlayer::default(), -UNIT);
        loop {
            let Some(event) = self.solve(worker)? else { return Ok(None) };
            let (start, Node::Open(edges, _)) = (&self.figures[0], &self.graph.0[0]) else { return Ok(None) };
            let is_active = start.walls.0[0] != start.walls.0[1] || start.walls.0[0].1 != 0;
            for player in Player::BOTH {
                let wall = start.walls[player];
                if wall.0.abs() == INFINITE {
                    return Ok(None);
                } else if lines[player].last().is_none_or(|&(since, last)| {
                    last.1 != wall.1 || last.0 + last.1 * (self.temperature - since) != wall.0
                }) {
                    lines[player].push((self.temperature, wall));
                }
                if is_active {
                    let moves = edges[player]
                        .iter()
                        .zip(&start.moves[player])
                        .filter(|&(_, &line)| line == start.scaffolds[player]);
                    best[player] =
                        moves.filter_map(|(edge, _)| edge.point).fold(0, |all, point| all | 1 << point);
                }
            }
            let rise = match event {
                Some((rise, true)) => rise,
                None if !is_active => break,
                _ => return Ok(None),
            };
            self.temperature += rise;
            top = if is_active { self.temperature } else { top };
            for figures in self.figures.iter_mut().filter(|figures| figures.walls.0[0].0.abs() < INFINITE) {
                figures.mast = figures.walls.0[0].0 + figures.walls.0[0].1 * rise;
            }
        }
        let foot = [top, self.figures[0].walls.0[0].0];
        let corners = |player: Player| {
            lines[player]
                .iter()
                .filter(|(since, _)| *since < top)
                .map(|&(since, line)| [since, line.0])
                .chain([foot])
                .collect()
        };
        Ok(Some(Heat { walls: ByPlayer::from_fn(corners), best }))
    }
}

impl Heat {
    /// The temperature and the mean.
    pub(crate) fn foot(&self) -> [i64; 2] {
        self.walls.0[0][self.walls.0[0].len() - 1]
    }

    /// How many more moves than the other each player makes, just below the top: 0 in sente, 1 in gote, 2 to take and fill a ko.
    pub(crate) fn tallies(&self) -> ByPlayer<i64> {
        ByPlayer::from_fn(|player| player.signed(-line_at(&self.walls[player], self.foot()[0] - 1).1))
    }

    /// The corners as exact fractions.
    pub(crate) fn corners(&self) -> ByPlayer<Vec<[RBig; 2]>> {
        ByPlayer::from_fn(|player| self.walls[player].iter().map(|corner| corner.map(rational)).collect())
    }

    /// With some points more for Black.
    pub(crate) fn shifted(mut self, points: i64) -> Heat {
        self.walls.0.iter_mut().flatten().for_each(|corner| corner[1] += points * UNIT);
        self
    }
}
