//! The table of values in a certificate.

use rustc_hash::FxHashMap;
use upstar_value::{Player, StructuralOrder, Value, Worker, Working};

use crate::failure::{Failure, Result};

/// The checker's limits on the height of a game, and on a nimber among other values.
const MOST_HEIGHT: usize = 1 << 14;
const MOST_STARS: u64 = 1 << 10;

/// Takes one line of a certificate, without its end.
pub(crate) type WriteLine<'a> = dyn FnMut(&mut Worker, &str) -> Result<()> + 'a;

/// The options of a value, as the certificate lists them. A nimber's are in rising order.
pub(crate) fn listed_options(
    worker: &mut Worker,
    order: &mut StructuralOrder,
    g: Value,
    player: Player,
) -> Result<Vec<Value>> {
    let store = worker.store();
    let mut options = order.options(worker, g, player)?;
    if store.as_nimber(g).is_some() {
        options.sort_by_key(|&option| store.as_nimber(option));
    }
    Ok(options)
}

/// The values that have a line `game`.
#[derive(Default)]
pub(crate) struct GameLines {
    /// Counted from 1.
    labels: FxHashMap<Value, usize>,
    order: StructuralOrder,
    /// How many are being written, each inside the last.
    open: usize,
    /// The largest that has been named.
    largest_nimber: u64,
}

impl GameLines {
    /// `*n`, or `gG`. It first writes whatever lines that needs.
    pub(crate) fn name(
        &mut self,
        worker: &mut Worker,
        g: Value,
        write: &mut WriteLine,
    ) -> Result<String> {
        let store = worker.store();
        if let Some(size) = store.as_nimber(g) {
            self.largest_nimber = self.largest_nimber.max(size);
            return Ok(format!("*{size}"));
        }
        if let Some(label) = self.labels.get(&g) {
            return Ok(format!("g{label}"));
        }
        // The open games may end on one that is written, whose height is not remembered. It is
        // taken to be as high as there are such games, up to half the limit.
        let height = self.open + self.labels.len().min(MOST_HEIGHT / 2);
        let has_large_star = store
            .as_up_star(g)
            .is_some_and(|(_, leaf)| leaf.star > MOST_STARS);
        if height >= MOST_HEIGHT || has_large_star {
            return Err(Failure::Unsupported(
                "a value is too large to write as a table of options".into(),
            ));
        }
        self.open += 1;
        let left = self.option_list(worker, g, Player::Left, write)?;
        let right = self.option_list(worker, g, Player::Right, write)?;
        self.open -= 1;
        let label = self.labels.len() + 1;
        self.labels.insert(g, label);
        write(worker, &format!("game {label} ={left} |{right}"))?;
        Ok(format!("g{label}"))
    }

    /// A player's options, each after a space.
    fn option_list(
        &mut self,
        worker: &mut Worker,
        g: Value,
        player: Player,
        write: &mut WriteLine,
    ) -> Result<String> {
        let mut list = String::new();
        for option in listed_options(worker, &mut self.order, g, player)? {
            list.push(' ');
            list += &worker.deeper(|worker| self.name(worker, option, write))?;
        }
        Ok(list)
    }

    /// Beside any game of the table, the checker would have to write each nimber out as a form. So
    /// all that have been named, and the largest in a table of heaps, must then be small.
    pub(crate) fn require_small(&self, largest_of_heaps: Option<u64>) -> Result<()> {
        let largest = self.largest_nimber.max(largest_of_heaps.unwrap_or(0));
        if !self.labels.is_empty() && largest >= MOST_STARS {
            return Err(Failure::Unsupported(
                "the checker adds a nimber of *1024 or more only to other nimbers".into(),
            ));
        }
        Ok(())
    }
}
