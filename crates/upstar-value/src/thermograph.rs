//! Thermographs, means and temperatures.

use std::sync::Arc;

use crate::wall::Wall;
use crate::{ByPlayer, Dyadic, Num, Player, Result, Store, UpStar, Value, Worker, Working, lock};

const COLDEST: Num = Num::small(-1);

/// The stops of a game as it is cooled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thermograph {
    walls: ByPlayer<Wall>,
    temperature: Num,
    mean: Num,
}

impl Thermograph {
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
        Thermograph::of_walls(
            store,
            ByPlayer::from_fn(|p| {
                options[p]
                    .iter()
                    .map(|g| g.walls[p.opponent()].clone())
                    .collect()
            }),
        )
    }

    /// From the walls that the opponent would start on, after each player's moves.
    fn of_walls(store: &Store, ByPlayer([left, right]): ByPlayer<Vec<Wall>>) -> Thermograph {
        let [left, right] =
            [(Player::Left, left), (Player::Right, right)].map(|(player, walls)| {
                let best = walls
                    .into_iter()
                    .reduce(|best, wall| best.best(store, &wall, player));
                best.expect("only an integer lacks a move")
                    .taxed(store, player)
            });
        let (temperature, mean) = left.meeting(store, &right);
        Thermograph {
            walls: ByPlayer([left, right].map(|wall| wall.with_mast(store, temperature, mean))),
            temperature,
            mean,
        }
    }

    /// The thermograph with `x` added. Below temperature 0, that is the sum's only if `x` is an integer.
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
        let mut corners: Vec<_> = self.walls[player].corners().collect();
        corners.push((self.temperature, self.mean));
        corners.dedup();
        corners
    }

    /// Roughly the bytes that it takes.
    pub fn footprint(&self) -> usize {
        size_of::<Thermograph>() + 16 * (self.walls.0[0].len() + self.walls.0[1].len())
    }
}

impl Worker<'_> {
    /// The thermograph from temperature −1 up.
    pub fn thermograph(&mut self, g: Value) -> Result<Thermograph> {
        let store = self.store;
        let whole = store.num(&Dyadic::integer(store.dyadic(g.offset).floor()));
        let mut g = g.at(store.num_sub(g.offset, whole));
        if let Some((x, UpStar { ups, star })) = store.as_up_star(g) {
            // The walls of x + ∗n are the same from n = 2 on, and those of x + k↑ from k = 3 on.
            g = self.up_star(
                x,
                UpStar {
                    ups: ups.clamp(-3, 3),
                    star: star.min(2),
                },
            )?;
        }
        if g == Value::ZERO {
            return Ok(Thermograph::mast(COLDEST, whole));
        }
        Ok(self.cached_thermograph(g, COLDEST)?.shifted(store, whole))
    }

    /// The thermograph from temperature 0 up, which all translates share, and in which a number has
    /// temperature 0. It is cheaper than [`Worker::thermograph`].
    pub fn warm_thermograph(&mut self, g: Value) -> Result<Thermograph> {
        if self.store.stop(g, Player::Right) == g.offset {
            return Ok(Thermograph::mast(Num::ZERO, g.offset));
        }
        Ok(self
            .cached_thermograph(g.at(Num::ZERO), Num::ZERO)?
            .shifted(self.store, g.offset))
    }

    fn cached_thermograph(&mut self, g: Value, floor: Num) -> Result<Arc<Thermograph>> {
        let store = self.store;
        if let Some(known) = lock(&store.thermographs).get(&(g, floor)) {
            return Ok(known.clone());
        }
        let of_option = if floor == COLDEST {
            Worker::thermograph
        } else {
            Worker::warm_thermograph
        };
        let walls = self.deeper(|worker| {
            ByPlayer::try_from_fn(|player| {
                let options = worker.options(g, player)?;
                let wall = |option| {
                    let wall =
                        std::mem::take(&mut of_option(worker, option)?.walls[player.opponent()]);
                    worker.spend(2 * wall.len() as u64).map(|()| wall)
                };
                options.into_iter().map(wall).collect::<Result<Vec<_>>>()
            })
        })?;
        let graph = Arc::new(Thermograph::of_walls(store, walls));
        store.lease.grow(graph.footprint() + 64, self.budget)?;
        lock(&store.thermographs).insert((g, floor), graph.clone());
        Ok(graph)
    }

    /// The mean value: many copies of `g` are worth about so much each.
    pub fn mean(&mut self, g: Value) -> Result<Num> {
        Ok(self.warm_thermograph(g)?.mean)
    }

    /// The temperature: −1 for an integer, −1/2ᵏ for other numbers with denominator 2ᵏ, and else at least 0.
    pub fn temperature(&mut self, g: Value) -> Result<Num> {
        match g.as_number() {
            Some(x) => Ok(self
                .store
                .num(&Dyadic::new(-1, self.store.dyadic(x).exponent()))),
            None => Ok(self.warm_thermograph(g)?.temperature),
        }
    }
}
