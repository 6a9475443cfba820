//! Answering the requests of the classroom.

use upstar_teach::Lesson;
use upstar_value::{Budget, Player};

use crate::report::{PlayReport, Report, TurnReport};
use crate::request::{self, Explain, Play, Strategy, Turn, Worksheet};
use crate::shorthand::ruleset_expression;
use crate::{Error, Result, Session};

impl Session {
    pub(super) fn answer_explain(&mut self, request: &Explain, budget: &Budget) -> Result<Report> {
        let report = match &request.change {
            None => self.explain(&request.position, request.first, budget)?,
            Some(new) => {
                let first = request.first.unwrap_or(Player::Left);
                self.change(&request.position, new, first, request.up_to, budget)?
            }
        };
        Ok(Report::Teaching(report.into()))
    }

    pub(super) fn answer_strategy(
        &mut self,
        request: &Strategy,
        budget: &Budget,
    ) -> Result<Report> {
        let report = self.test_strategy(
            &request.position,
            &request.strategy,
            request.player,
            request.first,
            request.up_to,
            budget,
        )?;
        Ok(Report::Teaching(report.into()))
    }

    pub(super) fn answer_worksheet(
        &mut self,
        request: &Worksheet,
        budget: &Budget,
    ) -> Result<Report> {
        let ruleset = ruleset_expression(&request.ruleset);
        let page = self.worksheet(&ruleset, request.seed, budget)?;
        Ok(Report::Document(page))
    }

    /// The sitting is played again from its start, so nothing need be kept between requests.
    pub(super) fn answer_play(&mut self, request: &Play, budget: &Budget) -> Result<Report> {
        let position = &request.position;
        let first = request.first.unwrap_or(request.player);
        let mut lesson = Lesson::new(request.player, first, request.seed);
        lesson.has_friend = request.friend;

        let page = self.replay(position, &mut lesson, &request.lines, budget)?;

        let state = self.lesson_state(position, &lesson, budget)?;
        let record = if request.record {
            Some(self.lesson_record(position, &lesson, budget)?)
        } else {
            None
        };
        Ok(Report::Play(Box::new(PlayReport {
            state,
            page,
            record,
        })))
    }

    pub(super) fn answer_turn(&mut self, request: &Turn, budget: &Budget) -> Result<Report> {
        let mut lesson = request.lesson.clone();
        let line = request.line.as_deref();
        let page = self.play(&request.position, &mut lesson, line, budget)?;
        Ok(Report::Turn(Box::new(TurnReport {
            over: lesson.is_over(),
            page,
            lesson,
        })))
    }
}

pub(super) fn answer_lesson(request: &request::Lesson) -> Result<Report> {
    let report = upstar_teach::read_record(&request.record).map_err(Error::input)?;
    Ok(Report::Teaching(report.into()))
}
