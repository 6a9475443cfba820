//! The chains and the groups of an area whose life is in doubt.

use upstar_value::{Player, Result, Worker};

use super::influence::Survey;
use super::level::{CLEAR, VERY_CLEAR};
use crate::board::Goban;
use crate::points::{Adjacency, PointSet, Points};
use crate::reading::{Claim, Proofs, Safety, Tactics};

/// A group with more empty points inside is taken to have two eyes, if it seems alive.
const AMPLE_EYE_SPACE: u32 = 14;
/// In a space with more empty points, an invasion is not read out.
const LARGEST_INVASION: u32 = 26;
const STEPS_FOR_LIFE: u64 = 1_000_000;
const STEPS_FOR_DEATH: u64 = 4_000_000;

impl Survey<'_> {
    /// The stones in doubt that cannot make two eyes among the owner's living stones, even if they
    /// start.
    pub(super) fn doomed_invaders(
        &self,
        worker: &mut Worker,
        proofs: &mut Proofs,
        owner: Player,
    ) -> Result<Points> {
        let board = self.board;
        let invading_stones = board.stones[owner.opponent()];
        let walls = self.owned_stones(CLEAR) & board.stones[owner];
        let rescuers = (self.owned_stones(VERY_CLEAR) | self.partition.safe()) & invading_stones;
        let ways_out = board.liberties(rescuers);

        let mut doomed = Points::NONE;
        for space in board.components(board.points - walls - rescuers - ways_out) {
            let invaders = (space & invading_stones & self.area) - self.dead;
            let can_escape = board
                .neighbours(space & invading_stones)
                .intersects(ways_out)
                || space.intersects(board.border);
            let is_too_large = (space & board.empty()).count() > LARGEST_INVASION;
            if invaders.is_empty() || can_escape || is_too_large {
                continue;
            }
            let claim = Claim {
                owner,
                chains: Points::NONE,
                space,
                anchors: board.neighbours(space) - space,
                keeps_space: true,
            };
            if proofs.test(worker, board, claim, STEPS_FOR_DEATH)? == Safety::Proved {
                doomed |= invaders;
            }
        }
        Ok(doomed)
    }

    /// The defender's chains that can be captured, and the points where that happens.
    pub(super) fn under_attack(&self, worker: &mut Worker, defender: Player) -> Result<Points> {
        let board = self.board;
        let in_area = self.living(defender) & self.area;
        let is_weak = |&chain: &Points| board.liberties(chain).count() <= self.level.weak_liberties;
        let weak: Points = board.chains_among(in_area).filter(is_weak).collect();
        let strong = self.living(defender) - weak;

        // The weak chains are read after the attacker has filled the neutral points near them.
        let near = board.liberties(weak) | board.liberties(board.liberties(weak));
        let filled = self.filled(defender, self.outside_liberties(defender) & near, strong);
        let smothered = weak - filled.stones[defender];
        let immortal = filled.stones[defender.opponent()] - self.dead;
        let later = attacks(worker, &filled, defender, weak - smothered, immortal)?;

        // The others are read as they stand.
        let present = self.filled(defender, Points::NONE, strong);
        let immortal = immortal & self.partition.safe();
        let now = attacks(worker, &present, defender, in_area - weak, immortal)?;
        Ok((smothered | later | now) & self.area)
    }

    /// The stones and the inner points of the defender's groups that do not surely have two eyes,
    /// once the attacker has filled every outside liberty.
    pub(super) fn unsettled_groups(
        &self,
        worker: &mut Worker,
        proofs: &mut Proofs,
        defender: Player,
        attacked: Points,
    ) -> Result<Points> {
        let safe = self.partition.safe();
        let filled = self.filled(defender, self.outside_liberties(defender), safe);
        let enemies = filled.stones[defender.opponent()];
        let living_enemies = filled.flood(enemies - self.dead, enemies);

        let mut unsettled = Points::NONE;
        for group in filled.components(filled.points - living_enemies) {
            let stones = (group & filled.stones[defender]) - self.dead;
            let is_anchored = stones.intersects(safe) || group.intersects(filled.border);
            if is_anchored || !stones.intersects(self.area) {
                continue;
            }
            let seems_alive = self.ownership.share(defender, stones) > self.level.clear;
            let chains = stones - attacked;
            // A group that is all under attack is in play already, and lives by connecting or
            // capturing.
            if seems_alive && (chains.is_empty() || !self.level.tests_eyes) {
                continue;
            }

            let mut safety = Safety::Unknown;
            if !chains.is_empty() && (group & filled.empty()).count() <= AMPLE_EYE_SPACE {
                let claim = Claim {
                    owner: defender,
                    chains,
                    space: group - chains,
                    anchors: Points::NONE,
                    keeps_space: false,
                };
                safety = proofs.test(worker, &filled, claim, STEPS_FOR_LIFE)?;
            }
            if seems_alive && safety == Safety::Refuted {
                unsettled |= group;
            } else if !seems_alive && safety != Safety::Proved {
                // Where life is in doubt, so is every move at the edge of the eye space.
                unsettled |= group | self.board.liberties(group);
            }
        }
        Ok(unsettled & self.area)
    }

    /// The chains that seem dead but cannot be approached, with the chains round them and all
    /// their liberties.
    pub(super) fn possible_sekis(&self) -> Points {
        let board = self.board;
        let seem_dead = (self.dead - self.marked_dead) & self.area;
        let mut sekis = Points::NONE;
        for (owner, chain) in board.chains() {
            if !chain.intersects(seem_dead) || chain.count() == 1 {
                continue;
            }
            let liberties = board.liberties(chain);
            let is_approach = |point| can_approach(board, owner.opponent(), chain, point);
            if !liberties.iter().any(is_approach) {
                let neighbours = board.chains_at(board.neighbours(liberties));
                sekis |= neighbours | board.liberties(neighbours);
            }
        }
        sekis & self.area
    }
}

/// Whether the attacker can fill a liberty of a chain and lose no more than that one stone.
fn can_approach(board: &Goban, attacker: Player, chain: Points, point: usize) -> bool {
    let Some(after) = board.with_move(attacker, point, Points::NONE) else {
        return false;
    };
    let approaching = after.chains_at(Points::single(point));
    let captures = !after.all_stones().intersects(chain);
    captures || after.liberties(approaching).count() > 1 || approaching.count() == 1
}

/// Those of some chains that can be captured, and the points where that happens.
fn attacks(
    worker: &mut Worker,
    board: &Goban,
    defender: Player,
    targets: Points,
    immortal: Points,
) -> Result<Points> {
    let mut tactics = Tactics::new(defender.opponent(), immortal, targets);
    let mut attacked = Points::NONE;
    for chain in board.chains_among(targets) {
        if let Some(attack) = tactics.attack(worker, board, chain)? {
            attacked |= attack.moves | (attack.victims & targets);
        }
    }
    Ok(attacked)
}
