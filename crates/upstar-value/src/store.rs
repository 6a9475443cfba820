//! The owner of all values.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use crate::arena::{Arena, Summary};
use crate::number::{BigNumbers, Cut};
use crate::table::SharedTable;
use crate::value::Shape;
use crate::{Lease, Meter, Num, Player, Thermograph, UpStar, Value, derived};

/// Interned values and the sums found so far, shared between threads.
///
/// A store only grows. To give memory back, [`import`](crate::Worker::import) what is still wanted
/// into a new store and drop the old one.
pub struct Store {
    pub(crate) arena: Arena,
    pub(crate) big_numbers: BigNumbers,
    /// From the hash of a node's contents to its shape.
    pub(crate) shapes: SharedTable,
    /// From two shapes to their sum.
    pub(crate) sums: SharedTable,
    /// From an operator and its operands to the result.
    pub(crate) derived: SharedTable,
    /// By value, and by the temperature that they start from.
    pub(crate) thermographs: Mutex<FxHashMap<(Value, Num), Arc<Thermograph>>>,
    /// For the thermographs.
    pub(crate) lease: Lease,
    meter: Meter,
}

impl Default for Store {
    fn default() -> Store {
        let meter = Meter::default();
        Store {
            arena: Arena::new(meter.lease()),
            big_numbers: BigNumbers::new(meter.lease()),
            shapes: SharedTable::new(1, &meter),
            sums: SharedTable::new(1, &meter),
            derived: SharedTable::new(derived::KEY_WORDS, &meter),
            thermographs: Mutex::default(),
            lease: meter.lease(),
            meter,
        }
    }
}

impl Store {
    /// The memory of this store, and of the tables that hold its values.
    pub fn meter(&self) -> &Meter {
        &self.meter
    }

    /// Prepares for work on `g`.
    #[inline]
    pub fn prefetch(&self, g: Value) {
        self.arena.node(g.shape).prefetch();
    }

    /// `g + x`.
    #[inline]
    pub fn translate(&self, g: Value, x: Num) -> Value {
        g.at(self.num_add(g.offset, x))
    }

    /// The number that is reached if `player` starts and both play until a number remains.
    #[inline]
    pub fn stop(&self, g: Value, player: Player) -> Num {
        match player {
            Player::Left => g.offset,
            Player::Right => self.num_add(g.offset, self.arena.node(g.shape).right_stop()),
        }
    }

    #[inline]
    pub(crate) fn cut(&self, g: Value, player: Player) -> Cut {
        Cut {
            at: self.stop(g, player),
            above: g.shape.cut_is_above(player),
        }
    }

    /// The number, ups and star of a value that is no more than those.
    #[inline]
    pub fn as_up_star(&self, g: Value) -> Option<(Num, UpStar)> {
        Some((g.offset, self.shape_as_up_star(g.shape)?))
    }

    /// How deep the canonical form is, down to numbers, ups and stars.
    #[inline]
    pub fn depth(&self, g: Value) -> u32 {
        self.summary(g.shape).depth.into()
    }

    /// `n`, if the value is ∗`n`. Zero is ∗0.
    pub fn as_nimber(&self, g: Value) -> Option<u64> {
        match self.as_up_star(g)? {
            (Num::ZERO, UpStar { ups: 0, star }) => Some(star),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn shape_as_up_star(&self, shape: Shape) -> Option<UpStar> {
        shape
            .as_inline()
            .or_else(|| self.arena.node(shape).as_up_star())
    }

    #[inline]
    pub(crate) fn summary(&self, shape: Shape) -> Summary {
        match shape.as_inline() {
            Some(x) => Summary::leaf(x),
            None => self.arena.node(shape).summary(),
        }
    }
}

impl Summary {
    #[inline]
    pub(crate) fn leaf(x: UpStar) -> Summary {
        // Every multiple of ↑ has ∗ among its positions.
        let star = x.star | u64::from(x.ups != 0);
        Summary {
            depth: 0,
            star_width: (u64::BITS - star.leading_zeros()) as u8,
            has_other_stop: false,
        }
    }
}
