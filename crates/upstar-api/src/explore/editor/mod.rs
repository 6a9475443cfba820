//! The editor of a position, as its ruleset describes it.
//!
//! An edit proposes new arguments for the ruleset, and the first proposal that the ruleset accepts
//! is taken. If it accepts none, the position stays and a remark says why. So no edit can lead to
//! an illegal position.

mod board;
mod dots;
mod field;
mod graph;
mod numbers;
mod sketch;

use serde::Serialize;
use upstar_game::{Error, ErrorKind, Result, Scene};
use upstar_lang::eval::{EditableCall, Evaluator};
use upstar_lang::syntax;
use upstar_value::{Budget, Halt, Working};

use crate::request::{self, Edit};
use crate::session::Session;
use field::PlacedField;

/// Most rulesets make a position at once. One that searches, as Go does, gets so many steps to
/// refuse it.
const STEPS_TO_REFUSE: u64 = 2_000_000;

/// A position as its editor shows it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct EditorReport {
    /// Its text, after the edit.
    position: String,
    /// There are none unless it is one call of a ruleset, and small enough to edit by hand.
    fields: Vec<PlacedField>,
    /// Whether the text is no position. The request to explore it tells why.
    is_faulty: bool,
    /// What its ruleset offers to start from, if the ruleset is known.
    start: Option<Start>,
    /// Why the edit was not made, or not in the usual way.
    remark: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
struct Start {
    position: String,
    /// What the game is played on. A position of one sort is no use to rules of another.
    sort: &'static str,
}

impl Session {
    /// The editor of a position, after the request's edit if it has one.
    pub fn editor(&mut self, request: &request::Editor, budget: &Budget) -> Result<EditorReport> {
        self.request(budget, |evaluator| {
            let before = Reading::of(evaluator, &request.position)?;
            match &request.edit {
                Some(edit) => before.edited(evaluator, request.field, edit),
                None => Ok(before.report(None)),
            }
        })
    }
}

/// What is made of the text of a position.
struct Reading {
    text: String,
    call: Option<EditableCall>,
    fields: Vec<PlacedField>,
    /// Why it is no position.
    fault: Option<Error>,
}

/// Whether an error is about the text, and not about the engine or the request's limits.
fn is_refusal(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Input | ErrorKind::SizeLimit)
}

impl Reading {
    fn of(evaluator: &mut Evaluator, text: &str) -> Result<Reading> {
        let mut reading = Reading {
            text: text.into(),
            call: None,
            fields: Vec::new(),
            fault: None,
        };
        match reading.read(evaluator) {
            Err(error) if is_refusal(&error) => reading.fault = Some(error),
            other => other?,
        }
        Ok(reading)
    }

    /// Fills in as much as comes before any fault.
    fn read(&mut self, evaluator: &mut Evaluator) -> Result<()> {
        let (tree, root) = syntax::parse_expression(evaluator.solver, &self.text)?;
        self.call = briefly(evaluator, |evaluator| evaluator.editable_call(&tree, root))?.flatten();
        let Some(call) = &self.call else {
            return Ok(());
        };
        let object = briefly(evaluator, |evaluator| evaluator.evaluate(&tree, root))?;
        let game = object.as_ref().and_then(|object| object.as_game());
        let scene: Option<Scene> = game.and_then(|game| game.parts().pop()?.scene);
        self.fields = field::read_all(call, scene.as_ref()).unwrap_or_default();
        Ok(())
    }

    fn edited(self, evaluator: &mut Evaluator, field: usize, edit: &Edit) -> Result<EditorReport> {
        let (Some(call), Some(field)) = (&self.call, self.fields.get(field)) else {
            return Ok(self.report(None));
        };
        let proposals = match field.proposals(&call.arguments, edit) {
            Ok(proposals) => proposals,
            Err(reason) => return Ok(self.report(Some(format!("No change: {reason}.")))),
        };

        let mut first_reason = None;
        for arguments in proposals {
            let after = Reading::of(evaluator, &call.text_with(&arguments))?;
            let reason = match &after.fault {
                Some(fault) => fault.message(),
                None if after.fields.is_empty() => "a larger position is not edited by hand",
                None => {
                    let remark = first_reason.map(|why| format!("A choice was skipped: {why}."));
                    return Ok(after.report(remark));
                }
            };
            first_reason.get_or_insert_with(|| reason.to_owned());
        }
        Ok(self.report(first_reason.map(|why| format!("No change: {why}."))))
    }

    fn report(self, remark: Option<String>) -> EditorReport {
        let start = self.call.map(|call| Start {
            position: call.start_text(),
            sort: field::sort(&call.description.controls),
        });
        EditorReport {
            position: self.text,
            fields: self.fields,
            is_faulty: self.fault.is_some(),
            start,
            remark,
        }
    }
}

/// Gives `None` if the work takes more than [`STEPS_TO_REFUSE`].
fn briefly<T>(
    evaluator: &mut Evaluator,
    work: impl FnOnce(&mut Evaluator) -> Result<T>,
) -> Result<Option<T>> {
    let finished = evaluator.within(STEPS_TO_REFUSE, |evaluator| match work(evaluator) {
        Err(error) if error.halt() == Some(Halt::Allowance) => Err(Halt::Allowance),
        other => Ok(other),
    })?;
    finished.transpose()
}
