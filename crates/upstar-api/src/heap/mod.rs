//! The table of a heap game, its period, and whether that is proved.

mod comparison;
mod text;
mod values;

use serde_json::{Value as Json, json};
use upstar_solve::Solver;
use upstar_solve::heap::{Pattern, Proof, Sequence, suggest_formulas};
use upstar_value::{Budget, Limit};

use super::ValueTable;
use crate::{ErrorKind, Result, Session, Style};
use comparison::{Comparison, Rival};
use upstar_lang::eval::Evaluator;
use upstar_lang::heap_game::HeapGame;
use upstar_lang::object::Object;
pub use values::Checkpoint;
use values::{HeapValues, Source};

/// The longest list of heaps in a report.
const MOST_LISTED: usize = 1000;
const MOST_FITTED: u64 = 1 << 16;

/// What to find out.
#[derive(Clone, Copy, Debug, Default)]
pub struct HeapRequest<'a> {
    /// The last heap to compute, unless a period is proved sooner. The default suits the rules.
    pub up_to: Option<u64>,
    /// Whether to go on, past any default, until a period is proved.
    pub until_proved: bool,
    /// The last heap in the printed table.
    pub show: Option<u64>,
    /// Another ruleset, or a formula in `n`.
    pub compare: Option<&'a str>,
    /// How partizan values are written.
    pub style: Style,
}

/// The table of a ruleset.
pub enum Tabulation {
    /// Of an impartial game of one heap.
    Heaps(Box<HeapReport>),
    /// Of a partizan game, or one of two numbers.
    Values(ValueTable),
}

/// What a table has so far. It outlasts a request that meets its time limit.
#[derive(Default)]
pub struct Unfinished {
    heaps: Option<HeapValues>,
    values: Option<ValueTable>,
}

/// The first heaps of some kind, and how many there are.
#[derive(Clone, Debug, Default)]
struct Listing {
    first: Vec<u64>,
    count: u64,
}

impl Listing {
    fn push(&mut self, heap: u64) {
        self.count += 1;
        self.first
            .extend((self.first.len() < MOST_LISTED).then_some(heap));
    }

    fn json(&self) -> Json {
        json!({"first": self.first, "count": self.count})
    }
}

/// What is known of a heap game. Its `Display` is the report in words.
#[derive(Clone, Default)]
pub struct HeapReport {
    values: HeapValues,
    /// The last heap that was looked at.
    last: u64,
    shown: Vec<u64>,
    proof: Option<Proof>,
    /// The proved pattern, or else an observed one.
    pattern: Option<Pattern>,
    exceptions: Listing,
    outcomes: Option<Pattern>,
    /// The losing heaps before the outcomes' period begins, or up to `last` if none is proved.
    losing: Listing,
    /// The remainders of the losing heaps from there on.
    losing_remainders: Listing,
    /// The largest value up to `last`, and the first heap that has it.
    largest: (u64, u64),
    formulas: Vec<String>,
    comparison: Option<Comparison>,
}

/// A code or a rule file by itself stands for its ruleset: `0.77` for `octal("0.77")`.
pub fn heap_expression(typed: &str) -> String {
    let is_bare = typed.contains(['.', '·'])
        && typed
            .chars()
            .all(|c| c.is_ascii_hexdigit() || ".·[]!".contains(c));
    match typed {
        _ if is_bare => format!("octal(\"{typed}\")"),
        _ if typed.to_lowercase().ends_with(".rules") => {
            format!(
                "load({})",
                upstar_lang::show::quoted(typed.strip_prefix("./").unwrap_or(typed))
            )
        }
        _ => typed.into(),
    }
}

/// The same where only a ruleset can stand, so that `4` is the code `4.0`, and no number.
pub fn ruleset_expression(typed: &str) -> String {
    match typed {
        "4" | "4!" => heap_expression(&format!("{typed}.0")),
        _ => heap_expression(typed),
    }
}

