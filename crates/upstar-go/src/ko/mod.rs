//! Generalised thermography, after Berlekamp, Müller and Spight.
//!
//! Think of a stack of coupons, from some temperature t down, of which a player may take the top
//! one instead of moving. That lifts a ko ban. A player's *scaffold* is the best result from moving
//! here, after a tax of t. Where Black's lies above White's, those are the walls. Elsewhere neither
//! moves, and the mast stays where it was just below t, unless a scaffold pushes it.
//!
//! `exploration.rs` lists the positions, `graph.rs` finds those that depend on one another, and
//! `sweep.rs` solves their equations at each temperature.

mod exploration;
mod graph;
mod line;
mod sweep;
mod thermograph;
mod trajectory;

use upstar_value::{ByPlayer, Player, Result, Worker};

pub(crate) use graph::KoGraph;
use sweep::Sweep;
pub(crate) use thermograph::KoThermograph;

impl KoGraph {
    /// The start's thermograph. Nothing, if it depends on who is favoured when play goes round for
    /// ever, as in a triple ko, or if its fractions are too fine.
    pub(crate) fn thermograph(
        &self,
        worker: &mut Worker,
        komaster: Option<Player>,
    ) -> Result<Option<KoThermograph>> {
        let if_black_loses_cycles = Sweep::new(self, komaster, Player::Left).run(worker)?;
        let if_white_loses_cycles = Sweep::new(self, komaster, Player::Right).run(worker)?;
        let (Some(lower), Some(upper)) = (if_black_loses_cycles, if_white_loses_cycles) else {
            return Ok(None);
        };
        if !lower.agrees_from_zero_up(&upper) {
            return Ok(None);
        }
        // Each player's moves are those that make progress even if cycles go against that player.
        let best_moves = ByPlayer::new(
            lower.best_moves[Player::Left],
            upper.best_moves[Player::Right],
        );
        Ok(Some(KoThermograph {
            best_moves,
            ..lower
        }))
    }
}

#[cfg(test)]
mod tests {
    use upstar_value::{Budget, Store};

    use super::*;
    use crate::region::ValueTable;
    use crate::rules::Scoring;
    use crate::samples::frontier;

    #[test]
    fn components_give_what_solving_all_nodes_together_gives() {
        let mut rng = fastrand::Rng::with_seed(1);
        let store = Store::default();
        let budget = Budget::unlimited();
        let worker = &mut Worker::new(&store, &budget);
        let mut with_kos = 0;
        while with_kos < 60 {
            let (rows, columns) = [(2, 3), (2, 4), (3, 3)][rng.usize(..3)];
            let (local, state) = frontier(&mut rng, rows, columns);
            let mut values = ValueTable::new(worker, Scoring::Territory);
            let bounds = values.settle(worker, &local, &state).unwrap();
            if bounds.exact().is_some() {
                continue;
            }
            let Some(graph) = KoGraph::new(worker, &local, &mut values, &state).unwrap() else {
                continue;
            };
            with_kos += 1;

            let mut thermographs = |graph: &KoGraph| {
                [None, Some(Player::Left), Some(Player::Right)]
                    .map(|komaster| graph.thermograph(worker, komaster).unwrap())
            };
            let by_components = thermographs(&graph);
            let components = graph.components.into_iter();
            let all = components.flat_map(|component| component.members).collect();
            let together = KoGraph::with_components(graph.nodes, vec![all]);
            assert!(by_components == thermographs(&together), "{state:?}");
        }
    }
}
