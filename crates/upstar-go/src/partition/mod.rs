//! Cutting the board into safe stones, settled territory and independent regions.
//!
//! As little as possible is assumed. Each area is first tried between the stones that are proved safe. One that
//! is too large is surveyed by reading, and then again with more taken for granted.

mod cells;
mod proofs;
mod studies;
mod survey;

use std::cell::RefCell;
use std::rc::Rc;

use upstar_value::{ByPlayer, Player, Result, Worker};

use crate::board::Goban;
use crate::points::{Layout, Points, Set};
use crate::reading::Ownership;
use crate::record::Scene;
use crate::region::Region;
use cells::cells;
pub(crate) use proofs::sure_stones;
pub(crate) use studies::Library;
use studies::{Effort, Plan};
use survey::{Findings, LEVELS, Survey};

/// An emptier board is no endgame, and nothing is assumed about it.
const MOST_POINTS_FOR_A_STONE: u32 = 6;
/// A board or a diagram of up to so many points has few areas, so each is worth a long search.
const SMALL_BOARD: u32 = 81;
/// An area of up to so many empty points can afford to be searched a step further all round.
const SMALL_FIGHT: u32 = 5;

pub(crate) type Shared = Rc<RefCell<Region>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trouble {
    TooLarge,
    /// It holds a group whose life is in doubt, and is too large to tell.
    Unsettled,
    /// Play can go round in more than a ko.
    Cycle,
    /// It goes on beyond a partial diagram.
    Open,
}

#[derive(Default)]
pub(crate) struct Partition {
    /// Stones that pass Benson's test, or are safe by alternating play.
    pub(crate) proved: Points,
    /// Stones that are safe because the user says so, or because they go on beyond the border.
    pub(crate) given: Points,
    pub(crate) assumed: Points,
    /// Those of them that reading can attack once the neutral points are filled, or has not tried.
    pub(crate) suspect: Points,
    /// The groups that some survey did not find two eyes for.
    doubtful_eyes: Points,
    /// Each player's territory that is counted without search, with the dead stones in it.
    pub(crate) territory: ByPlayer<Points>,
    /// That part of it which follows neither from the safe stones nor from the user's marks.
    pub(crate) assumed_territory: Points,
    /// Whether some territory is safe only if its owner answers, so that it may hold ko threats.
    pub(crate) hides_threats: bool,
    /// The stones that seem dead, in a region or not.
    pub(crate) seem_dead: Points,
    /// What lies open to the rest of a partial board, and is not counted.
    pub(crate) outside: ByPlayer<Points>,
    pub(crate) regions: Vec<(Points, Shared)>,
    pub(crate) unvalued: Vec<(Points, Trouble)>,
}

/// How a board is to be cut.
#[derive(Clone, Copy, Default)]
pub(crate) struct Policy {
    pub(crate) is_strict: bool,
    /// If one region is to be studied, a point of it.
    pub(crate) focus: Option<usize>,
}

struct Cutter<'a> {
    scene: &'a Scene,
    library: &'a mut Library,
    policy: Policy,
    ownership: Option<Rc<Ownership>>,
    /// The points of territory that are counted in a region.
    rims: Points,
    cut: Partition,
}

impl Partition {
    pub(crate) fn new(
        worker: &mut Worker,
        scene: &Scene,
        library: &mut Library,
        policy: Policy,
    ) -> Result<Partition> {
        let board = &scene.board;
        let is_early = board.all_stones().count() * MOST_POINTS_FOR_A_STONE < board.points.count();
        let policy = Policy {
            is_strict: policy.is_strict || is_early,
            ..policy
        };
        library.make_room(worker);
        let (proved, given) = sure_stones(board, scene.safe, scene.dead);
        let cut = Partition {
            proved,
            given,
            seem_dead: scene.dead,
            ..Partition::default()
        };
        let mut cutter = Cutter {
            scene,
            library,
            policy,
            ownership: None,
            rims: Points::default(),
            cut,
        };
        cutter.prove_and_cut(worker, is_early)?;
        let Cutter { mut cut, rims, .. } = cutter;
        cut.assumed_territory = cut.assumed_territory - rims;
        cut.territory = ByPlayer(cut.territory.0.map(|points| points - rims));
        cut.outside = ByPlayer(cut.outside.0.map(|points| points - rims));
        cut.regions.sort_by_key(|(points, _)| points.first());
        cut.unvalued.sort_by_key(|(points, _)| points.first());
        Ok(cut)
    }

    pub(crate) fn safe(&self) -> Points {
        self.proved | self.given | self.assumed
    }

    /// For each player, the safe stones and the points that count as such.
    fn walls(&self, board: &Goban) -> ByPlayer<Points> {
        ByPlayer::from_fn(|player| {
            self.safe() & board.stones[player] | self.territory[player] | self.outside[player]
        })
    }

