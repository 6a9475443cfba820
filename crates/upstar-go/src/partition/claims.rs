//! The claims of safety that are worth trying to prove.

use upstar_value::Player;

use super::result::Partition;
use crate::points::{Adjacency, PointSet, Points, of_either};
use crate::reading::{Claim, Ownership};
use crate::record::Situation;

/// The claims among some points that have at most so many empty ones, the smallest first: each
/// enclosed space with the chains round it, and each set of spaces that share chains.
/// The `ownership` only chooses what to try.
pub(super) fn claims(
    situation: &Situation,
    partition: &Partition,
    ownership: &Ownership,
    points: Points,
    most_empty: u32,
) -> Vec<Claim> {
    let board = &situation.board;
    let walls = partition.walls(board);
    let in_play = points - of_either(walls);
    let empty_points = |space: Points| (space & board.empty()).count();

    let mut claims = Vec::new();
    for owner in Player::BOTH {
        let own = board.stones[owner];
        let unsafe_stones = own & in_play;
        let exposed =
            board.border | board.neighbours(walls[owner.opponent()]) | (board.points - in_play);
        let is_enclosed = |&space: &Points| {
            !space.intersects(exposed)
                && ownership.share(owner, space) > 0.0
                && empty_points(space) <= most_empty
        };
        let enclosed: Points = board
            .components(board.points - own)
            .filter(is_enclosed)
            .collect();
        let groups = board.components(enclosed | unsafe_stones);
        let spaces_of_groups = groups.map(|group| group & enclosed);

        for space in board.components(enclosed).chain(spaces_of_groups) {
            let near = board.neighbours(space);
            let chains = board.flood(near & unsafe_stones, unsafe_stones);
            let contradicts_marks =
                chains.intersects(situation.dead) || space.intersects(situation.safe);
            if !space.is_empty() && !contradicts_marks && empty_points(space) <= most_empty {
                claims.push(Claim {
                    owner,
                    chains,
                    space,
                    anchors: walls[owner] & own & near,
                    keeps_space: true,
                });
            }
        }
    }
    claims.sort_by_key(|claim| empty_points(claim.space));
    claims
}
