//! The thermograph of a value, by a recursion that the store remembers.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::Thermograph;
use super::wall::Wall;
use crate::{ByPlayer, Dyadic, Lease, Num, Result, Store, UpStar, Value, Worker, Working, lock};

/// The temperature of an integer, below which nothing is defined.
const COLDEST: Num = Num::small(-1);
/// An allowance for a remembered thermograph's allocation and its slot in the map.
const BYTES_PER_ENTRY: usize = 64;

/// The thermographs that a store remembers.
struct ThermographCache {
    /// By value, and by the temperature that they start from.
    known: Mutex<FxHashMap<(Value, Num), Arc<Thermograph>>>,
    lease: Lease,
}

impl ThermographCache {
    fn of(store: &Store) -> &ThermographCache {
        let cache = store.thermographs.get_or_init(|| {
            Box::new(ThermographCache {
                known: Mutex::default(),
                lease: store.meter().lease(),
            })
        });
        cache.downcast_ref().expect("only this fills the slot")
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
        let cache = ThermographCache::of(store);
        if let Some(known) = lock(&cache.known).get(&(g, floor)) {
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
        cache
            .lease
            .grow(graph.footprint() + BYTES_PER_ENTRY, self.budget)?;
        lock(&cache.known).insert((g, floor), graph.clone());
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
