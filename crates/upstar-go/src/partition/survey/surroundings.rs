//! What has to be searched together with the points that are in play.

use upstar_value::{ByPlayer, Player};

use super::influence::{REACH, Survey};
use crate::points::{Adjacency, PointSet, Points};

/// A chain of so many stones is no sacrifice: it is worth saving, and if it is captured its place
/// is territory.
pub(crate) const LARGE_WALL: u32 = 4;
/// A dead chain keeps at most so many of its liberties in play.
const MOST_DEAD_LIBERTIES: usize = 4;
/// So small a space beside an open one is searched with it, since it may be a false eye.
const SMALL_SPACE: u32 = 2;

impl Survey<'_> {
    /// Some points in play, with the liberties of their chains, the chains that those might run
    /// to, the dead chains beside them, and the scraps of `owned` space that would be left over.
    pub(super) fn with_surroundings(&self, points: Points, owned: ByPlayer<Points>) -> Points {
        let chains = self.board.chains_at(points) - self.dead;
        let in_play = points | chains | self.board.liberties(chains);
        let in_play = self.with_weak_refuges(in_play, chains);
        let in_play = self.with_dead_chains(in_play);
        let in_play = self.with_scraps(in_play, owned);
        (in_play & self.area) - self.marked_dead
    }

    /// A chain is no refuge for the `chains` in play unless it keeps two liberties of its own.
    fn with_weak_refuges(&self, mut in_play: Points, chains: Points) -> Points {
        let board = self.board;
        for owner in Player::BOTH {
            let own = board.stones[owner] & self.area;
            let one_move_away = board.neighbours(board.liberties(chains & own));
            let refuges = board.chains_at(one_move_away & (own - self.dead - chains));
            for refuge in board.chains_among(refuges) {
                let liberties = board.liberties(refuge);
                let is_weak = liberties.count() <= self.level.weak_liberties.max(2);
                if is_weak && (liberties - in_play).count() < 2 {
                    in_play |= refuge | liberties;
                }
            }
        }
        in_play
    }

    /// A dead chain that touches the points in play might be saved, so it joins them with a few of
    /// its liberties, the nearest first.
    fn with_dead_chains(&self, mut in_play: Points) -> Points {
        let board = self.board;
        let mut revivable = board.chains_at((in_play | board.neighbours(in_play)) & self.dead);

        // A large chain is worth saving from a step further away.
        let further = board.chains_at(board.neighbours(board.liberties(in_play)) & self.dead);
        let is_large = |chain: &Points| chain.count() >= LARGE_WALL;
        let large: Points = board.chains_among(further).filter(is_large).collect();
        for owner in Player::BOTH {
            revivable |= large & board.stones[owner] & self.reach(owner, REACH + 1);
        }

        for chain in board.chains_among((revivable - self.marked_dead) & self.area) {
            let liberties = board.liberties(chain);
            let already = (liberties & in_play).count() as usize;
            let nearest = (liberties - in_play) & board.neighbours(in_play);
            let others = liberties - in_play - nearest;
            let more = nearest.iter().chain(others.iter());
            let more: Points = more
                .take(MOST_DEAD_LIBERTIES.saturating_sub(already))
                .collect();
            in_play |= chain | more;
        }
        in_play
    }

    /// A space is no territory if it has lost touch with its owner's safe stones, or is small and
    /// lies beside the points in play.
    fn with_scraps(&self, mut in_play: Points, owned: ByPlayer<Points>) -> Points {
        let board = self.board;
        let walls = self.partition.walls(board);
        let safe = board.all_stones() - self.dead - in_play;
        for owner in Player::BOTH {
            let anchors = walls[owner] | (safe & board.stones[owner]);
            let counted_territory = walls[owner] - safe;
            for space in board.components(owned[owner] - in_play) {
                let near = board.neighbours(space);
                let may_be_false_eye = space.count() <= SMALL_SPACE
                    && near.intersects(in_play)
                    && !near.intersects(counted_territory);
                let is_adrift = !near.intersects(anchors) && !space.intersects(board.border);
                if may_be_false_eye || is_adrift {
                    in_play |= space;
                }
            }
        }
        in_play
    }
}
