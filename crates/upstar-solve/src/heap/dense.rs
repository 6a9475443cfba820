//! Nim values of any heap game, from the sets of values that its moves reach.

use upstar_rules::heap::{Digit, HeapRules};
use upstar_value::{Lease, Limit, PlayConvention, Result, Worker};

use super::Table;

/// A set of nim values.
#[derive(Clone, Default)]
pub(super) struct Set(Vec<u64>);

impl Set {
    #[inline]
    pub(super) fn insert(&mut self, value: u64) {
        let word = (value / 64) as usize;
        if word >= self.0.len() {
            self.0.resize((word + 1).next_power_of_two(), 0);
        }
        self.0[word] |= 1 << (value % 64);
    }

    #[inline]
    pub(super) fn contains(&self, value: u64) -> bool {
        self.0
            .get((value / 64) as usize)
            .is_some_and(|word| word >> (value % 64) & 1 == 1)
    }

    /// The least value from `from` on that is missing.
    pub(super) fn gap(&self, mut from: u64) -> u64 {
        while let Some(word) = self.0.get((from / 64) as usize) {
            let run = u64::from((word >> (from % 64)).trailing_ones());
            if run == 0 {
                break;
            }
            from += run;
        }
        from
    }

    pub(super) fn values(&self) -> impl Iterator<Item = u64> {
        (0..64 * self.0.len() as u64).filter(|&value| self.contains(value))
    }

    /// Adds the values of `other`, each nim-added to `64 * words`.
    fn insert_all(&mut self, other: &Set, words: usize) {
        self.0.resize(
            self.0
                .len()
                .max(other.0.len())
                .max((words + 1).next_power_of_two()),
            0,
        );
        other
            .0
            .iter()
            .enumerate()
            .for_each(|(index, word)| self.0[index ^ words] |= word);
    }

    /// Nim-adds `2^bit` to every value, for a bit below 6.
    fn flip(&mut self, bit: u32) {
        let (by, low) = (1 << bit, u64::MAX / ((1 << (1 << bit)) + 1));
        self.0
            .iter_mut()
            .for_each(|word| *word = (*word & low) << by | (*word >> by) & low);
    }
}

/// The state of the method. All of it follows from the table.
pub(super) struct Dense {
    ending: PlayConvention,
    /// For each size, the values of its splits in two. They are kept only if a move leaves three heaps.
    pairs: Vec<Set>,
    /// For each remainder of a heap by the cycle's length, what the cycle's takes reach, and its mex.
    reached: Vec<(Set, u64)>,
    /// How many sizes of what is left have been added to `reached`.
    absorbed: usize,
    lease: Lease,
}

impl Dense {
    pub(super) fn new(rules: &HeapRules, ending: PlayConvention, lease: Lease) -> Dense {
        Dense {
            ending,
            pairs: Vec::new(),
            reached: vec![Default::default(); rules.cycle.len()],
            absorbed: 0,
            lease,
        }
    }

    /// Extends the table to `count` heaps.
    pub(super) fn extend(
        &mut self,
        worker: &mut Worker,
        rules: &HeapRules,
        table: &mut Table,
        count: usize,
    ) -> Result<()> {
        let (keeps_pairs, nothing, mut seen) =
            (rules.most_heaps() == 3, Default::default(), Set::default());
        for heap in table.count()..count {
            while keeps_pairs && self.pairs.len() <= heap {
                let (rest, mut pairs) = (self.pairs.len(), Set::default());
                worker.spend(rest as u64 / 16)?;
                (1..=rest / 2).for_each(|a| pairs.insert(table.get(a) ^ table.get(rest - a)));
                self.lease
                    .grow(24 + size_of_val(&pairs.0[..]), worker.budget())?;
                self.pairs.push(pairs);
            }
            self.absorb(worker, rules, table, heap)?;
            seen.0.fill(0);
            let (mut work, own) = (seen.0.len() / 8, rules.digits.iter());
            for &(take, digit) in
                own.take_while(|(take, _)| *take <= heap as u64 || (rules.overshoots && heap > 0))
            {
                work += self.mark(&mut seen, table, digit, heap.saturating_sub(take as usize));
            }
            for part in rules.extra_parts(heap as u64) {
                seen.insert(table.get(part as usize) ^ table.get(heap - part as usize));
                work += 4;
            }
            worker.spend(1 + work as u64 / 8)?;
            let (reached, mut value) = self
                .reached
                .get(heap % rules.cycle.len().max(1))
                .map_or((&nothing, 0), |(set, mex)| (set, *mex));
            while seen.contains(value) || reached.contains(value) {
                value = reached.gap(seen.gap(value));
            }
            let is_stuck = || seen.0.iter().chain(&reached.0).all(|&word| word == 0);
            let value = if self.ending == PlayConvention::Misere && value == 0 && is_stuck() {
                1
            } else {
                value
            };
            table.push(
                u32::try_from(value).or(Err(Limit::NimValue))?,
                worker.budget(),
            )?;
            worker.counters.positions += 1;
        }
        Ok(())
    }

    /// What a take in the cycle leaves is an option of every later heap with the right remainder.
    fn absorb(
        &mut self,
        worker: &mut Worker,
        rules: &HeapRules,
        table: &Table,
        heap: usize,
    ) -> Result<()> {
        while !rules.cycle.is_empty() && self.absorbed as u64 + rules.cycle_start <= heap as u64 {
            let mut work = 0;
            for (first_heap, &digit) in
                (self.absorbed + rules.cycle_start as usize..).zip(&rules.cycle)
            {
                let index = first_heap % rules.cycle.len();
                let (mut set, mex) = std::mem::take(&mut self.reached[index]);
                work += self.mark(&mut set, table, digit, self.absorbed);
                let mex = set.gap(mex);
                self.reached[index] = (set, mex);
            }
            self.absorbed += 1;
            worker.spend(work as u64 / 8)?;
        }
        Ok(())
    }

    /// Adds the values that `digit` allows `rest` counters to be left with. Returns the work done.
    #[inline]
    fn mark(&self, seen: &mut Set, table: &Table, digit: Digit, rest: usize) -> usize {
        if digit.leaves((rest > 0).into()) {
            seen.insert(table.get(rest));
        }
        let widest = digit.widest_split(rest as u64) as usize;
        (1..=widest).for_each(|a| seen.insert(table.get(a) ^ table.get(rest - a)));
        1 + widest
            + if digit.leaves(3) {
                self.mark_triples(seen, table, rest)
            } else {
                0
            }
    }

    /// The smallest heap's value is nim-added to the set of splits of the other two. Its high bits
    /// only reorder words. Its low bits reorder within words, so sets that agree in those are merged first.
    fn mark_triples(&self, seen: &mut Set, table: &Table, rest: usize) -> usize {
        let (mut groups, mut work) = (vec![Set::default(); 64], 64);
        for a in 1..=rest / 3 {
            let (value, pairs) = (table.get(a) as usize, &self.pairs[rest - a]);
            groups[value % 64].insert_all(pairs, value / 64);
            work += 2 + pairs.0.len() / 4;
        }
        for bit in (0..6).rev() {
            for (index, mut group) in groups.split_off(1 << bit).into_iter().enumerate() {
                group.flip(bit);
                groups[index].insert_all(&group, 0);
            }
        }
        seen.insert_all(&groups[0], 0);
        work
    }
}
