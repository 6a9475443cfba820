//! The result of a position that has been cut into regions, with one player starting.

use dashu_ratio::RBig;
use upstar_solve::Solver;
use upstar_value::{ByPlayer, Player, Result, Worker, Working};

use super::best_play::{BestPlay, Withheld};
use super::komaster::komaster_bounds;
use super::sum::{Regions, Threats};
use super::turn::Turn;
use super::variation::Variation;
use crate::interval::Interval;
use crate::partition::Partition;
use crate::points::PointSet;
use crate::record::Situation;
use crate::rules::Scoring;

const STEPS_FOR_EVERY_THREAT: u64 = 20_000_000;
const STEPS_FOR_THE_SCORE: u64 = 30_000_000;
const STEPS_FOR_MOVES: u64 = 8_000_000;
/// A player with so many spare threats wins every ko that can be won.
const AMPLE_THREATS: i64 = 3;
/// Reading may miss a threat or count one too many, so a score must hold if the count is out by so
/// many.
const MARGIN_OF_THREATS: i64 = 1;
/// More neutral points than this outlast any player's spare threats.
const MOST_DAME: u32 = 2 * AMPLE_THREATS as u32 + 2;

/// A way of scoring, and who starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Question {
    pub(crate) scoring: Scoring,
    pub(crate) first: Player,
}

/// What is worked out besides the score and its bounds.
#[derive(Clone, Copy)]
pub(crate) enum Detail {
    ScoreOnly,
    BestMoves,
    Line,
    BestMovesAndLine,
}

/// A position, cut into regions.
pub(crate) struct Endgame<'a> {
    situation: &'a Situation,
    partition: &'a Partition,
}

/// The regions' score for Black, and the variation in which it was found.
struct Solution<'a> {
    score: i64,
    /// What it is if the threats were miscounted.
    range: Interval<i64>,
    threats: Option<ByPlayer<usize>>,
    variation: Variation<'a>,
}

impl<'a> Solution<'a> {
    /// A score that does not depend on a count of threats.
    fn exact(score: i64, variation: Variation<'a>) -> Solution<'a> {
        Solution {
            score,
            range: Interval::exactly(score),
            threats: None,
            variation,
        }
    }
}

impl<'a> Endgame<'a> {
    pub(crate) fn new(situation: &'a Situation, partition: &'a Partition) -> Endgame<'a> {
        Endgame {
            situation,
            partition,
        }
    }

    /// The score, its bounds, and as much more as is wanted.
    pub(crate) fn best_play(
        &self,
        solver: &mut Solver,
        question: Question,
        detail: Detail,
    ) -> Result<BestPlay> {
        let Question { scoring, first } = question;
        let outside_regions = self.lead_outside_regions(scoring);
        let total = |&score: &i64| RBig::from(score) + &outside_regions;
        let bounds = komaster_bounds(solver, &self.partition.regions, scoring, first)?;
        let mut play = BestPlay::too_complex(bounds.score.map(total));
        if !bounds.is_added {
            return Ok(play);
        }
        let worker = solver.worker();
        let Some(solution) = self.solve(worker, question)? else {
            return Ok(play);
        };
        play.expected = total(&solution.score);
        play.range = solution.range.map(total);
        play.withheld = (!solution.range.is_exact()).then_some(Withheld::Threats);
        play.threats = solution.threats;

        // The moves on the board include the real neutral points.
        let mut variation = solution.variation;
        variation.turn.dame = 0;
        if matches!(detail, Detail::BestMoves | Detail::BestMovesAndLine) {
            play.best_moves =
                worker.attempt(STEPS_FOR_MOVES, |worker| variation.best_moves(worker))?;
        }
        if matches!(detail, Detail::Line | Detail::BestMovesAndLine) {
            // If the steps run out, the line is kept as far as it goes.
            worker.attempt(STEPS_FOR_MOVES, |worker| {
                variation.play_out(worker, &mut play.line)
            })?;
            while play.line.last() == Some(&None) {
                play.line.pop();
            }
        }
        Ok(play)
    }

