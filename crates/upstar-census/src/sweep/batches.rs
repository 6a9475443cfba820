//! Cutting a stratum into batches, and dealing them to shards.
//!
//! A census stores where its batches begin, so their sizes must never change.

use std::ops::Range;

use crate::database::Shard;
use crate::family::{FamilyKind, Numbering, Stratum};
use crate::medium::Medium;

const HEAPS_IN_A_BATCH: u64 = 256;
/// Positions that are listed or drawn at random tend to be large.
const LARGE_POSITIONS_IN_A_BATCH: u64 = 4;
const BATCHES_IN_A_STRATUM: u64 = 256;
const LARGEST_BATCH: u64 = 1 << 15;

/// Batches are small enough to share out evenly, and large enough to cost little each.
fn batch_size(numbering: &Numbering, stratum: &Stratum) -> u64 {
    if numbering.medium == Medium::Heap {
        HEAPS_IN_A_BATCH
    } else if matches!(numbering.kind, FamilyKind::List(_)) || numbering.sample.is_some() {
        LARGE_POSITIONS_IN_A_BATCH
    } else {
        (stratum.count / BATCHES_IN_A_STRATUM).clamp(1, LARGEST_BATCH)
    }
}

/// The batches of a stratum that are this shard's, less what is done.
pub(super) fn remaining<'a>(
    numbering: &Numbering,
    stratum: &Stratum,
    shard: Shard,
    done: &'a [Range<u64>],
) -> impl Iterator<Item = Range<u64>> + Send + use<'a> {
    let size = batch_size(numbering, stratum);
    let count = stratum.count;
    // Each stratum begins its deal with the next shard, so that small ones are spread about.
    let first = (shard.number - 1 + shard.count - stratum.number % shard.count) % shard.count;
    (first..count.div_ceil(size))
        .step_by(shard.count as usize)
        .map(move |number| not_done(number * size..count.min((number + 1) * size), done))
        .filter(|batch| !batch.is_empty())
}

/// What is left of a batch. Under a smaller cap, only its beginning may have been done.
fn not_done(batch: Range<u64>, done: &[Range<u64>]) -> Range<u64> {
    let from = done.partition_point(|range| range.start < batch.start);
    let to = done.partition_point(|range| range.start < batch.end);
    let start = done[from..to].last().map_or(batch.start, |range| range.end);
    start..batch.end
}
