//! Bounds on a sum from means and temperatures, and from cutting its large components into bands.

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
const MOST_ADDED: usize = 16;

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

/// Whether Left wins a sum by starting, unless that is costly to tell.
pub(super) fn left_wins(worker: &mut Worker, values: &[Value]) -> Result<Option<bool>> {
    if values.len() > MOST_ADDED || values.iter().any(|&g| worker.store().depth(g) > DEEPEST_ADDED) {
        return Ok(None);
    }
    let (first, second) = values.split_at(values.len() / 2);
    let [first, second] =
        [first, second].map(|half| half.iter().try_fold(Value::ZERO, |sum, &g| worker.add(sum, g)));
    let needed = worker.neg(second?)?;
    Ok(Some(!worker.le(first?, needed)?))
}

pub(super) struct Gauge<P> {
    values: Recent<[u64; 1], Reading>,
    bands: Recent<P, Reading, { 1 << 17 }>,
    /// Each line of the position that was last cut, and its band with the next.
    lines: Vec<[Reading; 2]>,
}

impl<P: upstar_rules::Key> Gauge<P> {
    pub(super) fn new() -> Self {
        Gauge { values: Recent::new(), bands: Recent::new(), lines: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn total(&mut self, worker: &mut Worker, value: Value) -> Result<Total> {
        match value.as_number().and_then(|x| x.scaled()) {
            Some(mean) => Ok(Total { mean: mean.into(), temperature: 0 }),
            None => self.read(worker, value).map(Reading::total),
        }
    }

    fn read(&mut self, worker: &mut Worker, value: Value) -> Result<Reading> {
        if let Some(known) = self.values.get(&[value.to_bits()]) {
            return Ok(known);
        }
        let (mean, temperature) =
            worker.mean(value)?.scaled().zip(worker.temperature(value)?.scaled()).unwrap_or((0, UNKNOWN));
        let reading = Reading { value, mean, temperature: temperature.max(0) };
        self.values.set([value.to_bits()], reading);
        Ok(reading)
    }

    #[inline(never)]
    fn read_band<R: Ruleset<Position = P>>(
        &mut self,
        worker: &mut Worker,
        values: &mut Search<R>,
        band: P,
        failure: &mut Result<()>,
    ) -> Reading {
        values.may_forget = false;
        let reading =
            failure.and_then(|()| values.position(worker, &band)).and_then(|value| self.read(worker, value));

        *failure = reading.map(|reading| self.bands.set(band, reading));
        reading.unwrap_or(Reading { value: Value::ZERO, mean: 0, temperature: UNKNOWN })
    }

    /// The total of the bands that are best for `player`, who does at least as well in the position
    /// itself. Their values are added to `chosen`.
    #[inline(always)]
    pub(super) fn bands<R: Ruleset<Position = P>>(
        &mut self,
        worker: &mut Worker,
        (rules, values): (&R, &mut Search<R>),
        (position, negated): (&P, bool),
        player: Player,
        chosen: Option<&mut SmallVec<[Value; MOST_ADDED]>>,
    ) -> Result<Total> {
        let (role, mut failure, keeps) =
            (if negated { player.opponent() } else { player }, Ok(()), chosen.is_some());
        // The best totals of the lines so far: all of them, and all with a band that takes in the next.
        let (mut flush, mut jutting, mut count, mut ends_in_pair) =
            (Total::default(), None::<Total>, 0, 0u64);
        self.lines.clear();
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
                let (line, pair) = (read(line), pair.map(read));
                let (alone, before) = (flush.plus(line.total()), flush);
                let other = jutting.unwrap_or(alone);
                let takes_pair = role.signed(other.mean) >= role.signed(alone.mean) && jutting.is_some();
                (flush, jutting) = (
                    std::hint::select_unpredictable(takes_pair, other, alone),
                    pair.map(|pair| before.plus(pair.total())),
                );
                (count, ends_in_pair) = (count + 1, ends_in_pair << 1 | u64::from(takes_pair));
                if keeps {
                    self.lines.push([line, pair.unwrap_or(line)]);
                }
            },
        );
        failure.and_then(|()| worker.spend(count as u64 / 4))?;
        if !(1..=MOST_LINES).contains(&count) {
            return Ok(Total { mean: 0, temperature: UNKNOWN });
        }
        if let Some(chosen) = chosen {
            while count > 0 {
                let height = 1 + (ends_in_pair & 1) as usize;
                (count, ends_in_pair) = (count - height, ends_in_pair >> height);
                let value = self.lines[count][height - 1].value;
                chosen.extend((value != Value::ZERO).then_some(if negated {
                    worker.neg(value)?
                } else {
                    value
                }));
            }
        }
        Ok(Total { mean: if negated { -flush.mean } else { flush.mean }, ..flush })
    }
}
