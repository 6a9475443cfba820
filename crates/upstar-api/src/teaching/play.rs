//! A game against perfect replies.

use upstar_draw::Page;
use upstar_game::{Game, Referee};
use upstar_teach::{Lesson, LessonState};
use upstar_value::Budget;

use crate::{Result, Session};

impl Session {
    /// Begins a game against perfect replies, or obeys a typed line in it. If this fails, the
    /// lesson is as it was.
    pub fn play(
        &mut self,
        expression: &str,
        lesson: &mut Lesson,
        line: Option<&str>,
        budget: &Budget,
    ) -> Result<Page> {
        let (page, continued) = self.on_start(expression, budget, |referee, start| {
            let mut continued = lesson.clone();
            let page = match line {
                Some(line) => continued.respond(referee, start, line)?,
                None => continued.begin(referee, start)?,
            };
            Ok((page, continued))
        })?;
        *lesson = continued;
        Ok(page)
    }

    /// Begins a game and obeys some lines in it. It gives the reply to the last.
    pub(crate) fn replay(
        &mut self,
        expression: &str,
        lesson: &mut Lesson,
        lines: &[String],
        budget: &Budget,
    ) -> Result<Page> {
        let (page, played) = self.on_start(expression, budget, |referee, start| {
            let mut played = lesson.clone();
            let mut page = played.begin(referee, start)?;
            for line in lines {
                page = played.respond(referee, start, line)?;
            }
            Ok((page, played))
        })?;
        *lesson = played;
        Ok(page)
    }

    /// Where a lesson's game stands.
    pub fn lesson_state(
        &mut self,
        expression: &str,
        lesson: &Lesson,
        budget: &Budget,
    ) -> Result<LessonState> {
        self.on_start(expression, budget, |referee, start| {
            lesson.state(referee, start)
        })
    }

    /// The text of a lesson's record.
    pub fn lesson_record(
        &mut self,
        expression: &str,
        lesson: &Lesson,
        budget: &Budget,
    ) -> Result<String> {
        self.on_start(expression, budget, |referee, start| {
            lesson.record(referee, start, expression)
        })
    }

    /// Hands `work` the position that a lesson starts from.
    pub(crate) fn on_start<T>(
        &mut self,
        expression: &str,
        budget: &Budget,
        work: impl Fn(&mut Referee, &Game) -> Result<T>,
    ) -> Result<T> {
        self.on_expression(expression, budget, |evaluator, tree, root| {
            let start = evaluator.position(tree, root)?;
            work(&mut Referee::new(evaluator.solver), &start)
        })
    }
}
