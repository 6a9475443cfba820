//! Measuring the memory that a request holds, whether or not a lease accounts for it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

/// About what the system's allocator adds to each block.
const BLOCK_OVERHEAD: isize = 16;

thread_local! {
    /// The bytes that this thread has allocated, less those that it has freed, since it last
    /// reported. A count for each thread needs no atomic operation, and tells concurrent requests
    /// apart.
    static UNREPORTED: Cell<isize> = const { Cell::new(0) };
}

/// The total of all reports.
static IN_PROCESS: AtomicIsize = AtomicIsize::new(0);

/// The system's allocator, with a count of the bytes in use.
///
/// The engine reserves memory before it makes a table or a long list. With this allocator,
/// everything else that a request allocates counts against its
/// [memory limit](crate::Limits::memory) too. The command and the Python package use it.
///
/// ```
/// #[global_allocator]
/// static ALLOCATOR: upstar::CountingAllocator = upstar::CountingAllocator;
/// # fn main() {}
/// ```
#[derive(Clone, Copy, Debug)]
pub struct CountingAllocator;

#[inline(always)]
fn count(bytes: isize) {
    UNREPORTED.set(UNREPORTED.get().wrapping_add(bytes));
}

/// Counts `bytes` if the allocation that gave `block` succeeded.
#[inline(always)]
fn counted(block: *mut u8, bytes: isize) -> *mut u8 {
    if !block.is_null() {
        count(bytes);
    }
    block
}

#[inline(always)]
fn block_size(layout: Layout) -> isize {
    (layout.size() as isize).wrapping_add(BLOCK_OVERHEAD)
}

#[allow(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: each call goes to the system's allocator unchanged, under the same contract. Counting
// neither allocates nor panics, since its thread-local has a constant start and no destructor.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        counted(unsafe { System.alloc(layout) }, block_size(layout))
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        counted(unsafe { System.alloc_zeroed(layout) }, block_size(layout))
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        counted(
            unsafe { System.realloc(block, layout, size) },
            size as isize - layout.size() as isize,
        )
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(block_size(layout).wrapping_neg());
        unsafe { System.dealloc(block, layout) }
    }
}

/// How many more bytes this thread holds than at its last report, or 0 under another allocator.
pub(crate) fn report() -> isize {
    let change = UNREPORTED.take();
    IN_PROCESS.fetch_add(change, Relaxed);
    change
}

/// The bytes held by this thread and by those that have reported.
#[cfg(feature = "cli")]
pub(crate) fn in_process() -> usize {
    report();
    IN_PROCESS.load(Relaxed).max(0) as usize
}
