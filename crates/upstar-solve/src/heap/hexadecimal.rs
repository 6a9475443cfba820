//! Arithmetic periodicity in games whose moves can leave three heaps.
//!
//! The argument follows Austin's, and Howse and Nowakowski's for a saltus that is no power of two,
//! but derives its range from the table in hand. Let the table agree with a pattern of period p and
//! saltus s, and write g for the pattern carried on for ever. It gives the true values if, for every
//! heap n, no option has the value g(n) and every smaller value is an option. Call a value's bits
//! *low* below some power of two U that exceeds every value before the end of the first period.

use rustc_hash::FxHashSet;
use upstar_rules::heap::HeapRules;
use upstar_value::{Result, Worker};

use super::dense::Set;
use super::{Pattern, Proof, Table, Theorem};

/// Past this, the range to check is out of reach anyway.
const MOST_ODD_FACTOR: u64 = 15;

pub(super) fn prove(
    worker: &mut Worker,
    rules: &HeapRules,
    table: &Table,
) -> Result<Option<Proof>> {
    let Some(pattern) = Pattern::observed(worker, table)?.filter(|pattern| pattern.saltus > 0)
    else {
        return Ok(None);
    };
    let Pattern {
        preperiod,
        period,
        saltus,
    } = pattern;
    let (twos, odd_factor) = (
        1 << saltus.trailing_zeros(),
        saltus >> saltus.trailing_zeros(),
    );
    if odd_factor > MOST_ODD_FACTOR || rules.digits.iter().any(|(_, digit)| digit.unequal) {
        return Ok(None);
    }
    // p times the amount by which g(n) departs from the line s·n/p.
    let first = 0..(preperiod.max(1) + period) as usize;
    let departure = |heap: usize| (table.get(heap) * period) as i64 - (heap as u64 * saltus) as i64;
    let [below, above] = [-1, 1].map(|sign| {
        first
            .clone()
            .map(|heap| sign * departure(heap))
            .max()
            .unwrap_or(0) as u64
    });
    let largest = first.clone().map(|heap| table.get(heap)).max().unwrap_or(0);
    let unit = (largest.max((3 * above + below) / (2 * period)) + 1)
        .next_power_of_two()
        .max(twos);

    // A nim-sum of three values is their sum less twice the bits that they share. If it were g(n),
    // the shared bits would be at most half the departures, and so low. The three high parts are
    // then disjoint, and can be replaced by any others with the same remainders by the odd factor.
    // So if any heap had an option of its own value, one in this range would.
    let values_in_range = ((1 << disjoint_bits(odd_factor)) + 2) * unit;
    let range = (values_in_range * period + 3 * below) / saltus + rules.last_take();
    let stride = period * unit / twos;
    if (table.count() as u64) <= range.max(4 * stride) {
        return Ok(None);
    }
    let holds = reaches_all_smaller(
        worker,
        rules,
        table,
        unit,
        stride as usize,
        unit * odd_factor,
    )?;
    Ok(holds.then_some(Proof {
        pattern,
        theorem: Theorem::Hexadecimal,
        checked_to: table.count() as u64 - 1,
    }))
}

/// The fewest bits in which three disjoint numbers can have any remainders by an odd modulus, with
/// any of them required not to be zero.
fn disjoint_bits(modulus: u64) -> u32 {
    let mut reached = FxHashSet::from_iter([[None; 3]]);
    let (mut bits, mut weight) = (0, 1 % modulus);
    while (reached.len() as u64) < (modulus + 1).pow(3) {
        for (triple, index) in reached
            .clone()
            .into_iter()
            .flat_map(|triple| (0..3).map(move |index| (triple, index)))
        {
            let mut next: [Option<u64>; 3] = triple;
            next[index] = Some((triple[index].unwrap_or(0) + weight) % modulus);
            reached.insert(next);
        }
        (bits, weight) = (bits + 1, 2 * weight % modulus);
    }
    bits
}

/// Whether every heap past the table has every smaller value among its options. `stride` counters
/// more add `rise` to a value, which is a multiple of `unit`.
///
/// An option with two equal heaps has the value of the third, and the equal ones can both grow by
/// one. So if such options cover the values below `unit + rise` at two successive heaps, they do
/// for ever. An option whose other heaps have a low nim-sum gains `rise` when its main heap grows
/// by `stride`. So if those cover the remaining values over one stride of heaps, they do for ever too.
fn reaches_all_smaller(
    worker: &mut Worker,
    rules: &HeapRules,
    table: &Table,
    unit: u64,
    stride: usize,
    rise: u64,
) -> Result<bool> {
    let start = table.count() - stride.max(2);
    let takes = |heap: usize| {
        rules
            .digits
            .iter()
            .filter_map(move |&(take, digit)| Some((heap.checked_sub(take as usize)?, digit)))
    };
    for heap in [start, start + 1] {
        let mut reached = Set::default();
        for (rest, digit) in takes(heap) {
            if digit.leaves(2) && rest > 0 && rest % 2 == 0 {
                reached.insert(0);
            }
            (1..rest.div_ceil(2))
                .filter(|_| digit.leaves(3))
                .for_each(|twin| reached.insert(table.get(rest - 2 * twin)));
        }
        if reached.gap(0) < unit + rise {
            return Ok(false);
        }
    }
    let mut low_pairs = Vec::new();
    for size in 0..table.count() {
        let mut low = Set::default();
        (1..=size / 2)
            .map(|a| table.get(a) ^ table.get(size - a))
            .filter(|&value| value < unit)
            .for_each(|value| low.insert(value));
        low_pairs.push(low.values().map(|value| value as u32).collect::<Vec<_>>());
        worker.spend(size as u64 / 16)?;
    }
    for heap in start..table.count() {
        let mut reached = Set::default();
        for (rest, digit, main) in
            takes(heap).flat_map(|(rest, digit)| (1..=rest).map(move |main| (rest, digit, main)))
        {
            let (value, others) = (table.get(main), rest - main);
            if (others == 0 && digit.leaves(1))
                || (others > 0 && digit.leaves(2) && table.get(others) < unit)
            {
                reached.insert(value ^ table.get(others));
            }
            low_pairs[others]
                .iter()
                .filter(|_| digit.leaves(3))
                .for_each(|&low| reached.insert(value ^ u64::from(low)));
            worker.spend(1 + low_pairs[others].len() as u64 / 16)?;
        }
        if reached.gap(unit) < table.get(heap) {
            return Ok(false);
        }
    }
    Ok(true)
}
