//! What the nim values of a heap game show: its period, its losing heaps and its largest value.

use serde::Serialize;
use upstar_lang::eval::Evaluator;
use upstar_lang::family::FamilyValues;
use upstar_lang::heap_game::HeapGame;
use upstar_solve::Solver;
use upstar_solve::heap::{Pattern, Sequence, suggest_formulas};
use upstar_value::Limit;

use super::basis::Basis;
use super::comparison::Comparison;
use super::request::TableSettings;
use super::values::{HeapValues, Source};
use crate::Result;

/// The longest list of heaps in a report.
const MOST_LISTED: usize = 1000;
/// Formulas are fitted to the heaps up to this one.
const LAST_FITTED: u64 = 1 << 16;
/// A table that was asked for up to this heap, or a smaller one, is printed whole.
const LAST_PRINTED_WHOLE: u64 = 1000;
/// Looking at a computed value is cheap, so this many count as one step.
const HEAPS_PER_STEP: usize = 16;

/// The first heaps of some kind, and how many there are.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct HeapList {
    pub(super) first: Vec<u64>,
    pub(super) count: u64,
}

impl HeapList {
    fn push(&mut self, heap: u64) {
        self.count += 1;
        if self.first.len() < MOST_LISTED {
            self.first.push(heap);
        }
    }
}

/// The largest nim value, and the first heap that has it.
#[derive(Clone, Copy, Default)]
pub(super) struct Maximum {
    pub(super) value: u64,
    pub(super) heap: u64,
}

/// What is known of a heap game. Its `Display` is the report in words.
#[derive(Clone, Default)]
pub struct HeapReport {
    pub(super) values: HeapValues,
    /// The last heap that was looked at.
    pub(super) last: u64,
    /// The values in the printed table, from the first heap up.
    pub(super) shown: Vec<u64>,
    pub(super) proof: Option<Basis>,
    /// Why there can be none, if that is known.
    pub(super) obstacle: Option<String>,
    /// How many kinds of large position play can leave, in a family for which that is known.
    pub(super) kinds: Option<usize>,
    /// The proved pattern, or else an observed one.
    pub(super) pattern: Option<Pattern>,
    /// The heaps of the preperiod whose values break the pattern.
    pub(super) exceptions: HeapList,
    /// The proved pattern of the outcomes, which may be known even where the values have none.
    pub(super) outcomes: Option<Pattern>,
    /// The losing heaps before the outcomes' period begins, or up to `last` if none is proved.
    pub(super) losing: HeapList,
    /// The remainders of the losing heaps from there on.
    pub(super) losing_remainders: HeapList,
    pub(super) maximum: Maximum,
    /// Where there is no pattern, formulas that fit the values.
    pub(super) formulas: Vec<String>,
    pub(super) comparison: Option<Comparison>,
}

impl HeapReport {
    /// Computes the values, with no checkpoint and no comparison.
    pub(crate) fn new(
        evaluator: &mut Evaluator,
        game: &HeapGame,
        request: TableSettings,
    ) -> Result<HeapReport> {
        let mut values = HeapValues::new(game, Vec::new());
        values.compute(evaluator, game, request, None)?;
        HeapReport::from_values(evaluator.solver, values, request)
    }

    /// What some values show. There must be at least one.
    pub(super) fn from_values(
        solver: &mut Solver,
        values: HeapValues,
        request: TableSettings,
    ) -> Result<HeapReport> {
        let mut report = HeapReport::default();
        match &values.source {
            Source::Sequence(rules, convention) => {
                solver.with_sequence(rules, *convention, |solver, sequence| {
                    report.study_sequence(solver, sequence)
                })?;
            }
            Source::Family(family) => report.study_family(solver, family, values.plural())?,
        }

        let short_range = request.up_to.filter(|&last| last <= LAST_PRINTED_WHOLE);
        let last_shown = request.show.or(short_range);
        report.values = values;
        let values = &report.values;
        let last_shown = last_shown.unwrap_or_else(|| report.default_shown());
        report.shown = values.list(
            solver,
            report.last_known_up_to(last_shown.max(values.first)),
        )?;
        let may_fit_formulas = values.first == 0 && u32::try_from(report.maximum.value).is_ok();
        if report.pattern.is_none() && may_fit_formulas {
            report.formulas = suggest_formulas(&values.list(solver, report.last_fitted())?);
        }
        Ok(report)
    }

