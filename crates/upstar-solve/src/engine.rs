//! What is remembered from one question to the next.

use std::any::{Any, TypeId};
use std::hash::BuildHasher;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex};

use rustc_hash::{FxBuildHasher, FxHashMap};
use upstar_value::{Budget, Store, Worker, Working, lock};

type Memo = Arc<dyn Any + Send + Sync>;

/// A store of values, and a table of solved positions for each ruleset met so far.
#[derive(Default)]
pub struct Engine {
    store: Arc<Store>,
    memos: Mutex<FxHashMap<(TypeId, u64), Vec<Memo>>>,
}

impl Engine {
    /// The store.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The store, for values that are to outlast the engine and its tables.
    pub fn shared_store(&self) -> Arc<Store> {
        self.store.clone()
    }

    /// Frees every table of positions. Values stay.
    pub fn forget_positions(&mut self) {
        self.memos = Mutex::default();
    }

    /// A solver for one request.
    pub fn solver<'s>(&'s self, budget: &'s Budget<'s>) -> Solver<'s> {
        Solver {
            engine: self,
            worker: Worker::new(&self.store, budget),
        }
    }

    /// The one `T` that belongs to `key`, made on first use.
    pub(crate) fn memo<K, T>(&self, key: &K, make: impl FnOnce() -> T) -> Arc<(K, T)>
    where
        K: Clone + Eq + std::hash::Hash + Send + Sync + 'static,
        T: Send + Sync + 'static,
    {
        let mut memos = lock(&self.memos);
        let alike = memos
            .entry((TypeId::of::<(K, T)>(), FxBuildHasher.hash_one(key)))
            .or_default();
        let known = alike
            .iter()
            .filter_map(|memo| memo.clone().downcast::<(K, T)>().ok())
            .find(|memo| memo.0 == *key);
        known.unwrap_or_else(|| {
            let memo = Arc::new((key.clone(), make()));
            alike.push(memo.clone());
            memo
        })
    }
}

/// A [`Worker`] that can also answer questions about positions.
pub struct Solver<'s> {
    pub(crate) engine: &'s Engine,
    worker: Worker<'s>,
}

impl Solver<'_> {
    /// Works on the engine's one table of a kind, which starts empty.
    pub fn with_table<T: Default + Send + 'static, U>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut T) -> U,
    ) -> U {
        work(
            self,
            &mut lock(&self.engine.memo(&(), Mutex::<T>::default).1),
        )
    }

    /// Runs `job` on every thread, each with a solver whose searches stay on that thread.
    pub fn on_each_thread(&self, job: &(dyn Fn(&mut Solver) + Sync)) {
        let (engine, budget) = (self.engine, self.budget());
        budget.platform().in_parallel(&|| {
            let _ = engine.solver(budget).within(u64::MAX / 2, |solver| {
                job(solver);
                Ok(())
            });
        });
    }
}

impl<'s> Working<'s> for Solver<'s> {
    fn worker(&mut self) -> &mut Worker<'s> {
        &mut self.worker
    }
}

impl<'s> Deref for Solver<'s> {
    type Target = Worker<'s>;
    fn deref(&self) -> &Worker<'s> {
        &self.worker
    }
}

impl<'s> DerefMut for Solver<'s> {
    fn deref_mut(&mut self) -> &mut Worker<'s> {
        &mut self.worker
    }
}
