//! Go endgames, from the bytes of a file.

use upstar_go::{Analysis, BoardView, Collection, Record, Review};
use upstar_value::Budget;

use crate::report::Report;
use crate::request::{Go, GoTask};
use crate::{Result, Session};

impl Session {
    pub(crate) fn answer_go(&mut self, request: &Go, budget: &Budget) -> Result<Report> {
        let options = &request.options;
        Ok(match request.task {
            GoTask::Analysis => {
                let record = chosen_game(request)?;
                let analysis = self.request(budget, |evaluator| {
                    Ok(Analysis::new(evaluator.solver, &record, options)?)
                })?;
                Report::GoAnalysis(analysis.into())
            }
            GoTask::Review => {
                let record = chosen_game(request)?;
                let review = self.request(budget, |evaluator| {
                    Ok(Review::new(evaluator.solver, &record, options)?)
                })?;
                Report::GoReview(review.into())
            }
            GoTask::Board => {
                let board = BoardView::new(&chosen_game(request)?, options)?;
                Report::GoBoard(board.into())
            }
            GoTask::Games => Report::GoGames(Collection::read(&request.record)?),
        })
    }
}

fn chosen_game(request: &Go) -> Result<Record> {
    let record = Record::read(&request.record, request.options.game)?;
    Ok(if request.stops_at_illegal_move {
        record.legal_part()
    } else {
        record
    })
}
