//! A survey's view of the board: which stones seem dead, and which points each player reaches.

use upstar_value::{ByPlayer, Player};

use super::level::{CLEAR, Level, VERY_CLEAR};
use crate::board::Goban;
use crate::partition::result::Partition;
use crate::points::{Adjacency, PointSet, Points};
use crate::reading::Ownership;
use crate::record::Situation;

/// A point is on the frontier if both players reach it in so many steps.
pub(super) const REACH: u32 = 2;

/// The reading of one area.
pub(crate) struct Survey<'a> {
    pub(super) board: &'a Goban,
    /// What is known so far.
    pub(super) partition: &'a Partition,
    pub(super) ownership: &'a Ownership,
    pub(super) area: Points,
    pub(super) level: Level,
    /// The stones that the user has marked dead, which nothing revives.
    pub(super) marked_dead: Points,
    /// Those, the ones that are counted as dead already, and the ones that seem so.
    pub(super) dead: Points,
}

impl<'a> Survey<'a> {
    pub(crate) fn new(
        situation: &'a Situation,
        partition: &'a Partition,
        ownership: &'a Ownership,
        area: Points,
        level: Level,
    ) -> Survey<'a> {
        let board = &situation.board;
        let mut dead = situation.dead | partition.dead(board);
        for owner in Player::BOTH {
            dead |= partition.outside[owner] & board.stones[owner.opponent()];
        }
        for (owner, chain) in board.chains() {
            if chain.intersects(area) && ownership.share(owner, chain) < -level.clear {
                dead |= chain;
            }
        }
        Survey {
            board,
            partition,
            ownership,
            area,
            level,
            marked_dead: situation.dead,
            dead,
        }
    }

    /// A player's stones that are not taken to be dead.
    pub(super) fn living(&self, player: Player) -> Points {
        self.board.stones[player] - self.dead
    }

    /// The chains of which their own player's share of the playouts is more than `least`.
    pub(super) fn owned_stones(&self, least: f64) -> Points {
        let chains = self.board.chains();
        chains
            .filter(|&(owner, chain)| self.ownership.share(owner, chain) > least)
            .map(|(_, chain)| chain)
            .collect()
    }

    /// The points that a player's living stones get to in so many steps. A dead chain of that
    /// player is crossed in one.
    pub(super) fn reach(&self, player: Player, steps: u32) -> Points {
        let board = self.board;
        let revivable = (self.dead - self.marked_dead) & board.stones[player];
        let passable = (board.empty() | self.dead) - revivable;
        let mut reached = self.living(player);
        for _ in 0..steps {
            reached |= board.neighbours(reached) & passable;
            reached = board.flood(reached, revivable);
        }
        reached
    }

    /// The points of the area that seem each player's, and that the other does not reach.
    pub(super) fn owned(&self) -> ByPlayer<Points> {
        let board = self.board;
        let near = ByPlayer::from_fn(|player| self.reach(player, REACH));
        let open = board.empty() | self.dead;
        ByPlayer::from_fn(|player| {
            let enemy = player.opponent();
            let beyond_enemy = (open & self.area) - near[enemy];
            let mut owned = self
                .ownership
                .owned(player, beyond_enemy & near[player], 0.0)
                | self
                    .ownership
                    .owned(player, beyond_enemy - near[player], CLEAR);

            // The playouts are rough, so a closed space is judged as a whole.
            for space in board.components(open) {
                let is_closed = !board.neighbours(space).intersects(self.living(enemy));
                let has_prisoners = space.intersects(self.dead & board.stones[enemy]);
                if is_closed && (has_prisoners || self.ownership.share(player, space) > CLEAR) {
                    owned |= space & self.area;
                }
            }

            let marked_prisoners = self.marked_dead & board.stones[enemy] & self.area;
            (owned - board.stones[player] - self.marked_dead) | marked_prisoners
        })
    }

    /// The points that the attacker can fill: the liberties of living stones, and the neutral
    /// points beyond those. The further a point is, the less it need seem the defender's to be
    /// left out.
    pub(super) fn outside_liberties(&self, defender: Player) -> Points {
        let board = self.board;
        let attacker = defender.opponent();
        let unless_owned =
            |points: Points, least: f64| points - self.ownership.owned(defender, points, least);

        let first_step = self.reach(attacker, 1);
        // Stones that seem dead, but are joined on the way, bring their own liberties.
        let revived = first_step & self.dead & board.stones[attacker];
        let second_step = unless_owned(self.reach(attacker, 2) & board.empty(), VERY_CLEAR)
            | board.liberties(revived);
        let third_step = unless_owned(board.liberties(second_step), CLEAR);
        (first_step | second_step | third_step) & board.empty()
    }

    /// The board after the attacker has filled some points. The defender's chains that have no
    /// liberty left are the attacker's too, unless they are `safe`.
    pub(super) fn filled(&self, defender: Player, points: Points, safe: Points) -> Goban {
        let attacker = Some(defender.opponent());
        let mut filled = self.board.clone();
        filled.ko = None;
        filled.set(self.marked_dead, None);
        filled.set(points, attacker);
        filled.set(filled.without_liberties(defender, safe), attacker);
        filled
    }
}
