//! Solving a graph's equations at every temperature.
//!
//! All figures are linear between events. So for each component in turn the temperature is raised
//! from −1, one event at a time. Just above each, the equations are solved by iterating to a fixed
//! point, from the worst result for the player who loses if play goes round for ever.

use upstar_value::{ByPlayer, Player, Result, Worker};

use super::graph::{Component, Edge, KoGraph, Node, START};
use super::line::{Event, LOWEST_TEMPERATURE, Line};
use super::thermograph::KoThermograph;
use super::trajectory::{Trajectory, is_vertical_mast};
use crate::points::PointSet;

/// Equations that have not settled after so many passes over a component are given up.
const MOST_ITERATIONS: usize = 200;
const STEPS_FOR_A_NODE: u64 = 2;

/// One node's figures just above the present temperature. Outside the component in hand, only the
/// walls count.
struct Figures {
    /// Each player's result from each move, and from the best.
    moves: ByPlayer<Vec<Line>>,
    scaffolds: ByPlayer<Line>,
    walls: ByPlayer<Line>,
    /// The value of the mast just below the present temperature.
    mast: i64,
    /// Whether something that they are worked out from has changed.
    is_stale: bool,
    trajectory: Trajectory,
}

/// What solving a component at one temperature comes to.
enum Solution {
    /// The figures hold up to this event, or for ever.
    HoldsUntil(Option<Event>),
    Unsettled,
}

/// What the player who has taken a ko does if the other takes a coupon.
#[derive(Clone, Copy)]
enum Sequel {
    /// That player may move here or not.
    Free,
    /// That player is a komaster who took it back at once, and so must move here next.
    Bound,
}

pub(super) struct Sweep<'g> {
    graph: &'g KoGraph,
    komaster: Option<Player>,
    /// Where every figure starts: a loss for the player who loses if play goes round for ever.
    unknown: Line,
    temperature: i64,
    figures: Vec<Figures>,
    /// The start's best moves at the highest temperature so far at which it has no vertical mast.
    best_moves: ByPlayer<u64>,
}

impl Figures {
    fn new(node: &Node, unknown: Line) -> Figures {
        let mut figures = Figures {
            moves: ByPlayer::default(),
            scaffolds: ByPlayer([unknown; 2]),
            walls: ByPlayer([unknown; 2]),
            mast: 0,
            is_stale: true,
            trajectory: Trajectory::default(),
        };
        match node {
            Node::Inner { edges, standing } => {
                figures.moves = ByPlayer::from_fn(|player| vec![unknown; edges[player].len()]);
                figures.mast = *standing;
            }
            Node::Leaf(walls) => figures.trajectory = Trajectory::from_walls(walls),
        }
        figures
    }

    /// Forgets what was found at the last temperature, but for the mast.
    fn reset(&mut self, unknown: Line) {
        for player in Player::BOTH {
            self.moves[player].fill(unknown);
            self.scaffolds[player] = unknown;
            self.walls[player] = unknown;
        }
        self.is_stale = true;
    }

    /// Works out the scaffolds and the walls from the moves.
    fn update_walls(&mut self, compared: &mut impl FnMut(Line, Line)) {
        for player in Player::BOTH {
            let mut scaffold = Line::worst(player);
            for &line in &self.moves[player] {
                scaffold = scaffold.better(line, player);
            }
            for &line in &self.moves[player] {
                compared(scaffold, line);
            }
            self.scaffolds[player] = scaffold;
        }

        let ByPlayer([black, white]) = self.scaffolds;
        compared(black, white);
        if black >= white {
            self.walls = self.scaffolds;
        } else {
            let mast = Line::vertical(self.mast);
            compared(black, mast);
            compared(white, mast);
            self.walls = ByPlayer([mast.clamp(black, white); 2]);
        }
    }
}

impl<'g> Sweep<'g> {
    pub(super) fn new(graph: &'g KoGraph, komaster: Option<Player>, cycle_loser: Player) -> Self {
        let unknown = Line::worst(cycle_loser);
        let figures = graph.nodes.iter().map(|node| Figures::new(node, unknown));
        Sweep {
            graph,
            komaster,
            unknown,
            temperature: LOWEST_TEMPERATURE,
            figures: figures.collect(),
            best_moves: ByPlayer::default(),
        }
    }

    /// The start's thermograph, if it can be found.
    pub(super) fn run(mut self, worker: &mut Worker) -> Result<Option<KoThermograph>> {
        for component in &self.graph.components {
            if !self.trace(worker, component)? {
                return Ok(None);
            }
        }
        let walls = self.figures[START].trajectory.to_walls();
        let best_moves = self.best_moves;
        Ok(walls.map(|walls| KoThermograph { walls, best_moves }))
    }

