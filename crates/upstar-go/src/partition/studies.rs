//! How far a region is searched, and the regions that have been.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use upstar_value::{ByPlayer, Player, Result, Worker, Working};

use super::Shared;
use crate::board::Goban;
use crate::points::{Points, Set};
use crate::reading::Proofs;
use crate::region::{Assumptions, LARGE_CAPTURE, Local, Region, State};

/// A chain of so many stones that seems alive is no sacrifice: if it is captured, its place is territory.
pub(super) const LARGE_WALL: u32 = 4;

/// The regions that are remembered may hold so many bytes, and this share of the memory.
const MOST_REMEMBERED: usize = 150 << 20;
const MEMORY_SHARE: usize = 4;
/// In a region with up to so many empty points, every move is tried at first.
const THOROUGH_POINTS: u32 = 9;
/// Few sekis have more empty points than this.
const SEKI_POINTS: u32 = 6;
/// A region with fewer empty points is tried, whatever became of others like it.
const NEVER_TOO_LARGE: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effort {
    /// There is a cheaper way, if this one fails.
    Brief,
    Usual,
    /// There is no other way to count the area, or there are few areas.
    Patient,
    /// It is the only one that is asked about.
    Utmost,
}

/// An area, and how to search it.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) area: Points,
    /// The points of each player's assumed territory that are searched with it, as liberties.
    pub(super) rim: ByPlayer<Points>,
    pub(super) assumes: bool,
    /// The stones that seem alive, where something is assumed.
    pub(super) living: Points,
    /// Those of them that need not show it when both have passed.
    pub(super) agreed: Points,
    /// The points inside groups whose eyes are in doubt.
    pub(super) eye_space: Points,
    pub(super) effort: Effort,
}

/// One way to search.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    /// With the outside liberties of its blocks.
    points: Points,
    rim: ByPlayer<Points>,
    state: State,
    assumes: bool,
    assumptions: Option<Assumptions>,
}

enum Study {
    Done(Shared),
    /// So many steps were not enough.
    TooLarge(u64),
}

/// What has been searched. Positions of one game share most of it.
#[derive(Default)]
pub(crate) struct Library {
    regions: FxHashMap<Key, Study>,
    /// The empty points of the guided searches that were too large.
    too_large: Vec<(Points, Effort)>,
    pub(super) proofs: Proofs,
}

impl Effort {
    pub(super) fn steps(self) -> u64 {
        match self {
            Effort::Brief => 600_000,
            Effort::Usual => 4_000_000,
            Effort::Patient => 12_000_000,
            Effort::Utmost => 250_000_000,
        }
    }

    /// The greatest [`breadth`] at which following every move is worth a try.
    fn exhaustive_breadth(self) -> u32 {
        match self {
            Effort::Brief | Effort::Usual => 10,
            Effort::Patient => 20,
            Effort::Utmost => 40,
        }
    }

    /// The most empty points at which a guided search is worth a try.
    fn guided_points(self) -> u32 {
        match self {
            Effort::Brief | Effort::Usual => 18,
            Effort::Patient => 24,
            Effort::Utmost => 44,
        }
    }
}

/// The empty points of a state. Those that touch no safe stone count three times, since they make a search far
/// larger than those along a wall.
fn breadth(state: &State) -> u32 {
    let open = state.empty() & !state.guarded[Player::Left] & !state.guarded[Player::Right];
    state.empty().count() + 2 * open.count()
}

impl Library {
    /// Forgets the regions that no analysis holds any more, if they take much memory.
    pub(super) fn make_room(&mut self, worker: &Worker) {
        if worker.store().meter().used()
            > MOST_REMEMBERED.min(worker.budget().memory() / MEMORY_SHARE)
        {
            self.regions.retain(
                |_, study| !matches!(study, Study::Done(region) if Rc::strong_count(region) == 1),
            );
        }
    }

