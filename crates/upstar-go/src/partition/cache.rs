//! The ways to search an area, and the regions that have been searched.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use upstar_value::{ByPlayer, Player, Result, Worker, Working};

use super::effort::{Effort, Policy};
use super::survey::LARGE_WALL;
use crate::board::Goban;
use crate::points::{PointSet, Points, of_either};
use crate::reading::Proofs;
use crate::region::{Assumptions, LARGE_CAPTURE, LocalBoard, Region, SharedRegion, State};

/// The regions that are remembered may hold so many bytes, and this share of the memory.
const MOST_REMEMBERED: usize = 150 << 20;
const MEMORY_SHARE: usize = 4;
/// In a region with up to so many empty points, every move is tried at first.
const THOROUGH_POINTS: u32 = 9;
/// Few sekis have more empty points than this.
const SEKI_POINTS: u32 = 6;
/// A region with fewer empty points is tried, whatever became of others like it.
const NEVER_TOO_LARGE: u32 = 12;

/// An area, and what a search of it may take for granted.
pub(super) struct Plan {
    pub(super) area: Points,
    /// The points of each player's assumed territory that are searched with it, as liberties.
    pub(super) rim: ByPlayer<Points>,
    /// The stones that seem alive.
    pub(super) living: Points,
    /// Those of them that need not show it when both have passed.
    pub(super) agreed: Points,
    /// The points inside groups whose eyes are in doubt.
    pub(super) eye_space: Points,
    pub(super) effort: Effort,
}

/// An area that is ready to be searched.
struct Area {
    /// Its points on the board, without the rim.
    points: Points,
    rim: ByPlayer<Points>,
    local: LocalBoard,
    state: State,
}

/// All that the result of a search depends on, but for its steps.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    /// With the outside liberties of its blocks.
    points: Points,
    rim: ByPlayer<Points>,
    state: State,
    assumes: bool,
    assumptions: Option<Assumptions>,
}

enum Entry {
    Done(SharedRegion),
    TooLarge { steps: u64 },
}

/// A guided search that was too large.
struct Abandoned {
    empty_points: Points,
    effort: Effort,
}

/// What has been searched. Positions of one game share most of it.
#[derive(Default)]
pub(crate) struct RegionCache {
    regions: FxHashMap<Key, Entry>,
    abandoned: Vec<Abandoned>,
    pub(super) proofs: Proofs,
}

impl Area {
    /// The area of a plan, with its long chains as blocks, unless it has too many points.
    fn from_plan(board: &Goban, walls: ByPlayer<Points>, plan: &Plan) -> Option<Area> {
        let is_block = |chain: &Points| {
            let seems_alive = chain.intersects(plan.living);
            chain.count()
                >= if seems_alive {
                    LARGE_WALL
                } else {
                    LARGE_CAPTURE
                }
        };
        let blocks = board.chains_among(plan.area).filter(is_block).collect();
        let points = plan.area | of_either(plan.rim);
        // A stone beside the region that is not in it is safe, or is a block of another region.
        let walls = ByPlayer::from_fn(|player| {
            walls[player] | (board.stones[player] - walls[player.opponent()] - points)
        });
        let outside = board.empty() - points;
        let (mut local, mut state) =
            LocalBoard::with_blocks(board, points, walls, blocks, outside)?;
        local.assumes = true;
        for owner in Player::BOTH {
            state.guarded[owner] |= local.numbered(plan.rim[owner]);
        }
        Some(Area {
            points: plan.area,
            rim: plan.rim,
            local,
            state,
        })
    }

    /// Its empty points. Those that touch no safe stone count three times, since they make a
    /// search far larger than those along a wall.
    fn breadth(&self) -> u32 {
        let empty = self.state.empty();
        let unguarded = empty & !of_either(self.state.guarded);
        empty.count() + 2 * unguarded.count()
    }

    /// Whether it has stones of both colours, and no liberty that leads out of it.
    fn could_be_seki(&self) -> bool {
        let is_closed = of_either(self.rim).is_empty() && self.local.stand_ins == 0;
        is_closed && self.state.stones.0.iter().all(|&stones| stones != 0)
    }

    fn key(&self, assumptions: Option<Assumptions>) -> Key {
        let mut points = self.points;
        for liberties in &self.local.outside_liberties {
            points |= liberties.on_board;
        }
        Key {
            points,
            rim: self.rim,
            state: self.state,
            assumes: self.local.assumes,
            assumptions,
        }
    }
}

