//! Answering the page's Classroom, whose game comes as a teacher has typed it.

use upstar_draw::{Block, IllustratedPage, Page};
use upstar_teach::classroom::{self, LastMove, Layout, Setup, Solution, Story};
use upstar_teach::{Lesson, Reply};
use upstar_value::{Budget, Player};

use crate::report::{ClassroomReport, Report};
use crate::request::classroom::{Classroom, Ending, GameKind, Question, TypedGame};
use crate::{Error, Result, Session};

/// The side of the pupil, or of the friend who starts. A classroom never shows it.
const PUPIL: Player = Player::Left;

fn solve(typed: &TypedGame) -> Result<Solution> {
    let (layout, start) = match typed.kind {
        GameKind::Piles => (Layout::Piles, classroom::read_piles(&typed.size)?),
        GameKind::Target => (
            Layout::Target(classroom::read_target(&typed.size)?),
            vec![0],
        ),
    };
    let setup = Setup {
        layout,
        takes: classroom::read_takes(&typed.takes)?,
        last_move: match typed.ending {
            Ending::Wins => LastMove::Wins,
            Ending::Loses => LastMove::Loses,
        },
        start,
    };
    Solution::new(setup).ok_or_else(too_large)
}

fn too_large() -> Error {
    Error::too_large("this game is too large for a classroom")
}

impl Session {
    pub(super) fn answer_classroom(
        &mut self,
        request: &Classroom,
        budget: &Budget,
    ) -> Result<Report> {
        let solution = solve(&request.game)?;
        let report = match request.show {
            Question::Board => {
                ClassroomReport::Board(self.story(&solution, request, budget)?.board())
            }
            Question::Why => {
                let story = self.story(&solution, request, budget)?;
                let story = story.up_to(request.step.unwrap_or(usize::MAX));
                ClassroomReport::Why(story.why(&request.opened))
            }
            Question::Record => {
                let lesson = self.classroom_lesson(&solution, request, budget)?;
                let record = self.lesson_record(&solution.setup().expression(), &lesson, budget)?;
                let page = upstar_teach::read_record(&record)
                    .map_err(Error::input)?
                    .page;
                let html = page.html();
                ClassroomReport::Record { record, html }
            }
            Question::Table => ClassroomReport::Table(solution.table()),
            Question::Strategy => self.classroom_strategy(&solution, &request.strategy, budget)?,
            Question::Change => {
                let changed = request.changed.as_ref().unwrap_or(&request.game);
                ClassroomReport::page(classroom::comparison(&solution, &solve(changed)?))
            }
            Question::Worksheet => {
                return Ok(Report::Document(classroom::worksheet(
                    &solution,
                    request.seed,
                )));
            }
        };
        Ok(Report::Classroom(Box::new(report)))
    }

    /// The game is played again from its start, so nothing need be kept between requests.
    fn classroom_lesson(
        &mut self,
        solution: &Solution,
        request: &Classroom,
        budget: &Budget,
    ) -> Result<Lesson> {
        let first = if request.computer_starts && !request.friend {
            PUPIL.opponent()
        } else {
            PUPIL
        };
        let mut lesson = Lesson::new(PUPIL, first, request.seed);
        lesson.has_friend = request.friend;
        self.replay(
            &solution.setup().expression(),
            &mut lesson,
            &request.lines,
            budget,
        )?;
        Ok(lesson)
    }

    fn story(
        &mut self,
        solution: &Solution,
        request: &Classroom,
        budget: &Budget,
    ) -> Result<Story> {
        let lesson = self.classroom_lesson(solution, request, budget)?;
        lesson.story_of(solution.clone()).ok_or_else(too_large)
    }

    fn classroom_strategy(
        &mut self,
        solution: &Solution,
        strategy: &str,
        budget: &Budget,
    ) -> Result<ClassroomReport> {
        let setup = solution.setup();
        let examples = classroom::examples_of_strategies(setup);
        if strategy.trim().is_empty() {
            let mut page = Page::default();
            page.say(format!(
                "Write down how you would play, and it will be tested against every reply. You \
                 could {examples}."
            ));
            return Ok(ClassroomReport::page(page));
        }
        let is_reply = self.on_start(&setup.expression(), budget, |_, start| {
            Ok(Reply::read(strategy, start).is_some())
        })?;
        // A strategy that only answers has nothing to say on the first turn.
        let opening = solution
            .after_winning_move()
            .filter(|_| is_reply && setup.layout != Layout::Piles);
        let subject = match &opening {
            Some(opening) => opening.setup.expression(),
            None => setup
                .expression_for_any_size()
                .unwrap_or(setup.expression()),
        };
        let last = Some(setup.size());
        let mut page = self
            .test_strategy(&subject, strategy, PUPIL, None, last, budget)?
            .page;
        if let Some(opening) = opening {
            let remark = format!(
                "This strategy answers a move, so it needs a beginning: go first, and {}. It is \
                 tested from there, with your opponent to move.",
                opening.words
            );
            page.blocks.insert(0, Block::Paragraph(remark));
        }
        Ok(ClassroomReport::page(page))
    }
}

impl ClassroomReport {
    fn page(page: Page) -> ClassroomReport {
        ClassroomReport::Page {
            title: page.title.clone(),
            blocks: IllustratedPage(page),
        }
    }
}
