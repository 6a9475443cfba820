//! Solving a graph's equations at every temperature.
//!
//! All figures are linear between events. So for each knot in turn the temperature is raised from −1, one event
//! at a time, and its equations are solved just above each.

use upstar_value::{ByPlayer, Player, Result, Worker};

use super::graph::{Edge, Graph, Knot, Node};
use super::line::Line;
use super::{Heat, UNIT, Walls};

const MOST_ITERATIONS: usize = 200;

/// How much hotter it must be for something to change, rounded down, and whether that is exact.
type Event = Option<(i64, bool)>;

fn sooner(next: &mut Event, event: Event) {
    *next = next
        .take()
        .into_iter()
        .chain(event)
        .min_by_key(|&(rise, is_exact)| (rise, !is_exact));
}

/// A node's walls from each temperature at which one of them bends or jumps.
#[derive(Default)]
struct Course(Vec<(i64, ByPlayer<Line>)>);

impl Course {
    fn of(walls: &Walls) -> Course {
        let mut bends: Vec<i64> = walls
            .0
            .iter()
            .flatten()
            .map(|corner| corner[0].max(-UNIT))
            .chain([-UNIT])
            .collect();
        bends.sort_unstable();
        bends.dedup();
        Course(
            bends
                .into_iter()
                .map(|bend| {
                    (
                        bend,
                        ByPlayer::from_fn(|player| Line::on(&walls[player], bend)),
                    )
                })
                .collect(),
        )
    }

    /// The walls at a temperature, and their next bend.
    fn at(&self, temperature: i64) -> (ByPlayer<Line>, Event) {
        let next = self.0.partition_point(|&(since, _)| since <= temperature);
        let (since, walls) = self.0[next - 1];
        (
            ByPlayer(walls.0.map(|wall| wall.raised(temperature - since))),
            self.0
                .get(next)
                .map(|&(bend, _)| (bend - temperature, true)),
        )
    }

    fn go_on(&mut self, temperature: i64, walls: ByPlayer<Line>) {
        if self.0.is_empty() || self.at(temperature).0 != walls {
            self.0.push((temperature, walls));
        }
    }

    /// The corners of a wall below a temperature.
    fn corners(&self, player: Player, top: i64) -> impl Iterator<Item = [i64; 2]> {
        let mut last: Option<(i64, Line)> = None;
        self.0
            .iter()
            .take_while(move |&&(since, _)| since < top)
            .filter_map(move |&(since, walls)| {
                let before = last.replace((since, walls[player]));
                before
                    .is_none_or(|(start, line)| line.raised(since - start) != walls[player])
                    .then_some([since, walls[player].0])
            })
    }
}

/// One node's figures just above the present temperature. Outside the knot in hand, only the walls count.
struct Figures {
    /// Each player's result from each move, and from the best.
    moves: ByPlayer<Vec<Line>>,
    scaffolds: ByPlayer<Line>,
    walls: ByPlayer<Line>,
    mast: i64,
    is_stale: bool,
    course: Course,
}

pub(super) struct Sweep<'g> {
    graph: &'g Graph,
    komaster: Option<Player>,
    /// Who loses if play goes round for ever.
    loser: Player,
    temperature: i64,
    figures: Vec<Figures>,
}

