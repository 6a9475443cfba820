//! Arithmetic periodicity in games whose moves can leave three heaps.
//!
//! The argument follows Austin's, and Howse and Nowakowski's for a saltus that is no power of two,
//! but derives its range from the table in hand. Let the table agree with a pattern of period p and
//! saltus s, and write g for the pattern carried on for ever. It gives the true values if, for
//! every heap n, no option has the value g(n) and every smaller value is an option. Call a value's
//! bits *low* below a *unit*: a power of two that exceeds every value up to the first period's end.

use rustc_hash::FxHashSet;
use upstar_rules::heap::{Digit, HeapRules};
use upstar_value::{Result, Worker};

use super::pattern::Pattern;
use super::proof::{Proof, Theorem};
use super::table::NimTable;
use super::value_set::ValueSet;

/// Past this odd factor of the saltus, the range to check is out of reach anyway.
const MOST_ODD_FACTOR: u64 = 15;

pub(super) fn prove(
    worker: &mut Worker,
    rules: &HeapRules,
    table: &NimTable,
) -> Result<Option<Proof>> {
    let Some(pattern) = Pattern::observed(worker, table)? else {
        return Ok(None);
    };
    let Pattern {
        preperiod,
        period,
        saltus,
    } = pattern;
    if saltus == 0 {
        return Ok(None);
    }
    let even_factor = 1 << saltus.trailing_zeros();
    let odd_factor = saltus / even_factor;
    if odd_factor > MOST_ODD_FACTOR || rules.digits.iter().any(|(_, digit)| digit.unequal) {
        return Ok(None);
    }

    // p times the most by which g(n) departs from the line s·n/p, on each side.
    let mut below = 0;
    let mut above = 0;
    let mut largest_value = 0;
    for heap in 0..preperiod.max(1) + period {
        let value = table.get(heap as usize);
        below = (heap * saltus).saturating_sub(value * period).max(below);
        above = (value * period).saturating_sub(heap * saltus).max(above);
        largest_value = value.max(largest_value);
    }
    let most_shared = (3 * above + below) / (2 * period);
    let unit = (largest_value.max(most_shared) + 1)
        .next_power_of_two()
        .max(even_factor);

    // A nim-sum of three values is their sum less twice the bits that they share. If it were g(n),
    // the shared bits would be at most half the departures, and so low. The three high parts are
    // then disjoint, and can be replaced by any others with the same remainders by the odd factor.
    // So if any heap had an option of its own value, one in this range would.
    let values_in_range = ((1 << disjoint_bits(odd_factor)) + 2) * unit;
    let range = (values_in_range * period + 3 * below) / saltus + rules.last_take();
    let stride = period * unit / even_factor;
    if (table.count() as u64) <= range.max(4 * stride) {
        return Ok(None);
    }

    let coverage = Coverage {
        rules,
        table,
        unit,
        rise: unit * odd_factor,
        first_heap: table.count() - (stride as usize).max(2),
    };
    let holds = coverage.covers_small_values() && coverage.covers_large_values(worker)?;
    Ok(holds.then_some(Proof {
        pattern,
        theorem: Theorem::Hexadecimal,
        checked_to: table.count() as u64 - 1,
    }))
}

/// The fewest bits in which three disjoint numbers can have any remainders by an odd modulus, with
/// any of them required not to be zero.
fn disjoint_bits(modulus: u64) -> u32 {
    // The remainders of the three numbers. One that is still zero has none.
    let mut reached: FxHashSet<[Option<u64>; 3]> = FxHashSet::from_iter([[None; 3]]);
    let mut bits = 0;
    let mut bit_remainder = 1 % modulus;
    while (reached.len() as u64) < (modulus + 1).pow(3) {
        // The next bit goes to one of the numbers, or to none.
        for triple in reached.clone() {
            for index in 0..3 {
                let mut next = triple;
                next[index] = Some((triple[index].unwrap_or(0) + bit_remainder) % modulus);
                reached.insert(next);
            }
        }
        bits += 1;
        bit_remainder = 2 * bit_remainder % modulus;
    }
    bits
}

/// The test that every heap past the table has every smaller value among its options.
///
/// A *stride* of counters adds `rise` to a value, and that is a multiple of `unit`.
struct Coverage<'a> {
    rules: &'a HeapRules,
    table: &'a NimTable,
    unit: u64,
    rise: u64,
    /// The start of the table's last stride.
    first_heap: usize,
}

impl Coverage<'_> {
    /// The counters that each take leaves of a heap, and its digit.
    fn takes(&self, heap: usize) -> impl Iterator<Item = (usize, Digit)> {
        let digits = self.rules.digits.iter();
        digits.filter_map(move |&(take, digit)| Some((heap.checked_sub(take as usize)?, digit)))
    }

    /// An option with two equal heaps has the value of the third, and the equal ones can both grow
    /// by one. So if such options cover the values below `unit + rise` at two successive heaps,
    /// they do for ever.
    fn covers_small_values(&self) -> bool {
        [self.first_heap, self.first_heap + 1].iter().all(|&heap| {
            let mut reached = ValueSet::default();
            for (rest, digit) in self.takes(heap) {
                if digit.leaves(2) && rest > 0 && rest % 2 == 0 {
                    reached.insert(0);
                }
                if digit.leaves(3) {
                    for twin in 1..rest.div_ceil(2) {
                        reached.insert(self.table.get(rest - 2 * twin));
                    }
                }
            }
            reached.mex_from(0) >= self.unit + self.rise
        })
    }

    /// An option whose other heaps have a low nim-sum gains `rise` when its main heap grows by a
    /// stride. So if those cover the remaining values over one stride of heaps, they do for ever.
    fn covers_large_values(&self, worker: &mut Worker) -> Result<bool> {
        let table = self.table;
        let low_pairs = self.low_pairs(worker)?;
        for heap in self.first_heap..table.count() {
            let mut reached = ValueSet::default();
            for (rest, digit) in self.takes(heap) {
                for main in 1..=rest {
                    let value = table.get(main);
                    let others = rest - main;
                    let others_can_be_one_heap = match others {
                        0 => digit.leaves(1),
                        _ => digit.leaves(2) && table.get(others) < self.unit,
                    };
                    if others_can_be_one_heap {
                        reached.insert(value ^ table.get(others));
                    }
                    if digit.leaves(3) {
                        for &low in &low_pairs[others] {
                            reached.insert(value ^ u64::from(low));
                        }
                    }
                    worker.spend(1 + low_pairs[others].len() as u64 / 16)?;
                }
            }
            if reached.mex_from(self.unit) < table.get(heap) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// For each size, the low values of its splits in two.
    fn low_pairs(&self, worker: &mut Worker) -> Result<Vec<Vec<u32>>> {
        let mut by_size = Vec::new();
        for size in 0..self.table.count() {
            let mut low = ValueSet::default();
            for smaller in 1..size / 2 + 1 {
                let value = self.table.get(smaller) ^ self.table.get(size - smaller);
                if value < self.unit {
                    low.insert(value);
                }
            }
            by_size.push(low.values().map(|value| value as u32).collect());
            worker.spend(size as u64 / 16)?;
        }
        Ok(by_size)
    }
}
