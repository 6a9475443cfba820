//! The results of a position under both ways of scoring and with each player starting, each as far as it can be trusted.

use upstar_solve::Solver;
use upstar_value::{ByPlayer, Player, Result};

use super::check::Check;
use super::ending::{Detail, Endgame};
use super::{Doubt, Ending, Question};
use crate::partition::{Library, Partition, Policy};
use crate::points::{Points, Set};
use crate::record::Scene;
use crate::rules::Scoring;

pub(crate) struct Verdict {
    pub(crate) cut: Partition,
    /// Under the game's own rules.
    pub(crate) own: ByPlayer<Ending>,
    /// Under the other way of scoring.
    pub(crate) other: ByPlayer<Ending>,
}

impl Verdict {
    pub(crate) fn new(solver: &mut Solver, scene: &Scene, policy: Policy) -> Result<Verdict> {
        let library = &mut Library::default();
        let cut = Partition::new(solver, scene, library, policy)?;
        let endgame = Endgame::new(scene, &cut);
        let own_scoring = scene.rules.scoring;
        let other_scoring = if own_scoring == Scoring::Area {
            Scoring::Territory
        } else {
            Scoring::Area
        };
        let mut endings = |scoring, detail| {
            ByPlayer::try_from_fn(|first| {
                endgame.ending(solver, Question { scoring, first }, detail)
            })
        };
        let mut own = endings(own_scoring, Detail::ALL)?;
        let mut other = endings(other_scoring, Detail::BEST_MOVES)?;

        for first in Player::BOTH.into_iter().filter(|_| !cut.is_proved()) {
            let question = Question {
                scoring: own_scoring,
                first,
            };
            let end = Check::new(solver, library, scene, &cut, question, policy)
                .confirm(&mut own[first])?;
            // The same line serves as the test for the other way of scoring.
            let holds = match end {
                Some(end) if cut.uncounted(&scene.board).is_empty() => {
                    let finished = Endgame::new(&end.scene, &end.cut);
                    let counts = ByPlayer::try_from_fn(|first| {
                        finished.ending(
                            solver,
                            Question {
                                scoring: other_scoring,
                                first,
                            },
                            Detail::SCORE,
                        )
                    })?;
                    counts
                        .0
                        .iter()
                        .all(|count| count.score() == Some(&other[first].expected))
                }
                end => end.is_some(),
            };
            if !holds {
                other[first].doubt = Some(Doubt::Unconfirmed(Points::default()));
            }
        }
        Ok(Verdict { cut, own, other })
    }
}
