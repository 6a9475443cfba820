//! Thermographs, means and temperatures.
//!
//! A thermograph comes from those of the options, with no cooling. Each player's *scaffold* is the
//! best of the opponent's walls in that player's options, less the tax. The walls follow the
//! scaffolds up to where those meet, and the *mast* rises from there.

mod wall;

use std::sync::Arc;

use crate::{ByPlayer, Dyadic, Num, Player, Result, Store, UpStar, Value, Worker, Working, lock};
use wall::{Point, Wall};

/// The temperature of an integer, below which nothing is defined.
const COLDEST: Num = Num::small(-1);
/// An allowance for a remembered thermograph's allocation and its slot in the map.
const BYTES_PER_ENTRY: usize = 64;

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

impl Worker<'_> {
    /// The thermograph from temperature −1 up. The store remembers one for each subposition, up to
    /// the addition of an integer.
    ///
    /// ```
    /// use upstar_value::{Budget, Num, Store, Value, Worker};
    ///
    /// let store = Store::default();
    /// let budget = Budget::unlimited();
    /// let mut worker = Worker::new(&store, &budget);
    /// let [five, one] = [5, 1].map(|n| Value::number(Num::small(n)));
    /// let switch = worker.game(&[five], &[one])?;
    /// let thermograph = worker.thermograph(switch)?;
    /// assert_eq!(thermograph.mean(), Num::small(3));
    /// assert_eq!(thermograph.temperature(), Num::small(2));
    /// # Ok::<(), upstar_value::Halt>(())
    /// ```
    pub fn thermograph(&mut self, g: Value) -> Result<Thermograph> {
        let store = self.store;
        let whole = store.num(&Dyadic::integer(store.dyadic(g.offset).floor()));
        let mut g = g.at(store.num_sub(g.offset, whole));
        if let Some((x, UpStar { ups, star })) = store.as_up_star(g) {
            // The walls of x + ∗n are the same from n = 2 on, and those of x + k↑ from k = 3 on.
            let alike = UpStar {
                ups: ups.clamp(-3, 3),
                star: star.min(2),
            };
            g = self.up_star(x, alike)?;
        }
        if g == Value::ZERO {
            return Ok(Thermograph::mast(COLDEST, whole));
        }
        Ok(self.cached_thermograph(g, COLDEST)?.shifted(store, whole))
    }

    /// The thermograph from temperature 0 up, which all translates share, and in which a number
    /// has temperature 0. It is cheaper than [`Worker::thermograph`].
    pub fn warm_thermograph(&mut self, g: Value) -> Result<Thermograph> {
        if self.store.is_numberish(g) {
            return Ok(Thermograph::mast(Num::ZERO, g.offset));
        }
        let of_shape = self.cached_thermograph(g.at(Num::ZERO), Num::ZERO)?;
        Ok(of_shape.shifted(self.store, g.offset))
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
            ByPlayer::try_from_fn(|player| -> Result<Vec<Wall>> {
                let options = worker.options(g, player)?;
                let mut walls = Vec::with_capacity(options.len());
                for option in options {
                    let ByPlayer([left, right]) = of_option(worker, option)?.walls;
                    let wall = player.pick(right, left);
                    worker.spend(2 * wall.len() as u64)?;
                    walls.push(wall);
                }
                Ok(walls)
            })
        })?;
        let graph = Arc::new(Thermograph::of_walls(store, walls));
        store
            .thermograph_lease
            .grow(graph.footprint() + BYTES_PER_ENTRY, self.budget)?;
        lock(&store.thermographs).insert((g, floor), graph.clone());
        Ok(graph)
    }

    /// The mean value: many copies of `g` are worth about so much each.
    pub fn mean(&mut self, g: Value) -> Result<Num> {
        Ok(self.warm_thermograph(g)?.mean)
    }

    /// The temperature: −1 for an integer, −1/2ᵏ for other numbers with denominator 2ᵏ, and else at
    /// least 0.
    pub fn temperature(&mut self, g: Value) -> Result<Num> {
        let Some(x) = g.as_number() else {
            return Ok(self.warm_thermograph(g)?.temperature);
        };
        let exponent = self.store.dyadic(x).exponent();
        Ok(self.store.num(&Dyadic::new(-1, exponent)))
    }
}