impl<'g> Sweep<'g> {
    pub(super) fn new(graph: &'g Graph, komaster: Option<Player>, loser: Player) -> Sweep<'g> {
        let unknown = ByPlayer([Line::worst(loser); 2]);
        let figures = |node: &Node| {
            let (moves, mast, course) = match node {
                Node::Open(edges, standing) => (
                    ByPlayer::from_fn(|player| vec![unknown[player]; edges[player].len()]),
                    *standing,
                    Course::default(),
                ),
                Node::Leaf(walls) => (ByPlayer::default(), 0, Course::of(walls)),
            };
            Figures {
                moves,
                scaffolds: unknown,
                walls: unknown,
                mast,
                is_stale: true,
                course,
            }
        };
        Sweep {
            graph,
            komaster,
            loser,
            temperature: -UNIT,
            figures: graph.nodes.iter().map(figures).collect(),
        }
    }

    /// The result for `mover` just after the other has taken a ko by `edge`: the best of the other moves, and of
    /// taking a coupon, after which the other moves. A komaster may take back at once, but is then `bound` to move here next.
    fn answer(
        &self,
        edge: &Edge,
        mover: Player,
        is_bound: bool,
        note: &mut impl FnMut(Line, Line),
    ) -> Line {
        let (figures, Node::Open(edges, _), Some(_)) =
            (&self.figures[edge.to], &self.graph.nodes[edge.to], edge.ko)
        else {
            return self.figures[edge.to].walls[mover];
        };
        let mut best = if is_bound {
            figures.scaffolds[mover.opponent()]
        } else {
            figures.walls[mover.opponent()]
        };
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
        let (Node::Open(edges, _), mut has_changed) = (&self.graph.nodes[node], false) else {
            return false;
        };
        for player in Player::BOTH {
            for (index, edge) in edges[player].iter().enumerate() {
                let answer = match edge.ko {
                    None => self.figures[edge.to].walls[player.opponent()],
                    Some(_) => self.answer(edge, player.opponent(), false, note),
                };
                let line = answer.after_move(player, edge.gain, self.temperature);
                has_changed |=
                    std::mem::replace(&mut self.figures[node].moves[player][index], line) != line;
            }
        }
        let figures = &mut self.figures[node];
        let before = (figures.scaffolds, figures.walls);
        figures.scaffolds = ByPlayer::from_fn(|player| {
            figures.moves[player]
                .iter()
                .fold(Line::worst(player), |best, &line| best.better(line, player))
        });
        Player::BOTH.into_iter().for_each(|player| {
            figures.moves[player]
                .iter()
                .for_each(|&line| note(figures.scaffolds[player], line))
        });
        let (ByPlayer([black, white]), mast) = (figures.scaffolds, Line(figures.mast, 0));
        note(black, white);
        figures.walls = if black >= white {
            figures.scaffolds
        } else {
            [black, white]
                .into_iter()
                .for_each(|scaffold| note(scaffold, mast));
            ByPlayer([mast.clamp(black, white); 2])
        };
        has_changed || before != (figures.scaffolds, figures.walls)
    }

    /// Solves a knot's equations, and returns its next event. Nothing, if they do not settle.
    fn solve(&mut self, worker: &mut Worker, knot: &Knot) -> Result<Option<Event>> {
        let (unknown, mut next) = (Line::worst(self.loser), None);
        for &node in &knot.exits {
            let (walls, bend) = self.figures[node].course.at(self.temperature);
            self.figures[node].walls = walls;
            sooner(&mut next, bend);
        }
        for &node in &knot.members {
            let figures = &mut self.figures[node];
            figures
                .moves
                .0
                .iter_mut()
                .for_each(|lines| lines.fill(unknown));
            (figures.scaffolds, figures.walls) = (ByPlayer([unknown; 2]), ByPlayer([unknown; 2]));
            figures.is_stale = true;
        }
        for _ in 0..MOST_ITERATIONS {
            worker.spend(2 * knot.members.len() as u64)?;
            let mut has_changed = false;
            for &node in &knot.members {
                if std::mem::take(&mut self.figures[node].is_stale)
                    && self.update(node, &mut |_, _| {})
                {
                    has_changed = true;
                    self.graph.readers[node]
                        .iter()
                        .for_each(|&reader| self.figures[reader].is_stale = true);
                }
            }
            if !has_changed {
                for &node in &knot.members {
                    let has_changed =
                        self.update(node, &mut |a, b| sooner(&mut next, a.meeting(b)));
                    debug_assert!(!has_changed);
                }
                return Ok(Some(next));
            }
        }
        Ok(None)
    }

    /// Finds the courses of a knot's members, and says whether it could. `watch` sees each solution.
    fn trace(
        &mut self,
        worker: &mut Worker,
        knot: &Knot,
        mut watch: impl FnMut(&Self),
    ) -> Result<bool> {
        self.temperature = -UNIT;
        loop {
            let rise = match self.solve(worker, knot)? {
                None | Some(Some((_, false))) => return Ok(false),
                Some(event) => event.map(|(rise, _)| rise),
            };
            watch(self);
            for &node in &knot.members {
                let Figures {
                    walls,
                    mast,
                    course,
                    ..
                } = &mut self.figures[node];
                course.go_on(self.temperature, *walls);
                if walls.0[0].is_finite() {
                    *mast = walls.0[0].raised(rise.unwrap_or(0)).0;
                }
            }
            let Some(rise) = rise else { return Ok(true) };
            self.temperature += rise;
        }
    }

    /// The points at which the start's best moves are played.
    fn best_points(&self) -> ByPlayer<u64> {
        let (start, Node::Open(edges, _)) = (&self.figures[0], &self.graph.nodes[0]) else {
            return ByPlayer::default();
        };
        ByPlayer::from_fn(|player| {
            let moves = edges[player].iter().zip(&start.moves[player]);
            moves
                .filter_map(|(edge, &line)| edge.point.filter(|_| line == start.scaffolds[player]))
                .fold(0, |all, point| all | 1 << point)
        })
    }

    /// The start's thermograph.
    pub(super) fn run(mut self, worker: &mut Worker) -> Result<Option<Heat>> {
        let is_upright = |walls: ByPlayer<Line>| walls.0[0] == walls.0[1] && walls.0[0].1 == 0;
        let mut best = ByPlayer::default();
        for knot in &self.graph.knots {
            let watch = |sweep: &Self| {
                if knot.members.last() == Some(&0) && !is_upright(sweep.figures[0].walls) {
                    best = sweep.best_points();
                }
            };
            if !self.trace(worker, knot, watch)? {
                return Ok(None);
            }
        }
        let course = &self.figures[0].course;
        let is_finite = course
            .0
            .iter()
            .all(|(_, walls)| walls.0.iter().all(|wall| wall.is_finite()));
        let mast = course
            .0
            .iter()
            .rev()
            .take_while(|&&(_, walls)| is_upright(walls));
        let (Some(&(top, _)), Some((_, last)), true) = (mast.last(), course.0.last(), is_finite)
        else {
            return Ok(None);
        };
        let walls = ByPlayer::from_fn(|player| {
            course
                .corners(player, top)
                .chain([[top, last[player].0]])
                .collect()
        });
        Ok(Some(Heat { walls, best }))
    }
}