impl Session {
    /// Tabulates a heap ruleset. If that meets the time limit, [`Session::salvage`] has a use for `unfinished`.
    pub fn heap(
        &mut self,
        ruleset: &str,
        request: HeapRequest,
        mut checkpoint: Option<&mut dyn Checkpoint>,
        unfinished: &mut Unfinished,
        budget: &Budget,
    ) -> Result<Tabulation> {
        self.on_expression(ruleset, budget, |evaluator, tree, root| {
            let object = evaluator.evaluate(tree, root)?;
            let placed = |error: crate::Error| error.at(tree.span(root));
            let game = &match HeapGame::of(evaluator, &object) {
                Err(error) if error.kind() == ErrorKind::Input && checkpoint.is_none() => {
                    let empty = ValueTable::empty(evaluator, &object, request).map_err(placed)?;
                    unfinished
                        .values
                        .insert(empty)
                        .fill(evaluator, &object, request)
                        .map_err(placed)?;
                    return Ok(Tabulation::Values(
                        unfinished.values.take().expect("it was just put there"),
                    ));
                }
                game => game.map_err(placed)?,
            };
            let rival = request
                .compare
                .map(|text| Rival::read(evaluator, text))
                .transpose()?;
            let about = if let Object::Ruleset(rules) = &object {
                rules.about()
            } else {
                Vec::new()
            };
            let values = unfinished.heaps.insert(HeapValues::new(game, about));
            values.compute(evaluator, game, request, checkpoint.as_deref_mut())?;
            let mut report = HeapReport::of(evaluator.solver, values.clone(), request)?;
            report.comparison = rival
                .map(|rival| rival.compare(evaluator, game, &report, request.up_to))
                .transpose()?;
            Ok(Tabulation::Heaps(Box::new(report)))
        })
    }

    /// The table of what was computed before the time ran out, if anything was.
    pub fn salvage(
        &mut self,
        unfinished: Unfinished,
        request: HeapRequest,
        budget: &Budget,
    ) -> Result<Option<Tabulation>> {
        let Some(values) = unfinished.heaps else {
            return Ok(unfinished
                .values
                .filter(|table| !table.is_empty())
                .map(Tabulation::Values));
        };
        self.request(budget, |evaluator| {
            if values.is_empty(evaluator.solver) {
                return Ok(None);
            }
            let report = HeapReport::of(evaluator.solver, values.clone(), request)?;
            Ok(Some(Tabulation::Heaps(Box::new(report))))
        })
    }

    /// Calls `visit` with each heap of a report up to `last`, and its nim value.
    pub fn heap_values(
        &mut self,
        report: &HeapReport,
        last: u64,
        budget: &Budget,
        visit: &mut dyn FnMut(u64, u64) -> Result<()>,
    ) -> Result<()> {
        // A retry must not repeat what was visited.
        let mut next = 0;
        self.request(budget, |evaluator| {
            report.values.each(
                evaluator.solver,
                next..=report.within(last),
                &mut |heap, value| {
                    next = heap.saturating_add(1);
                    visit(heap, value)
                },
            )
        })
    }
}

impl HeapReport {
    pub(super) fn new(
        evaluator: &mut Evaluator,
        game: &HeapGame,
        request: HeapRequest,
    ) -> Result<HeapReport> {
        let mut values = HeapValues::new(game, Vec::new());
        values.compute(evaluator, game, request, None)?;
        HeapReport::of(evaluator.solver, values, request)
    }

    /// What some values show. There must be at least one.
    fn of(solver: &mut Solver, values: HeapValues, request: HeapRequest) -> Result<HeapReport> {
        let mut report = HeapReport::default();
        match &values.source {
            Source::Sequence(rules, ending) => {
                solver.with_sequence(rules, *ending, |solver, sequence| {
                    report.study(solver, sequence)
                })?
            }
            Source::Searched(searched) => report.observe(solver, searched)?,
        }
        let shown = request
            .show
            .or(request.up_to.filter(|&last| last <= 1000))
            .unwrap_or_else(|| report.default_shown());
        report.shown = values.list(solver, report.within(shown))?;
        if report.pattern.is_none() {
            report.formulas = suggest_formulas(&values.list(solver, report.last.min(MOST_FITTED))?);
        }
        Ok(HeapReport { values, ..report })
    }

    /// The last heap up to this one whose value is known.
    fn within(&self, heap: u64) -> u64 {
        if self.proof.is_some() {
            heap
        } else {
            heap.min(self.last)
        }
    }