    /// The region of a plan, if it is within reach. Every move is followed where that is feasible.
    pub(super) fn study(
        &mut self,
        worker: &mut Worker,
        board: &Goban,
        walls: ByPlayer<Points>,
        plan: Plan,
        is_strict: bool,
    ) -> Result<Option<Shared>> {
        if !plan.assumes {
            let Some((local, state)) = Local::new(board, plan.area, walls) else {
                return Ok(None);
            };
            let most = plan.effort.exhaustive_breadth() * if is_strict { 2 } else { 1 };
            if breadth(&state) > most {
                return Ok(None);
            }
            return self.search(worker, plan, local, state, None);
        }
        let ByPlayer([black_rim, white_rim]) = plan.rim;
        let is_block = |chain: &Points| {
            chain.count()
                >= if chain.meets(plan.living) {
                    LARGE_WALL
                } else {
                    LARGE_CAPTURE
                }
        };
        let blocks = board.chains_among(plan.area).filter(is_block).collect();
        let points = plan.area | black_rim | white_rim;
        // A stone beside the region that is not in it is safe, or is a block of another region.
        let walls = ByPlayer::from_fn(|player| {
            walls[player] | (board.stones[player] - walls[player.opponent()] - points)
        });
        let outside = board.empty() - points;
        let Some((mut local, mut state)) =
            Local::with_blocks(board, points, walls, blocks, outside)
        else {
            return Ok(None);
        };
        local.assumes = true;
        let rim = ByPlayer(plan.rim.0.map(|points| local.numbered(points)));
        for owner in Player::BOTH {
            state.guarded[owner] |= rim[owner];
        }
        let assumptions = Assumptions {
            rim,
            living: ByPlayer(
                board
                    .stones
                    .0
                    .map(|stones| local.numbered(stones & plan.agreed)),
            ),
            eye_space: local.numbered(plan.eye_space),
        };
        let empty = plan.area & board.empty();
        // A move or so in a region that was too large seldom brings it within reach.
        let is_like = |&(other, effort): &(Points, Effort)| {
            effort >= plan.effort && (other - empty).count() <= 1
        };
        if empty.count() > plan.effort.guided_points() || self.too_large.iter().any(is_like) {
            return Ok(None);
        }
        // Only following every move tells the eyes of a seki from its neutral points, as area scoring needs.
        let is_closed = (black_rim | white_rim).is_empty() && local.stand_ins == 0;
        if is_closed
            && empty.count() <= SEKI_POINTS
            && Player::BOTH
                .into_iter()
                .all(|player| state.stones[player] != 0)
        {
            let plan = Plan {
                effort: Effort::Brief,
                ..plan
            };
            let region = self.search(worker, plan, local.clone(), state, None)?;
            if let Some(region) = region.filter(|region| region.borrow().bounds.exact().is_some()) {
                return Ok(Some(region));
            }
        }
        if empty.count() <= THOROUGH_POINTS {
            let thorough = Assumptions {
                eye_space: state.points,
                ..assumptions
            };
            let plan = Plan {
                effort: Effort::Brief,
                ..plan
            };
            if let Some(region) = self.search(worker, plan, local.clone(), state, Some(thorough))? {
                return Ok(Some(region));
            }
        }
        let region = self.search(worker, plan, local, state, Some(assumptions))?;
        if region.is_none() && empty.count() >= NEVER_TOO_LARGE {
            self.too_large.push((empty, plan.effort));
        }
        Ok(region)
    }

    fn search(
        &mut self,
        worker: &mut Worker,
        plan: Plan,
        local: Local,
        state: State,
        assumptions: Option<Assumptions>,
    ) -> Result<Option<Shared>> {
        let outside = local
            .outside_liberties
            .iter()
            .map(|liberties| liberties.on_board);
        let key = Key {
            assumes: plan.assumes,
            points: outside.chain([plan.area]).collect(),
            rim: plan.rim,
            state,
            assumptions,
        };
        // Following every move is slower, but it is worth the wait, since nothing is assumed.
        let steps = plan.effort.steps()
            * if assumptions.is_none() && plan.effort == Effort::Patient {
                2
            } else {
                1
            };
        match self.regions.get(&key) {
            Some(Study::Done(region)) => return Ok(Some(region.clone())),
            Some(&Study::TooLarge(spent)) if spent >= steps => return Ok(None),
            _ => {}
        }
        let region = worker
            .attempt(steps, |worker| {
                Region::study(worker, local, state, assumptions)
            })?
            .flatten();
        let region = region.map(|region| Rc::new(RefCell::new(region)));
        self.regions.insert(
            key,
            region.clone().map_or(Study::TooLarge(steps), Study::Done),
        );
        Ok(region)
    }
}
