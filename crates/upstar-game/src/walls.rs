//! A thermograph as the corners of its two walls, in exact fractions of any denominator.

use dashu_ratio::RBig;
use upstar_value::{ByPlayer, Player, Store, Thermograph, Worker};

use crate::error::{Error, Result};

/// A point at which a wall bends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Corner {
    /// Its height.
    pub temperature: RBig,
    /// The wall's value there.
    pub value: RBig,
}

/// Each wall's corners, from temperature −1 up to the foot of the mast.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walls(pub ByPlayer<Vec<Corner>>);

/// The change in value for each degree between two corners, if the second is the hotter.
fn slope(worker: &mut Worker, low: &Corner, high: &Corner) -> Result<Option<RBig>> {
    let warming = worker.rational_sum(&high.temperature, &-&low.temperature)?;
    let change = worker.rational_sum(&high.value, &-&low.value)?;
    if warming <= RBig::ZERO {
        return Ok(None);
    }
    Ok(Some(worker.rational_quotient(&change, &warming)?))
}

/// Whether a wall begins at −1, and goes up with a whole slope that changes at each corner.
fn is_well_formed(worker: &mut Worker, wall: &[Corner]) -> Result<bool> {
    let mut last_slope = None;
    for pair in wall.windows(2) {
        let slope = slope(worker, &pair[0], &pair[1])?;
        if !slope.as_ref().is_some_and(RBig::is_int) || slope == last_slope {
            return Ok(false);
        }
        last_slope = slope;
    }
    Ok(wall
        .first()
        .is_some_and(|lowest| lowest.temperature == RBig::NEG_ONE))
}

impl Walls {
    /// The walls of a short game.
    pub fn new(store: &Store, graph: &Thermograph) -> Walls {
        let corner = |(temperature, value)| Corner {
            temperature: store.dyadic(temperature).to_rational(),
            value: store.dyadic(value).to_rational(),
        };
        Walls(ByPlayer::from_fn(|player| {
            graph.corners(player).into_iter().map(corner).collect()
        }))
    }

    /// Walls that the user wrote. They must be in the one form that [`Walls::new`] gives.
    pub fn checked(worker: &mut Worker, walls: ByPlayer<Vec<Corner>>) -> Result<Walls> {
        let meet = walls[Player::Left].last() == walls[Player::Right].last();
        for player in Player::BOTH {
            if !is_well_formed(worker, &walls[player])? || !meet {
                let name = player.name();
                return Err(
                    Error::input(format!("these are not the corners of a {name} wall")).with_hint(
                        "a wall begins at temperature -1, goes up with a whole slope that changes \
                         at each corner, and ends where the other does",
                    ),
                );
            }
        }
        if walls[Player::Left][0].value < walls[Player::Right][0].value {
            return Err(Error::input(
                "the Left wall cannot begin at a smaller value than the Right wall",
            ));
        }
        Ok(Walls(walls))
    }

    /// The foot of the mast, which gives the temperature and the mean.
    pub fn foot(&self) -> &Corner {
        self.0[Player::Left].last().expect("a wall has a corner")
    }

    /// The corners of both walls.
    pub fn corners(&self) -> impl Iterator<Item = &Corner> {
        self.0.0.iter().flatten()
    }
}
