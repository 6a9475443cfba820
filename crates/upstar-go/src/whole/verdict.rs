//! The results of a position under both ways of scoring and with each player starting, each as far
//! as it can be trusted.

use dashu_ratio::RBig;
use upstar_solve::Solver;
use upstar_value::{ByPlayer, Player, Result};

use super::best_play::{BestPlay, Withheld};
use super::check::{ScoreCheck, Stage};
use super::endgame::{Detail, Endgame, Question};
use crate::partition::{Partition, Policy, RegionCache};
use crate::points::{PointSet, Points};
use crate::record::Situation;
use crate::rules::Scoring;

pub(crate) struct Verdict {
    pub(crate) partition: Partition,
    /// Under the game's own rules.
    pub(crate) own: ByPlayer<BestPlay>,
    /// Under the other way of scoring.
    pub(crate) other: ByPlayer<BestPlay>,
}

impl Verdict {
    pub(crate) fn new(
        solver: &mut Solver,
        situation: &Situation,
        policy: Policy,
    ) -> Result<Verdict> {
        let cache = &mut RegionCache::default();
        let partition = Partition::new(solver, situation, cache, policy)?;
        let endgame = Endgame::new(situation, &partition);
        let scoring = situation.rules.scoring;
        let mut own = with_each_first(solver, &endgame, scoring, Detail::BestMovesAndLine)?;
        let mut other = with_each_first(solver, &endgame, scoring.other(), Detail::BestMoves)?;

        if !partition.is_proved() {
            let is_whole = partition.uncounted(&situation.board).is_empty();
            // A region that reaches out of an outline must be counted whole along the line too.
            let policy = Policy {
                outline: policy.outline.map(|_| partition.extent),
                ..policy
            };
            for first in Player::BOTH {
                let question = Question { scoring, first };
                let check = ScoreCheck::new(solver, cache, situation, &partition, question, policy);
                // The same line serves as the test for the other way of scoring.
                let does_other_hold = match check.confirm(&mut own[first])? {
                    Some(end) if is_whole => {
                        has_score(solver, &end, scoring.other(), &other[first].expected)?
                    }
                    Some(_) => true,
                    None => false,
                };
                if !does_other_hold {
                    other[first].withheld = Some(Withheld::Unconfirmed(Points::NONE));
                }
            }
        }
        Ok(Verdict {
            partition,
            own,
            other,
        })
    }
}

fn with_each_first(
    solver: &mut Solver,
    endgame: &Endgame,
    scoring: Scoring,
    detail: Detail,
) -> Result<ByPlayer<BestPlay>> {
    ByPlayer::try_from_fn(|first| endgame.best_play(solver, Question { scoring, first }, detail))
}

/// Whether the end of a line has some score, whoever starts there.
fn has_score(solver: &mut Solver, end: &Stage, scoring: Scoring, score: &RBig) -> Result<bool> {
    let endgame = Endgame::new(&end.situation, &end.partition);
    let results = with_each_first(solver, &endgame, scoring, Detail::ScoreOnly)?;
    Ok(results.0.iter().all(|play| play.score() == Some(score)))
}
