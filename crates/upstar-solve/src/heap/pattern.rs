//! Periods, and finding them in a table.

use memchr::memmem::FinderRev;
use upstar_value::{Result, Worker};

use super::Table;

/// From the preperiod on, a heap that is one period larger has a value that is one saltus larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// The first heap from which it holds.
    pub preperiod: u64,
    /// The period.
    pub period: u64,
    /// The saltus.
    pub saltus: u64,
}

/// The most heaps that are searched for a saltus, which takes a second table.
const MOST_DIFFERENCES: usize = 1 << 22;

impl Pattern {
    /// The value that the pattern gives a heap, forwards or backwards from the table's first period.
    pub fn predict(self, table: &Table, heap: u64) -> i128 {
        let (periods, offset) = match heap.checked_sub(self.preperiod) {
            Some(beyond) => (i128::from(beyond / self.period), beyond % self.period),
            None => {
                let back = (self.preperiod - heap).div_ceil(self.period);
                (
                    -i128::from(back),
                    heap + back * self.period - self.preperiod,
                )
            }
        };
        i128::from(table.get((self.preperiod + offset) as usize))
            + periods * i128::from(self.saltus)
    }

    /// Whether a heap lies before the preperiod and the pattern, carried backwards, gets it wrong.
    #[inline]
    pub fn is_exception(self, table: &Table, heap: u64) -> bool {
        heap < self.preperiod && self.predict(table, heap) != i128::from(table.get(heap as usize))
    }

    /// The least period with which all values from heap `from` on repeat earlier ones, and its least
    /// preperiod. Heap 0 is not among those compared.
    pub(super) fn repeating(
        worker: &mut Worker,
        table: &Table,
        from: usize,
    ) -> Result<Option<Pattern>> {
        Ok(least_period(worker, table, from)?
            .map(|period| Pattern::with_period(table, from - period, period, 0)))
    }

    /// The least period, with or without a saltus, that fills the last two thirds of the table and is
    /// seen there at least three times. It is only an observation.
    pub(super) fn observed(worker: &mut Worker, table: &Table) -> Result<Option<Pattern>> {
        let count = table.count();
        let is_short = |pattern: &Pattern| pattern.period * 9 <= 2 * count as u64;
        let plain = Pattern::repeating(worker, table, count / 3)?.filter(is_short);
        if plain.is_some() || !(12..=MOST_DIFFERENCES).contains(&count) {
            return Ok(plain);
        }
        let rise = |heap: usize| (table.get(heap + 1) as u32).wrapping_sub(table.get(heap) as u32);
        let rises = Table::derived(count - 1, worker.store().meter(), worker.budget(), rise)?;
        let pattern = least_period(worker, &rises, count / 3)?.and_then(|period| {
            let start = count / 3 - period;
            Some(Pattern::with_period(
                table,
                start,
                period,
                table.get(start + period).checked_sub(table.get(start))?,
            ))
        });
        Ok(pattern.filter(is_short))
    }

    /// The same for values that were found some other way, and its exceptions.
    pub fn observed_in(worker: &mut Worker, values: &[u64]) -> Result<Option<(Pattern, Vec<u64>)>> {
        let table = Table::derived(
            values.len(),
            worker.store().meter(),
            worker.budget(),
            |heap| values[heap] as u32,
        )?;
        let exceptions = |pattern: Pattern| {
            (0..pattern.preperiod)
                .filter(|&heap| pattern.is_exception(&table, heap))
                .collect()
        };
        Ok(Pattern::observed(worker, &table)?.map(|pattern| (pattern, exceptions(pattern))))
    }

    /// Carries a pattern that holds from `start` as far back as it goes.
    fn with_period(table: &Table, start: usize, period: usize, saltus: u64) -> Pattern {
        let last_break =
            (0..start).rfind(|&heap| table.get(heap + period) != table.get(heap) + saltus);
        Pattern {
            preperiod: last_break.map_or(0, |heap| heap as u64 + 1),
            period: period as u64,
            saltus,
        }
    }
}

/// A search for the table's tail in the table itself, in linear time and with no extra memory.
fn least_period(worker: &mut Worker, table: &Table, from: usize) -> Result<Option<usize>> {
    if !(2..table.count()).contains(&from) {
        return Ok(None);
    }
    worker.spend(table.count() as u64 / 16)?;
    let (bytes, width) = (table.bytes(), table.width());
    let tail = &bytes[from * width..];
    let (finder, mut end) = (FinderRev::new(tail), bytes.len() - width);
    while let Some(offset) = finder.rfind(&bytes[width..end]) {
        if offset.is_multiple_of(width) {
            return Ok(Some(from - 1 - offset / width));
        }
        end = width + offset + tail.len() - 1;
    }
    Ok(None)
}