    fn observe(&mut self, solver: &mut Solver, values: &[u64]) -> Result<()> {
        self.last = values.len() as u64 - 1;
        if let Some((pattern, exceptions)) = Pattern::observed_in(solver, values)? {
            self.pattern = Some(pattern);
            exceptions
                .into_iter()
                .for_each(|heap| self.exceptions.push(heap));
        }
        (0..)
            .zip(values)
            .for_each(|(heap, &value)| self.note(heap, value));
        Ok(())
    }

    fn note(&mut self, heap: u64, value: u64) {
        if value > self.largest.0 {
            self.largest = (value, heap);
        }
        if value == 0
            && self
                .outcomes
                .is_none_or(|outcomes| heap < outcomes.preperiod)
        {
            self.losing.push(heap);
        }
    }

    fn study(&mut self, solver: &mut Solver, sequence: &Sequence) -> Result<()> {
        let table = sequence.table();
        (self.last, self.proof) = (table.count() as u64 - 1, sequence.proof());
        self.pattern = self.proof.map_or_else(
            || sequence.observed(solver),
            |proof| Ok(Some(proof.pattern())),
        )?;
        self.outcomes = sequence.outcome_proof(solver)?.map(|proof| proof.pattern());
        for heap in 0..table.count() {
            solver.spend(u64::from(heap % 16 == 0))?;
            self.note(heap as u64, table.get(heap));
            if self
                .pattern
                .is_some_and(|pattern| pattern.is_exception(table, heap as u64))
            {
                self.exceptions.push(heap as u64);
            }
        }
        if let Some(Pattern {
            preperiod, period, ..
        }) = self.outcomes
        {
            for remainder in 0..period {
                solver.spend(1)?;
                if sequence
                    .value(preperiod + (remainder + period - preperiod % period) % period)
                    .or(Err(Limit::Heap))?
                    == 0
                {
                    self.losing_remainders.push(remainder);
                }
            }
        }
        Ok(())
    }

    /// The length of a row of the table: whole periods, where they fit.
    fn row_length(&self) -> u64 {
        self.pattern
            .map(|pattern| pattern.period)
            .filter(|&period| period <= 36)
            .map_or(20, |period| period * (12 / period).max(1))
    }

    /// Whole rows, up to where the period has been seen twice, if that is near.
    pub(super) fn default_shown(&self) -> u64 {
        let wanted = self
            .pattern
            .map(|pattern| pattern.preperiod + 2 * pattern.period)
            .filter(|&count| count <= 300);
        let last = wanted
            .map_or(100, |count| count.max(30))
            .next_multiple_of(self.row_length())
            - 1;
        self.within(last)
    }

    /// The last heap whose value was computed.
    pub fn last_computed(&self) -> u64 {
        self.last
    }

    /// The last heap of the printed table.
    pub fn last_shown(&self) -> u64 {
        self.shown.len() as u64 - 1
    }

    pub(super) fn pattern(&self) -> Option<Pattern> {
        self.pattern
    }

    /// The report as one line of JSON.
    pub fn to_json(&self) -> String {
        let outcomes = self.outcomes.map(|Pattern { preperiod, period, .. }| {
            json!({"period": period, "preperiod": preperiod, "losing_remainders": self.losing_remainders.json()})
        });
        json!({
            "ruleset": self.values.ruleset,
            "proved": self.proof.is_some(),
            "theorem": self.proof.map(|proof| text::theorem_name(proof.theorem())),
            "checked_to": self.proof.map_or(self.last, |proof| proof.checked_to()),
            "period": self.pattern.map(|pattern| pattern.period),
            "preperiod": self.pattern.map(|pattern| pattern.preperiod),
            "saltus": self.pattern.map(|pattern| pattern.saltus),
            "exceptions": self.pattern.map(|_| self.exceptions.json()),
            "values": self.shown,
            "losing_heaps": self.losing.json(),
            "outcomes": outcomes,
            "observed_formulas": self.formulas,
            "comparison": self.comparison.as_ref().map(Comparison::json),
        })
        .to_string()
    }
}
