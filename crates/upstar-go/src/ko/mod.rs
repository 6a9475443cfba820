//! Generalised thermography, after Berlekamp, Müller and Spight.
//!
//! Think of a stack of coupons, from some temperature t down, of which a player may take the top one instead
//! of moving. That lifts a ko ban. Let A and B be Black's and White's best results from moving here, after a
//! tax of t. Where A > B those are the walls. Elsewhere neither moves, and the mast stays where it was just
//! below t, unless A or B pushes it.

mod graph;
mod line;
mod sweep;

use dashu_ratio::RBig;
use upstar_value::{ByPlayer, Player, Result, Worker};

pub(crate) use graph::Graph;
use line::Line;
use sweep::Sweep;

/// A point is so many units, so that the usual fractions of ko are exact.
pub(crate) const UNIT: i64 = (1 << 18) * 81 * 25 * 7 * 11 * 13;

pub(crate) fn rational(units: i64) -> RBig {
    RBig::from(units) / RBig::from(UNIT)
}

/// A temperature and a value at each corner of each wall, from −1 up to the foot of the upright mast.
pub(crate) type Walls = ByPlayer<Vec<[i64; 2]>>;

/// A thermograph, and the moves that make each wall just below its top.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Heat {
    pub(crate) walls: Walls,
    pub(crate) best: ByPlayer<u64>,
}

impl Graph {
    /// The start's thermograph. Nothing, if it depends on who is favoured when play goes round for ever,
    /// as in a triple ko, or if its fractions are too fine.
    pub(crate) fn heat(
        &self,
        worker: &mut Worker,
        komaster: Option<Player>,
    ) -> Result<Option<Heat>> {
        let [low, high] = Player::BOTH.map(|loser| Sweep::new(self, komaster, loser).run(worker));
        Ok(low?
            .zip(high?)
            .filter(|(low, high)| warm_part(&low.walls) == warm_part(&high.walls))
            .map(|(low, high)| Heat {
                best: ByPlayer::new(low.best.0[0], high.best.0[1]),
                ..low
            }))
    }
}

/// What the walls are from temperature 0 up.
fn warm_part(walls: &Walls) -> [Vec<[i64; 2]>; 2] {
    walls.0.each_ref().map(|wall| {
        [[0, Line::on(wall, 0).0]]
            .into_iter()
            .chain(wall.iter().copied().filter(|corner| corner[0] > 0))
            .collect()
    })
}

impl Heat {
    /// The temperature and the mean.
    pub(crate) fn foot(&self) -> [i64; 2] {
        self.walls.0[0][self.walls.0[0].len() - 1]
    }

    /// How many more moves than the other each player makes, just below the top: 0 in sente, 1 in gote, 2 to take and fill a ko.
    pub(crate) fn tallies(&self) -> ByPlayer<i64> {
        ByPlayer::from_fn(|player| {
            player.signed(-Line::on(&self.walls[player], self.foot()[0] - 1).1)
        })
    }

    /// The difference between Black's playing first and White's, each followed to the end of its local sequence.
    pub(crate) fn swing(&self) -> RBig {
        rational(self.foot()[0]) * RBig::from(self.tallies().0.iter().sum::<i64>())
    }

    /// The corners as exact fractions.
    pub(crate) fn corners(&self) -> ByPlayer<Vec<[RBig; 2]>> {
        ByPlayer::from_fn(|player| {
            self.walls[player]
                .iter()
                .map(|corner| corner.map(rational))
                .collect()
        })
    }

    /// With some points more for Black.
    pub(crate) fn shifted(mut self, points: i64) -> Heat {
        self.walls
            .0
            .iter_mut()
            .flatten()
            .for_each(|corner| corner[1] += points * UNIT);
        self
    }
}
