//! Where the memory and the heaps are in a position's words.

use smallvec::SmallVec;

use crate::Words;
use crate::file::rule::joined;

/// The most heaps in a position.
pub(super) const MOST_HEAPS: usize = 1000;

/// The memory comes first, and then each heap's numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::file) struct Layout {
    /// The numbers in the memory.
    pub(in crate::file) memories: usize,
    /// The numbers in one heap.
    pub(in crate::file) width: usize,
}

impl Layout {
    /// Its words are signed numbers.
    pub(super) fn memory(self, position: &[u64]) -> &[u64] {
        &position[..self.memories]
    }

    /// The numbers of all the heaps.
    pub(super) fn heaps(self, position: &[u64]) -> &[u64] {
        &position[self.memories..]
    }

    /// The same position with its heaps in order.
    pub(super) fn sorted(self, position: &[u64]) -> Words {
        let mut heaps: SmallVec<[&[u64]; 4]> = self.heaps(position).chunks(self.width).collect();
        heaps.sort_unstable();
        let mut sorted = Words::from_slice(self.memory(position));
        for heap in heaps {
            sorted.extend_from_slice(heap);
        }
        sorted
    }

    /// Some heaps, as a move or a message names them.
    pub(super) fn show(self, heaps: &[u64]) -> String {
        if heaps.is_empty() {
            return "nothing".into();
        }
        let show_one = |heap: &[u64]| match heap {
            [size] => size.to_string(),
            _ => format!("({})", joined(heap, ", ")),
        };
        joined(heaps.chunks(self.width).map(show_one), " + ")
    }

    /// What to say of a heap that has too few numbers, or too many.
    pub(super) fn width_message(self) -> String {
        format!("a heap of this game has {} numbers", self.width)
    }
}
