//! Lists, and their limits.

use std::sync::Arc;

use upstar_value::{Value, Worker};

use super::types::{List, Object};
use crate::{Error, Result};

/// The most items in a list.
pub(crate) const MAX_ITEMS: usize = 1 << 24;
/// Lists are compared, written and dropped by recursion, which this keeps shallow.
const MAX_NESTING: u8 = 100;
/// A vector that doubles may have as many spare slots as items.
const BYTES_PER_ITEM: usize = 2 * size_of::<Object>();
const BYTES_PER_STEP: u64 = 256;

impl List {
    pub(crate) fn new(worker: &Worker) -> List {
        List {
            items: Vec::new(),
            nesting: 1,
            lease: worker.store().meter().lease(),
        }
    }

    /// Its items.
    pub fn items(&self) -> &[Object] {
        &self.items
    }

    pub(crate) fn check_length(length: usize) -> Result<()> {
        if length > MAX_ITEMS {
            let message = format!("a list has at most {MAX_ITEMS} items");
            return Err(Error::too_large(message));
        }
        Ok(())
    }

    pub(crate) fn push(&mut self, worker: &mut Worker, item: Object) -> Result<()> {
        List::check_length(self.items.len() + 1)?;
        if let Object::List(inner) = &item {
            self.nesting = self.nesting.max(inner.nesting + 1);
        }
        if self.nesting > MAX_NESTING {
            let message = format!("lists are nested at most {MAX_NESTING} deep");
            return Err(Error::too_large(message));
        }
        let footprint = item.footprint();
        self.lease
            .grow(BYTES_PER_ITEM + footprint, worker.budget())?;
        self.items.push(item);
        Ok(worker.spend(1 + footprint as u64 / BYTES_PER_STEP)?)
    }
}

impl From<List> for Object {
    fn from(list: List) -> Object {
        Object::List(Arc::new(list))
    }
}

impl Object {
    /// A list of these items, if it is within the limits.
    pub fn list(worker: &mut Worker, items: impl IntoIterator<Item = Object>) -> Result<Object> {
        let mut list = List::new(worker);
        for item in items {
            list.push(worker, item)?;
        }
        Ok(list.into())
    }

    /// A list of short games.
    pub(crate) fn values(worker: &mut Worker, values: &[Value]) -> Result<Object> {
        let store = worker.store();
        Object::list(worker, values.iter().map(|&g| Object::from_value(store, g)))
    }
}
