//! The theorems by which a finite table proves a pattern for every heap.

use upstar_rules::heap::{Digit, ExtraSplits, HeapRules};
use upstar_value::{PlayConvention, Result, Worker};

use super::hexadecimal;
use super::pattern::Pattern;
use super::proof::{Proof, Theorem};
use super::table::NimTable;
use super::value_set::ValueSet;

/// The proof for rules that have a closed form. In each, the values rise as fast as the heaps.
pub(super) fn closed_form(rules: &HeapRules, convention: PlayConvention) -> Option<Proof> {
    let proof = |theorem, preperiod, period| Proof {
        pattern: Pattern {
            preperiod,
            period,
            saltus: period,
        },
        theorem,
        checked_to: preperiod + period - 1,
    };
    // Equal halves are worth 0, as is taking the whole heap, so they add nothing to Nim.
    let is_nim = rules.is_nim() || rules.extra_splits == ExtraSplits::Halves;
    match convention {
        PlayConvention::Normal if is_nim => Some(proof(Theorem::Bouton, 0, 1)),
        PlayConvention::Misere if is_nim => Some(proof(Theorem::Bouton, 2, 1)),
        PlayConvention::Normal if rules.is_lasker() => Some(proof(Theorem::Lasker, 1, 4)),
        _ => None,
    }
}

/// The proof that the table affords, if any.
pub(super) fn find(
    worker: &mut Worker,
    rules: &HeapRules,
    table: &NimTable,
) -> Result<Option<Proof>> {
    if rules.is_partial {
        return Ok(None);
    }
    if !rules.cycle.is_empty() {
        return sliding_window(worker, rules, table);
    }
    match guy_smith(worker, rules, table)? {
        None if rules.most_heaps() == 3 => hexadecimal::prove(worker, rules, table),
        proof => Ok(proof),
    }
}

/// Guy and Smith's theorem, for a finite code with last take t, whose moves leave at most h heaps.
///
/// If g(n + p) = g(n) from n = e ≥ 1 until n + p reaches h(e + p) + t, then the largest heap in any
/// later option can gain or lose p counters, so the period goes on. That e ≥ 1 keeps that heap from
/// vanishing, which matters for codes that begin with 4. An unequal split needs p more, in case
/// losing p makes it equal.
///
/// For h = 1 this holds of outcomes too, and of misère play.
pub(super) fn guy_smith(
    worker: &mut Worker,
    rules: &HeapRules,
    table: &NimTable,
) -> Result<Option<Proof>> {
    let heaps = u64::from(rules.most_heaps());
    let last_take = rules.last_take().max(1);
    let extra_periods = u64::from(rules.digits.iter().any(|(_, digit)| digit.unequal));
    let from = (table.count() as u64).saturating_sub(last_take) / (heaps + extra_periods);
    let Some(pattern) = Pattern::repeating(worker, table, from as usize)? else {
        return Ok(None);
    };
    let first_period_end = pattern.preperiod.max(1) + pattern.period;
    Ok(Some(Proof {
        pattern,
        theorem: match heaps {
            1 => Theorem::Window,
            _ => Theorem::GuySmith,
        },
        checked_to: heaps * first_period_end + extra_periods * pattern.period + last_take - 1,
    }))
}

/// The values of the heaps below some size, as far as they bear on larger heaps.
struct OlderValues {
    mex: u64,
    /// Those above the mex, less the mex.
    above_mex: Vec<u64>,
}

impl OlderValues {
    fn below(table: &NimTable, end: usize) -> OlderValues {
        let mut older = ValueSet::default();
        for heap in 0..end {
            older.insert(table.get(heap));
        }
        let mex = older.mex_from(0);
        let above_mex = older.values().filter_map(|value| value.checked_sub(mex));
        OlderValues {
            mex,
            above_mex: above_mex.collect(),
        }
    }
}

/// For rules in which every take past t is allowed and leaves one heap.
///
/// The options of n are all the values before n − t, some later ones, and for extra splits, later
/// ones nim-added to a fixed value. So the future depends only on a window, and on which values
/// above the mex came before it. If both recur, shifted by an amount that those nim-sums respect,
/// the pattern goes on.
fn sliding_window(
    worker: &mut Worker,
    rules: &HeapRules,
    table: &NimTable,
) -> Result<Option<Proof>> {
    let splits = |(_, digit): &(u64, Digit)| digit.leaves(2) || digit.leaves(3);
    if rules.cycle != [Digit::TAKE] || rules.digits.iter().any(splits) {
        return Ok(None);
    }
    let fixed_parts = match &rules.extra_splits {
        ExtraSplits::WithPart(parts) => &parts[..],
        _ => &[],
    };
    let count = table.count();
    let last_take = rules.last_take() as usize;
    let window = last_take.max(fixed_parts.last().map_or(0, |&part| part as usize));
    let Some(pattern) = Pattern::observed(worker, table)? else {
        return Ok(None);
    };
    if pattern.saltus == 0 || window >= count {
        return Ok(None);
    }

    // Nim-adding a fixed value commutes with a shift by a multiple of any larger power of two.
    let alignment = fixed_parts
        .iter()
        .map(|&part| (table.get(part as usize) + 1).next_power_of_two())
        .max()
        .unwrap_or(1);
    let periods = (alignment >> pattern.saltus.trailing_zeros()).max(1);
    let earlier = count.saturating_sub((periods * pattern.period) as usize);
    if earlier <= pattern.preperiod as usize + window {
        return Ok(None);
    }
    let before = OlderValues::below(table, earlier - last_take);
    let after = OlderValues::below(table, count - last_take);
    let recurs =
        after.mex == before.mex + periods * pattern.saltus && after.above_mex == before.above_mex;
    Ok(recurs.then_some(Proof {
        pattern,
        theorem: Theorem::SlidingWindow,
        checked_to: count as u64 - 1,
    }))
}
