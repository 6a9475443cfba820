//! The steps by which a board is cut up.

use std::rc::Rc;

use upstar_value::{ByPlayer, Player, Result, Store, Worker};

use super::cache::{Plan, RegionCache};
use super::cells::cells;
use super::claims::claims;
use super::effort::{Effort, Policy};
use super::result::{Obstacle, Partition, Unvalued, Valued};
use super::sure_stones::SureStones;
use super::survey::{CLEAR, Findings, LEVELS, Survey};
use crate::board::Goban;
use crate::points::{Adjacency, PointSet, Points, of_either};
use crate::reading::{Ownership, Safety};
use crate::record::Situation;

/// An emptier board is no endgame, and nothing is assumed about it.
const MOST_POINTS_FOR_A_STONE: u32 = 6;
/// An area of up to so many empty points can afford to be searched a step further all round.
const SMALL_FIGHT: u32 = 5;
/// The life of a chain of up to so many stones does not make a region unsettled.
const FEW_STONES: u32 = 2;

struct Partitioner<'a> {
    situation: &'a Situation,
    board: &'a Goban,
    cache: &'a mut RegionCache,
    policy: Policy,
    /// The guess at who will own each point, which is made when it is first needed.
    ownership: Option<Rc<Ownership>>,
    /// The points of territory that are counted in a region.
    rims: Points,
    partition: Partition,
}

impl Partition {
    pub(crate) fn new(
        worker: &mut Worker,
        situation: &Situation,
        cache: &mut RegionCache,
        mut policy: Policy,
    ) -> Result<Partition> {
        let board = &situation.board;
        let is_early = board.all_stones().count() * MOST_POINTS_FOR_A_STONE < board.points.count();
        policy.is_strict |= is_early;
        cache.make_room(worker);

        // 1. The stones that are safe without search.
        let SureStones { proved, given } = SureStones::new(board, situation.safe, situation.dead);
        let mut partitioner = Partitioner {
            situation,
            board,
            cache,
            policy,
            ownership: None,
            rims: Points::NONE,
            partition: Partition {
                proved,
                given,
                seem_dead: situation.dead,
                ..Partition::default()
            },
        };

        // 2. The areas between those that need no assumption.
        let mut too_large = partitioner.count_exactly(worker, board.points)?;

        // 3. The same again, between the stones that are safe by alternating play.
        if !too_large.is_empty() && !is_early && partitioner.prove_safety(worker, too_large)? {
            too_large = partitioner.count_exactly(worker, too_large)?;
        }

        // 4. The rest, by reading.
        for area in board.components(too_large) {
            partitioner.assume(worker, area, 0)?;
        }
        if policy.outline.is_some() {
            partitioner.take_won_regions_as_territory(worker.store());
        }
        Ok(partitioner.finish())
    }
}

