//! Bounds on large components, from cutting them into bands.
//!
//! In Domineering, forbid Left to play across some of the lines between rows. That can only hurt
//! Left, and it cuts the board into *bands* of a few rows each, whose exact values are cheap. Their
//! sum is a lower bound on the board. Columns give an upper bound in the same way. The bounds often
//! decide who wins, and where they do not, their means order the moves.
//!
//! Any ruleset may describe such lines and bands. Of all the ways to cut, the one with the best
//! mean is taken.

use std::ops::Range;

use upstar_rules::{Key, Searchable, TALLEST_BAND};
use upstar_value::{Budget, Player, Result, Worker};

use super::band_sum::{Band, BandSum, BandsFromLine, MOST_LINES, SumBound};
use super::state::Term;
use crate::recent::RecentCache;
use crate::value_search::ValueSearch;

/// The most lines in a band: at first, and for a closer look in a long search.
pub(super) const LOW: usize = 2;
pub(super) const TALL: usize = TALLEST_BAND;
/// The most weight of a band of two lines. Weight is roughly the logarithm of the cost of a value.
const HEAVIEST_LOW: u32 = 28;
/// The same for three or four lines in a search of middling length, and for three in a long one.
const HEAVIEST_TALL: u32 = 16;
const HEAVIEST_TALL_IN_LONG_SEARCH: u32 = 27;
/// The capacities of the transposition table at which a search counts as middling, and as long.
const MIDDLING_SEARCH: usize = 1 << 12;
const LONG_SEARCH: usize = 1 << 19;
/// Roughly the bytes of an entry in a table of values.
const BYTES_PER_VALUE: usize = 32;
/// How many components of a sum have their bands kept.
const KEPT_COMPONENTS: usize = 4;

type BandCache<P> = RecentCache<P, Band, { 1 << 18 }>;

/// The bands of a component, kept for its options, which differ from it in few lines.
struct KeptBands<P> {
    component: Option<P>,
    lines: Vec<BandsFromLine>,
}

/// A term of a state, or an option that is to take its place.
pub(super) struct TermView<'a, P> {
    /// Its index in the state.
    pub(super) index: usize,
    pub(super) term: &'a Term<P>,
    pub(super) option: Option<&'a P>,
}

/// One thread's caches of bands, and the sum of bands in hand.
pub(super) struct BandBounds<P> {
    pub(super) sum: BandSum,
    low_bands: BandCache<P>,
    tall_bands: BandCache<P>,
    /// The most weight of a band, by its height less one.
    heaviest: [u32; TALL],
    /// By the component's index, then by player, then by whether the bands are tall.
    kept: [[[KeptBands<P>; 2]; 2]; KEPT_COMPONENTS],
    /// The bands of the position in hand.
    lines: Vec<BandsFromLine>,
}

/// The most weight of a band, by its height less one. The values of tall bands pay only in a long
/// search, which is told by the capacity that its table has grown to. They must also fit in memory.
fn heaviest_bands(table_capacity: usize, memory: usize) -> [u32; TALL] {
    let affordable = (memory / BYTES_PER_VALUE).checked_ilog2().unwrap_or(0);
    let [three, four] = match table_capacity {
        ..MIDDLING_SEARCH => [0, 0],
        MIDDLING_SEARCH..LONG_SEARCH => [HEAVIEST_TALL, HEAVIEST_TALL],
        LONG_SEARCH.. => [HEAVIEST_TALL_IN_LONG_SEARCH, HEAVIEST_TALL],
    };
    [
        u32::MAX,
        HEAVIEST_LOW,
        three.min(affordable),
        four.min(affordable),
    ]
}

