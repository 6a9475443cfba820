//! Bounds on a sum from means and temperatures, and from cutting its large components into bands.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_rules::{Searchable, TALLEST_BAND};
use upstar_value::{Budget, Player, Result, Value, Worker};

use super::state::Term;
use crate::recent::Recent;
use crate::value_search::Search;

/// One move, in the units of a [`Total`].
pub(super) const MOVE: i64 = 1 << 17;
/// A position with more lines is not cut into bands.
const MOST_LINES: usize = 64;
/// A value that is deeper than this is not added to others just to get a bound.
const DEEPEST_ADDED: u32 = 12;
const MOST_ADDED: usize = 20;
/// The most lines in a band: at first, and for a closer look in a long search.
pub(super) const LOW: usize = 2;
pub(super) const TALL: usize = TALLEST_BAND;
/// The most weight of a band of two lines.
const HEAVIEST_LOW: u32 = 28;
/// How many components of a sum have their bands kept.
const KEPT_STACKS: usize = 4;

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
        Total {
            mean: self.mean + other.mean,
            temperature: self.temperature.max(other.temperature),
        }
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
        Total {
            mean: self.mean.into(),
            temperature: self.temperature,
        }
    }
}

/// The number of a band's reading, and its mean.
#[derive(Clone, Copy)]
struct Band {
    reading: u32,
    mean: i32,
}

/// In place of a band that is too heavy, or has no everyday mean.
const UNREAD: Band = Band {
    reading: 0,
    mean: 0,
};

/// The bands of a position, kept for its options, which differ from it in few lines.
struct Stack<P> {
    of: Option<P>,
    /// For each line, the readings of the bands that start there.
    lines: Vec<[Band; TALL]>,
}

pub(super) struct Gauge<P> {
    readings: Vec<Reading>,
    /// The numbers of the readings. They keep the tables of bands small.
    values: FxHashMap<Value, u32>,
    bands: Recent<P, Band, { 1 << 18 }>,
    tall_bands: Recent<P, Band, { 1 << 18 }>,
    /// The most weight of a band of each height.
    heaviest: [u32; TALL],
    /// By component, player and height.
    stacks: [Stack<P>; 4 * KEPT_STACKS],
    /// The stack in hand.
    lines: Vec<[Band; TALL]>,
    /// The readings of the bands added since [`Gauge::begin`], each with whether it counts negatively.
    added: Vec<(u32, bool)>,
}