    /// Finds the trajectories of a component's members, and says whether it could.
    fn trace(&mut self, worker: &mut Worker, component: &Component) -> Result<bool> {
        let has_start = component.members.last() == Some(&START);
        self.temperature = LOWEST_TEMPERATURE;
        loop {
            let Solution::HoldsUntil(event) = self.solve(worker, component)? else {
                return Ok(false);
            };
            if event.is_some_and(|event| !event.is_exact) {
                return Ok(false);
            }
            if has_start && !is_vertical_mast(self.figures[START].walls) {
                self.best_moves = self.best_moves_now();
            }

            let rise = event.map_or(0, |event| event.rise);
            for &node in &component.members {
                let figures = &mut self.figures[node];
                figures.trajectory.extend(self.temperature, figures.walls);
                let wall = figures.walls[Player::Left];
                if wall.is_finite() {
                    figures.mast = wall.raised(rise).value;
                }
            }
            if event.is_none() {
                return Ok(true);
            }
            self.temperature += rise;
        }
    }

    /// Solves a component's equations just above the present temperature.
    fn solve(&mut self, worker: &mut Worker, component: &Component) -> Result<Solution> {
        let mut next_event = None;
        for &node in &component.exits {
            let (walls, bend) = self.figures[node].trajectory.at(self.temperature);
            self.figures[node].walls = walls;
            next_event = Event::sooner(next_event, bend);
        }
        for &node in &component.members {
            self.figures[node].reset(self.unknown);
        }

        for _ in 0..MOST_ITERATIONS {
            worker.spend(STEPS_FOR_A_NODE * component.members.len() as u64)?;
            if self.update_stale(component) {
                continue;
            }
            // The solution holds until some two lines that were compared cross.
            let mut note_crossing = |a: Line, b: Line| {
                next_event = Event::sooner(next_event, a.crossing(b));
            };
            for &node in &component.members {
                let has_changed = self.update(node, &mut note_crossing);
                debug_assert!(!has_changed);
            }
            return Ok(Solution::HoldsUntil(next_event));
        }
        Ok(Solution::Unsettled)
    }

    /// Makes one pass over a component, and says whether any figure changed.
    fn update_stale(&mut self, component: &Component) -> bool {
        let mut has_changed = false;
        for &node in &component.members {
            if !self.figures[node].is_stale {
                continue;
            }
            self.figures[node].is_stale = false;
            if self.update(node, &mut |_, _| {}) {
                has_changed = true;
                for &dependant in &self.graph.dependants[node] {
                    self.figures[dependant].is_stale = true;
                }
            }
        }
        has_changed
    }

    /// Works out one node from its neighbours, and says whether it changed. `compared` is told
    /// each pair of lines whose order matters.
    fn update(&mut self, node: usize, compared: &mut impl FnMut(Line, Line)) -> bool {
        let Node::Inner { edges, .. } = &self.graph.nodes[node] else {
            return false;
        };
        let mut has_changed = false;
        for player in Player::BOTH {
            for (index, edge) in edges[player].iter().enumerate() {
                let line = self.result_of(edge, player, Sequel::Free, compared);
                let known = &mut self.figures[node].moves[player][index];
                has_changed |= *known != line;
                *known = line;
            }
        }
        let figures = &mut self.figures[node];
        let old_scaffolds = figures.scaffolds;
        let old_walls = figures.walls;
        figures.update_walls(compared);
        has_changed || figures.scaffolds != old_scaffolds || figures.walls != old_walls
    }

    /// The result of a move after its tax, with the other player's best answer.
    #[inline]
    fn result_of(
        &self,
        edge: &Edge,
        mover: Player,
        sequel: Sequel,
        compared: &mut impl FnMut(Line, Line),
    ) -> Line {
        let answer = match edge.ko {
            None => self.figures[edge.to].walls[mover.opponent()],
            Some(_) => self.answer_to_ko(edge, mover.opponent(), sequel, compared),
        };
        answer.after_move(mover, edge.gain, self.temperature)
    }

    /// The result for `player` just after the other has taken a ko by `edge`: the best of taking a
    /// coupon, after which the other is to move, and of the moves that the ban allows. A komaster
    /// may take back at once.
    fn answer_to_ko(
        &self,
        edge: &Edge,
        player: Player,
        sequel: Sequel,
        compared: &mut impl FnMut(Line, Line),
    ) -> Line {
        let figures = &self.figures[edge.to];
        let Node::Inner { edges, .. } = &self.graph.nodes[edge.to] else {
            return figures.walls[player];
        };
        let mut best = match sequel {
            Sequel::Free => figures.walls[player.opponent()],
            Sequel::Bound => figures.scaffolds[player.opponent()],
        };
        for (reply, &without_ban) in edges[player].iter().zip(&figures.moves[player]) {
            let line = if reply.point != edge.ko {
                without_ban
            } else if self.komaster == Some(player) {
                self.result_of(reply, player, Sequel::Bound, compared)
            } else {
                continue;
            };
            compared(best, line);
            best = best.better(line, player);
        }
        best
    }

    /// The points of the start's moves that make its scaffolds.
    fn best_moves_now(&self) -> ByPlayer<u64> {
        let mut best = ByPlayer::default();
        let Node::Inner { edges, .. } = &self.graph.nodes[START] else {
            return best;
        };
        let start = &self.figures[START];
        for player in Player::BOTH {
            for (edge, &line) in edges[player].iter().zip(&start.moves[player]) {
                if let Some(point) = edge.point
                    && line == start.scaffolds[player]
                {
                    best[player] |= u64::single(point);
                }
            }
        }
        best
    }
}
