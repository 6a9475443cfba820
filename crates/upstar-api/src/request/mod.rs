//! Requests and their reports as JSON, for the browser and for Python. `docs/workbench.md` specifies them.

mod fields;

use std::fmt::Display;
use std::sync::Mutex;

use serde_json::{Value as Json, json};
use upstar_draw::{Page, Picture};
use upstar_value::{Budget, Player};

use super::{
    Effort, HeapRequest, Lesson, Report, Tabulation, Unfinished, View, ruleset_expression,
};
use crate::embedding::Files;
use crate::{Error, Result, Session};
use fields::Fields;
use upstar_lang::object::Object;

/// A failure as JSON. Its `span` counts the characters of `source`, if that is known.
pub fn error_json(error: &Error, source: Option<&str>) -> Json {
    let kind = error.kind().name();
    let characters = |offset: usize| Some(source?.get(..offset)?.chars().count());
    let span = error
        .span()
        .and_then(|span| Some([characters(span.start)?, characters(span.end)?]));
    json!({"error": error.message(), "kind": kind, "hint": error.hint(), "source": span.and(source), "span": span})
}

/// A report's own JSON, with its words too.
fn with_text(json: &str, words: impl Display) -> Json {
    let mut report: Json = serde_json::from_str(json).unwrap_or_default();
    report["text"] = words.to_string().into();
    report
}

fn with_page(mut report: Json, page: &Page) -> Json {
    (report["text"], report["html"]) = (page.to_string().into(), page.html().into());
    report
}

fn paged(report: Report) -> Json {
    with_page(report.to_json(), &report.page)
}

fn drawn(picture: &Picture) -> Json {
    json!({"svg": picture.svg(), "tikz": picture.tikz()})
}

impl Session {
    /// Answers a request. Its `files` are rule files, which come before any that the platform can read.
    pub fn respond(&mut self, request: &Json, budget: &Budget) -> Result<Json> {
        let texts = request["files"]
            .as_object()
            .into_iter()
            .flatten()
            .filter_map(|(path, text)| Some((path.clone(), text.as_str()?.into())));
        let platform = Files {
            platform: budget.platform(),
            texts: Mutex::new(texts.collect()),
        };
        self.obey(Fields(request), &Budget::new(&platform, budget.memory()))
    }

    /// The expression in which the error of a request has its place.
    pub fn source(request: &Json) -> Option<String> {
        ["expression", "position", "ruleset"]
            .iter()
            .find_map(|key| request[key].as_str())
            .map(|text| {
                if request["ruleset"].is_string() {
                    ruleset_expression(text.trim())
                } else {
                    text.into()
                }
            })
    }