impl<P: Key> BandBounds<P> {
    pub(super) fn new(table_capacity: usize, budget: &Budget) -> Self {
        // Each thread has two caches, and all of them together get an eighth of the memory.
        let cache_bytes = budget.memory() / 16 / budget.platform().threads();
        BandBounds {
            sum: BandSum::new(),
            low_bands: RecentCache::within(cache_bytes),
            tall_bands: RecentCache::within(cache_bytes),
            heaviest: heaviest_bands(table_capacity, budget.memory()),
            kept: Default::default(),
            lines: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn uses_tall_bands(&self) -> bool {
        self.heaviest[LOW] > 0
    }

    /// Adds to the sum in hand the bands of up to `HEIGHT` lines that are best for `player`, who
    /// does at least as well in the term itself. Returns the bound on those bands.
    #[inline(always)]
    pub(super) fn add_bands<R: Searchable<Position = P>, const HEIGHT: usize>(
        &mut self,
        worker: &mut Worker,
        values: &mut ValueSearch<R>,
        view: TermView<P>,
        player: Player,
    ) -> Result<SumBound> {
        let rules = values.rules;
        let component = &view.term.position;
        let role = view.term.sign.role(player);
        let slot = view.index % KEPT_COMPONENTS;
        let tallness = usize::from(HEIGHT > LOW);

        let kept = &self.kept[slot][role as usize][tallness];
        if kept.component.as_ref() == Some(component) {
            self.lines.clone_from(&kept.lines);
        } else {
            let count = rules.lines(component, None, role).end;
            if !(1..=MOST_LINES).contains(&count) {
                return Ok(SumBound::UNKNOWN);
            }
            self.lines.clear();
            self.lines.resize(count, [Band::UNUSABLE; TALL]);
            self.read_bands::<R, HEIGHT>(worker, values, component, role, 0..count)?;
            let kept = &mut self.kept[slot][role as usize][tallness];
            kept.component = Some(component.clone());
            kept.lines.clone_from(&self.lines);
        }
        if let Some(option) = view.option {
            let changed = rules.lines(component, Some(option), role);
            self.read_bands::<R, HEIGHT>(worker, values, option, role, changed)?;
        }
        worker.spend(self.lines.len() as u64 / 4)?;
        let sign = view.term.sign;
        Ok(self.sum.add_best_cut::<HEIGHT>(&self.lines, role, sign))
    }

    /// Brings up to date every band in hand that meets the `changed` lines.
    #[inline(always)]
    fn read_bands<R: Searchable<Position = P>, const HEIGHT: usize>(
        &mut self,
        worker: &mut Worker,
        values: &mut ValueSearch<R>,
        position: &P,
        role: Player,
        changed: Range<usize>,
    ) -> Result<()> {
        let rules = values.rules;
        for extra_lines in 0..HEIGHT {
            let height = extra_lines + 1;
            let start = changed.start.saturating_sub(extra_lines);
            let end = changed
                .end
                .min(self.lines.len().saturating_sub(extra_lines));
            for first in start..end {
                self.lines[first][extra_lines] =
                    match rules.band(position, first..first + height, role) {
                        Some(band) => self.band(worker, values, band, height)?,
                        None => Band::UNUSABLE,
                    };
            }
        }
        Ok(())
    }

    /// A band from its cache, or else from the value search, unless it is too heavy.
    #[inline(always)]
    fn band<R: Searchable<Position = P>>(
        &mut self,
        worker: &mut Worker,
        values: &mut ValueSearch<R>,
        band: P,
        height: usize,
    ) -> Result<Band> {
        let is_too_heavy = || values.rules.weight(&band) > self.heaviest[height - 1];
        // Many tall bands are too heavy, so they are weighed first. Few low ones are.
        let known = if height <= LOW {
            self.low_bands.get(&band)
        } else if is_too_heavy() {
            return Ok(Band::UNUSABLE);
        } else {
            self.tall_bands.get(&band)
        };
        match known {
            Some(known) => Ok(known),
            None if is_too_heavy() => Ok(Band::UNUSABLE),
            None => self.evaluate_band(worker, values, band, height),
        }
    }

    #[inline(never)]
    fn evaluate_band<R: Searchable<Position = P>>(
        &mut self,
        worker: &mut Worker,
        values: &mut ValueSearch<R>,
        position: P,
        height: usize,
    ) -> Result<Band> {
        let cache = if height <= LOW {
            &mut self.low_bands
        } else if values.is_short_of_memory(worker) {
            return Ok(Band::UNUSABLE);
        } else {
            &mut self.tall_bands
        };
        let value = values.position_value(worker, &position)?;
        let band = self.sum.band(worker, value)?;
        cache.set(position, band);
        Ok(band)
    }
}

impl<P> Default for KeptBands<P> {
    fn default() -> Self {
        KeptBands {
            component: None,
            lines: Vec::new(),
        }
    }
}
