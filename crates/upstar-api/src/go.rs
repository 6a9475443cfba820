//! Go endgames, from the bytes of a file.

use upstar_go::{Analysis, Options, Record, Review};
use upstar_value::Budget;

use crate::report::Report;
use crate::request::{Go, GoTask};
use crate::{Result, Session};

impl Session {
    /// Analyses a position of an SGF file or a forum's diagram.
    pub fn go(&mut self, file: &[u8], options: &Options, budget: &Budget) -> Result<Analysis> {
        let record = Record::read(file, options.game)?;
        self.request(budget, |evaluator| {
            Ok(Analysis::new(evaluator.solver, &record, options)?)
        })
    }

    /// Judges the last moves of a game.
    pub fn review_go(&mut self, file: &[u8], options: &Options, budget: &Budget) -> Result<Review> {
        let record = Record::read(file, options.game)?;
        self.request(budget, |evaluator| {
            Ok(Review::new(evaluator.solver, &record, options)?)
        })
    }

    pub(crate) fn answer_go(&mut self, request: &Go, budget: &Budget) -> Result<Report> {
        let Go {
            record, options, ..
        } = request;
        Ok(match request.task {
            GoTask::Analysis => Report::GoAnalysis(self.go(record, options, budget)?.into()),
            GoTask::Review => Report::GoReview(self.review_go(record, options, budget)?.into()),
            GoTask::Board => {
                let record = Record::read(record, options.game)?;
                Report::GoBoard(record.board_view(options.moves)?.into())
            }
        })
    }
}