impl<P: upstar_rules::Key> Gauge<P> {
    /// The values of tall bands pay only in a long search, which is told by the `room` in its table. They must
    /// also fit in the `memory`.
    pub(super) fn new(room: usize, budget: &Budget) -> Self {
        let memory = budget.memory();
        // Each thread has two caches, and together they get an eighth of the memory.
        let cache_bytes = memory / 16 / budget.platform().threads();
        let [three, four] = match room.checked_ilog2().unwrap_or(0) {
            ..12 => [0, 0],
            12..19 => [16, 16],
            _ => [27, 16],
        }
        .map(|weight| weight.min((memory >> 5).checked_ilog2().unwrap_or(0)));
        let unknown = Reading {
            value: Value::ZERO,
            mean: 0,
            temperature: UNKNOWN,
        };
        Gauge {
            readings: vec![unknown],
            values: FxHashMap::default(),
            bands: Recent::within(cache_bytes),
            tall_bands: Recent::within(cache_bytes),
            heaviest: [u32::MAX, HEAVIEST_LOW, three, four],
            stacks: std::array::from_fn(|_| Stack {
                of: None,
                lines: Vec::new(),
            }),
            lines: Vec::new(),
            added: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn has_tall_bands(&self) -> bool {
        self.heaviest[LOW] > 0
    }

    #[inline(always)]
    pub(super) fn total(&mut self, worker: &mut Worker, value: Value) -> Result<Total> {
        match value.as_number().and_then(|x| x.scaled()) {
            Some(mean) => Ok(Total {
                mean: mean.into(),
                temperature: 0,
            }),
            None => self
                .read(worker, value)
                .map(|number| self.readings[number as usize].total()),
        }
    }

    fn read(&mut self, worker: &mut Worker, value: Value) -> Result<u32> {
        if let Some(&known) = self.values.get(&value) {
            return Ok(known);
        }
        let (mean, temperature) = worker
            .mean(value)?
            .scaled()
            .zip(worker.temperature(value)?.scaled())
            .unwrap_or((0, UNKNOWN));
        self.readings.push(Reading {
            value,
            mean,
            temperature: temperature.max(0),
        });
        Ok(*self
            .values
            .entry(value)
            .or_insert(self.readings.len() as u32 - 1))
    }

    #[inline(never)]
    fn read_band<R: Searchable<Position = P>>(
        &mut self,
        worker: &mut Worker,
        values: &mut Search<R>,
        band: P,
        is_tall: bool,
    ) -> Result<Band> {
        if is_tall && values.is_short_of_memory(worker) {
            return Ok(UNREAD);
        }
        values.may_forget = false;
        let value = values.position(worker, &band)?;
        let reading = self.read(worker, value)?;
        let total = self.readings[reading as usize].total();
        let read = if total.is_known() {
            Band {
                reading,
                mean: total.mean as i32,
            }
        } else {
            UNREAD
        };
        if is_tall {
            &mut self.tall_bands
        } else {
            &mut self.bands
        }
        .set(band, read);
        Ok(read)
    }

    /// Reads the bands that meet the `changed` lines into the stack in hand.
    #[inline(always)]
    fn read_bands<R: Searchable<Position = P>, const HEIGHT: usize>(
        &mut self,
        worker: &mut Worker,
        (rules, values): (&R, &mut Search<R>),
        (position, role): (&P, Player),
        changed: Range<usize>,
    ) -> Result<()> {
        for index in 0..HEIGHT {
            let (is_tall, heaviest) = (index >= LOW, self.heaviest[index]);
            for first in changed.start.saturating_sub(index)
                ..changed.end.min(self.lines.len().saturating_sub(index))
            {
                let band = rules.band(position, first..first + index + 1, role);
                self.lines[first][index] =
                    match band.filter(|band| !is_tall || rules.weight(band) <= heaviest) {
                        None => UNREAD,
                        Some(band) => match if is_tall {
                            &self.tall_bands
                        } else {
                            &self.bands
                        }
                        .get(&band)
                        {
                            Some(read) => read,
                            None if rules.weight(&band) > heaviest => UNREAD,
                            None => self.read_band(worker, values, band, is_tall)?,
                        },
                    };
            }
        }
        Ok(())
    }

    /// Starts a new sum of bands.
    #[inline(always)]
    pub(super) fn begin(&mut self) {
        self.added.clear();
    }

    /// Adds the bands of up to `HEIGHT` lines that are best for `player`, who does at least as well in the
    /// component itself, or in its option `next`. Returns their total.
    #[inline(always)]
    pub(super) fn add_bands<R: Searchable<Position = P>, const HEIGHT: usize>(
        &mut self,
        worker: &mut Worker,
        (rules, values): (&R, &mut Search<R>),
        (place, term, next): (usize, &Term<P>, Option<&P>),
        player: Player,
    ) -> Result<Total> {
        let (position, negated) = (&term.position, term.negated == Some(true));
        let role = if negated { player.opponent() } else { player };
        let slot = place % KEPT_STACKS * 4 + role.pick(0, 2) + usize::from(HEIGHT > LOW);
        if self.stacks[slot].of.as_ref() == Some(position) {
            self.lines.clone_from(&self.stacks[slot].lines);
        } else {
            let count = rules.lines(position, None, role).end;
            if !(1..=MOST_LINES).contains(&count) {
                return Ok(self.readings[0].total());
            }
            self.lines.clear();
            self.lines.resize(count, [UNREAD; TALL]);
            self.read_bands::<R, HEIGHT>(worker, (rules, values), (position, role), 0..count)?;
            self.stacks[slot].of = Some(position.clone());
            self.stacks[slot].lines.clone_from(&self.lines);
        }
        if let Some(next) = next {
            let changed = rules.lines(position, Some(next), role);
            self.read_bands::<R, HEIGHT>(worker, (rules, values), (next, role), changed)?;
        }
        worker.spend(self.lines.len() as u64 / 4)?;
        Ok(self.add_best::<HEIGHT>(role, negated))
    }

    /// Adds the cover of the stack in hand whose mean is best for `role`.
    #[inline(always)]
    fn add_best<const HEIGHT: usize>(&mut self, role: Player, negated: bool) -> Total {
        const WORST: i64 = -1 << 50;
        const { assert!(HEIGHT <= 4) };
        // From the last line back: the best scores of the lines from each of the next few on, and the heights,
        // less one, of their first bands. A score has room for a height in its two lowest bits.
        let (mut best, mut heights) = ([0; HEIGHT], [0u8; MOST_LINES]);
        for (bands, height) in self.lines.iter().zip(&mut heights).rev() {
            let score = (0..HEIGHT).fold(4 * WORST, |score, index| {
                let Band { reading, mean } = bands[index];
                let gain = std::hint::select_unpredictable(
                    reading == 0,
                    WORST,
                    role.signed(4) * i64::from(mean),
                );
                score.max(best[index] + gain + index as i64)
            });
            *height = score as u8 & 3;
            best = std::array::from_fn(|index| {
                if index == 0 {
                    score & !3
                } else {
                    best[index - 1]
                }
            });
        }
        let (mut total, mut first) = (Total::default(), 0);
        while let Some(bands) = self.lines.get(first) {
            let index = usize::from(heights[first]);
            total = total.plus(self.readings[bands[index].reading as usize].total());
            self.added.push((bands[index].reading, negated));
            first += index + 1;
        }
        Total {
            mean: if negated { -total.mean } else { total.mean },
            ..total
        }
    }

    /// Whether Left, starting, wins the sum of the bands and these values, unless that is costly to tell.
    #[inline(never)]
    pub(super) fn left_wins(
        &self,
        worker: &mut Worker,
        deep: &[Value],
        rest: Value,
    ) -> Result<Option<bool>> {
        let mut values = SmallVec::<[Value; MOST_ADDED]>::from_slice(deep);
        values.push(rest);
        for &(reading, negated) in &self.added {
            let value = self.readings[reading as usize].value;
            values.push(if negated { worker.neg(value)? } else { value });
        }
        if values.len() > MOST_ADDED
            || values
                .iter()
                .any(|&g| worker.store().depth(g) > DEEPEST_ADDED)
        {
            return Ok(None);
        }
        let (first, second) = values.split_at(values.len().div_ceil(2));
        let [first, second] = [first, second].map(|half| {
            half.iter()
                .try_fold(Value::ZERO, |sum, &g| worker.add(sum, g))
        });
        let needed = worker.neg(second?)?;
        Ok(Some(!worker.le(first?, needed)?))
    }
}