    pub(crate) fn shared(&self) -> Vec<Shared> {
        self.regions
            .iter()
            .map(|(_, region)| region.clone())
            .collect()
    }

    /// The stones that are counted as dead without search.
    pub(crate) fn dead(&self, board: &Goban) -> Points {
        Player::BOTH
            .into_iter()
            .map(|player| self.territory[player] & board.stones[player.opponent()])
            .collect()
    }

    pub(crate) fn unvalued_points(&self) -> Points {
        self.unvalued.iter().map(|&(points, _)| points).collect()
    }

    /// The points whose owner is not counted: those outside, without a value, or not asked about.
    pub(crate) fn uncounted(&self, board: &Goban) -> Points {
        board.points
            - self.safe()
            - self.territory[Player::Left]
            - self.territory[Player::Right]
            - self.searched()
    }

    /// The points of the regions that have a value.
    pub(crate) fn searched(&self) -> Points {
        self.regions.iter().map(|&(points, _)| points).collect()
    }

    /// Whether nothing is assumed, and every move of every region is followed.
    pub(crate) fn is_proved(&self) -> bool {
        (self.assumed | self.assumed_territory).is_empty()
            && self
                .regions
                .iter()
                .all(|(_, region)| region.borrow().is_proved())
    }

    /// Black's lead in the territory, with its dead stones.
    pub(crate) fn territory_lead(&self, board: &Goban) -> i64 {
        let points = |player: Player| {
            let territory = self.territory[player];
            let dead = territory & board.stones[player.opponent()];
            i64::from((territory - board.stones[player]).count() + dead.count())
        };
        points(Player::Left) - points(Player::Right)
    }
}

