//! The order in which options are written.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use crate::store::Shape;
use crate::{ByPlayer, Player, Result, Store, UpStar, Value, Worker, Working};

/// A total order that depends on the values alone, never on their handles:
///
/// 1. the shallower first, where number + ups + star has depth 0;
/// 2. then the smaller Left stop;
/// 3. at depth 0, fewer arrows, then ups before downs, then the smaller star;
/// 4. otherwise by the lists of Left options in this order, as in a dictionary, then of Right
///    options.
#[derive(Default)]
pub struct StructuralOrder {
    /// The options of each shape that has been met, in this order.
    sorted: FxHashMap<Shape, ByPlayer<Vec<Value>>>,
}

impl StructuralOrder {
    /// Sorts values.
    pub fn sort(&mut self, worker: &mut Worker, values: &mut [Value]) -> Result<()> {
        for value in values.iter() {
            self.learn(worker, value.shape)?;
        }
        values.sort_by(|&g, &h| self.compare(worker.store, g, h));
        Ok(())
    }

    /// `player`'s options in the canonical form of `g`, in order.
    pub fn options(&mut self, worker: &mut Worker, g: Value, player: Player) -> Result<Vec<Value>> {
        self.learn(worker, g.shape)?;
        Ok(match self.sorted.get(&g.shape) {
            Some(sides) => sides[player]
                .iter()
                .map(|&option| worker.store.translate(option, g.offset))
                .collect(),
            None => worker.options(g, player)?.into_vec(),
        })
    }

    /// Sorts the options of a shape, and those of all that lies below it.
    fn learn(&mut self, worker: &mut Worker, shape: Shape) -> Result<()> {
        let store = worker.store;
        if store.shape_as_up_star(shape).is_some() || self.sorted.contains_key(&shape) {
            return Ok(());
        }
        let mut sides =
            ByPlayer::from_fn(|player| store.arena.node(shape).options(player).collect::<Vec<_>>());
        for side in &mut sides.0 {
            worker.deeper(|worker| self.sort(worker, side))?;
        }
        self.sorted.insert(shape, sides);
        Ok(())
    }

    /// Both must have been learnt. Only the first options that differ decide, so it is a loop and
    /// needs no stack.
    fn compare(&self, store: &Store, mut g: Value, mut h: Value) -> Ordering {
        'descend: loop {
            let by_depth = store.depth(g).cmp(&store.depth(h));
            let order = by_depth.then_with(|| store.num_cmp(g.offset, h.offset));
            if order.is_ne() || g == h {
                return order;
            }
            if let (Some(x), Some(y)) = (
                store.shape_as_up_star(g.shape),
                store.shape_as_up_star(h.shape),
            ) {
                let key = |leaf: UpStar| (leaf.ups.abs(), leaf.ups < 0, leaf.star);
                return key(x).cmp(&key(y));
            }
            for player in Player::BOTH {
                let [a, b] = [g, h].map(|value| &self.sorted[&value.shape][player]);
                if let Some((&x, &y)) = a.iter().zip(b).find(|(x, y)| x != y) {
                    (g, h) = (x, y);
                    continue 'descend;
                }
                if a.len() != b.len() {
                    return a.len().cmp(&b.len());
                }
            }
            unreachable!("different shapes have different options");
        }
    }
}