    /// Black's lead in territory, in prisoners or stones, and in komi.
    fn lead_outside_regions(&self, scoring: Scoring) -> RBig {
        let board = &self.situation.board;
        let counted = self.partition.extent - self.partition.unvalued_points();
        let [black, white] = Player::each(|player| match scoring {
            Scoring::Territory => self.situation.prisoners[player],
            Scoring::Area => i64::from((board.stones[player] & counted).count()),
        });
        RBig::from(self.partition.territory_lead(board) + black - white)
            - self.situation.points_for_white(scoring)
    }

    fn variation(&self, worker: &Worker, question: Question, threats: Threats) -> Variation<'a> {
        let regions = Regions {
            all: &self.partition.regions,
            scoring: question.scoring,
            threats,
        };
        let turn = Turn::first(question.first, self.situation.ko_ban(question.first));
        Variation::new(worker, &self.situation.board, self.partition, regions, turn)
    }

    /// Plays the threats out where they all lie in the regions and that is within reach, and
    /// otherwise counts them.
    fn solve(&self, worker: &mut Worker, question: Question) -> Result<Option<Solution<'a>>> {
        if self.partition.is_proved() && !self.partition.hides_threats {
            let mut variation = self.variation(worker, question, Threats::Played);
            let score = worker.attempt(STEPS_FOR_EVERY_THREAT, |worker| variation.score(worker))?;
            if let Some(score) = score {
                return Ok(Some(Solution::exact(
                    question.first.signed(score),
                    variation,
                )));
            }
        }
        worker.attempt(STEPS_FOR_THE_SCORE, |worker| {
            self.solve_by_counting(worker, question)
        })
    }

    fn solve_by_counting(&self, worker: &mut Worker, question: Question) -> Result<Solution<'a>> {
        let mut variation = self.variation(worker, question, Threats::Counted);
        if question.scoring == Scoring::Area && variation.has_ko(worker)? {
            variation.turn.dame = self.paired_dame().min(MOST_DAME);
        }

        let if_black_has_threats = score_with_threats(worker, &mut variation, AMPLE_THREATS)?;
        let if_white_has_threats = score_with_threats(worker, &mut variation, -AMPLE_THREATS)?;
        let stake = if_black_has_threats - if_white_has_threats;
        if stake == 0 {
            let score = score_with_threats(worker, &mut variation, 0)?;
            return Ok(Solution::exact(score, variation));
        }

        // A threat that is smaller than the ko may be ignored, so it may count or not.
        let contested = variation.contested(worker)?;
        let threats = ByPlayer::try_from_fn(|player| variation.threats(worker, player, contested))?;
        let [black, white] = threats.0.each_ref().map(|threats| {
            let large = threats.iter().filter(|threat| threat.size >= stake);
            Interval::new(large.count() as i64, threats.len() as i64)
        });
        let fewest_spare = black.least - white.most - MARGIN_OF_THREATS;
        let most_spare = black.most - white.least + MARGIN_OF_THREATS;
        let range = Interval::new(
            score_with_threats(worker, &mut variation, fewest_spare)?,
            score_with_threats(worker, &mut variation, most_spare)?,
        );
        // This comes last, so that the line is played with the threats that were found.
        let score = score_with_threats(worker, &mut variation, black.most - white.most)?;
        Ok(Solution {
            score,
            range,
            threats: Some(ByPlayer::from_fn(|player| threats[player].len())),
            variation,
        })
    }

    /// The neutral points between safe stones, rounded down to an even number. An odd one is in
    /// the sum as a star.
    fn paired_dame(&self) -> u32 {
        let board = &self.situation.board;
        let safe = board.stones_among(self.partition.safe());
        let dame = board.liberties(safe[Player::Left]) & board.liberties(safe[Player::Right]);
        dame.count() / 2 * 2
    }
}

/// Gives Black so many spare threats in a variation, and returns Black's score.
fn score_with_threats(worker: &mut Worker, variation: &mut Variation, spare: i64) -> Result<i64> {
    variation.turn.threats = spare.clamp(-AMPLE_THREATS, AMPLE_THREATS);
    Ok(variation.turn.mover.signed(variation.score(worker)?))
}
