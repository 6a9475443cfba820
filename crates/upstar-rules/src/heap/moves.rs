//! The moves from one heap, and their names.

use super::{ExtraSplits, HeapRules};
use crate::{Change, Flow, Move};

impl HeapRules {
    /// The smaller part of each extra split of a heap.
    pub fn extra_parts(&self, heap: u64) -> Vec<u64> {
        match &self.extra_splits {
            ExtraSplits::Halves if heap > 0 && heap.is_multiple_of(2) => vec![heap / 2],
            ExtraSplits::Halves | ExtraSplits::None => Vec::new(),
            ExtraSplits::WithPart(parts) => {
                let fitting = parts.iter().filter(|&&part| part < heap);
                let mut smaller: Vec<u64> = fitting.map(|&part| part.min(heap - part)).collect();
                smaller.sort_unstable();
                smaller.dedup();
                smaller
            }
        }
    }

    /// The takes from a heap that the cycle governs, among which moves are never far apart.
    pub fn cycle_takes(&self, heap: u64) -> impl Iterator<Item = u64> + use<> {
        // If no digit lets anything be left, the only move takes the whole heap.
        let leaves_some = self.cycle.iter().any(|digit| digit.most_heaps() > 0);
        let first = if leaves_some {
            self.cycle_start
        } else {
            self.cycle_start.max(heap)
        };
        let most = if self.cycle.is_empty() { 0 } else { usize::MAX };
        (first..=heap).take(most)
    }

    /// Visits each move from a heap with its take and the heaps that it leaves, smallest first.
    pub fn moves<B>(&self, heap: u64, visit: impl FnMut(u64, &[u64]) -> Flow<B>) -> Flow<B> {
        self.some_moves(heap, self.cycle_takes(heap), u64::MAX, visit)
    }

    /// Like [`HeapRules::moves`], but with only these takes from the cycle, and only splits whose
    /// lesser heaps are at most `widest`.
    pub fn some_moves<B>(
        &self,
        heap: u64,
        cycle_takes: impl Iterator<Item = u64>,
        widest: u64,
        mut visit: impl FnMut(u64, &[u64]) -> Flow<B>,
    ) -> Flow<B> {
        for part in self.extra_parts(heap) {
            visit(0, &[part, heap - part])?;
        }
        let is_allowed = |take: u64| take <= heap || (self.overshoots && heap > 0);
        let own = self.digits.iter().copied();
        let own = own.take_while(|&(take, _)| is_allowed(take));
        let repeating = cycle_takes.map(|take| (take, self.cycle_digit(take)));
        for (take, digit) in own.chain(repeating) {
            let rest = heap.saturating_sub(take);
            let unsplit: &[u64] = if rest == 0 { &[] } else { &[rest] };
            if digit.leaves(unsplit.len() as u32) {
                visit(take, unsplit)?;
            }
            (1..=digit.widest_split(rest).min(widest))
                .try_for_each(|a| visit(take, &[a, rest - a]))?;
            if digit.leaves(3) {
                for a in 1..=widest.min(rest / 3) {
                    (a..=widest.min((rest - a) / 2))
                        .try_for_each(|b| visit(take, &[a, b, rest - a - b]))?;
                }
            }
        }
        Flow::Continue(())
    }

    /// A move in the game's words. The heap is named if there is more than one to choose from.
    pub fn name_move(&self, heap: u64, take: u64, left: &[u64], is_among_others: bool) -> Move {
        if self.counts_up {
            return Move::new(format!("add {take}"), Change::Unseen);
        }
        let sizes: Vec<String> = left.iter().map(u64::to_string).collect();
        let sizes = sizes.join(" + ");
        let text = if take == 0 && is_among_others {
            format!("split {heap} into {sizes}")
        } else if take == 0 {
            format!("split into {sizes}")
        } else {
            let mut text = format!("take {take}");
            if is_among_others {
                text += &format!(" from {heap}");
            }
            if left.len() > 1 {
                text += &format!(", leaving {sizes}");
            }
            text
        };
        Move {
            text,
            change: Change::Heap {
                from: heap,
                to: left.into(),
            },
            names_result: take > 0 && left.len() > 1,
        }
    }
}
