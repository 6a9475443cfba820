//! Accounting for memory, so that a table is refused before it is allocated.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Budget, Halt, Result};

/// A smaller request is not worth a measurement of the memory in use. The next poll makes one.
const WORTH_MEASURING: usize = 64 << 10;

/// The bytes held by a store and by everything that leases from it.
#[derive(Clone, Debug, Default)]
pub struct Meter(Arc<AtomicUsize>);

impl Meter {
    /// Bytes held now.
    pub fn used(&self) -> usize {
        self.0.load(Relaxed)
    }

    /// Fails unless the budget has room for `bytes` more.
    pub(crate) fn check(&self, bytes: usize, budget: &Budget) -> Result<()> {
        if bytes >= WORTH_MEASURING {
            return budget.check_memory(self.used(), bytes);
        }
        if self.used().saturating_add(bytes) > budget.memory() {
            Err(Halt::Memory)
        } else {
            Ok(())
        }
    }

    /// An empty lease.
    pub fn lease(&self) -> Lease {
        Lease {
            meter: self.clone(),
            bytes: AtomicUsize::new(0),
        }
    }
}

/// Bytes counted on a [`Meter`] until this is dropped.
#[derive(Debug)]
pub struct Lease {
    meter: Meter,
    bytes: AtomicUsize,
}

impl Lease {
    /// Counts `bytes` more, unless that would pass the budget.
    pub fn grow(&self, bytes: usize, budget: &Budget) -> Result<()> {
        self.meter.check(bytes, budget)?;
        self.force(bytes);
        Ok(())
    }

    /// Counts `bytes` that are already allocated. A worker's next poll notices any excess.
    pub fn force(&self, bytes: usize) {
        self.meter.0.fetch_add(bytes, Relaxed);
        self.bytes.fetch_add(bytes, Relaxed);
    }

    /// The bytes held on its meter, by all leases.
    pub fn in_use(&self) -> usize {
        self.meter.used()
    }

    /// Gives `bytes` back.
    pub fn shrink(&self, bytes: usize) {
        self.meter.0.fetch_sub(bytes, Relaxed);
        self.bytes.fetch_sub(bytes, Relaxed);
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.meter.0.fetch_sub(*self.bytes.get_mut(), Relaxed);
    }
}

/// Locks a table. Entries are written whole, so a panic elsewhere leaves it usable.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Asks the processor to fetch something that will be read soon. Searches wait mostly for memory.
#[inline(always)]
pub fn prefetch<T>(place: *const T) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code, unused_unsafe)]
    // SAFETY: a prefetch reads nothing that the program can see and never faults, and every x86-64 has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch(place.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = place;
}

/// Asks for a large table to be kept in huge pages, before it is first touched. Random reads are then
/// several times faster, since few of them have to walk the page tables.
pub fn prefer_huge_pages<T>(table: &[T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE: usize = 2 << 20;
        let start = table.as_ptr().cast::<u8>();
        let skipped = start.addr().next_multiple_of(HUGE) - start.addr();
        let length = size_of_val(table).saturating_sub(skipped) / HUGE * HUGE;
        #[allow(unsafe_code)]
        // SAFETY: the range lies inside `table`, and this advice changes neither its contents nor who may use it.
        let _ = (length > 0).then(|| unsafe {
            libc::madvise(
                start.wrapping_add(skipped).cast_mut().cast(),
                length,
                libc::MADV_HUGEPAGE,
            )
        });
    }
    #[cfg(not(target_os = "linux"))]
    let _ = table;
}
