//! Nim values, in as few bytes each as the largest needs.

use upstar_value::{Budget, Lease, Meter, Result, Worker};

/// An unsigned integer that holds a nim value.
pub(super) trait Nimber:
    bytemuck::Pod + Eq + Into<u32> + std::ops::BitXor<Output = Self> + Send + Sync
{
    /// How many values there are.
    const RANGE: usize;

    fn from_index(index: usize) -> Self;

    #[inline(always)]
    fn index(self) -> usize {
        self.into() as usize
    }
}

macro_rules! nimber {
    ($($width:ty)*) => {$(
        impl Nimber for $width {
            const RANGE: usize = (<$width>::MAX as usize).saturating_add(1);

            #[inline(always)]
            fn from_index(index: usize) -> Self {
                index as $width
            }
        }
    )*};
}

nimber!(u8 u16 u32);

/// The values, at one of three widths.
pub(super) enum Column {
    Bytes(Vec<u8>),
    Shorts(Vec<u16>),
    Words(Vec<u32>),
}

/// Evaluates one expression on the vector of a [`Column`], whatever its width.
macro_rules! any_width {
    ($column:expr, $values:ident => $body:expr) => {
        match $column {
            Column::Bytes($values) => $body,
            Column::Shorts($values) => $body,
            Column::Words($values) => $body,
        }
    };
}

/// The nim values of the heaps from 0 up.
pub struct NimTable {
    pub(super) column: Column,
    lease: Lease,
    /// The bytes on the lease.
    leased: usize,
}

fn widened<A: Nimber, B: Nimber>(values: &[A]) -> Vec<B> {
    values
        .iter()
        .map(|value| B::from_index(value.index()))
        .collect()
}

impl NimTable {
    /// The largest heap that a table holds.
    pub const MAX_HEAP: u64 = u32::MAX as u64 - 1;

    pub(super) fn new(meter: &Meter) -> NimTable {
        NimTable {
            column: Column::Bytes(Vec::new()),
            lease: meter.lease(),
            leased: 0,
        }
    }

    /// The number of heaps, which is one more than the largest.
    pub fn count(&self) -> usize {
        any_width!(&self.column, values => values.len())
    }

    /// The value of a heap.
    #[inline]
    pub fn get(&self, heap: usize) -> u64 {
        any_width!(&self.column, values => values[heap].index() as u64)
    }

    /// The bytes in one value.
    pub(super) fn width(&self) -> usize {
        match self.column {
            Column::Bytes(_) => 1,
            Column::Shorts(_) => 2,
            Column::Words(_) => 4,
        }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        any_width!(&self.column, values => bytemuck::cast_slice(values))
    }

    /// Makes the lease cover at least so many bytes.
    fn charge(&mut self, bytes: usize, budget: &Budget) -> Result<()> {
        self.lease.grow(bytes.saturating_sub(self.leased), budget)?;
        self.leased = self.leased.max(bytes);
        Ok(())
    }

    /// Makes room for `more` values. It grows by only an eighth, since tables get very large.
    pub(super) fn reserve(&mut self, more: usize, budget: &Budget) -> Result<()> {
        let count = self.count();
        if any_width!(&self.column, values => values.capacity()) < count + more {
            let room = more.max(count / 8).max(64);
            self.charge((count + room) * self.width(), budget)?;
            any_width!(&mut self.column, values => values.reserve_exact(room));
        }
        Ok(())
    }

    /// Appends a value, and widens the table if it must.
    pub(super) fn push(&mut self, value: u32, budget: &Budget) -> Result<()> {
        if u64::from(value) >> (8 * self.width()) > 0 {
            // The old values and their copy at twice the width are held at once.
            self.charge(self.count() * self.width() * 3, budget)?;
            self.column = match &self.column {
                Column::Bytes(values) => Column::Shorts(widened(values)),
                column => Column::Words(any_width!(column, values => widened(values))),
            };
            return self.push(value, budget);
        }
        self.reserve(1, budget)?;
        any_width!(&mut self.column, values => values.push(Nimber::from_index(value as usize)));
        Ok(())
    }

    /// The table of `value` for each heap below `count`.
    pub(super) fn from_fn(
        worker: &Worker,
        count: usize,
        value: impl Fn(usize) -> u32,
    ) -> Result<NimTable> {
        let mut table = NimTable::new(worker.store().meter());
        table.reserve(count, worker.budget())?;
        for heap in 0..count {
            table.push(value(heap), worker.budget())?;
        }
        Ok(table)
    }
}
