//! A worksheet as it is put together.

use upstar_draw::{Block, Page};
use upstar_game::Result;
use upstar_solve::Solver;

/// Makes something of an expression of the calculator.
pub type Evaluate<'a, T> = &'a mut dyn FnMut(&mut Solver, &str) -> Result<T>;

/// Questions, and their answers for the sheets that follow.
pub(crate) struct Sheet {
    pub(crate) questions: Page,
    pub(crate) answers: Page,
    question_count: usize,
    seed: u64,
}

impl Sheet {
    /// The top of a sheet, down to the heading of its rules.
    pub(crate) fn new(subject: &str, seed: u64) -> Sheet {
        let mut questions = Page::new(format!("Worksheet: {subject}"));
        questions.say(format!(
            "Name: ____________________________     Sheet {seed}"
        ));
        questions.heading("The rules");
        Sheet {
            questions,
            answers: Page::default(),
            question_count: 0,
            seed,
        }
    }

    /// Begins the next question, and its answer.
    pub(crate) fn ask(&mut self, topic: &str, question: impl Into<String>) {
        self.question_count += 1;
        let heading = format!("{}. {topic}", self.question_count);
        self.answers.heading(&heading);
        self.questions.heading(heading);
        self.questions.say(question);
    }

    /// Leaves room to write so many lines.
    pub(crate) fn room(&mut self, lines: usize) {
        self.questions.blocks.push(Block::Room(lines));
    }

    /// Gives the findings of a report as the answer. Their headings would break the numbering.
    pub(crate) fn answer_with(&mut self, findings: Page) {
        let blocks = findings.blocks.into_iter();
        let body = blocks.filter(|block| !matches!(block, Block::Heading(_)));
        self.answers.blocks.extend(body);
    }

    /// Whether any question has been asked.
    pub(crate) fn has_questions(&self) -> bool {
        self.question_count > 0
    }

    pub(crate) fn finish(self) -> Page {
        let mut page = self.questions;
        let title = format!("Answers to sheet {}", self.seed);
        page.blocks.push(Block::NewSheet(title));
        page.blocks.extend(self.answers.blocks);
        page
    }
}
