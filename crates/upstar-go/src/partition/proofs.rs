//! The stones and the territory that are safe beyond doubt.

use upstar_value::{Player, Result, Worker};

use super::{Cutter, Effort};
use crate::board::Goban;
use crate::points::{Layout, Points, Set};
use crate::reading::{Claim, Ownership, Safety};

/// Where assumptions are allowed, a proof gets this share of the steps of a search.
const SHARE_OF_STEPS: u64 = 25;
const STEPS_WHEN_STRICT: u64 = 40_000_000;

/// The stones that are safe by Benson's test, and those that are by going on beyond the border or by the user's word.
pub(crate) fn sure_stones(board: &Goban, marked: Points, dead: Points) -> (Points, Points) {
    let given = board.chains_at(board.border | marked) - dead;
    let alive = |player: Player| {
        let stones = board.stones[player];
        let exposed = board.border | given & board.stones[player.opponent()];
        board.unconditionally_alive(
            stones - given,
            board.points - stones,
            board.empty(),
            exposed,
        )
    };
    (Player::BOTH.into_iter().map(alive).collect(), given)
}

impl Effort {
    /// The most empty points in a claim that is worth a try.
    fn claim_points(self, is_strict: bool) -> u32 {
        match self {
            _ if is_strict => 24,
            Effort::Usual => 10,
            _ => 18,
        }
    }
}

impl Cutter<'_> {
    /// Proves what it can among some points by alternating play, and says whether that was anything.
    pub(super) fn prove_safety(&mut self, worker: &mut Worker, points: Points) -> Result<bool> {
        let board = &self.scene.board;
        let is_strict = self.policy.is_strict;
        let steps = if is_strict {
            STEPS_WHEN_STRICT
        } else {
            self.effort().steps() / SHARE_OF_STEPS
        };
        // The guess only chooses what to try.
        let ownership = self.ownership(worker)?;
        let most_points = self.effort().claim_points(is_strict);
        let mut has_proved = false;
        'claims: loop {
            let mut claims: Vec<Claim> = Player::BOTH
                .into_iter()
                .flat_map(|owner| self.claims(owner, points, &ownership, most_points))
                .collect();
            claims.sort_by_key(|claim| (claim.space & board.empty()).count());
            for claim in claims {
                if self.library.proofs.test(worker, board, claim, steps)? == Safety::Proved {
                    self.cut.proved = self.cut.proved | claim.chains;
                    self.cut.territory[claim.owner] = self.cut.territory[claim.owner] | claim.space;
                    self.cut.hides_threats |= !claim.space.is_empty();
                    has_proved = true;
                    continue 'claims;
                }
            }
            return Ok(has_proved);
        }
    }

    /// Each enclosed space with the chains round it, and each set of spaces that share chains.
    fn claims(
        &self,
        owner: Player,
        points: Points,
        ownership: &Ownership,
        most_points: u32,
    ) -> Vec<Claim> {
        let board = &self.scene.board;
        let walls = self.cut.walls(board);
        let own = board.stones[owner];
        let open = points - walls[owner] - walls[owner.opponent()];
        let unsafe_stones = own & open;
        let exposed = board.border | board.around(walls[owner.opponent()]) | (board.points - open);
        let is_enclosed = |space: &Points| {
            !space.meets(exposed)
                && ownership.share(owner, *space) > 0.0
                && (*space & board.empty()).count() <= most_points
        };
        let spaces: Points = board
            .pieces(board.points - own)
            .filter(is_enclosed)
            .collect();
        let claim = |space: Points| {
            let chains = board.flood(board.around(space) & unsafe_stones, unsafe_stones);
            Claim {
                owner,
                chains,
                space,
                anchors: walls[owner] & own & board.around(space),
                keeps_space: true,
            }
        };
        let groups = board
            .pieces(spaces | unsafe_stones)
            .map(|group| group & spaces);
        let mut claims: Vec<Claim> = board.pieces(spaces).chain(groups).map(claim).collect();
        claims.retain(|claim| {
            let is_marked_dead =
                claim.chains.meets(self.scene.dead) || claim.space.meets(self.scene.safe);
            !claim.space.is_empty()
                && !is_marked_dead
                && (claim.space & board.empty()).count() <= most_points
        });
        claims
    }
}
