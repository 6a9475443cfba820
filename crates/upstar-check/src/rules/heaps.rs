//! Games on heaps of counters, by their definitions. The tests hold the engine against these.

use std::collections::HashSet;

use crate::Side;

/// The bit of a digit which says that two heaps must be unequal.
const UNEQUAL: u32 = 16;

/// Either player takes any number of counters from the heap.
pub fn nim(heap: &u64, _: Side) -> Vec<u64> {
    (0..*heap).collect()
}

/// The ways to make exactly `parts` heaps of at least `least` from `counters`, smallest first.
fn partitions(counters: u64, parts: u64, least: u64) -> Vec<Vec<u64>> {
    match parts {
        0 if counters == 0 => vec![vec![]],
        1 if counters >= least => vec![vec![counters]],
        0 | 1 => vec![],
        _ => {
            let mut all = Vec::new();
            for first in least..=counters / parts {
                for rest in partitions(counters - first, parts - 1, first) {
                    all.push([vec![first], rest].concat());
                }
            }
            all
        }
    }
}

/// What each move can leave of a heap. `digit(k)` has the bit 2^j if taking k may leave j heaps,
/// and the bit 16 if two heaps must be unequal.
pub fn take_and_break(heap: u64, digit: &dyn Fn(u64) -> u32) -> Vec<Vec<u64>> {
    (0..=heap)
        .flat_map(|take| leavings(heap - take, digit(take)))
        .collect()
}

/// The heaps that a digit allows so many counters to be left in.
fn leavings(counters: u64, digit: u32) -> Vec<Vec<u64>> {
    let all = (0..4)
        .filter(|parts| digit >> parts & 1 == 1)
        .flat_map(|parts| partitions(counters, parts, 1));
    all.filter(|left| digit < UNEQUAL || left.len() != 2 || left[0] != left[1])
        .collect()
}

/// The nim values of the heaps below `count`: each is the least that no move leaves.
pub fn nim_values(count: u64, moves: &dyn Fn(u64) -> Vec<Vec<u64>>) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for heap in 0..count {
        let nim_sum = |left: Vec<u64>| {
            left.iter()
                .fold(0, |sum, &part| sum ^ values[part as usize])
        };
        let options: HashSet<u64> = moves(heap).into_iter().map(nim_sum).collect();
        let mex = (0..).take_while(|value| options.contains(value)).count();
        values.push(mex as u64);
    }
    values
}
