//! All that is worked out about one region by itself.

mod agreement;
mod guide;
mod local;
mod selection;
mod status;
mod stops;
#[cfg(test)]
mod tests;
mod values;

use upstar_value::{ByPlayer, Player, Result, Store, Value, Worker, Working};

use crate::ko::{Graph, Heat};
use crate::points::{Layout, Points};
use crate::rules::Scoring;
use guide::Guide;
pub(crate) use local::{LARGE_CAPTURE, Local, Made, State};
use status::is_dead;
pub(crate) use stops::{Assumptions, Stops};
pub(crate) use values::{Bounds, Values, integer};

const STEPS_FOR_A_STATUS: u64 = 1_000_000;

pub(crate) struct Region {
    pub(crate) local: Local,
    pub(crate) state: State,
    values: Values,
    /// The same with the eyes of a seki counted, where that can matter.
    area_values: Option<Values>,
    pub(crate) bounds: Bounds,
    /// The thermograph with no ko threats, unless play can go round in a way that it does not cover.
    pub(crate) heat: Option<Heat>,
    /// The same with each player as komaster, where there is a ko.
    pub(crate) mastered: ByPlayer<Option<Heat>>,
}

impl Region {
    /// Follows every move or, where something is assumed, those that gain. Nothing, if the kos have too many positions.
    pub(crate) fn study(
        worker: &mut Worker,
        local: Local,
        state: State,
        assumptions: Option<Assumptions>,
    ) -> Result<Option<Region>> {
        let mut values = match assumptions {
            Some(assumptions) => Values::guided(worker, Guide::new(worker, assumptions)),
            None => Values::new(worker, false),
        };
        let bounds = values.settle(worker, &local, &state)?;
        let mut area_values = values.has_seki_eyes.then(|| Values::new(worker, true));
        if let Some(values) = &mut area_values {
            values.settle(worker, &local, &state)?;
        }
        let mut region = Region {
            local,
            state,
            values,
            area_values,
            bounds,
            heat: None,
            mastered: ByPlayer::default(),
        };
        if region.is_settled() {
            return Ok(Some(region));
        }
        let Some(graph) = Graph::new(worker, &region.local, &mut region.values, &state)? else {
            return Ok(None);
        };
        region.heat = graph.heat(worker, None)?;
        if bounds.exact().is_none() {
            region.mastered =
                ByPlayer::try_from_fn(|player: Player| graph.heat(worker, Some(player)))?;
        }
        Ok(Some(region))
    }

    /// Whether nobody gains by playing here, and no neutral point is left over.
    pub(crate) fn is_settled(&self) -> bool {
        self.bounds.exact().is_some_and(Value::is_number)
    }

    /// Whether it matters who plays here first.
    pub(crate) fn is_hot(&self, store: &Store) -> bool {
        store.stop(self.bounds.0[Player::Left], Player::Right)
            != store.stop(self.bounds.0[Player::Right], Player::Left)
    }

    pub(crate) fn is_valued(&self) -> bool {
        self.is_settled() || self.heat.is_some()
    }

    /// Whether every move was followed by the real rules.
    pub(crate) fn is_proved(&self) -> bool {
        !self.local.assumes
    }

    /// A stone of each chain that cannot be saved even if its owner starts, as far as a short search tells.
    pub(crate) fn doomed_stones(&self, worker: &mut Worker) -> Result<Points> {
        let Region {
            local,
            state,
            values,
            ..
        } = self;
        let assumptions = values
            .guide
            .as_ref()
            .map(|guide| guide.stops.assumptions)
            .unwrap_or_default();
        let mut doomed = 0;
        for owner in Player::BOTH {
            for chain in local.pieces(state.stones[owner]) {
                let search =
                    |worker: &mut Worker| is_dead(worker, local, state, assumptions, chain);
                if worker.attempt(STEPS_FOR_A_STATUS, search)? == Some(true) {
                    doomed |= chain;
                }
            }
        }
        Ok(local.on_board(doomed))
    }

    /// The region's points, and the values of its positions under one way of scoring.
    pub(crate) fn under(&mut self, scoring: Scoring) -> (&Local, &mut Values) {
        match (&mut self.area_values, scoring) {
            (Some(values), Scoring::Area) => (&self.local, values),
            _ => (&self.local, &mut self.values),
        }
    }
}
