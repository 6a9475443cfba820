//! Bounds on a sum from means and temperatures, and from cutting its large components into bands.

use smallvec::SmallVec;
use upstar_rules::Ruleset;
use upstar_value::{Player, Result, Value, Worker};

use crate::recent::Recent;
use crate::value_search::Search;

/// One move, in the units of a [`Reading`].
pub(super) const MOVE: i64 = 1 << 17;
/// A position with more lines is not cut into bands.
const MOST_LINES: usize = 64;
/// A value that is deeper than this is not added to others just to get a bound.
const DEEPEST_ADDED: u32 = 12;

/// A value with its mean and its temperature, which is at least 0.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    value: Value,
    mean: i32,
    temperature: i32,
}

/// A sum of values. Its Left stop is at least its mean, and both stops are within the largest
/// temperature of that.
#[derive(Clone, Default)]
pub(super) struct Total {
    values: SmallVec<[Value; 12]>,
    pub(super) mean: i64,
    pub(super) temperature: i64,
}

impl Total {
    #[inline(always)]
    pub(super) fn add(&mut self, reading: Reading) {
        self.mean += i64::from(reading.mean);
        self.temperature = self.temperature.max(reading.temperature.into());
        if reading.value != Value::ZERO {
            self.values.push(reading.value);
        }
    }

    /// Whether Left wins by starting, unless that is costly to tell.
    #[inline(always)]
    pub(super) fn left_wins(&self, worker: &mut Worker) -> Result<Option<bool>> {
        if self.mean > 0 || self.mean + self.temperature < 0 {
            return Ok(Some(self.mean > 0));
        } else if self.values.iter().any(|&g| worker.store().depth(g) > DEEPEST_ADDED)
            || self.values.len() > 12
        {
            return Ok(None);
        }
        let (first, second) = self.values.split_at(self.values.len() / 2);
        let [first, second] =
            [first, second].map(|half| half.iter().try_fold(Value::ZERO, |sum, &g| worker.add(sum, g)));
        let needed = worker.neg(second?)?;
        Ok(Some(!worker.le(first?, needed)?))
    }
}

pub(super) struct Gauge<P> {
    values: Recent<[u64; 1], Option<Reading>>,
    bands: Recent<P, Option<Reading>>,
    listed: Vec<(usize, usize, P)>,
}

impl<P: upstar_rules::Key> Gauge<P> {
    pub(super) fn new() -> Self {
        Gauge { values: Recent::new(), bands: Recent::new(), listed: Vec::new() }
    }

    /// There is none if the mean or the temperature is not an everyday number.
    #[inline(always)]
    pub(super) fn read(&mut self, worker: &mut Worker, value: Value) -> Result<Option<Reading>> {
        if let Some(x) = value.as_number() {
            return Ok(x.scaled().map(|mean| Reading { value, mean, temperature: 0 }));
        } else if let Some(known) = self.values.get(&[value.to_bits()]) {
            return Ok(known);
        }
        let figures = worker.mean(value)?.scaled().zip(worker.temperature(value)?.scaled());
        let reading =
            figures.map(|(mean, temperature)| Reading { value, mean, temperature: temperature.max(0) });
        self.values.set([value.to_bits()], reading);
        Ok(reading)
    }

    /// Adds to `total` the bands that are best for `player`, who does at least as well in the position
    /// itself. Says whether there are any.
    #[inline(always)]
    pub(super) fn add_bands<R: Ruleset<Position = P>>(
        &mut self,
        worker: &mut Worker,
        (rules, values): (&R, &mut Search<R>),
        (position, negated): (&P, bool),
        player: Player,
        total: &mut Total,
    ) -> Result<bool> {
        let role = if negated { player.opponent() } else { player };
        self.listed.clear();
        rules.bands(position, role, |start, height, band| {
            self.bands.prefetch(&band);
            self.listed.push((start, height, band));
        });
        let Some(lines) =
            self.listed.last().map(|&(start, ..)| start + 1).filter(|&lines| lines <= MOST_LINES)
        else {
            return Ok(false);
        };
        // For the first so many lines: the best total of means, and the last band's first line and reading.
        let mut best =
            SmallVec::<[(i64, usize, Option<Reading>); 12]>::from_elem((i64::MIN, 0, None), lines + 1);
        best[0].0 = 0;
        for index in 0..self.listed.len() {
            let (start, height, band) = self.listed[index].clone();
            let reading = match self.bands.get(&band) {
                Some(known) => known,
                None => {
                    let reading =
                        values.position(worker, &band).and_then(|value| self.read(worker, value))?;
                    self.bands.set(band, reading);
                    reading
                }
            };
            let Some(reading) = reading else { return Ok(false) };
            let worth = best[start].0 + role.signed(i64::from(reading.mean));
            if worth > best[start + height].0 {
                best[start + height] = (worth, start, Some(reading));
            }
        }
        worker.spend(self.listed.len() as u64 / 4)?;
        let mut end = lines;
        while let (_, start, Some(reading)) = best[end] {
            total.add(if negated {
                Reading { value: worker.neg(reading.value)?, mean: -reading.mean, ..reading }
            } else {
                reading
            });
            end = start;
        }
        Ok(true)
    }
}
