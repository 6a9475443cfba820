//! What each move of a game's endgame lost against the best.

mod judge;

use upstar_solve::Solver;
use upstar_value::Player;

use crate::advice::Face;
use crate::failure::Failure;
use crate::options::Options;
use crate::record::{Record, Situation};
use crate::rules::Scoring;
use crate::whole::BestPlay;
pub(crate) use judge::Judgement;
use judge::{Judge, Study, advantage};

/// The review ends after so many positions in a row that have no score.
const MOST_UNSCORED: usize = 4;

pub(crate) struct JudgedMove {
    /// Its number in the game, from 1.
    pub(crate) number: usize,
    pub(crate) player: Player,
    pub(crate) played: String,
    pub(crate) judgement: Judgement,
    /// Better moves, if there is a firm loss.
    pub(crate) better_moves: Vec<String>,
}

/// Why a review goes no further back.
#[derive(Clone, Copy)]
pub(crate) enum Limit {
    StartOfRecord,
    AsAsked,
    NoEarlierScore,
    NoScoreAtAll,
}

/// The last moves of a game, each against the best. It can be shown as a page, or be serialised.
pub struct Review {
    pub(crate) moves: Vec<JudgedMove>,
    pub(crate) scoring: Scoring,
    pub(crate) limit: Limit,
    pub(crate) face: Face,
}

impl JudgedMove {
    /// Takes back a firm loss.
    fn withdraw(&mut self) {
        if let Judgement::Lost(loss) = self.judgement
            && loss.least > 0
        {
            self.judgement = Judgement::Unconfirmed { most: loss.most };
            self.better_moves.clear();
        }
    }
}

impl Review {
    /// Steps back from the chosen position for as long as positions have a score.
    pub fn new(solver: &mut Solver, record: &Record, options: &Options) -> Result<Review, Failure> {
        let end = options.situation(record)?;
        let played = &record.moves()[..end.moves];
        let mut judge = Judge::new(solver, options);
        // The moves from the last one back.
        let mut moves: Vec<JudgedMove> = Vec::new();
        let mut limit = Limit::StartOfRecord;
        // The position after the move in hand, and the result after the reply to that move.
        let mut next_study: Option<Study> = None;
        let mut after_reply: Option<BestPlay> = None;
        let mut unscored_in_a_row = 0;

        for (index, &made) in played.iter().enumerate().rev() {
            if options.last == Some(moves.len()) {
                limit = Limit::AsAsked;
                break;
            }
            if options.last.is_none() && unscored_in_a_row == MOST_UNSCORED {
                limit = Limit::NoEarlierScore;
                break;
            }
            let situation = situation_before(record, options, &end, index)?;
            let replier = made.player.opponent();
            let after = match next_study.take() {
                Some(study) if study.first() == replier => study,
                // The same player has moved twice in a row.
                Some(study) => judge.study(study.situation, replier)?,
                None => judge.study(end.clone(), replier)?,
            };
            let before = judge.study(situation, made.player)?;

            // If the reply seems to give a loss straight back, the analysis between the two may be
            // at fault.
            let is_given_back = after_reply
                .is_some_and(|later| advantage(made.player, &before.play, &later).least <= 0);
            let ruling = judge.rule(&before, made, &after, is_given_back)?;
            if is_given_back
                && matches!(ruling.judgement, Judgement::Unconfirmed { most: 1.. })
                && let Some(reply) = moves.last_mut()
            {
                reply.withdraw();
            }

            let name = |point| before.situation.board.move_name(point);
            moves.push(JudgedMove {
                number: index + 1,
                player: made.player,
                played: name(made.point),
                judgement: ruling.judgement,
                better_moves: ruling.better_moves.into_iter().map(name).collect(),
            });
            unscored_in_a_row = if before.has_score() {
                0
            } else {
                unscored_in_a_row + 1
            };
            after_reply = after.has_score().then_some(after.play);
            next_study = Some(before);
        }

        if options.last.is_none() {
            let is_unscored = |judged: &JudgedMove| matches!(judged.judgement, Judgement::Unscored);
            while moves.last().is_some_and(is_unscored) {
                moves.pop();
            }
        }
        if moves.is_empty() && unscored_in_a_row > 0 {
            limit = Limit::NoScoreAtAll;
        }
        moves.reverse();
        Ok(Review {
            moves,
            scoring: end.rules.scoring,
            limit,
            face: options.face,
        })
    }
}

/// The position before the move with this index. A mark never holds for an earlier position than
/// its own, so it has those of the `end` only if nothing but passes follows.
fn situation_before(
    record: &Record,
    options: &Options,
    end: &Situation,
    index: usize,
) -> Result<Situation, Failure> {
    let mut situation = options.situation_at(record, Some(index))?;
    let later_moves = &record.moves()[index..end.moves];
    if later_moves.iter().all(|made| made.point.is_none()) {
        situation.safe = end.safe;
        situation.dead = end.dead;
    }
    Ok(situation)
}
