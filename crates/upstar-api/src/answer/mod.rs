//! From a request to its report: the one door through which every face reaches the engine.

#[cfg(feature = "census")]
mod census;
mod classroom;
mod family;
mod hooks;
mod teaching;

use upstar_lang::object::Object;
use upstar_value::Budget;

use crate::explore::RulesetList;
use crate::report::{Evaluation, ProofReport, Report};
use crate::request::{self, Request};
use crate::shorthand::ruleset_expression;
use crate::{Effort, Error, Result, Session, Style, Unfinished};
pub use hooks::Hooks;

impl Session {
    /// Answers a request. The span of an error lies in [`Request::source`].
    pub fn answer(
        &mut self,
        request: &Request,
        style: Style,
        hooks: Hooks,
        budget: &Budget,
    ) -> Result<Report> {
        match request {
            Request::Statement(statement) => self.answer_statement(statement, style, budget),
            Request::Eval(eval) => self.answer_eval(eval, style, budget),
            Request::Solve(solve) => self.answer_solve(solve, style, hooks, budget),
            Request::Steps(steps) => {
                let steps = self.steps(&steps.position, style, budget)?;
                Ok(Report::Steps(steps))
            }
            Request::Heap(heap) => self.answer_heap(heap, style, hooks, budget),
            Request::Overview(request::Overview { ruleset, up_to }) => {
                let overview =
                    self.overview(&ruleset_expression(ruleset), *up_to, style, budget)?;
                Ok(Report::Overview(overview.into()))
            }
            Request::Quotient(quotient) => {
                let ruleset = ruleset_expression(&quotient.ruleset);
                let quotient = self.quotient(&ruleset, quotient.up_to, budget)?;
                Ok(Report::Quotient(quotient.into()))
            }
            Request::Draw(draw) => self.answer_draw(draw, budget),
            Request::Prove(prove) => {
                let proof = self.prove(&prove.expression, style, budget)?;
                Ok(Report::Proof(ProofReport {
                    result: proof.answer,
                    certificate: proof.text,
                }))
            }
            Request::Check(check) => {
                let verdict = self.check(&check.certificate, budget)?;
                Ok(Report::Check(verdict.into()))
            }
            Request::Explain(explain) => self.answer_explain(explain, budget),
            Request::Strategy(strategy) => self.answer_strategy(strategy, budget),
            Request::Worksheet(worksheet) => self.answer_worksheet(worksheet, budget),
            Request::Play(play) => self.answer_play(play, budget),
            Request::Turn(turn) => self.answer_turn(turn, budget),
            Request::Lesson(lesson) => teaching::answer_lesson(lesson),
            Request::Classroom(classroom) => self.answer_classroom(classroom, budget),
            Request::Go(go) => self.answer_go(go, budget),
            Request::Rulesets => Ok(Report::Rulesets(RulesetList::of_builtins())),
            Request::Editor(editor) => Ok(Report::Editor(self.editor(editor, budget)?)),
            Request::Explore(explore) => {
                let exploration = self.explore(explore, style, budget)?;
                Ok(Report::Exploration(exploration.into()))
            }
            Request::Cuts(cuts) => self.answer_cuts(cuts, budget),
            Request::Conjecture(conjecture) => self.answer_conjecture(conjecture, budget),
            Request::Maximise(maximise) => self.answer_maximise(maximise, budget),
            #[cfg(feature = "census")]
            Request::Census(census) => self.answer_census(census, &hooks, budget),
            #[cfg(feature = "census")]
            Request::Merge(merge) => census::answer_merge(merge, &hooks, budget),
            #[cfg(feature = "census")]
            Request::Query(query) => self.answer_query(query, budget),
        }
    }

    fn answer_statement(&mut self, line: &str, style: Style, budget: &Budget) -> Result<Report> {
        let Some(answer) = self.execute(line, style, budget)? else {
            return Ok(Report::Nothing);
        };
        Ok(Report::Evaluation(Evaluation {
            input: line.into(),
            result: answer.text,
            kind: answer.kind,
            items: None,
        }))
    }

    fn answer_eval(
        &mut self,
        request: &request::Eval,
        style: Style,
        budget: &Budget,
    ) -> Result<Report> {
        self.on_expression(&request.expression, budget, |evaluator, tree, root| {
            let object = evaluator.evaluate(tree, root)?;
            let solver = &mut *evaluator.solver;
            let answer = crate::session::answer(solver, &object, style)?;
            let items = match &object {
                Object::List(list) => {
                    let texts = list
                        .items()
                        .iter()
                        .map(|item| item.item_text(solver, style));
                    Some(texts.collect::<Result<_>>()?)
                }
                _ => None,
            };
            Ok(Report::Evaluation(Evaluation {
                input: request.expression.clone(),
                result: answer.text,
                kind: answer.kind,
                items,
            }))
        })
    }

    fn answer_solve(
        &mut self,
        request: &request::Solve,
        style: Style,
        hooks: Hooks,
        budget: &Budget,
    ) -> Result<Report> {
        let position = &request.position;
        let effort = if request.exact {
            Effort::Exact
        } else {
            Effort::Modest
        };
        let solution = match hooks.announce {
            Some(announce) => self.solve_announcing(position, effort, style, budget, announce)?,
            None => self.solve(position, effort, style, budget)?,
        };
        Ok(Report::Solution(solution.into()))
    }

    fn answer_heap(
        &mut self,
        request: &request::Heap,
        style: Style,
        hooks: Hooks,
        budget: &Budget,
    ) -> Result<Report> {
        let mut unwanted = Unfinished::default();
        let table = self.heap(
            &ruleset_expression(&request.ruleset),
            request.settings(style),
            hooks.checkpoint,
            hooks.unfinished.unwrap_or(&mut unwanted),
            budget,
        )?;
        Ok(Report::Heap(table))
    }

    fn answer_draw(&mut self, request: &request::Draw, budget: &Budget) -> Result<Report> {
        let Some(subject) = request.subject() else {
            return Err(Error::input("the request has no expression"));
        };
        let picture = self.draw(&subject, request.view(), budget)?;
        Ok(Report::Picture(picture))
    }
}
