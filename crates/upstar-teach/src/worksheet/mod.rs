//! Practice questions with worked answers. The same seed gives the same sheet.

mod boards;
mod course;
mod heaps;

use upstar_draw::{Block, Page};

pub use boards::boards;
pub use course::{forms, hackenbush, thermographs};
pub use heaps::heaps;

/// Questions, and their answers for the sheets that follow.
struct Sheet {
    questions: Page,
    answers: Page,
    count: usize,
    seed: u64,
}

impl Sheet {
    fn new(title: &str, seed: u64) -> Sheet {
        let mut questions = Page::new(title);
        questions.say(format!(
            "Name: ____________________________     Sheet {seed}"
        ));
        Sheet {
            questions,
            answers: Page::default(),
            count: 0,
            seed,
        }
    }

    /// Begins the next question, and its answer.
    fn ask(&mut self, topic: &str, question: impl Into<String>) {
        self.count += 1;
        [&mut self.questions, &mut self.answers]
            .into_iter()
            .for_each(|page| page.heading(format!("{}. {topic}", self.count)));
        self.questions.say(question);
    }

    fn room(&mut self, lines: usize) {
        self.questions.blocks.push(Block::Room(lines));
    }

    /// Adds a report's section as the answer, from the heading with this name on.
    fn answer_from(&mut self, page: Page, heading: &str) {
        let rest = page
            .blocks
            .into_iter()
            .skip_while(|block| !matches!(block, Block::Heading(text) if text == heading));
        self.answers
            .blocks
            .extend(rest.filter(|block| !matches!(block, Block::Heading(_))));
    }

    fn finish(mut self) -> Page {
        self.questions
            .blocks
            .push(Block::NewSheet(format!("Answers to sheet {}", self.seed)));
        self.questions.blocks.append(&mut self.answers.blocks);
        self.questions
    }
}