    fn obey(&mut self, fields: Fields, budget: &Budget) -> Result<Json> {
        let (style, last, first) = (
            fields.style()?,
            fields.whole("up_to")?,
            fields.player("first")?,
        );
        let (position, ruleset) = (
            || fields.text("position"),
            || {
                fields
                    .text("ruleset")
                    .map(|text| ruleset_expression(text.trim()))
            },
        );
        Ok(match fields.text("command")? {
            "eval" => self.on_expression(fields.text("expression")?, budget, |evaluator, tree, root| {
                let (object, solver) = (evaluator.evaluate(tree, root)?, &mut *evaluator.solver);
                let answer = crate::session::answer(solver, &object, style)?;
                let items = if let Object::List(list) = &object { Some(list.items().iter().map(|item| style.show(solver, item)).collect::<Result<Vec<_>>>()?) } else { None };
                Ok(json!({"input": fields.text("expression")?, "result": answer.text, "kind": answer.kind, "items": items}))
            })?,
            "solve" => {
                let solution = self.solve(position()?, if fields.flag("exact")? { Effort::Exact } else { Effort::Modest }, style, budget)?;
                with_text(&solution.to_json(), &solution)
            }
            "steps" => self.steps(position()?, style, budget).map(|steps| with_text(&steps.to_json(), &steps))?,
            "heap" => {
                let request = HeapRequest {
                    up_to: last,
                    until_proved: fields.flag("prove")?,
                    show: fields.whole("show")?,
                    compare: fields.maybe_text("compare")?,
                    style,
                };
                match self.heap(&ruleset()?, request, None, &mut Unfinished::default(), budget)? {
                    Tabulation::Heaps(report) => with_text(&report.to_json(), &report),
                    Tabulation::Values(table) => with_text(&table.to_json(), &table),
                }
            }
            "quotient" => paged(self.quotient(&ruleset()?, last, budget)?),
            "draw" => {
                let views = [("solved", last.map_or(View::Solved, View::Heaps)), ("plain", View::Plain), ("tree", View::Tree(fields.count("depth")?))];
                let subject = if fields.maybe_text("ruleset")?.is_some() { ruleset()? } else { fields.text("expression")?.into() };
                drawn(&self.draw(&subject, fields.choice("view", &views)?.unwrap_or(views[0].1), budget)?)
            }
            "explain" => paged(match fields.maybe_text("change")? {
                Some(new) => self.change(position()?, new, first.unwrap_or(Player::Left), last, budget)?,
                None => self.explain(position()?, first, budget)?,
            }),
            "strategy" => paged(self.test_strategy(position()?, fields.text("strategy")?, fields.player("as")?.unwrap_or(Player::Left), first, last, budget)?),
            "worksheet" => self.worksheet(&ruleset()?, fields.whole("seed")?.unwrap_or(1), budget).map(|page| with_page(page.to_json(), &page))?,
            "prove" => self.prove(fields.text("expression")?, style, budget).map(|proof| json!({"result": proof.answer, "certificate": proof.text}))?,
            "play" => self.replay(fields, budget)?,
            "go" => self.go_request(fields, budget)?,
            "rulesets" => json!(self.rulesets(budget)?),
            "diagram" => json!(self.diagram(position()?, budget)?),
            "explore" => {
                let mut line = Vec::new();
                for made in fields.list("line")? {
                    line.push(crate::PlayedMove { player: made.player("player")?.unwrap_or(Player::Left), text: made.text("move")?.into() });
                }
                json!(self.explore(position()?, &line, style, budget)?)
            }
            other => return Err(Error::input(format!("there is no command {other:.40}"))),
        })
    }

    /// A whole sitting, from the lines that have been typed. The same seed gives the same replies.
    fn replay(&mut self, fields: Fields, budget: &Budget) -> Result<Json> {
        let (position, human) = (
            fields.text("position")?,
            fields.player("as")?.unwrap_or(Player::Left),
        );
        let mut lesson = Lesson::new(
            human,
            fields.player("first")?.unwrap_or(human),
            fields.whole("seed")?.unwrap_or(1),
        );
        lesson.has_friend = fields.flag("friend")?;
        let mut page = self.play(position, &mut lesson, None, budget)?;
        for line in fields.texts("lines")? {
            page = self.play(position, &mut lesson, Some(&line), budget)?;
        }
        let mut report = json!(self.lesson_state(position, &lesson, budget)?);
        report["blocks"] = page.to_json()["blocks"].take();
        report["record"] = fields
            .flag("record")?
            .then(|| self.lesson_record(position, &lesson, budget))
            .transpose()?
            .into();
        Ok(report)
    }

    fn go_request(&mut self, fields: Fields, budget: &Budget) -> Result<Json> {
        let text = fields.text("record")?;
        let bytes = if fields.flag("bytes")? {
            text.chars().map(|byte| byte as u8).collect()
        } else {
            format!("\u{feff}{text}").into_bytes()
        };
        let options = upstar_go::Options {
            game: fields.count("game")?,
            moves: fields.count("move")?,
            safe: fields.texts("safe")?,
            dead: fields.texts("dead")?,
            ignores_marks: fields.flag("ignore_marks")?,
            is_strict: fields.flag("strict")?,
            region: fields.maybe_text("region")?.map(String::from),
            komi: fields.maybe_text("komi")?.map(String::from),
            rules: fields.maybe_text("rules")?.map(String::from),
            komaster: fields.player("komaster")?,
            last: fields.count("last")?,
        };
        if fields.flag("plain")? {
            return Ok(upstar_go::Record::read(&bytes, options.game)?.board_json(options.moves)?);
        } else if fields.flag("review")? {
            return self
                .review_go(&bytes, &options, budget)
                .map(|review| with_page(review.to_json(), &review.page()));
        }
        let analysis = self.go(&bytes, &options, budget)?;
        let (mut report, page) = (analysis.to_json(), analysis.page());
        (report["svg"], report["sgf"]) = (analysis.figure().svg().into(), analysis.sgf().into());
        (report["blocks"], report["line_boards"]) =
            (page.to_json()["blocks"].take(), analysis.line_boards());
        Ok(with_page(report, &page))
    }
}
