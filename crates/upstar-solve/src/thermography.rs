//! Temperatures of positions, without the canonical form of the whole.

use rustc_hash::FxHashMap;
use upstar_value::{
    ByPlayer, Dyadic, Num, Player, Result, Stops, Thermograph, Value, Worker, Working,
};

use crate::engine::Solver;
use crate::graph::{Graph, Sum};
use crate::position::Position;

/// Roughly what an entry takes in each table, beside its sum or its walls.
const BYTES_PER_STOPS: usize = 160;
const BYTES_PER_THERMOGRAPH: usize = 128;

impl Position {
    /// The mean. Means add, so the components need not be added.
    pub fn mean(&self, solver: &mut Solver) -> Result<Num> {
        let store = solver.store();
        let mut total = Num::ZERO;
        for value in self.component_values(solver)? {
            total = store.num_add(total, solver.mean(value)?);
        }
        Ok(total)
    }

    /// The temperature.
    pub fn temperature(&self, solver: &mut Solver) -> Result<Num> {
        let store = solver.store();
        let values = self.component_values(solver)?;
        let mut hottest = Num::ZERO;
        for &value in &values {
            let temperature = solver.temperature(value)?;
            if store.num_cmp(temperature, hottest).is_gt() {
                hottest = temperature;
            }
        }
        // Cooling is additive, and cooled so far every component is a number plus at most an
        // infinitesimal, which is cheap to add. Unless those cancel, the sum is just as hot.
        if hottest != Num::ZERO {
            let mut cooled = Vec::new();
            for &value in &values {
                cooled.push(solver.cool(value, hottest)?);
            }
            if !solver.sum(&cooled)?.is_number() {
                return Ok(hottest);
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
        let mut search = ThermographSearch {
            worker,
            graph,
            stops: FxHashMap::default(),
            thermographs: FxHashMap::default(),
        };
        search.thermograph(&root, Num::ZERO)
    }
}

/// A memoised search of whole sums, for their stops and their thermographs.
struct ThermographSearch<'w, 's> {
    worker: &'w mut Worker<'s>,
    graph: Graph,
    stops: FxHashMap<Sum, Stops>,
    /// By sum, and by the number from 0 up to 1 that is added to it.
    thermographs: FxHashMap<(Sum, Num), Thermograph>,
}

impl<'s> Working<'s> for ThermographSearch<'_, 's> {
    fn worker(&mut self) -> &mut Worker<'s> {
        self.worker
    }
}

impl ThermographSearch<'_, '_> {
    /// Takes the terms that are numbers out of a sum, and adds them to `offset`.
    fn without_numbers(&mut self, sum: &Sum, mut offset: Num) -> Result<(Sum, Num)> {
        let store = self.worker.store();
        let mut rest = Sum::new();
        for &term in sum {
            self.worker.handle(size_of::<Sum>())?;
            let stops = self.stops(&Sum::from_slice(&[term]))?;
            match stops.as_number(store) {
                Some(number) => offset = store.num_add(offset, number),
                None => rest.push(term),
            }
        }
        Ok((rest, offset))
    }

    /// What `find` makes of each option of a sum.
    fn map_options<T>(
        &mut self,
        sum: &Sum,
        mut find: impl FnMut(&mut Self, &Sum) -> Result<T>,
    ) -> Result<ByPlayer<Vec<T>>> {
        self.deeper(|search| {
            ByPlayer::try_from_fn(|player: Player| {
                let (options, _lease) = search.graph.moves(search.worker, sum, player)?;
                options.iter().map(|option| find(search, option)).collect()
            })
        })
    }

    fn stops(&mut self, sum: &Sum) -> Result<Stops> {
        let store = self.worker.store();

        // Step 2. Table look-up.
        if let Some(&known) = self.stops.get(sum) {
            return Ok(known);
        }

        // Step 5. Recursion.
        let options = self.map_options(sum, |search, option| {
            let (rest, offset) = search.without_numbers(option, Num::ZERO)?;
            Ok(search.stops(&rest)?.shifted(store, offset))
        })?;
        let stops = Stops::of_form(store, &options);

        // Step 6. Store.
        let bytes = BYTES_PER_STOPS + size_of_val(&sum[..]);
        self.graph.lease.grow(bytes, self.worker.budget())?;
        self.stops.insert(sum.clone(), stops);
        Ok(stops)
    }

    /// The thermograph of `sum + offset`. By number avoidance, no move is made in the numbers.
    fn thermograph(&mut self, sum: &Sum, offset: Num) -> Result<Thermograph> {
        let store = self.worker.store();

        // Step 1. Trivial case: a number.
        let (sum, offset) = self.without_numbers(sum, offset)?;
        if let Some(number) = self.stops(&sum)?.as_number(store) {
            let total = Value::number(store.num_add(number, offset));
            return self.worker.thermograph(total);
        }

        // Step 2. Table look-up. An integer only shifts a thermograph. A fraction can also change
        // how cold the numbers at its foot are, so it is part of the key.
        let integer = store.num(&Dyadic::integer(store.dyadic(offset).floor()));
        let fraction = store.num_sub(offset, integer);
        if let Some(known) = self.thermographs.get(&(sum.clone(), fraction)) {
            return Ok(known.shifted(store, integer));
        }

        // Step 5. Recursion.
        let options =
            self.map_options(&sum, |search, option| search.thermograph(option, fraction))?;
        let found = Thermograph::of_form(store, &options);
        let shifted = found.shifted(store, integer);

        // Step 6. Store.
        let bytes = BYTES_PER_THERMOGRAPH + 2 * found.footprint();
        self.graph.lease.grow(bytes, self.worker.budget())?;
        self.thermographs.insert((sum, fraction), found);
        Ok(shifted)
    }
}
