//! Games on heaps of counters.

use crate::Side;

/// Either player takes any number of counters from the heap.
pub fn nim(heap: &u64, _: Side) -> Vec<u64> {
    (0..*heap).collect()
}
