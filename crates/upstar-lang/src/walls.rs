//! A thermograph as the calculator holds it: the corners of its two walls.

use dashu_ratio::RBig;
use upstar_value::{ByPlayer, Player, Store, Thermograph, Worker};

use crate::{Error, Result};

/// A temperature, and the value there.
pub type Corner = [RBig; 2];

/// Each wall's corners, from temperature −1 up to the foot of the mast.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walls(pub ByPlayer<Vec<Corner>>);

/// The change in value for each degree between two corners, if the second is the hotter.
fn slope(worker: &mut Worker, low: &Corner, high: &Corner) -> Result<Option<RBig>> {
    let warming = worker.rational_sum(&high[0], &-&low[0])?;
    let change = worker.rational_sum(&high[1], &-&low[1])?;
    if warming > RBig::ZERO {
        Ok(Some(worker.rational_quotient(&change, &warming)?))
    } else {
        Ok(None)
    }
}

impl Walls {
    pub fn new(store: &Store, graph: &Thermograph) -> Walls {
        let corner =
            |(temperature, value)| [temperature, value].map(|x| store.dyadic(x).to_rational());
        Walls(ByPlayer::from_fn(|player| {
            graph.corners(player).into_iter().map(corner).collect()
        }))
    }

    /// Walls that the user wrote. They must be in the one form that [`Walls::new`] gives.
    pub fn checked(worker: &mut Worker, corners: ByPlayer<Vec<Corner>>) -> Result<Walls> {
        for player in Player::BOTH {
            let wall = &corners[player];
            let slopes = wall
                .windows(2)
                .map(|pair| slope(worker, &pair[0], &pair[1]));
            let slopes: Vec<Option<RBig>> = slopes.collect::<Result<_>>()?;
            let is_sound = wall
                .first()
                .is_some_and(|[temperature, _]| *temperature == RBig::NEG_ONE)
                && slopes
                    .iter()
                    .all(|slope| slope.as_ref().is_some_and(RBig::is_int))
                && slopes.windows(2).all(|pair| pair[0] != pair[1])
                && wall.last() == corners[player.opponent()].last();
            if !is_sound {
                return Err(Error::input(format!("these are not the corners of a {} wall", player.name())).with_hint(
                    "a wall begins at temperature -1, goes up with a whole slope that changes at each corner, and ends where the other does",
                ));
            }
        }
        match corners[Player::Left][0][1] >= corners[Player::Right][0][1] {
            true => Ok(Walls(corners)),
            false => Err(Error::input(
                "the Left wall cannot begin at a smaller value than the Right wall",
            )),
        }
    }

    /// The temperature and the mean.
    pub fn foot(&self) -> &Corner {
        self.0[Player::Left].last().expect("a wall has a corner")
    }
}
