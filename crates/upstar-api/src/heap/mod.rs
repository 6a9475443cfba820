//! The table of a heap game, its period, and whether that is proved.

mod basis;
mod checkpoint;
mod comparison;
mod json;
mod latex;
mod overview;
mod picture;
mod report;
mod request;
mod rival;
mod subject;
mod text;
mod values;

use serde::Serialize;
use upstar_draw::Picture;
use upstar_game::Topic;
use upstar_lang::eval::Evaluator;
use upstar_lang::heap_game::HeapGame;
use upstar_lang::object::Object;
use upstar_value::Budget;

use crate::figure::{MARGIN, abridged};
use crate::lattice::LatticeSubject;
use crate::{Error, ErrorKind, LatticeReport, Result, Session, ValueTable};
pub use checkpoint::Checkpoint;
pub use report::HeapReport;
pub use request::TableSettings;
use rival::Rival;
pub(crate) use subject::subject;
use values::HeapValues;

/// The table of a ruleset.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Tabulation {
    /// Of an impartial game of one heap.
    Heaps(Box<HeapReport>),
    /// Of a partizan game, of one number or two.
    Values(Box<ValueTable>),
    /// Of an impartial game of two or three numbers.
    Lattice(Box<LatticeReport>),
}

/// What a table has so far. It outlasts a request that meets its time limit.
#[derive(Default)]
pub struct Unfinished {
    heaps: Option<HeapValues>,
    values: Option<Box<ValueTable>>,
    lattice: Option<Box<LatticeReport>>,
}

impl Session {
    /// Tabulates a heap ruleset. If that meets the time limit, [`Session::salvage`] can make a
    /// table of `unfinished`.
    pub(crate) fn heap(
        &mut self,
        ruleset: &str,
        request: TableSettings,
        mut checkpoint: Option<&mut dyn Checkpoint>,
        unfinished: &mut Unfinished,
        budget: &Budget,
    ) -> Result<Tabulation> {
        self.start_afresh(budget)?;
        self.on_expression(ruleset, budget, |evaluator, tree, root| {
            let placed = |error: Error| error.at(tree.span(root));
            let object = subject(evaluator, ruleset, tree, root)?;
            if let Some(subject) = LatticeSubject::of_ruleset(evaluator, &object).map_err(placed)? {
                if checkpoint.is_some() {
                    return Err(Error::input("a checkpoint is for a game of one heap"));
                }
                let table = subject.tabulate(evaluator, request, &mut unfinished.lattice);
                return table.map(Tabulation::Lattice).map_err(placed);
            }
            let game = match HeapGame::of(evaluator, &object) {
                Ok(game) => game,
                // It is not an impartial game of one heap, but it may still have a table.
                Err(error) if error.kind() == ErrorKind::Input && checkpoint.is_none() => {
                    let table = value_table(evaluator, &object, request, unfinished);
                    return table.map(Tabulation::Values).map_err(placed);
                }
                Err(error) => return Err(placed(error)),
            };

            // A slip in the comparison is found before the long work.
            let rival = match request.compare {
                Some(text) => Some(Rival::read(evaluator, text)?),
                None => None,
            };
            let about = match &object {
                Object::Ruleset(rules) => rules.about(),
                _ => Vec::new(),
            };
            let values = unfinished.heaps.insert(HeapValues::new(&game, about));
            match values.compute(evaluator, &game, request, checkpoint.as_deref_mut()) {
                // Only its first few positions were impartial.
                Err(error) if *error.topic() == Topic::KindOfGame && values.is_function => {
                    unfinished.heaps = None;
                    let table = value_table(evaluator, &object, request, unfinished);
                    return table.map(Tabulation::Values).map_err(placed);
                }
                computed => computed.map_err(placed)?,
            }

            let mut report = HeapReport::from_values(evaluator.solver, values.clone(), request)?;
            if let Some(rival) = rival {
                report.comparison =
                    Some(rival.compare(evaluator, &game, &report, request.up_to)?);
            }
            Ok(Tabulation::Heaps(Box::new(report)))
        })
    }

    /// The table of what was computed before the time ran out, if anything was.
    pub fn salvage(
        &mut self,
        unfinished: Unfinished,
        request: TableSettings,
        budget: &Budget,
    ) -> Result<Option<Tabulation>> {
        if let Some(table) = unfinished.lattice {
            return Ok(Some(Tabulation::Lattice(table)));
        }
        let Some(values) = unfinished.heaps else {
            let table = unfinished.values.filter(|table| !table.is_empty());
            return Ok(table.map(Tabulation::Values));
        };
        self.request(budget, |evaluator| {
            if values.is_empty(evaluator.solver) {
                return Ok(None);
            }
            let report = HeapReport::from_values(evaluator.solver, values.clone(), request)?;
            Ok(Some(Tabulation::Heaps(Box::new(report))))
        })
    }

    /// The picture of a table that the session has just made. A plot of nim values ends at `last`,
    /// or at the last heap that is known.
    pub fn plot(&mut self, table: &Tabulation, last: u64, budget: &Budget) -> Result<Picture> {
        let picture = self.with_solver(budget, |solver| match table {
            Tabulation::Heaps(report) => Ok(report.picture(&report.values_to(solver, last)?)),
            Tabulation::Values(table) => Ok(table.picture(abridged)),
            Tabulation::Lattice(table) => table.picture(solver),
        })?;
        Ok(picture.framed(MARGIN))
    }

    /// Calls `visit` with each heap of a report up to `last`, and its nim value.
    pub fn heap_values(
        &mut self,
        report: &HeapReport,
        last: u64,
        budget: &Budget,
        visit: &mut dyn FnMut(u64, u64) -> Result<()>,
    ) -> Result<()> {
        let last = report.last_known_up_to(last);
        // A retry must not repeat what was visited.
        let mut next = report.values.first;
        self.request(budget, |evaluator| {
            let values = &report.values;
            values.visit(evaluator.solver, next..=last, &mut |heap, value| {
                next = heap.saturating_add(1);
                visit(heap, value)
            })
        })
    }
}

/// If the work is stopped, the entries so far are left in `unfinished`.
fn value_table(
    evaluator: &mut Evaluator,
    ruleset: &Object,
    request: TableSettings,
    unfinished: &mut Unfinished,
) -> Result<Box<ValueTable>> {
    let mut table = Box::new(ValueTable::empty(evaluator, ruleset, request)?);
    match table.fill(evaluator, ruleset, request) {
        Ok(()) => Ok(table),
        Err(error) => {
            unfinished.values = Some(table);
            Err(error)
        }
    }
}
