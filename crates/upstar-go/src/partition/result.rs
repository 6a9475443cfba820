//! A board that has been cut up.

use dashu_ratio::RBig;
use upstar_value::{ByPlayer, Player, Store};

use crate::board::Goban;
use crate::points::{PointSet, Points, of_either};
use crate::region::SharedRegion;

/// Why a region has no value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Obstacle {
    TooLarge,
    /// It holds a group whose life is in doubt, and is too large to tell.
    Unsettled,
    /// Play can go round in more than a ko.
    Cycle,
    /// It goes on beyond a partial diagram.
    Open,
}

/// A region that has a value, and its points on the board.
pub(crate) struct Valued {
    pub(crate) points: Points,
    pub(crate) region: SharedRegion,
}

impl Valued {
    /// The player who gets every point of it, and every enemy stone in it, whoever starts.
    pub(super) fn sole_owner(&self, board: &Goban, store: &Store) -> Option<Player> {
        let region = self.region.borrow();
        let value = store
            .dyadic(region.bounds.exact()?.as_number()?)
            .to_rational();
        Player::BOTH.into_iter().find(|&player| {
            let points = i64::from(points_of_territory(board, self.points, player));
            points > 0 && value == RBig::from(player.pick(points, -points))
        })
    }
}

/// What some points are worth as a player's territory. A dead stone is a point and a prisoner.
fn points_of_territory(board: &Goban, territory: Points, owner: Player) -> u32 {
    let counted = territory - board.stones[owner];
    let dead = counted & board.stones[owner.opponent()];
    counted.count() + dead.count()
}

pub(crate) struct Unvalued {
    pub(crate) points: Points,
    pub(crate) obstacle: Obstacle,
}

#[derive(Default)]
pub(crate) struct Partition {
    /// The whole board or, with an outline, its points and those of the regions that reach into it.
    pub(crate) extent: Points,
    /// Stones that pass Benson's test, or are safe by alternating play.
    pub(crate) proved: Points,
    /// Stones that are safe because the user says so, or because they go on beyond the border.
    pub(crate) given: Points,
    /// Stones that reading takes to be safe.
    pub(crate) assumed: Points,
    /// Those of them that reading can attack once the neutral points are filled, or has not tried.
    pub(crate) suspect: Points,
    /// The groups that some survey did not find two eyes for.
    pub(super) doubtful_eyes: Points,
    /// Each player's territory that is counted without search, with the dead stones in it.
    pub(crate) territory: ByPlayer<Points>,
    /// That part of it which follows neither from the safe stones nor from the user's marks.
    pub(crate) assumed_territory: Points,
    /// Whether some territory is safe only if its owner answers, so that it may hold ko threats.
    pub(crate) hides_threats: bool,
    /// The stones that seem dead, in a region or not.
    pub(crate) seem_dead: Points,
    /// What lies open to the rest of a partial board, or is beyond the extent, and is not counted.
    pub(super) outside: ByPlayer<Points>,
    /// Both lists are in order of the regions' first points.
    pub(crate) regions: Vec<Valued>,
    pub(crate) unvalued: Vec<Unvalued>,
}

impl Partition {
    pub(crate) fn safe(&self) -> Points {
        self.proved | self.given | self.assumed
    }

    /// For each player, the safe stones and the points that count as such.
    pub(super) fn walls(&self, board: &Goban) -> ByPlayer<Points> {
        ByPlayer::from_fn(|player| {
            (self.safe() & board.stones[player]) | self.territory[player] | self.outside[player]
        })
    }

    /// The stones that are counted as dead without search.
    pub(crate) fn dead(&self, board: &Goban) -> Points {
        let dead_in = |owner: Player| self.territory[owner] & board.stones[owner.opponent()];
        of_either(ByPlayer::from_fn(dead_in))
    }

    /// The points of the regions that have a value.
    pub(crate) fn searched(&self) -> Points {
        self.regions.iter().map(|valued| valued.points).collect()
    }

    pub(crate) fn unvalued_points(&self) -> Points {
        self.unvalued
            .iter()
            .map(|unvalued| unvalued.points)
            .collect()
    }

    /// The points whose owner is not counted: those outside, without a value, or not asked about.
    pub(crate) fn uncounted(&self, board: &Goban) -> Points {
        board.points - self.safe() - of_either(self.territory) - self.searched()
    }

    /// Whether nothing is assumed, and every move of every region is followed.
    pub(crate) fn is_proved(&self) -> bool {
        let is_proved = |valued: &Valued| valued.region.borrow().is_proved();
        (self.assumed | self.assumed_territory).is_empty() && self.regions.iter().all(is_proved)
    }

    /// Black's lead in the territory.
    pub(crate) fn territory_lead(&self, board: &Goban) -> i64 {
        let points = |player| i64::from(points_of_territory(board, self.territory[player], player));
        points(Player::Left) - points(Player::Right)
    }
}
