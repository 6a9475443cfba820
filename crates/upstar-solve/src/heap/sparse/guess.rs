//! The guess at a heap's value: the least common value that is no option.
//!
//! A split with a common value has a rare heap in it, so only those splits are looked at.

use super::marks::{LANES, Marks, RareHeap};
use super::mask::Mask;
use super::space::{SPLITS_PER_STEP, SparseSpace};
use crate::heap::table::Nimber;

/// The steps that one guess takes.
pub(super) fn steps_per_guess(space: &SparseSpace) -> u64 {
    let options = space.rare_heaps.len() * space.splitting_takes.len() + space.takes.len();
    1 + options as u64 / SPLITS_PER_STEP
}

/// Guesses for up to `count` heaps after `values`. It stops at one that has no common value left.
pub(super) fn guess<T: Nimber>(space: &SparseSpace, values: &[T], count: usize) -> Vec<T> {
    let start = values.len();
    let rare = &space.rare_heaps[..];
    let mut marks = Marks::new::<T>(space.value_bound());
    if count == 1 || space.mask == Mask::NONE {
        marks.reset::<T>(0, &space.rare_marks[start % 2]);
        let guess = guess_one(space, &mut marks, 0, rare, values, start);
        return Vec::from_iter(guess.map(T::from_index));
    }

    // A guess looks back only so far. So a copy of the last values can grow, while other threads
    // read the table.
    let largest_rare = rare.last().map_or(0, |heap| heap.size as usize);
    let largest_take = space.takes[space.takes.len() - 1].counters;
    let reach = largest_rare + largest_take + 1;
    let mut window = values[start.saturating_sub(reach)..].to_vec();
    let copied = window.len();

    // The partners of a large rare heap are known for several heaps ahead, and lie side by side. So
    // those splits are marked for all lanes at once, and only the small rare heaps one at a time.
    let small_count = rare.partition_point(|heap| (heap.size as usize) < LANES);
    'heaps: for first in (start..start + count).step_by(LANES) {
        let (singly, together) = if first >= reach && count >= LANES {
            rare.split_at(small_count)
        } else {
            (rare, &[][..])
        };
        for lane in 0..LANES {
            marks.reset::<T>(lane, &space.rare_marks[(first + lane) % 2]);
        }
        if !together.is_empty() {
            for take in &space.splitting_takes {
                marks.mark_lanes(&window, window.len() - take.counters, together);
            }
        }
        for (lane, heap) in (first..start + count).take(LANES).enumerate() {
            let Some(value) = guess_one(space, &mut marks, lane, singly, &window, heap) else {
                break 'heaps;
            };
            window.push(T::from_index(value));
        }
    }
    window.split_off(copied)
}

/// The guess for `heap`, where `window` ends with the value of the heap before it. Splits with rare
/// heaps other than these are already marked in the lane.
#[inline(always)]
fn guess_one<T: Nimber>(
    space: &SparseSpace,
    marks: &mut Marks,
    lane: usize,
    rare: &[RareHeap],
    window: &[T],
    heap: usize,
) -> Option<usize> {
    let seen = marks.lane::<T>(lane);
    space.mark_unsplit(seen, window, heap);
    for take in &space.splitting_takes {
        if take.counters >= heap {
            continue;
        }
        let is_too_large = |part: &&RareHeap| part.size as usize + take.counters >= heap;
        let usable = rare.len() - rare.iter().rev().take_while(is_too_large).count();
        let rest = &window[..window.len() - take.counters];
        // An equal split gives 0, which counts as rare here, so it does no harm if it is illegal.
        for part in &rare[..usable] {
            let partner = rest[rest.len() - part.size as usize];
            seen[(partner ^ T::from_index(part.value as usize)).index()] = 1;
        }
    }
    marks.unseen::<T>(lane, 0)
}
