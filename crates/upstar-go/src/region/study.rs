//! A region with its value and its thermographs.

use std::cell::RefCell;
use std::rc::Rc;

use upstar_value::{ByPlayer, Player, Result, Store, Value, Worker, Working};

use super::assumptions::Assumptions;
use super::bounds::ValueBounds;
use super::local::LocalBoard;
use super::state::State;
use super::status::is_dead;
use super::values::ValueTable;
use crate::ko::{KoGraph, KoThermograph};
use crate::points::{Adjacency, Points};
use crate::rules::Scoring;

const STEPS_FOR_A_STATUS: u64 = 1_000_000;

/// A region that several positions of a game have in common. Its tables grow as each is searched.
pub(crate) type SharedRegion = Rc<RefCell<Region>>;

pub(crate) struct Region {
    pub(crate) local: LocalBoard,
    pub(crate) state: State,
    values: ValueTable,
    /// The same with the eyes of a seki counted, where that can matter.
    area_values: Option<ValueTable>,
    pub(crate) bounds: ValueBounds,
    /// The thermograph with no ko threats, unless the region is settled, or play can go round in a
    /// way that it does not cover.
    pub(crate) thermograph: Option<KoThermograph>,
    /// The same with each player as komaster, where there is a ko.
    pub(crate) with_komaster: ByPlayer<Option<KoThermograph>>,
}

impl Region {
    /// Follows every move or, where something is assumed, those that gain. Nothing, if the kos
    /// have too many positions.
    pub(crate) fn study(
        worker: &mut Worker,
        local: LocalBoard,
        state: State,
        assumptions: Option<Assumptions>,
    ) -> Result<Option<Region>> {
        let mut values = match assumptions {
            Some(assumptions) => ValueTable::guided(worker, assumptions),
            None => ValueTable::new(worker, Scoring::Territory),
        };
        let bounds = values.settle(worker, &local, &state)?;
        let mut area_values = None;
        if values.has_seki_eyes {
            let by_area = area_values.insert(ValueTable::new(worker, Scoring::Area));
            by_area.settle(worker, &local, &state)?;
        }
        let mut region = Region {
            local,
            state,
            values,
            area_values,
            bounds,
            thermograph: None,
            with_komaster: ByPlayer::default(),
        };
        if region.is_settled() {
            return Ok(Some(region));
        }

        let Some(graph) = KoGraph::new(worker, &region.local, &mut region.values, &state)? else {
            return Ok(None);
        };
        region.thermograph = graph.thermograph(worker, None)?;
        if bounds.exact().is_none() {
            region.with_komaster =
                ByPlayer::try_from_fn(|komaster| graph.thermograph(worker, Some(komaster)))?;
        }
        Ok(Some(region))
    }

    /// Whether nobody gains by playing here, and no neutral point is left over.
    pub(crate) fn is_settled(&self) -> bool {
        self.bounds.exact().is_some_and(Value::is_number)
    }

    /// Whether it matters who plays here first, or who wins a ko.
    pub(crate) fn is_hot(&self, store: &Store) -> bool {
        self.bounds.sure_stop(store, Player::Left) != self.bounds.sure_stop(store, Player::Right)
    }

    pub(crate) fn is_valued(&self) -> bool {
        self.is_settled() || self.thermograph.is_some()
    }

    /// Whether every move was followed by the real rules.
    pub(crate) fn is_proved(&self) -> bool {
        !self.local.assumes
    }

    /// A stone of each chain that cannot be saved even if its owner starts, as far as a short
    /// search tells.
    pub(crate) fn doomed_stones(&self, worker: &mut Worker) -> Result<Points> {
        let Region { local, state, .. } = self;
        let assumptions = match &self.values.guide {
            Some(guide) => guide.stops.assumptions,
            None => Assumptions::default(),
        };
        let mut doomed = 0;
        for owner in Player::BOTH {
            for chain in local.components(state.stones[owner]) {
                let is_dead = worker.attempt(STEPS_FOR_A_STATUS, |worker| {
                    is_dead(worker, local, state, assumptions, owner, chain)
                })?;
                if is_dead == Some(true) {
                    doomed |= chain;
                }
            }
        }
        Ok(local.on_board(doomed))
    }

    /// The region's points, and the values of its positions under one way of scoring.
    pub(crate) fn under(&mut self, scoring: Scoring) -> (&LocalBoard, &mut ValueTable) {
        match (&mut self.area_values, scoring) {
            (Some(values), Scoring::Area) => (&self.local, values),
            _ => (&self.local, &mut self.values),
        }
    }
}
