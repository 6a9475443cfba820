//! Temperatures of positions, without the canonical form of the whole.

use rustc_hash::FxHashMap;
use upstar_value::{
    ByPlayer, Dyadic, Num, Player, Result, Stops, Thermograph, Value, Worker, Working,
};

use crate::graph::{Graph, Sum};
use crate::{Position, Solver};

impl Position {
    /// The mean. Means add, so the components need not be added.
    pub fn mean(&self, solver: &mut Solver) -> Result<Num> {
        let store = solver.store();
        self.component_values(solver)?
            .into_iter()
            .try_fold(Num::ZERO, |total, g| {
                Ok(store.num_add(total, solver.mean(g)?))
            })
    }

    /// The temperature. Cooling is additive, so only the hottest components are added, and only frozen.
    pub fn temperature(&self, solver: &mut Solver) -> Result<Num> {
        let (store, values) = (solver.store(), self.component_values(solver)?);
        let temperatures = values
            .iter()
            .map(|&g| solver.temperature(g))
            .collect::<Result<Vec<_>>>()?;
        let hottest = temperatures
            .into_iter()
            .max_by(|a, b| store.num_cmp(*a, *b));
        if let Some(t) = hottest.filter(|&t| store.num_cmp(t, Num::ZERO).is_gt()) {
            let cooled = values
                .iter()
                .map(|&g| solver.cool(g, t))
                .collect::<Result<Vec<_>>>()?;
            if !solver.sum(&cooled)?.is_number() {
                return Ok(t);
            }
        }
        let total = solver.sum(&values)?;
        solver.temperature(total)
    }

    /// The thermograph, straight from the moves. No canonical form is made, but a position that
    /// splits is searched as a whole.
    pub fn thermograph_from_moves(&self, worker: &mut Worker) -> Result<Thermograph> {
        let mut graph = Graph::new(worker);
        let root = graph.sum(&worker.poller(), self)?;
        let mut search = Search {
            worker,
            graph,
            stops: FxHashMap::default(),
            thermographs: FxHashMap::default(),
        };
        search.thermograph(&root, Num::ZERO)
    }
}

struct Search<'w, 's> {
    worker: &'w mut Worker<'s>,
    graph: Graph,
    stops: FxHashMap<Sum, Stops>,
    /// By sum, and by the number from 0 up to 1 that is added to it.
    thermographs: FxHashMap<(Sum, Num), Thermograph>,
}

impl<'s> Working<'s> for Search<'_, 's> {
    fn worker(&mut self) -> &mut Worker<'s> {
        self.worker
    }
}

impl Search<'_, '_> {
    /// Takes the terms that are numbers out of a sum, and adds them to `offset`.
    fn without_numbers(&mut self, sum: &Sum, mut offset: Num) -> Result<(Sum, Num)> {
        let (store, mut rest) = (self.worker.store(), Sum::new());
        for &term in sum {
            self.worker.handle(size_of::<Sum>())?;
            match self
                .stops_by_moves(&Sum::from_slice(&[term]))?
                .as_number(store)
            {
                Some(x) => offset = store.num_add(offset, x),
                None => rest.push(term),
            }
        }
        Ok((rest, offset))
    }

    fn of_options<T>(
        &mut self,
        sum: &Sum,
        mut find: impl FnMut(&mut Self, &Sum) -> Result<T>,
    ) -> Result<ByPlayer<Vec<T>>> {
        self.deeper(|search| {
            ByPlayer::try_from_fn(|player: Player| {
                let (moves, _lease) = search.graph.moves(search.worker, sum, player)?;
                moves.iter().map(|next| find(search, next)).collect()
            })
        })
    }

    fn stops_by_moves(&mut self, sum: &Sum) -> Result<Stops> {
        if let Some(&known) = self.stops.get(sum) {
            return Ok(known);
        }
        let store = self.worker.store();
        let options = self.of_options(sum, |search, next| {
            let (rest, offset) = search.without_numbers(next, Num::ZERO)?;
            Ok(search.stops_by_moves(&rest)?.shifted(store, offset))
        })?;
        let stops = Stops::of_form(store, &options);
        self.graph
            .lease
            .grow(160 + size_of_val(&sum[..]), self.worker.budget())?;
        self.stops.insert(sum.clone(), stops);
        Ok(stops)
    }

    /// The thermograph of `sum + offset`. By number avoidance, no move is made in the numbers.
    fn thermograph(&mut self, sum: &Sum, offset: Num) -> Result<Thermograph> {
        let store = self.worker.store();
        let (sum, offset) = self.without_numbers(sum, offset)?;
        if let Some(x) = self.stops_by_moves(&sum)?.as_number(store) {
            return self
                .worker
                .thermograph(Value::number(store.num_add(x, offset)));
        }
        let whole = store.num(&Dyadic::integer(store.dyadic(offset).floor()));
        let key = (sum, store.num_sub(offset, whole));
        if !self.thermographs.contains_key(&key) {
            let options =
                self.of_options(&key.0, |search, next| search.thermograph(next, key.1))?;
            let found = Thermograph::of_form(store, &options);
            self.graph
                .lease
                .grow(2 * found.footprint() + 128, self.worker.budget())?;
            self.thermographs.insert(key.clone(), found);
        }
        Ok(self.thermographs[&key].shifted(store, whole))
    }
}
