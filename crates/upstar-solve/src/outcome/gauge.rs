//! Bounds on a sum from means and temperatures, and from cutting its large components into bands.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_rules::Ruleset;
use upstar_value::{Player, Result, Value, Worker};

use crate::recent::Recent;
use crate::value_search::Search;

/// One move, in the units of a [`Total`].
pub(super) const MOVE: i64 = 1 << 17;
/// A position with more lines is not cut into bands.
const MOST_LINES: usize = 64;
/// A value that is deeper than this is not added to others just to get a bound.
const DEEPEST_ADDED: u32 = 12;
const MOST_ADDED: usize = 20;

/// A value with its mean, and its temperature or 0 if that is more.
#[derive(Clone, Copy)]
struct Reading {
    value: Value,
    mean: i32,
    temperature: i32,
}

/// In place of a mean or a temperature that is no everyday number.
const UNKNOWN: i32 = i32::MAX;

/// What is known of a sum of values. Its Left stop is at least its mean, and both stops are within
/// the largest temperature of that.
#[derive(Clone, Copy, Default)]
pub(super) struct Total {
    pub(super) mean: i64,
    pub(super) temperature: i32,
}

impl Total {
    #[inline(always)]
    pub(super) fn plus(self, other: Total) -> Total {
        Total { mean: self.mean + other.mean, temperature: self.temperature.max(other.temperature) }
    }

    /// Whether every part had a mean and a temperature.
    #[inline(always)]
    pub(super) fn is_known(self) -> bool {
        self.temperature != UNKNOWN
    }

    /// Whether Left wins by starting, if the figures tell.
    #[inline(always)]
    pub(super) fn left_wins(self) -> Option<bool> {
        (self.mean > 0 || self.mean + i64::from(self.temperature) < 0).then_some(self.mean > 0)
    }
}

impl Reading {
    #[inline(always)]
    fn total(self) -> Total {
        Total { mean: self.mean.into(), temperature: self.temperature }
    }
}

/// How one position was covered by bands.
struct Cover {
    /// Where its lines end in [`Gauge::lines`], and how many it has.
    end: usize,
    count: usize,
    /// From the last line back, a bit for whether the best cover up to it ends in a pair.
    ends_in_pair: u64,
    negated: bool,
}

pub(super) struct Gauge<P> {
    readings: Vec<Reading>,
    /// The numbers of the readings of values, and of bands. Numbers keep the larger table small.
    values: FxHashMap<Value, u32>,
    bands: Recent<P, u32, { 1 << 17 }>,
    /// For each line since [`Gauge::begin`], the readings of it and of its band with the next.
    lines: Vec<[u32; 2]>,
    covers: Vec<Cover>,
}

impl<P: upstar_rules::Key> Gauge<P> {
    pub(super) fn new() -> Self {
        let unknown = Reading { value: Value::ZERO, mean: 0, temperature: UNKNOWN };
        Gauge {
            readings: vec![unknown],
            values: FxHashMap::default(),
            bands: Recent::new(),
            lines: Vec::new(),
            covers: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn total(&mut self, worker: &mut Worker, value: Value) -> Result<Total> {
        match value.as_number().and_then(|x| x.scaled()) {
            Some(mean) => Ok(Total { mean: mean.into(), temperature: 0 }),
            None => self.read(worker, value).map(|number| self.readings[number as usize].total()),
        }
    }

    fn read(&mut self, worker: &mut Worker, value: Value) -> Result<u32> {
        if let Some(&known) = self.values.get(&value) {
            return Ok(known);
        }
        let (mean, temperature) =
            worker.mean(value)?.scaled().zip(worker.temperature(value)?.scaled()).unwrap_or((0, UNKNOWN));
        self.readings.push(Reading { value, mean, temperature: temperature.max(0) });
        Ok(*self.values.entry(value).or_insert(self.readings.len() as u32 - 1))
    }

    #[inline(never)]
    fn read_band<R: Ruleset<Position = P>>(
        &mut self,
        worker: &mut Worker,
        values: &mut Search<R>,
        band: P,
        failure: &mut Result<()>,
    ) -> u32 {
        values.may_forget = false;
        let number =
            failure.and_then(|()| values.position(worker, &band)).and_then(|value| self.read(worker, value));
        *failure = number.map(|number| self.bands.set(band, number));
        number.unwrap_or(0)
    }

    /// Starts a new sum of bands.
    #[inline(always)]
    pub(super) fn begin(&mut self) {
        self.lines.clear();
        self.covers.clear();
    }

    /// Adds the bands that are best for `player`, who does at least as well in the position itself. Returns their total.
    #[inline(always)]
    pub(super) fn add_bands<R: Ruleset<Position = P>>(
        &mut self,
        worker: &mut Worker,
        (rules, values): (&R, &mut Search<R>),
        (position, negated): (&P, bool),
        player: Player,
    ) -> Result<Total> {
        let (role, mut failure, start) =
            (if negated { player.opponent() } else { player }, Ok(()), self.lines.len());
        // All are looked up before any is used, so that the lookups overlap.
        rules.bands(
            position,
            role,
            #[inline(always)]
            |line, pair| {
                let mut read = |band: P| {
                    self.bands
                        .get(&band)
                        .unwrap_or_else(|| self.read_band(worker, values, band, &mut failure))
                };
                let numbers = [read(line), pair.map_or(0, read)];
                self.lines.push(numbers);
            },
        );
        let count = self.lines.len() - start;
        failure.and_then(|()| worker.spend(count as u64 / 4))?;
        if !(1..=MOST_LINES).contains(&count) {
            return Ok(self.readings[0].total());
        }
        // The best totals of the lines so far: all of them, and all with a band that takes in the next.
        let (mut flush, mut jutting, mut ends_in_pair) = (Total::default(), self.readings[0].total(), 0);
        for numbers in &self.lines[start..] {
            let [alone, with_next] = numbers.map(|number| flush.plus(self.readings[number as usize].total()));
            let takes_pair = (role.signed(jutting.mean) >= role.signed(alone.mean)) & jutting.is_known();
            (flush, jutting) = (std::hint::select_unpredictable(takes_pair, jutting, alone), with_next);
            ends_in_pair = ends_in_pair << 1 | u64::from(takes_pair);
        }
        self.covers.push(Cover { end: self.lines.len(), count, ends_in_pair, negated });
        Ok(Total { mean: if negated { -flush.mean } else { flush.mean }, ..flush })
    }

    /// Whether Left, starting, wins the sum of the bands and these values, unless that is costly to tell.
    #[inline(never)]
    pub(super) fn left_wins(&self, worker: &mut Worker, deep: &[Value], rest: Value) -> Result<Option<bool>> {
        let mut values = SmallVec::<[Value; MOST_ADDED]>::from_slice(deep);
        values.push(rest);
        for &Cover { end, count, ends_in_pair, negated } in &self.covers {
            let mut covered = 0;
            while covered < count {
                let is_pair = (ends_in_pair >> covered & 1) as usize;
                covered += 1 + is_pair;
                let value = self.readings[self.lines[end - covered][is_pair] as usize].value;
                values.push(if negated { worker.neg(value)? } else { value });
            }
        }
        if values.len() > MOST_ADDED || values.iter().any(|&g| worker.store().depth(g) > DEEPEST_ADDED) {
            return Ok(None);
        }
        let (first, second) = values.split_at(values.len().div_ceil(2));
        let [first, second] =
            [first, second].map(|half| half.iter().try_fold(Value::ZERO, |sum, &g| worker.add(sum, g)));
        let needed = worker.neg(second?)?;
        Ok(Some(!worker.le(first?, needed)?))
    }
}