impl Cutter<'_> {
    fn prove_and_cut(&mut self, worker: &mut Worker, is_early: bool) -> Result<()> {
        let board = &self.scene.board;
        let mut large = self.areas_too_large(worker, board.points)?;
        if !large.is_empty() && !is_early && self.prove_safety(worker, large)? {
            large = self.areas_too_large(worker, large)?;
        }
        for area in board.pieces(large) {
            self.assume(worker, area, 0)?;
        }
        Ok(())
    }

    /// The connected areas of those points that are still in play, and are asked about.
    fn areas(&self, points: Points) -> Vec<Points> {
        let board = &self.scene.board;
        let ByPlayer([black, white]) = self.cut.walls(board);
        let is_wanted = |area: &Points| self.policy.focus.is_none_or(|point| area.has(point));
        board
            .pieces(points - black - white)
            .filter(is_wanted)
            .collect()
    }

    /// The guess at who will own each point, which is made when it is first needed.
    fn ownership(&mut self, worker: &mut Worker) -> Result<Rc<Ownership>> {
        let ownership = match self.ownership.take() {
            Some(ownership) => ownership,
            None => Rc::new(Ownership::guess(
                worker,
                &self.scene.board,
                self.cut.safe(),
                self.scene.dead,
            )?),
        };
        Ok(self.ownership.insert(ownership).clone())
    }

    fn effort(&self) -> Effort {
        match self.policy {
            Policy { focus: Some(_), .. } => Effort::Utmost,
            Policy {
                is_strict: true, ..
            } => Effort::Patient,
            _ if self.scene.board.points.count() <= SMALL_BOARD => Effort::Patient,
            _ => Effort::Usual,
        }
    }

    /// Deals with the areas that need no assumption, and returns the points of the others.
    fn areas_too_large(&mut self, worker: &mut Worker, points: Points) -> Result<Points> {
        let mut large = Points::default();
        for area in self.areas(points) {
            let plan = Plan {
                area,
                rim: ByPlayer::default(),
                assumes: false,
                living: Points::default(),
                agreed: Points::default(),
                eye_space: Points::default(),
                effort: self.effort(),
            };
            if !self.is_sure_territory(area) && !self.is_region(worker, plan)? {
                large = large | area;
            }
        }
        Ok(large)
    }

    /// Counts an area as territory if only one player has safe stones there, and either there is no room for
    /// two eyes or the user has marked every stone in it dead.
    fn is_sure_territory(&mut self, area: Points) -> bool {
        let Scene { board, dead, .. } = self.scene;
        let walls = self.cut.walls(board);
        let near = ByPlayer::from_fn(|player| board.around(walls[player]) & area);
        let is_alone =
            |&player: &Player| !near[player].is_empty() && near[player.opponent()].is_empty();
        let Some(owner) = Player::BOTH.into_iter().find(is_alone) else {
            return false;
        };
        let stones = area & board.all_stones();
        if area.meets(board.border) {
            if stones.is_empty() {
                self.cut.outside[owner] = self.cut.outside[owner] | area;
            }
            return stones.is_empty();
        }
        let is_marked =
            !stones.is_empty() && (stones - (*dead & board.stones[owner.opponent()])).is_empty();
        let is_sure = is_marked || !board.has_room_for_eyes(area, near[owner]);
        if is_sure {
            self.cut.territory[owner] = self.cut.territory[owner] | area;
        }
        is_sure
    }

    /// Searches an area, and says whether that was within reach.
    fn is_region(&mut self, worker: &mut Worker, plan: Plan) -> Result<bool> {
        let Scene { board, dead, .. } = self.scene;
        if plan.area.meets(board.border | *dead) {
            return Ok(false);
        }
        let walls = self.cut.walls(board);
        let Some(region) = self
            .library
            .study(worker, board, walls, plan, self.policy.is_strict)?
        else {
            return Ok(false);
        };
        if region.borrow().is_valued() {
            let rim = plan.rim[Player::Left] | plan.rim[Player::Right];
            self.rims = self.rims | rim;
            self.cut.regions.push((plan.area | rim, region));
        } else if plan.assumes {
            return Ok(false);
        } else {
            self.cut.unvalued.push((plan.area, Trouble::Cycle));
        }
        Ok(true)
    }

    /// The points of assumed territory that touch an area, and no other.
    fn rim(&self, area: Points) -> ByPlayer<Points> {
        let board = &self.scene.board;
        let ByPlayer([black, white]) = self.cut.walls(board);
        let elsewhere = board.around(board.points - area - black - white);
        ByPlayer::from_fn(|owner| {
            let spaces =
                self.cut.territory[owner] & self.cut.assumed_territory | self.cut.outside[owner];
            (spaces & board.liberties(area)) - elsewhere - board.border - area - self.rims
        })
    }

    /// The points of an area's rim that are searched like its own: those in the `hinterland` or, round a small
    /// area with stones in play, all of them.
    fn ring(&self, area: Points, hinterland: ByPlayer<Points>) -> Points {
        let board = &self.scene.board;
        let rim = self.rim(area);
        let is_small_fight =
            area.meets(board.all_stones()) && (area & board.empty()).count() <= SMALL_FIGHT;
        Player::BOTH
            .into_iter()
            .map(|owner| {
                if is_small_fight {
                    rim[owner]
                } else {
                    rim[owner] & hinterland[owner]
                }
            })
            .collect()
    }

    /// Takes more for granted about an area that could not be counted, and goes on with what is left of it.
    fn assume(&mut self, worker: &mut Worker, area: Points, level: usize) -> Result<()> {
        let board = &self.scene.board;
        if self.policy.is_strict || level == LEVELS.len() {
            self.cut.unvalued.push((area, self.trouble(area)));
            return Ok(());
        }
        let ownership = self.ownership(worker)?;
        let survey = Survey {
            scene: self.scene,
            cut: &self.cut,
            ownership: &ownership,
            area,
            level: LEVELS[level],
        };
        let findings = survey.run(worker, &mut self.library.proofs)?;
        findings.apply(board, &mut self.cut);

        let areas = self
            .areas(area)
            .into_iter()
            .flat_map(|area| cells(board, area, &findings, self.cut.seem_dead));
        let is_wanted = |cell: &Points| self.policy.focus.is_none_or(|point| cell.has(point));
        for area in areas.filter(is_wanted).collect::<Vec<_>>() {
            // A frontier that runs off a partial diagram belongs to the rest of the board.
            if (area | board.around(area)).meets(board.border & board.empty())
                && !area.meets(board.all_stones())
            {
                continue;
            }
            let is_last = level + 1 == LEVELS.len();
            let effort = if is_last {
                self.effort().max(Effort::Patient)
            } else {
                self.effort()
            };
            let Findings {
                living,
                cramped,
                eye_space,
                hinterland,
                ..
            } = findings;
            let ring = self.ring(area, hinterland);
            let plan = Plan {
                area: area | ring,
                rim: self.rim(area | ring),
                assumes: true,
                living,
                agreed: living - cramped,
                eye_space,
                effort,
            };
            if self.is_region(worker, plan)? {
                self.rims = self.rims | ring;
            } else {
                self.assume(worker, area, level + 1)?;
            }
        }
        Ok(())
    }

    fn trouble(&self, area: Points) -> Trouble {
        let board = &self.scene.board;
        let is_in_doubt = |ownership: &Ownership| {
            let chains = board.chains_among(area).filter(|chain| chain.count() > 2);
            chains
                .into_iter()
                .any(|chain| ownership.share(Player::Left, chain).abs() <= survey::CLEAR)
        };
        if self.ownership.as_deref().is_some_and(is_in_doubt) {
            Trouble::Unsettled
        } else if area.meets(board.border) {
            Trouble::Open
        } else {
            Trouble::TooLarge
        }
    }
}
