//! The theorems by which a finite table proves a pattern for every heap.

use upstar_rules::heap::{Digit, ExtraSplits, HeapRules};
use upstar_value::{PlayConvention, Result, Worker};

use super::dense::Set;
use super::{Pattern, Table, hexadecimal};

/// Why a pattern holds for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theorem {
    /// A value depends only on a window of the values before it, and a window has recurred.
    Window,
    /// Guy and Smith's periodicity theorem, or its like for three heaps or unequal splits.
    GuySmith,
    /// When any large take is allowed, a value depends on a window and on the gaps among the older
    /// values, and these have recurred, shifted.
    SlidingWindow,
    /// Arithmetic periodicity of hexadecimal games, after Austin, and Howse and Nowakowski.
    Hexadecimal,
    /// Bouton's solution of Nim.
    Bouton,
    /// The formula for Lasker's Nim.
    Lasker,
}

/// A pattern that holds for every heap. Only the theorems of this module and its neighbours make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof {
    pub(super) pattern: Pattern,
    pub(super) theorem: Theorem,
    pub(super) checked_to: u64,
}

impl Proof {
    /// The pattern, with its least period and preperiod.
    pub fn pattern(&self) -> Pattern {
        self.pattern
    }

    /// The theorem.
    pub fn theorem(&self) -> Theorem {
        self.theorem
    }

    /// The largest heap that it relies on having been computed.
    pub fn checked_to(&self) -> u64 {
        self.checked_to
    }

    /// The proof for rules that have a closed form.
    pub(super) fn known(rules: &HeapRules, ending: PlayConvention) -> Option<Proof> {
        // Equal halves are worth 0, as is taking the whole heap, so they add nothing to Nim.
        let is_nim = rules.is_nim() || rules.extra_splits == ExtraSplits::Halves;
        let (theorem, preperiod, period) = match ending {
            PlayConvention::Normal if is_nim => (Theorem::Bouton, 0, 1),
            PlayConvention::Misere if is_nim => (Theorem::Bouton, 2, 1),
            PlayConvention::Normal if rules.is_lasker() => (Theorem::Lasker, 1, 4),
            _ => return None,
        };
        Some(Proof {
            pattern: Pattern {
                preperiod,
                period,
                saltus: period,
            },
            theorem,
            checked_to: preperiod + period - 1,
        })
    }

    /// The proof that the table affords, if any.
    pub(super) fn find(
        worker: &mut Worker,
        rules: &HeapRules,
        table: &Table,
    ) -> Result<Option<Proof>> {
        if rules.is_partial {
            return Ok(None);
        }
        if !rules.cycle.is_empty() {
            return sliding_window(worker, rules, table);
        }
        match periodic(worker, rules, table)? {
            None if rules.most_heaps() == 3 => hexadecimal::prove(worker, rules, table),
            proof => Ok(proof),
        }
    }
}

/// For a finite code with last take t, whose moves leave at most h heaps. If g(n + p) = g(n) from
/// n = e ≥ 1 until n + p reaches h(e + p) + t, then the largest heap in any later option can gain or
/// lose p counters, so the period goes on. That e ≥ 1 keeps that heap from vanishing, which matters
/// for codes that begin with 4. An unequal split needs p more, in case losing p makes it equal.
///
/// For h = 1 this holds of outcomes too, and of misère play.
pub(super) fn periodic(
    worker: &mut Worker,
    rules: &HeapRules,
    table: &Table,
) -> Result<Option<Proof>> {
    let (heaps, last_take) = (u64::from(rules.most_heaps()), rules.last_take().max(1));
    let unequal = u64::from(rules.digits.iter().any(|(_, digit)| digit.unequal));
    let from = (table.count() as u64).saturating_sub(last_take) / (heaps + unequal);
    Ok(
        Pattern::repeating(worker, table, from as usize)?.map(|pattern| Proof {
            pattern,
            theorem: if heaps == 1 {
                Theorem::Window
            } else {
                Theorem::GuySmith
            },
            checked_to: heaps * (pattern.preperiod.max(1) + pattern.period)
                + unequal * pattern.period
                + last_take
                - 1,
        }),
    )
}

/// For rules in which every take past t is allowed and leaves one heap. The options of n are all the
/// values before n − t, some later ones, and for extra splits, later ones nim-added to a fixed value.
/// So the future depends only on a window and on which values above the mex came before it. If both
/// recur, shifted by an amount that those nim-sums respect, the pattern goes on.
fn sliding_window(worker: &mut Worker, rules: &HeapRules, table: &Table) -> Result<Option<Proof>> {
    let parts = if let ExtraSplits::WithPart(parts) = &rules.extra_splits {
        &parts[..]
    } else {
        &[]
    };
    if rules.cycle != [Digit::TAKE]
        || rules
            .digits
            .iter()
            .any(|(_, digit)| digit.leaves(2) || digit.leaves(3))
    {
        return Ok(None);
    }
    let (last_take, count) = (rules.last_take() as usize, table.count());
    let window = last_take.max(parts.last().map_or(0, |&part| part as usize));
    let Some(pattern) =
        Pattern::observed(worker, table)?.filter(|pattern| pattern.saltus > 0 && window < count)
    else {
        return Ok(None);
    };
    let alignment = parts
        .iter()
        .map(|&part| (table.get(part as usize) + 1).next_power_of_two())
        .max()
        .unwrap_or(1);
    let repeats = (alignment >> pattern.saltus.trailing_zeros()).max(1);
    let Some(earlier) = count.checked_sub((repeats * pattern.period) as usize) else {
        return Ok(None);
    };
    let gaps = |heap: usize| {
        let mut older = Set::default();
        (0..heap - last_take).for_each(|heap| older.insert(table.get(heap)));
        let mex = older.gap(0);
        (
            mex,
            older
                .values()
                .filter_map(|value| value.checked_sub(mex))
                .collect::<Vec<_>>(),
        )
    };
    let holds = earlier > pattern.preperiod as usize + window && {
        let (before, after) = (gaps(earlier), gaps(count));
        after.0 == before.0 + repeats * pattern.saltus && after.1 == before.1
    };
    Ok(holds.then_some(Proof {
        pattern,
        theorem: Theorem::SlidingWindow,
        checked_to: count as u64 - 1,
    }))
}
