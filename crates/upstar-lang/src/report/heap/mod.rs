//! The table of a heap game, its period, and whether that is proved.

mod comparison;
mod text;

use serde_json::{Value as Json, json};
use upstar_rules::heap::HeapRules;
use upstar_solve::Solver;
use upstar_solve::heap::{Pattern, Proof, Sequence, Table, suggest_formulas};
use upstar_value::{Budget, Limit, Working};

use super::ValueTable;
use crate::eval::Evaluator;
use crate::heap_game::HeapGame;
use crate::{Error, ErrorKind, Result, Session, Style};
use comparison::Comparison;

/// A checkpoint is saved after about half a second of work.
const STEPS_BETWEEN_SAVES: u64 = 20_000_000;
/// An octal game that has cost less than this is taken ten times as far by default.
const CHEAP: u64 = 4_000_000;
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
    /// Whether to report only on the heaps that earlier requests have computed.
    pub only_known: bool,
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

/// Where the values of a long run are kept.
pub trait Checkpoint {
    /// Gives `restore` the values that were saved for the rules that `rules` spells out.
    fn load(&mut self, rules: &str, restore: &mut dyn FnMut(u32) -> Result<()>) -> Result<()>;

    /// Saves the values that are new.
    fn save(&mut self, table: &Table) -> Result<()>;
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
        self.first.extend((self.first.len() < MOST_LISTED).then_some(heap));
    }

    fn json(&self) -> Json {
        json!({"first": self.first, "count": self.count})
    }
}

/// What is known of a heap game. Its `Display` is the report in words.
#[derive(Clone, Debug, Default)]
pub struct HeapReport {
    ruleset: String,
    /// What its rule file says of it.
    about: Vec<String>,
    counts_up: bool,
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
    let is_bare =
        typed.contains(['.', '·']) && typed.chars().all(|c| c.is_ascii_hexdigit() || ".·[]!".contains(c));
    match typed {
        _ if is_bare => format!("octal(\"{typed}\")"),
        _ if typed.to_lowercase().ends_with(".rules") => {
            format!("load({})", crate::show::quoted(typed.strip_prefix("./").unwrap_or(typed)))
        }
        _ => typed.into(),
    }
}

impl Session {
    fn on_heap_game<T>(
        &mut self,
        ruleset: &str,
        budget: &Budget,
        mut work: impl FnMut(&mut Evaluator, &HeapGame) -> Result<T>,
    ) -> Result<T> {
        self.on_expression(ruleset, budget, |evaluator, tree, root| {
            let game = evaluator
                .evaluate(tree, root)
                .and_then(|object| HeapGame::of(evaluator, &object))
                .map_err(|error| error.at(tree.span(root)))?;
            work(evaluator, &game)
        })
    }

    /// Tabulates a heap ruleset.
    pub fn heap(
        &mut self,
        ruleset: &str,
        request: HeapRequest,
        mut checkpoint: Option<&mut dyn Checkpoint>,
        budget: &Budget,
    ) -> Result<Tabulation> {
        self.on_expression(ruleset, budget, |evaluator, tree, root| {
            let object = evaluator.evaluate(tree, root)?;
            let game = &match HeapGame::of(evaluator, &object) {
                Err(error)
                    if error.kind() == ErrorKind::Input && checkpoint.is_none() && !request.only_known =>
                {
                    return ValueTable::new(evaluator, &object, request)
                        .map(Tabulation::Values)
                        .map_err(|error| error.at(tree.span(root)));
                }
                game => game.map_err(|error| error.at(tree.span(root)))?,
            };
            let rival = request.compare.map(|text| comparison::Rival::read(evaluator, text)).transpose()?;
            let mut report = HeapReport::new(evaluator, game, request, checkpoint.as_deref_mut())?;
            report.comparison =
                rival.map(|rival| rival.compare(evaluator, game, &report, request.up_to)).transpose()?;
            report.about =
                if let crate::object::Object::Ruleset(rules) = &object { rules.about() } else { Vec::new() };
            Ok(Tabulation::Heaps(Box::new(report)))
        })
    }

    /// Calls `visit` with the nim value of each heap from 0 to `last`.
    pub fn heap_values(
        &mut self,
        ruleset: &str,
        last: u64,
        budget: &Budget,
        visit: &mut dyn FnMut(u64) -> Result<()>,
    ) -> Result<()> {
        // A retry must not repeat what was visited.
        let mut visited = 0;
        self.on_heap_game(ruleset, budget, |evaluator, game| {
            let mut heaps = 0u64..;
            game.each_value(evaluator, last, &mut |value| match heaps.next() == Some(visited) {
                true => visit(value).map(|()| visited += 1),
                false => Ok(()),
            })
        })
    }
}

/// How far a table can be taken in about a second.
fn default_reach(game: &HeapGame, rules: &HeapRules) -> u64 {
    match rules.most_heaps() {
        _ if !game.has_sequence(rules) => 24,
        _ if rules.is_partial => 1000,
        1 => (100_000_000 / (rules.digits.len() as u64 + 100)).max(4 * rules.last_take().min(10_000)),
        2 if rules.cycle.is_empty() => 100_000,
        2 => 10_000,
        _ => 5000,
    }
}

