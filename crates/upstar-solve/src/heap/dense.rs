//! Nim values of any heap game, as the mex of the values that its moves reach.

use upstar_rules::heap::{Digit, HeapRules};
use upstar_value::{Lease, Limit, PlayConvention, Result, Worker};

use super::table::NimTable;
use super::value_set::ValueSet;

/// About how many values are marked in the time of a step.
const MARKS_PER_STEP: u64 = 8;

/// What the takes in the repeating part of a code reach, from the heaps that have one remainder by
/// the length of that part. What a heap reaches so, every later heap with its remainder does too.
#[derive(Clone, Default)]
struct CycleOptions {
    values: ValueSet,
    mex: u64,
}

/// The state of the method. All of it follows from the table.
pub(super) struct Dense {
    convention: PlayConvention,
    /// For each size, the values of its splits in two. They are kept only if a move can leave three
    /// heaps.
    pairs: Vec<ValueSet>,
    /// For each remainder. It is empty for a finite code.
    cycle_options: Vec<CycleOptions>,
    /// How many sizes of what a take leaves have been added to `cycle_options`.
    absorbed: usize,
    lease: Lease,
}

impl Dense {
    pub(super) fn new(rules: &HeapRules, convention: PlayConvention, lease: Lease) -> Dense {
        Dense {
            convention,
            pairs: Vec::new(),
            cycle_options: vec![CycleOptions::default(); rules.cycle.len()],
            absorbed: 0,
            lease,
        }
    }

    /// Extends the table to `count` heaps.
    pub(super) fn extend(
        &mut self,
        worker: &mut Worker,
        rules: &HeapRules,
        table: &mut NimTable,
        count: usize,
    ) -> Result<()> {
        let keeps_pairs = rules.most_heaps() == 3;
        let no_options = CycleOptions::default();
        let mut seen = ValueSet::default();
        for heap in table.count()..count {
            if keeps_pairs {
                self.extend_pairs(worker, table, heap)?;
            }
            self.absorb(worker, rules, table, heap)?;

            seen.clear();
            let mut work = seen.word_count() / 8;
            for &(take, digit) in &rules.digits {
                if take > heap as u64 && !(rules.overshoots && heap > 0) {
                    break;
                }
                work += self.mark(&mut seen, table, digit, heap.saturating_sub(take as usize));
            }
            for part in rules.extra_parts(heap as u64) {
                seen.insert(table.get(part as usize) ^ table.get(heap - part as usize));
                work += 4;
            }
            worker.spend(1 + work as u64 / MARKS_PER_STEP)?;

            let remainder = heap % rules.cycle.len().max(1);
            let cycle = self.cycle_options.get(remainder).unwrap_or(&no_options);
            let mut value = cycle.mex;
            while seen.contains(value) || cycle.values.contains(value) {
                value = cycle.values.mex_from(seen.mex_from(value));
            }
            // Under misère play, a heap with no moves is won by whoever starts.
            if self.convention == PlayConvention::Misere
                && value == 0
                && seen.is_empty()
                && cycle.values.is_empty()
            {
                value = 1;
            }
            let value = u32::try_from(value).or(Err(Limit::NimValue))?;
            table.push(value, worker.budget())?;
            worker.counters.positions += 1;
        }
        Ok(())
    }

    /// Lists the values of the splits of every size up to `heap`.
    fn extend_pairs(&mut self, worker: &mut Worker, table: &NimTable, heap: usize) -> Result<()> {
        for size in self.pairs.len()..=heap {
            worker.spend(size as u64 / 2 / MARKS_PER_STEP)?;
            let mut pairs = ValueSet::default();
            for smaller in 1..size / 2 + 1 {
                pairs.insert(table.get(smaller) ^ table.get(size - smaller));
            }
            let bytes = size_of::<ValueSet>() + pairs.word_count() * size_of::<u64>();
            self.lease.grow(bytes, worker.budget())?;
            self.pairs.push(pairs);
        }
        Ok(())
    }

    /// Brings `cycle_options` up to date for `heap`.
    fn absorb(
        &mut self,
        worker: &mut Worker,
        rules: &HeapRules,
        table: &NimTable,
        heap: usize,
    ) -> Result<()> {
        while !rules.cycle.is_empty() && self.absorbed as u64 + rules.cycle_start <= heap as u64 {
            let rest = self.absorbed;
            let mut work = 0;
            // Each digit leaves `rest` counters of one heap, and of every heap a cycle larger.
            for (first_heap, &digit) in (rest + rules.cycle_start as usize..).zip(&rules.cycle) {
                let remainder = first_heap % rules.cycle.len();
                let mut options = std::mem::take(&mut self.cycle_options[remainder]);
                work += self.mark(&mut options.values, table, digit, rest);
                options.mex = options.values.mex_from(options.mex);
                self.cycle_options[remainder] = options;
            }
            self.absorbed += 1;
            worker.spend(work as u64 / MARKS_PER_STEP)?;
        }
        Ok(())
    }

    /// Adds the values that `digit` allows `rest` counters to be left with. Returns the work done.
    #[inline]
    fn mark(&self, seen: &mut ValueSet, table: &NimTable, digit: Digit, rest: usize) -> usize {
        let unsplit_heaps = u32::from(rest > 0);
        if digit.leaves(unsplit_heaps) {
            seen.insert(table.get(rest));
        }
        let widest = digit.widest_split(rest as u64) as usize;
        for smaller in 1..widest + 1 {
            seen.insert(table.get(smaller) ^ table.get(rest - smaller));
        }
        let mut work = 1 + widest;
        if digit.leaves(3) {
            work += self.mark_triples(seen, table, rest);
        }
        work
    }

    /// Adds the values of the splits of `rest` in three. Returns the work done.
    ///
    /// The smallest heap's value is nim-added to the set of splits of the other two. Its high bits
    /// only reorder words, which is cheap. Its six low bits reorder within words, so the sets are
    /// first merged in groups that agree in those.
    fn mark_triples(&self, seen: &mut ValueSet, table: &NimTable, rest: usize) -> usize {
        const LOW_BITS: u32 = 6;
        const GROUPS: usize = 1 << LOW_BITS;
        let mut groups = vec![ValueSet::default(); GROUPS];
        let mut work = GROUPS;
        for smallest in 1..=rest / 3 {
            let value = table.get(smallest) as usize;
            let pairs = &self.pairs[rest - smallest];
            groups[value % GROUPS].insert_all(pairs, value / GROUPS);
            work += 2 + pairs.word_count() / 4;
        }
        // Each round applies one bit to the groups that have it, and so halves their number.
        for bit in (0..LOW_BITS).rev() {
            for (index, mut group) in groups.split_off(1 << bit).into_iter().enumerate() {
                group.flip(bit);
                groups[index].insert_all(&group, 0);
            }
        }
        seen.insert_all(&groups[0], 0);
        work
    }
}
