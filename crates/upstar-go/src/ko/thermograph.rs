//! The thermograph of a region, and the figures that players read from it.

use dashu_ratio::RBig;
use upstar_value::{ByPlayer, Player};

use super::line::{Corner, Line, UNIT, rational};

/// The corners of each wall, from temperature −1 up to the foot of the vertical mast.
pub(super) type Walls = ByPlayer<Vec<Corner>>;

/// A thermograph whose walls may have any whole slope, as those of kos do.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct KoThermograph {
    pub(super) walls: Walls,
    /// The points of the region whose moves make each wall just below its top.
    pub(crate) best_moves: ByPlayer<u64>,
}

impl KoThermograph {
    fn foot(&self) -> Corner {
        *self.walls[Player::Left]
            .last()
            .expect("a wall ends at the foot of the mast")
    }

    /// The miai value.
    pub(crate) fn temperature(&self) -> RBig {
        rational(self.foot().temperature)
    }

    /// The count.
    pub(crate) fn mean(&self) -> RBig {
        rational(self.foot().value)
    }

    /// How many more moves than the other each player makes by starting, just below the top: 0 in
    /// sente, 1 in gote, 2 to take and fill a ko. Each is taxed, so they show in the wall's slope.
    pub(crate) fn tallies(&self) -> ByPlayer<i64> {
        let just_below = self.foot().temperature - 1;
        ByPlayer::from_fn(|player| -player.signed(Line::on(&self.walls[player], just_below).slope))
    }

    /// The difference between Black's playing first and White's, each followed to the end of its
    /// local sequence.
    pub(crate) fn swing(&self) -> RBig {
        let ByPlayer([black, white]) = self.tallies();
        self.temperature() * RBig::from(black + white)
    }

    /// The temperature and the value at each corner, as exact fractions.
    pub(crate) fn corners(&self) -> ByPlayer<Vec<[RBig; 2]>> {
        let exact = |corner: &Corner| [rational(corner.temperature), rational(corner.value)];
        ByPlayer::from_fn(|player| self.walls[player].iter().map(exact).collect())
    }

    /// With some points more for Black.
    pub(crate) fn shifted(mut self, points: i64) -> KoThermograph {
        for corner in self.walls.0.iter_mut().flatten() {
            corner.value += points * UNIT;
        }
        self
    }

    /// Whether two thermographs are the same at every temperature that is not negative.
    pub(super) fn agrees_from_zero_up(&self, other: &KoThermograph) -> bool {
        let is_above_zero = |corner: &&Corner| corner.temperature > 0;
        Player::BOTH.into_iter().all(|player| {
            let own = &self.walls[player];
            let others = &other.walls[player];
            Line::on(own, 0).value == Line::on(others, 0).value
                && own
                    .iter()
                    .filter(is_above_zero)
                    .eq(others.iter().filter(is_above_zero))
        })
    }
}