impl Partitioner<'_> {
    /// A region is counted whole, but territory point by point. So where search has found that one
    /// player owns all of a region, an outline that cuts it must see it as territory.
    fn take_won_regions_as_territory(&mut self, store: &Store) {
        for valued in std::mem::take(&mut self.partition.regions) {
            let Some(owner) = valued.sole_owner(self.board, store) else {
                self.partition.regions.push(valued);
                continue;
            };
            self.rims -= valued.points;
            self.partition.territory[owner] |= valued.points;
            self.partition.seem_dead |= valued.points & self.board.stones[owner.opponent()];
            self.partition.hides_threats = true;
            if !valued.region.borrow().is_proved() {
                self.partition.assumed_territory |= valued.points;
            }
        }
    }

    fn finish(self) -> Partition {
        let mut partition = self.partition;
        partition.extent = self.policy.extent(self.board) | partition.searched();
        let beyond_extent = self.board.points - partition.extent;
        partition.assumed_territory -= self.rims | beyond_extent;
        for player in Player::BOTH {
            let beyond = partition.territory[player] & beyond_extent;
            partition.outside[player] |= beyond;
            partition.territory[player] -= beyond;
            partition.territory[player] -= self.rims;
            partition.outside[player] -= self.rims;
        }
        partition
            .regions
            .sort_by_key(|valued| valued.points.first());
        partition
            .unvalued
            .sort_by_key(|unvalued| unvalued.points.first());
        partition
    }

    fn walls(&self) -> ByPlayer<Points> {
        self.partition.walls(self.board)
    }

    /// The connected areas of those points that are still in play, and are asked about.
    fn areas(&self, points: Points) -> Vec<Points> {
        let areas = self.board.components(points - of_either(self.walls()));
        areas
            .filter(|&area| self.policy.is_asked_about(area))
            .collect()
    }

    fn ownership(&mut self, worker: &mut Worker) -> Result<Rc<Ownership>> {
        if let Some(ownership) = &self.ownership {
            return Ok(ownership.clone());
        }
        let safe = self.partition.safe();
        let guess = Ownership::guess(worker, self.board, safe, self.situation.dead)?;
        Ok(self.ownership.insert(Rc::new(guess)).clone())
    }

    /// Whether an area is closed, and has no stone that the user has marked dead, which a search
    /// might bring to life.
    fn can_search(&self, area: Points) -> bool {
        !area.intersects(self.board.border | self.situation.dead)
    }

    /// Deals with the areas that need no assumption, and returns the points of the others.
    fn count_exactly(&mut self, worker: &mut Worker, points: Points) -> Result<Points> {
        let mut too_large = Points::NONE;
        for area in self.areas(points) {
            if !self.try_as_territory(area) && !self.try_exact_search(worker, area)? {
                too_large |= area;
            }
        }
        Ok(too_large)
    }

    /// Counts an area as territory if only one player has safe stones there, and either there is
    /// no room for two eyes or the user has marked every stone in it dead. Says whether it did.
    fn try_as_territory(&mut self, area: Points) -> bool {
        let board = self.board;
        let walls = self.walls();
        let guarded = ByPlayer::from_fn(|player| board.neighbours(walls[player]) & area);
        let is_alone =
            |&player: &Player| !guarded[player].is_empty() && guarded[player.opponent()].is_empty();
        let Some(owner) = Player::BOTH.into_iter().find(is_alone) else {
            return false;
        };

        let stones = area & board.all_stones();
        if area.intersects(board.border) {
            if stones.is_empty() {
                self.partition.outside[owner] |= area;
            }
            return stones.is_empty();
        }
        let marked_dead = self.situation.dead & board.stones[owner.opponent()];
        let is_marked = !stones.is_empty() && (stones - marked_dead).is_empty();
        let is_territory = is_marked || !board.has_room_for_eyes(area, guarded[owner]);
        if is_territory {
            self.partition.territory[owner] |= area;
        }
        is_territory
    }

    /// Follows every move in an area, and says whether that was within reach.
    fn try_exact_search(&mut self, worker: &mut Worker, points: Points) -> Result<bool> {
        if !self.can_search(points) {
            return Ok(false);
        }
        let walls = self.walls();
        let Some(region) = self
            .cache
            .exact(worker, self.board, walls, points, self.policy)?
        else {
            return Ok(false);
        };
        if region.borrow().is_valued() {
            self.partition.regions.push(Valued { points, region });
        } else {
            let obstacle = Obstacle::Cycle;
            self.partition.unvalued.push(Unvalued { points, obstacle });
        }
        Ok(true)
    }

    /// Proves what it can among some points by alternating play, and says whether that was
    /// anything.
    fn prove_safety(&mut self, worker: &mut Worker, points: Points) -> Result<bool> {
        let ownership = self.ownership(worker)?;
        let mut has_proved = false;
        // Each proof makes walls that the next may lean on.
        while self.prove_one_claim(worker, points, &ownership)? {
            has_proved = true;
        }
        Ok(has_proved)
    }

    fn prove_one_claim(
        &mut self,
        worker: &mut Worker,
        points: Points,
        ownership: &Ownership,
    ) -> Result<bool> {
        let limits = self.policy.proof_limits(self.board);
        let partition = &mut self.partition;
        for claim in claims(
            self.situation,
            partition,
            ownership,
            points,
            limits.empty_points,
        ) {
            if self
                .cache
                .proofs
                .test(worker, self.board, claim, limits.steps)?
                == Safety::Proved
            {
                partition.proved |= claim.chains;
                partition.territory[claim.owner] |= claim.space;
                partition.hides_threats = true;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Takes more for granted about an area that could not be counted, at one of the [`LEVELS`],
    /// and goes on with what is left of it.
    fn assume(&mut self, worker: &mut Worker, area: Points, level: usize) -> Result<()> {
        let board = self.board;
        if self.policy.is_strict || level == LEVELS.len() {
            let obstacle = self.obstacle(area);
            self.partition.unvalued.push(Unvalued {
                points: area,
                obstacle,
            });
            return Ok(());
        }

        let ownership = self.ownership(worker)?;
        let survey = Survey::new(
            self.situation,
            &self.partition,
            &ownership,
            area,
            LEVELS[level],
        );
        let findings = survey.run(worker, &mut self.cache.proofs)?;
        findings.apply(board, &mut self.partition);

        let mut effort = self.policy.effort(board);
        if level + 1 == LEVELS.len() {
            effort = effort.max(Effort::Patient);
        }
        let mut all_cells = Vec::new();
        for area in self.areas(area) {
            all_cells.extend(cells(board, area, &findings, self.partition.seem_dead));
        }
        for cell in all_cells {
            // A frontier that runs off a partial diagram belongs to the rest of the board.
            let runs_off = (cell | board.neighbours(cell)).intersects(board.border & board.empty())
                && !cell.intersects(board.all_stones());
            if runs_off || !self.policy.is_asked_about(cell) {
                continue;
            }
            if !self.try_guided_search(worker, cell, &findings, effort)? {
                self.assume(worker, cell, level + 1)?;
            }
        }
        Ok(())
    }

    /// Searches a cell under what a survey takes for granted, and says whether it got a value.
    fn try_guided_search(
        &mut self,
        worker: &mut Worker,
        cell: Points,
        findings: &Findings,
        effort: Effort,
    ) -> Result<bool> {
        let ring = self.ring(cell, findings.hinterland);
        let area = cell | ring;
        if !self.can_search(area) {
            return Ok(false);
        }
        let plan = Plan {
            area,
            rim: self.rim(area),
            living: findings.living,
            agreed: findings.living - findings.cramped,
            eye_space: findings.eye_space,
            effort,
        };
        let walls = self.walls();
        let region = self.cache.guided(worker, self.board, walls, &plan)?;
        let Some(region) = region.filter(|region| region.borrow().is_valued()) else {
            return Ok(false);
        };
        let rim = of_either(plan.rim);
        self.rims |= rim | ring;
        let points = area | rim;
        self.partition.regions.push(Valued { points, region });
        Ok(true)
    }

    /// The points of assumed territory that touch an area, and no other.
    fn rim(&self, area: Points) -> ByPlayer<Points> {
        let Partitioner {
            board, partition, ..
        } = self;
        let beside_others = board.neighbours(board.points - area - of_either(self.walls()));
        let free = board.liberties(area) - beside_others - board.border - area - self.rims;
        ByPlayer::from_fn(|owner| {
            let assumed = partition.territory[owner] & partition.assumed_territory;
            (assumed | partition.outside[owner]) & free
        })
    }

    /// The points of an area's rim that are searched like its own: those in the `hinterland` or,
    /// round a small area with stones in play, all of them.
    fn ring(&self, area: Points, hinterland: ByPlayer<Points>) -> Points {
        let rim = self.rim(area);
        let is_small_fight = area.intersects(self.board.all_stones())
            && (area & self.board.empty()).count() <= SMALL_FIGHT;
        if is_small_fight {
            return of_either(rim);
        }
        of_either(ByPlayer::from_fn(|owner| rim[owner] & hinterland[owner]))
    }

    /// Why an area could not be counted.
    fn obstacle(&self, area: Points) -> Obstacle {
        let has_doubtful_group = self.ownership.as_ref().is_some_and(|ownership| {
            self.board.chains_among(area).any(|chain| {
                chain.count() > FEW_STONES && ownership.share(Player::Left, chain).abs() <= CLEAR
            })
        });
        if has_doubtful_group {
            Obstacle::Unsettled
        } else if area.intersects(self.board.border) {
            Obstacle::Open
        } else {
            Obstacle::TooLarge
        }
    }
}