impl RegionCache {
    /// Forgets the regions that no analysis holds any more, if they take much memory.
    pub(super) fn make_room(&mut self, worker: &Worker) {
        let allowed = MOST_REMEMBERED.min(worker.budget().memory() / MEMORY_SHARE);
        if worker.store().meter().used() > allowed {
            self.regions.retain(|_, entry| match entry {
                Entry::Done(region) => Rc::strong_count(region) > 1,
                Entry::TooLarge { .. } => true,
            });
        }
    }

    /// The region of some points between `walls`, with every move followed, if that is within
    /// reach.
    pub(super) fn exact(
        &mut self,
        worker: &mut Worker,
        board: &Goban,
        walls: ByPlayer<Points>,
        points: Points,
        policy: Policy,
    ) -> Result<Option<SharedRegion>> {
        let Some((local, state)) = LocalBoard::new(board, points, walls) else {
            return Ok(None);
        };
        let area = Area {
            points,
            rim: ByPlayer::default(),
            local,
            state,
        };
        if area.breadth() > policy.exhaustive_breadth(board) {
            return Ok(None);
        }
        self.search(worker, &area, None, policy.effort(board).exhaustive_steps())
    }

    /// The region of a plan, if it is within reach. The smaller it is, the fewer moves are left
    /// out.
    pub(super) fn guided(
        &mut self,
        worker: &mut Worker,
        board: &Goban,
        walls: ByPlayer<Points>,
        plan: &Plan,
    ) -> Result<Option<SharedRegion>> {
        let empty_points = plan.area & board.empty();
        let size = empty_points.count();
        if size > plan.effort.guided_points() || self.is_like_abandoned(empty_points, plan.effort) {
            return Ok(None);
        }
        let Some(area) = Area::from_plan(board, walls, plan) else {
            return Ok(None);
        };
        let local = &area.local;
        let assumptions = Assumptions {
            rim: ByPlayer::from_fn(|owner| local.numbered(plan.rim[owner])),
            living: ByPlayer::from_fn(|owner| local.numbered(board.stones[owner] & plan.agreed)),
            eye_space: local.numbered(plan.eye_space),
        };

        // Only following every move tells the eyes of a seki from its neutral points, as area
        // scoring needs.
        if size <= SEKI_POINTS
            && area.could_be_seki()
            && let Some(region) = self.search(worker, &area, None, Effort::Brief.steps())?
            && region.borrow().bounds.exact().is_some()
        {
            return Ok(Some(region));
        }

        if size <= THOROUGH_POINTS {
            let every_move = Some(Assumptions {
                eye_space: area.state.points,
                ..assumptions
            });
            if let Some(region) = self.search(worker, &area, every_move, Effort::Brief.steps())? {
                return Ok(Some(region));
            }
        }

        let region = self.search(worker, &area, Some(assumptions), plan.effort.steps())?;
        if region.is_none() && size >= NEVER_TOO_LARGE {
            self.abandoned.push(Abandoned {
                empty_points,
                effort: plan.effort,
            });
        }
        Ok(region)
    }

    /// A move or so in a region that was too large seldom brings it within reach.
    fn is_like_abandoned(&self, empty_points: Points, effort: Effort) -> bool {
        self.abandoned.iter().any(|earlier| {
            earlier.effort >= effort && (earlier.empty_points - empty_points).count() <= 1
        })
    }

    fn search(
        &mut self,
        worker: &mut Worker,
        area: &Area,
        assumptions: Option<Assumptions>,
        steps: u64,
    ) -> Result<Option<SharedRegion>> {
        let key = area.key(assumptions);
        match self.regions.get(&key) {
            Some(Entry::Done(region)) => return Ok(Some(region.clone())),
            Some(&Entry::TooLarge { steps: spent }) if spent >= steps => return Ok(None),
            _ => {}
        }
        let attempt = worker.attempt(steps, |worker| {
            Region::study(worker, area.local.clone(), area.state, assumptions)
        })?;
        let Some(region) = attempt.flatten() else {
            self.regions.insert(key, Entry::TooLarge { steps });
            return Ok(None);
        };
        let region = Rc::new(RefCell::new(region));
        self.regions.insert(key, Entry::Done(region.clone()));
        Ok(Some(region))
    }
}
