//! All that is worked out about one region by itself.

use upstar_value::{ByPlayer, Player, Result, Value, Worker};

use crate::ko::{Graph, Heat};
use crate::local::{Local, State};
use crate::values::{Bounds, Values};

pub(crate) struct Region {
    pub(crate) local: Local,
    pub(crate) state: State,
    pub(crate) values: Values,
    /// The same with the eyes of a seki counted, where that can matter.
    pub(crate) area_values: Option<Values>,
    pub(crate) bounds: Bounds,
    /// The thermograph with no ko threats, unless play can go round in a way that it does not cover.
    pub(crate) heat: Option<Heat>,
    /// The same with each player as komaster, where there is a ko.
    pub(crate) mastered: ByPlayer<Option<Heat>>,
}

impl Region {
    /// Nothing, if its kos have too many positions.
    pub(crate) fn study(worker: &mut Worker, local: Local, state: State) -> Result<Option<Region>> {
        let mut values = Values::new(worker, false);
        let bounds = values.settle(worker, &local, &state)?;
        let mut area_values = values.has_seki_eyes.then(|| Values::new(worker, true));
        area_values.iter_mut().try_for_each(|values| values.settle(worker, &local, &state).map(drop))?;
        let (mut heat, mut mastered) = (None, ByPlayer::default());
        if !bounds.exact().is_some_and(Value::is_number) {
            let Some(graph) = Graph::new(worker, &local, &mut values, &state)? else { return Ok(None) };
            heat = graph.heat(worker, None)?;
            if bounds.exact().is_none() {
                mastered = ByPlayer::try_from_fn(|player: Player| graph.heat(worker, Some(player)))?;
            }
        }
        Ok(Some(Region { local, state, values, area_values, bounds, heat, mastered }))
    }

    /// Whether nobody gains by playing here, and there is not even a neutral point.
    pub(crate) fn is_settled(&self) -> bool {
        self.bounds.exact().is_some_and(Value::is_number)
    }

    pub(crate) fn is_valued(&self) -> bool {
        self.is_settled() || self.heat.is_some()
    }
}
