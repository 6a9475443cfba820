//! Locks, and hints to the processor and the kernel. None of them changes a result.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a table. Entries are written whole, so a panic elsewhere leaves it usable.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Asks the processor to fetch something that will be read soon. Searches wait mostly for memory.
#[inline(always)]
pub fn prefetch<T>(place: *const T) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code, unused_unsafe)]
    // SAFETY: a prefetch reads nothing that the program can see and never faults, and every
    // x86-64 has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch(place.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = place;
}

/// Asks for a large table to be kept in huge pages, before it is first touched. Random reads are
/// then several times faster, since few of them have to walk the page tables.
pub fn prefer_huge_pages<T>(table: &[T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = table.as_ptr().cast::<u8>();
        let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
        let length = size_of_val(table).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            let first_page = start.wrapping_add(skipped).cast_mut().cast();
            #[allow(unsafe_code)]
            // SAFETY: the range lies inside `table`, and this advice changes neither its contents
            // nor who may use it. If the kernel declines, the table stays in small pages.
            unsafe {
                libc::madvise(first_page, length, libc::MADV_HUGEPAGE);
            }
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = table;
}
