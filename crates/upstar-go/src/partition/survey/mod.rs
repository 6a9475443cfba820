//! Which stones and points of a large area can be taken for granted, by reading.
//!
//! A chain that seems alive is a wall only if it cannot be captured after the other player has
//! filled the neutral points and pushed in, and its group has two eyes even then. Everything that a
//! successful attack touches stays in play, and so does every point that both players can reach.

mod influence;
mod level;
mod life;
mod surroundings;

use upstar_value::{ByPlayer, Player, Result, Worker};

use super::result::Partition;
use crate::board::Goban;
use crate::points::{Adjacency, PointSet, Points, of_either};
use crate::reading::Proofs;
use influence::REACH;
pub(super) use influence::Survey;
pub(super) use level::{CLEAR, LEVELS};
pub(super) use surroundings::LARGE_WALL;

/// A place with up to so many empty points in and round it is cheap to play out.
const CRAMPED: u32 = 4;

/// What a survey takes for granted.
pub(super) struct Findings {
    safe: Points,
    /// Those of them that have not been read with their outside liberties filled.
    untested: Points,
    seem_dead: Points,
    territory: ByPlayer<Points>,
    /// The stones that seem alive.
    pub(super) living: Points,
    /// The places with so few empty points that stones there have to show their life.
    pub(super) cramped: Points,
    /// The points inside groups whose eyes are in doubt.
    pub(super) eye_space: Points,
    /// The points of each player's territory that the other reaches with one more step.
    pub(super) hinterland: ByPlayer<Points>,
}

impl Findings {
    pub(super) fn apply(&self, board: &Goban, partition: &mut Partition) {
        partition.assumed |= self.safe;
        partition.seem_dead |= self.seem_dead;
        partition.suspect |= self.untested | (self.safe & partition.doubtful_eyes);
        partition.doubtful_eyes |= self.eye_space;
        for owner in Player::BOTH {
            // Territory that leads off a partial diagram is not counted.
            let territory = self.territory[owner];
            let exits = board.border | board.neighbours(partition.outside[owner]);
            let outside = board.flood(territory & exits, territory);
            partition.outside[owner] |= outside;
            partition.territory[owner] |= territory - outside;
            partition.assumed_territory |= territory - outside;
        }
    }
}

impl Survey<'_> {
    /// What can be taken for granted.
    pub(super) fn run(mut self, worker: &mut Worker, proofs: &mut Proofs) -> Result<Findings> {
        let board = self.board;

        // 1. More dead stones, by reading.
        for owner in Player::BOTH {
            let doomed = self.doomed_invaders(worker, proofs, owner)?;
            self.dead |= doomed;
        }
        let living_stones = (self.area & board.all_stones()) - self.dead;

        // 2. The frontier is what seems to be neither player's.
        let owned = self.owned();
        let mut in_play = self.area - living_stones - of_either(owned);

        // 3. The chains that can be captured, and the groups that may lack two eyes.
        let mut eye_space = Points::NONE;
        for defender in Player::BOTH {
            let attacked = self.under_attack(worker, defender)?;
            eye_space |= self.unsettled_groups(worker, proofs, defender, attacked)?;
            in_play |= attacked;
        }
        eye_space |= self.possible_sekis();

        // 4. What those cannot be searched without. All else is taken for granted.
        let in_play = self.with_surroundings(in_play | eye_space, owned);
        let safe = living_stones - in_play;

        let is_cramped = |&place: &Points| {
            let empty_points = board.liberties(place) | (place & board.empty());
            empty_points.count() <= CRAMPED
        };
        let depth = REACH + u32::from(self.level.is_deep);
        Ok(Findings {
            safe,
            untested: self.untested(safe),
            seem_dead: self.dead & self.area,
            territory: ByPlayer::from_fn(|owner| owned[owner] - in_play),
            living: self.owned_stones(CLEAR) - self.dead,
            cramped: board.components(in_play).filter(is_cramped).collect(),
            eye_space,
            hinterland: ByPlayer::from_fn(|owner| self.reach(owner.opponent(), depth)),
        })
    }

    /// The chains among the `safe` stones that have outside liberties, and too many liberties in
    /// all to have been read with those filled.
    fn untested(&self, safe: Points) -> Points {
        let mut untested = Points::NONE;
        for (owner, chain) in self.board.chains() {
            let liberties = self.board.liberties(chain);
            if chain.intersects(safe)
                && liberties.count() > self.level.weak_liberties
                && liberties.intersects(self.outside_liberties(owner))
            {
                untested |= chain;
            }
        }
        untested
    }
}
