//! Endgames of Dots-and-Boxes that are all chains and loops, which only their lengths tell apart.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_value::{Lease, Result, Worker, Working};

/// The coins that a player gives back to keep control: the *double-dealing* move.
pub(super) const PRICE_IN_A_CHAIN: i32 = 2;
pub(super) const PRICE_IN_A_LOOP: i32 = 4;

/// A chain or a loop.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Chain {
    pub(super) coins: u8,
    pub(super) is_loop: bool,
}

/// Chains and loops, in order.
pub(super) type Endgame = SmallVec<[Chain; 32]>;

impl Chain {
    /// What it costs to keep control once it is opened, if that can be done. A chain of two is
    /// opened in the middle, the *hard-hearted handout*, so that it cannot be declined.
    fn price_of_control(self) -> Option<i32> {
        if self.is_loop {
            (self.coins >= 4).then_some(PRICE_IN_A_LOOP)
        } else {
            (self.coins >= 3).then_some(PRICE_IN_A_CHAIN)
        }
    }
}

/// The margin beyond the coins on offer, for a player who may either move on in a position of this
/// `margin`, or give `price` coins back so that the opponent must.
pub(super) fn with_choice(margin: i32, price: Option<i32>) -> i32 {
    match price {
        Some(price) => margin.max(-2 * price - margin),
        None => margin,
    }
}

/// The margins of the endgames that have been met.
pub(super) struct Endgames {
    margins: FxHashMap<Endgame, i32>,
    lease: Lease,
}

impl Endgames {
    pub(super) fn new(worker: &Worker) -> Endgames {
        Endgames {
            margins: FxHashMap::default(),
            lease: worker.store().meter().lease(),
        }
    }

    /// How many more coins the player who must open one of them gets than the other.
    pub(super) fn margin(&mut self, worker: &mut Worker, endgame: Endgame) -> Result<i32> {
        if endgame.is_empty() {
            return Ok(0);
        }
        if let Some(&known) = self.margins.get(&endgame) {
            return Ok(known);
        }
        let mut best = i32::MIN;
        for (index, &opened) in endgame.iter().enumerate() {
            // Of equal chains, only the last is tried.
            if endgame.get(index + 1) == Some(&opened) {
                continue;
            }
            let mut rest = endgame.clone();
            rest.remove(index);
            let later = worker.deeper(|worker| self.margin(worker, rest))?;
            let opponent = i32::from(opened.coins) + with_choice(later, opened.price_of_control());
            best = best.max(-opponent);
        }
        self.lease.force(3 * size_of::<Endgame>());
        self.margins.insert(endgame, best);
        Ok(best)
    }
}
