//! Tables of nim values, and the theorems that carry a pattern in one to every heap.

use std::collections::BTreeSet;

use super::{Result, number, require};
use crate::rules::heaps::Code;

/// From `start` on, `period` more counters add `saltus` to the value.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    pub(super) start: usize,
    pub(super) period: usize,
    pub(super) saltus: u64,
}

pub(super) struct Table {
    code: Code,
    values: Vec<u64>,
    pub(super) pattern: Option<Pattern>,
}

/// The most heaps that a move can leave, but at least 1.
fn most_heaps(code: &Code) -> usize {
    let digits = code.digits.values().chain(code.cycle.iter().flat_map(|(_, digits)| digits));
    let most = digits.map(|digit| (digit & 15 | 2).ilog2() as usize).max().unwrap_or(1);
    most.max(if code.halves || !code.parts.is_empty() { 2 } else { 1 })
}

impl Table {
    /// Each value must be the least that no move leaves. Under misère play a heap without moves has 1.
    pub(super) fn read(rules: &str, is_misere: bool, words: &[&str]) -> Result<Table> {
        let code = Code::read(rules).ok_or("only an impartial game with a code has a line of heaps")?;
        require(!is_misere || most_heaps(&code) == 1, "under misère play, heaps that split have no table")?;
        let values =
            words.iter().map(|word| number::<u32>(word).map(u64::from)).collect::<Result<Vec<_>>>()?;
        for (heap, &value) in values.iter().enumerate() {
            let (mut seen, mut has_move) = (vec![false; 2], false);
            code.each_move(heap as u64, |left| {
                let option =
                    left.iter().map(|&part| values[part as usize]).reduce(|a, b| a ^ b).unwrap_or(values[0])
                        as usize;
                if option + 1 >= seen.len() {
                    seen.resize(option + 2, false);
                }
                (seen[option], has_move) = (true, true);
            });
            let least =
                if is_misere && !has_move { Some(1) } else { seen.iter().position(|is_seen| !is_seen) };
            require(
                least == Some(value as usize),
                &format!("heap {heap} does not have the nim value {value}"),
            )?;
        }
        Ok(Table { code, values, pattern: None })
    }

    /// The value of a heap, if the table or its pattern gives it.
    pub(super) fn value(&self, heap: u64) -> Option<u64> {
        self.values.get(usize::try_from(heap).unwrap_or(usize::MAX)).copied().or_else(|| {
            let Pattern { start, period, saltus } = self.pattern?;
            let (periods, offset) =
                ((heap - start as u64) / period as u64, (heap - start as u64) % period as u64);
            self.values[start + offset as usize].checked_add(periods.checked_mul(saltus)?)
        })
    }

    /// Accepts a pattern if the table shows it, for long enough, and with the least period and start.
    pub(super) fn prove(&mut self, start: u32, period: u32, saltus: u32) -> Result<()> {
        let (start, period, saltus, values) =
            (start as usize, period as usize, u64::from(saltus), &self.values);
        require(period > 0 && start + 2 * period <= values.len(), "the table must hold two whole periods")?;
        let repeats = |from: usize, period: usize, saltus: u64| {
            (from..values.len() - period).all(|heap| values[heap + period] == values[heap] + saltus)
        };
        require(repeats(start, period, saltus), "the table does not have this pattern")?;
        require(start == 0 || !repeats(start - 1, period, saltus), "the pattern begins earlier")?;
        let is_shorter = |shorter: usize| {
            period.is_multiple_of(shorter) && repeats(start, shorter, saltus * shorter as u64 / period as u64)
        };
        require(!(1..period).any(is_shorter), "there is a shorter period")?;
        let pattern = Pattern { start, period, saltus };
        require(
            self.is_periodic(pattern) || self.slides(pattern) || self.is_lasker(pattern),
            "no theorem carries this table to every heap",
        )?;
        self.pattern = Some(pattern);
        Ok(())
    }

    /// Guy and Smith. Let t be the last take, and h the most heaps that a move leaves. Past
    /// h(start + period) + t, the largest heap of every option can gain or lose a period and keep its
    /// value. An unequal split needs one period more, in case losing one makes it equal.
    fn is_periodic(&self, Pattern { start, period, saltus }: Pattern) -> bool {
        let code = &self.code;
        let unequal = if code.digits.values().any(|&digit| digit >= 16) { period } else { 0 };
        let needed = most_heaps(code) * (start.max(1) + period) + unequal + code.last_take().max(1) as usize;
        code.cycle.is_none()
            && code.parts.is_empty()
            && !code.halves
            && saltus == 0
            && self.values.len() >= needed
    }

    /// When every take past t is allowed, the options of n are all values before n − t, some later
    /// ones, and for each part that may be split off, a later one nim-added to that part's. Equal halves
    /// are worth 0, as is taking all. So if the recent values and the gaps among the older ones recur,
    /// raised by an amount that those nim-sums respect, the pattern goes on.
    fn slides(&self, Pattern { start, period, saltus }: Pattern) -> bool {
        let (code, values, last_take) = (&self.code, &self.values, self.code.last_take() as usize);
        let window = code.parts.iter().fold(last_take, |most, &part| most.max(part as usize));
        if code.cycle.as_ref().is_none_or(|(_, digits)| digits != &[3])
            || code.digits.values().any(|&digit| digit > 3)
            || code.overshoots
            || saltus == 0
            || window >= values.len()
        {
            return false;
        }
        let alignment =
            code.parts.iter().map(|&part| (values[part as usize] + 1).next_power_of_two()).max().unwrap_or(1);
        let periods = (alignment >> saltus.trailing_zeros()).max(1);
        let gaps = |heap: usize, rise: u64| {
            let older: BTreeSet<u64> = values[..heap - last_take].iter().copied().collect();
            let mex = (0..).zip(&older).take_while(|(place, value)| place == *value).count() as u64;
            (mex + rise, older.range(mex..).map(|value| value + rise).collect::<Vec<_>>())
        };
        let earlier =
            values.len().checked_sub(periods as usize * period).filter(|&earlier| earlier > start + window);
        earlier.is_some_and(|earlier| gaps(earlier, periods * saltus) == gaps(values.len(), 0))
    }

    /// Sprague's formula for Lasker's Nim: 0, then 1, 2, 4, 3, each 4 more in every period.
    fn is_lasker(&self, pattern: Pattern) -> bool {
        let code = &self.code;
        code.digits.iter().eq([(&0, &4)])
            && code.cycle == Some((1, vec![3]))
            && code.parts.is_empty()
            && (pattern.start, pattern.period, pattern.saltus) == (1, 4, 4)
    }
}