    fn study_family(
        &mut self,
        solver: &mut Solver,
        family: &FamilyValues,
        plural: &'static str,
    ) -> Result<()> {
        let first = family.first();
        let values = family.computed();
        self.last = first + values.len() as u64 - 1;
        self.obstacle = family.obstacle().map(String::from);
        self.kinds = family.kinds();
        if let Some((proved, kinds)) = family.proved().cloned().zip(self.kinds) {
            self.pattern = Some(proved.values);
            self.outcomes = Some(proved.outcomes);
            self.proof = Some(Basis::Family {
                proved,
                plural,
                kinds,
            });
        } else {
            let from_first = |pattern: Pattern| Pattern {
                preperiod: first + pattern.preperiod,
                ..pattern
            };
            self.pattern = Pattern::observed_in(solver, values)?.map(from_first);
        }

        self.maximum.heap = first;
        for (heap, &value) in (first..).zip(values) {
            solver.spend(u64::from((heap as usize).is_multiple_of(HEAPS_PER_STEP)))?;
            self.record(heap, value);
            if let Some(pattern) = self.pattern
                && pattern.is_exception(heap, |heap| family.value(heap))
            {
                self.exceptions.push(heap);
            }
        }
        self.find_losing_remainders(solver, |heap| Ok(family.value(heap)))
    }

    fn study_sequence(&mut self, solver: &mut Solver, sequence: &Sequence) -> Result<()> {
        let table = sequence.table();
        self.last = table.count() as u64 - 1;
        self.proof = sequence.proof().map(Basis::Code);
        self.pattern = match sequence.proof() {
            Some(proof) => Some(proof.pattern()),
            None => sequence.observed(solver)?,
        };
        self.outcomes = sequence.outcome_proof(solver)?.map(|proof| proof.pattern());

        for heap in 0..table.count() {
            solver.spend(u64::from(heap % HEAPS_PER_STEP == 0))?;
            self.record(heap as u64, table.get(heap));
            if let Some(pattern) = self.pattern
                && pattern.is_exception(heap as u64, |heap| table.get(heap as usize))
            {
                self.exceptions.push(heap as u64);
            }
        }
        self.find_losing_remainders(solver, |heap| {
            Ok(sequence.value(heap).or(Err(Limit::Heap))?)
        })
    }

    fn find_losing_remainders(
        &mut self,
        solver: &mut Solver,
        value: impl Fn(u64) -> Result<u64>,
    ) -> Result<()> {
        let Some(Pattern {
            preperiod, period, ..
        }) = self.outcomes
        else {
            return Ok(());
        };
        for remainder in 0..period {
            solver.spend(1)?;
            // The first heap of the periodic part that leaves this remainder.
            let heap = preperiod + (remainder + period - preperiod % period) % period;
            if value(heap)? == 0 {
                self.losing_remainders.push(remainder);
            }
        }
        Ok(())
    }

    fn record(&mut self, heap: u64, value: u64) {
        if value > self.maximum.value {
            self.maximum = Maximum { value, heap };
        }
        let is_before_period = |outcomes: Pattern| heap < outcomes.preperiod;
        if value == 0 && self.outcomes.is_none_or(is_before_period) {
            self.losing.push(heap);
        }
    }

    /// The last heap up to this one whose value is known. A proved period gives them all.
    pub(super) fn last_known_up_to(&self, heap: u64) -> u64 {
        match self.proof {
            Some(_) => heap,
            None => heap.min(self.last),
        }
    }

    /// The last heap that the formulas are known to fit.
    pub(super) fn last_fitted(&self) -> u64 {
        self.last.min(LAST_FITTED)
    }

    /// The length of a row of the table: whole periods, where they fit.
    pub(super) fn row_length(&self) -> u64 {
        const LONGEST_ROW: u64 = 36;
        const ROW_OF_SHORT_PERIODS: u64 = 12;
        const ROW_WITHOUT_PERIOD: u64 = 20;

        match self.pattern {
            Some(Pattern { period, .. }) if period <= LONGEST_ROW => {
                period * (ROW_OF_SHORT_PERIODS / period).max(1)
            }
            _ => ROW_WITHOUT_PERIOD,
        }
    }

    /// The last heap shown by default: whole rows, up to where the period has been seen twice if
    /// that is near.
    pub(crate) fn default_shown(&self) -> u64 {
        const FEWEST_HEAPS: u64 = 30;
        const USUAL_HEAPS: u64 = 100;
        const MOST_HEAPS: u64 = 300;

        let first = self.values.first;
        let two_periods = self
            .pattern
            .map(|pattern| pattern.preperiod - first + 2 * pattern.period);
        let count = match two_periods {
            Some(count) if count <= MOST_HEAPS => count.max(FEWEST_HEAPS),
            _ => USUAL_HEAPS,
        };
        self.last_known_up_to(first + count.next_multiple_of(self.row_length()) - 1)
    }

    /// The last heap whose value was computed.
    pub fn last_computed(&self) -> u64 {
        self.last
    }

    /// The last heap of the printed table.
    pub fn last_shown(&self) -> u64 {
        self.values.first + self.shown.len() as u64 - 1
    }

    /// What one of its numbers is called: `heap`, or `n`.
    pub fn noun(&self) -> &'static str {
        self.values.noun()
    }

    /// The values from the first heap to `last`, which are known.
    pub(crate) fn values_to(&self, solver: &mut Solver, last: u64) -> Result<Vec<u64>> {
        self.values.list(solver, self.last_known_up_to(last))
    }
}