fn run(
    solver: &mut Solver,
    sequence: &mut Sequence,
    last: u64,
    mut checkpoint: Option<&mut (dyn Checkpoint + '_)>,
) -> Result<()> {
    let Some(checkpoint) = checkpoint.take() else { return Ok(sequence.advance(solver, last)?) };
    let mut steps = STEPS_BETWEEN_SAVES;
    loop {
        let before = sequence.table().count();
        let result = solver.within(steps, |solver| sequence.advance(solver, last));
        checkpoint.save(sequence.table())?;
        if result?.is_some() {
            return Ok(());
        }
        // One heap, or one search for a period, can take longer than that.
        steps =
            if sequence.table().count() == before { steps.saturating_mul(2) } else { STEPS_BETWEEN_SAVES };
    }
}

impl HeapReport {
    pub(super) fn new(
        evaluator: &mut Evaluator,
        game: &HeapGame,
        request: HeapRequest,
        mut checkpoint: Option<&mut (dyn Checkpoint + '_)>,
    ) -> Result<HeapReport> {
        let outline = game.rules(evaluator, 0)?;
        let is_provable = game.has_sequence(&outline) && !outline.is_partial;
        if !is_provable && (request.until_proved || request.only_known || checkpoint.is_some()) {
            return Err(Error::input(
                "this ruleset can only be observed, with no proof of a period and no checkpoint",
            ));
        }
        let affordable = request
            .up_to
            .map_or_else(|| game.affordable(evaluator, 1000, STEPS_BETWEEN_SAVES), |_| Ok(None))?;
        let default = if request.until_proved {
            Table::MAX_HEAP
        } else {
            affordable.unwrap_or(default_reach(game, &outline))
        };
        let mut last = request.up_to.unwrap_or(default).max(request.show.unwrap_or(0));
        let rules = game.rules(evaluator, last)?;
        let mut report =
            HeapReport { ruleset: game.label(), counts_up: rules.counts_up, last, ..HeapReport::default() };
        if game.has_sequence(&rules) {
            evaluator.solver.with_sequence(&rules, game.ending, |solver, sequence| {
                if let Some(checkpoint) = &mut checkpoint {
                    let (mut heaps, ending) = (
                        0..,
                        if game.ending == upstar_solve::heap::Ending::Misere { "misere" } else { "normal" },
                    );
                    checkpoint.load(&format!("{ending} {rules}"), &mut |value| match heaps.next()
                        == Some(sequence.table().count())
                    {
                        true => Ok(sequence.restore(solver, value)?),
                        false => Ok(()),
                    })?;
                }
                if request.only_known {
                    last = sequence.table().count().checked_sub(1).ok_or(upstar_value::Halt::Time)? as u64;
                    return report.study(solver, sequence);
                }
                if last > Table::MAX_HEAP {
                    sequence.reach(solver, last)?;
                }
                let start = solver.steps();
                run(solver, sequence, last, checkpoint.as_deref_mut())?;
                if request.up_to.is_none() && last == 100_000 && solver.steps() - start < CHEAP {
                    last *= 10;
                    run(solver, sequence, last, checkpoint)?;
                }
                sequence.try_proof(solver)?;
                report.study(solver, sequence)
            })?;
        } else {
            let values = game.values(evaluator, last)?;
            if let Some((pattern, exceptions)) = Pattern::observed_in(evaluator.solver, &values)? {
                report.pattern = Some(pattern);
                exceptions.into_iter().for_each(|heap| report.exceptions.push(heap));
            }
            (0..).zip(values).for_each(|(heap, value)| report.note(heap, value));
        }
        let shown = request
            .show
            .or(request.up_to.filter(|&last| last <= 1000))
            .unwrap_or_else(|| report.default_shown());
        report.shown =
            game.values(evaluator, if request.only_known { shown.min(report.last) } else { shown })?;
        if report.pattern.is_none() {
            report.formulas = suggest_formulas(&game.values(evaluator, report.last.min(MOST_FITTED))?);
        }
        Ok(report)
    }

    fn note(&mut self, heap: u64, value: u64) {
        if value > self.largest.0 {
            self.largest = (value, heap);
        }
        if value == 0 && self.outcomes.is_none_or(|outcomes| heap < outcomes.preperiod) {
            self.losing.push(heap);
        }
    }

    fn study(&mut self, solver: &mut Solver, sequence: &Sequence) -> Result<()> {
        let table = sequence.table();
        (self.last, self.proof) = (table.count() as u64 - 1, sequence.proof());
        self.pattern =
            self.proof.map_or_else(|| sequence.observed(solver), |proof| Ok(Some(proof.pattern)))?;
        self.outcomes = sequence.outcome_proof(solver)?.map(|proof| proof.pattern);
        for heap in 0..table.count() {
            solver.spend(u64::from(heap % 16 == 0))?;
            self.note(heap as u64, table.get(heap));
            if self.pattern.is_some_and(|pattern| pattern.is_exception(table, heap as u64)) {
                self.exceptions.push(heap as u64);
            }
        }
        if let Some(Pattern { preperiod, period, .. }) = self.outcomes {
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
        let wanted =
            self.pattern.map(|pattern| pattern.preperiod + 2 * pattern.period).filter(|&count| count <= 300);
        let last = wanted.map_or(100, |count| count.max(30)).next_multiple_of(self.row_length()) - 1;
        if self.proof.is_some() { last } else { last.min(self.last) }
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
            "ruleset": self.ruleset,
            "proved": self.proof.is_some(),
            "theorem": self.proof.map(|proof| text::theorem_name(proof.theorem)),
            "checked_to": self.proof.map_or(self.last, |proof| proof.checked_to),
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
