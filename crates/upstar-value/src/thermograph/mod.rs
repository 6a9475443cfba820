//! Thermographs, means and temperatures.
//!
//! A thermograph comes from those of the options, with no cooling. Each player's *scaffold* is the
//! best of the opponent's walls in that player's options, less the tax. The walls follow the
//! scaffolds up to where those meet, and the *mast* rises from there.

mod of_value;
mod wall;

use crate::{ByPlayer, Num, Player, Store};
use wall::{Point, Wall};

/// The stops of a game as it is cooled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thermograph {
    walls: ByPlayer<Wall>,
    temperature: Num,
    mean: Num,
}

impl Thermograph {
    /// A bare mast, from the temperature `floor` up.
    fn mast(floor: Num, mean: Num) -> Thermograph {
        Thermograph {
            walls: ByPlayer::from_fn(|_| Wall::upright(floor, mean)),
            temperature: floor,
            mean,
        }
    }

    /// The thermograph of a form that is not equal to an integer, from those of its options. The
    /// options' thermographs begin at one temperature, and each player has at least one.
    pub fn of_form(store: &Store, options: &ByPlayer<Vec<Thermograph>>) -> Thermograph {
        let walls = ByPlayer::from_fn(|player| {
            let wall = |option: &Thermograph| option.walls[player.opponent()].clone();
            options[player].iter().map(wall).collect()
        });
        Thermograph::of_walls(store, walls)
    }

    /// From the walls that the opponent would start on, after each player's moves.
    fn of_walls(store: &Store, ByPlayer([left, right]): ByPlayer<Vec<Wall>>) -> Thermograph {
        let scaffold = |player, walls: Vec<Wall>| {
            let best = walls
                .into_iter()
                .reduce(|best, wall| best.best(store, &wall, player));
            best.expect("only an integer lacks a move")
                .taxed(store, player)
        };
        let left = scaffold(Player::Left, left);
        let right = scaffold(Player::Right, right);
        let foot = left.meeting(store, &right);
        Thermograph {
            walls: ByPlayer([left, right].map(|wall| wall.with_mast(store, foot))),
            temperature: foot.temperature,
            mean: foot.value,
        }
    }

    /// The thermograph with `x` added. Below temperature 0, that is the sum's only if `x` is an
    /// integer.
    #[must_use]
    pub fn shifted(&self, store: &Store, x: Num) -> Thermograph {
        let walls = ByPlayer::from_fn(|player| self.walls[player].shifted(store, x));
        Thermograph {
            walls,
            temperature: self.temperature,
            mean: store.num_add(self.mean, x),
        }
    }

    /// Where the mast begins.
    pub fn temperature(&self) -> Num {
        self.temperature
    }

    /// Where the mast stands.
    pub fn mean(&self) -> Num {
        self.mean
    }

    /// `player`'s stop in the game cooled by `temperature`.
    pub fn stop(&self, store: &Store, player: Player, temperature: Num) -> Num {
        self.walls[player].at(store, temperature)
    }

    /// The temperature and the value at each end and bend of a wall, up to the foot of the mast.
    pub fn corners(&self, player: Player) -> Vec<(Num, Num)> {
        let mut corners: Vec<_> = self.walls[player]
            .corners()
            .map(|Point { temperature, value }| (temperature, value))
            .collect();
        corners.push((self.temperature, self.mean));
        corners.dedup();
        corners
    }

    /// Roughly the bytes that it takes.
    pub fn footprint(&self) -> usize {
        size_of::<Thermograph>() + self.walls.0.iter().map(Wall::footprint).sum::<usize>()
    }
}
