//! The calculators that no call is using.
//!
//! Each call has one to itself, so that threads and callbacks never wait for each other.

use std::sync::Mutex;

use pyo3::prelude::*;
use upstar_api::Session;
use upstar_value::lock;

const MOST_IDLE: usize = 4;

/// For rules that never change, whose solved positions serve later calls.
pub(crate) static LASTING: Pool = Pool::new(Tables::Kept);
/// For rules that hold only for one call.
pub(crate) static PASSING: Pool = Pool::new(Tables::Forgotten);

/// What becomes of solved positions when a call ends.
#[derive(PartialEq, Eq)]
enum Tables {
    Kept,
    Forgotten,
}

pub(crate) struct Pool {
    idle: Mutex<Vec<Session>>,
    tables: Tables,
}

impl Pool {
    const fn new(tables: Tables) -> Pool {
        Pool {
            idle: Mutex::new(Vec::new()),
            tables,
        }
    }

    pub(crate) fn take(&self) -> Session {
        lock(&self.idle).pop().unwrap_or_default()
    }

    pub(crate) fn give_back(&self, mut session: Session) {
        if self.tables == Tables::Forgotten {
            session.forget_tables();
        }
        let mut idle = lock(&self.idle);
        if idle.len() < MOST_IDLE {
            idle.push(session);
        }
    }
}

/// Frees every table, and every value that no object holds.
#[pyfunction]
pub(crate) fn release_memory() {
    for pool in [&LASTING, &PASSING] {
        // Dropping rules runs Python's finalisers, which may call in again: the lock must be free.
        let idle = std::mem::take(&mut *lock(&pool.idle));
        drop(idle);
    }
}
