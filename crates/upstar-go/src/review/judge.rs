//! What one move lost.
//!
//! A loss is firm only if three analyses agree on it, each with its own assumptions: of the
//! position before the move, after it, and after the better move. Where those are rough, it must
//! also be too large to be their error.

use dashu_ratio::RBig;
use upstar_solve::Solver;
use upstar_value::{Player, Result};

use crate::interval::Interval;
use crate::options::Options;
use crate::partition::{Partition, Policy, RegionCache};
use crate::points::{Adjacency, PointSet, Points};
use crate::record::{Move, Situation};
use crate::whole::{BestPlay, Detail, Endgame, Question};

/// An analysis that takes suspect chains for walls, or counts ko threats, is often out by so much.
const USUAL_ERROR: i64 = 1;
/// It is seldom out by so much.
const RARE_ERROR: i64 = 5;
/// Two measures of a loss agree if they differ by no more than this share of it.
const AGREEMENT_SHARE: i64 = 4;
/// A move beside a chain in play with so few liberties, or a dead one of so many stones, may have
/// a purpose that the analysis missed.
const WEAK_LIBERTIES: u32 = 2;
const LARGE_CHAIN: u32 = 4;

#[derive(Clone, Copy)]
pub(crate) enum Judgement {
    /// It lost so much, which is a range if that depends on a ko.
    Lost(Interval<i64>),
    /// It seems to have lost so much, but that was not confirmed.
    Unconfirmed { most: i64 },
    /// The position before it or after it has no score.
    Unscored,
}

pub(super) struct Ruling {
    pub(super) judgement: Judgement,
    /// The better moves, if it surely lost. One with no point is a pass.
    pub(super) better_moves: Vec<Option<usize>>,
}

/// A position with one player to move, and its first analysis.
pub(super) struct Study {
    pub(super) situation: Situation,
    question: Question,
    partition: Partition,
    pub(super) play: BestPlay,
}

pub(super) struct Judge<'a, 's> {
    solver: &'a mut Solver<'s>,
    cache: RegionCache,
    policy: Policy,
}

impl From<Judgement> for Ruling {
    fn from(judgement: Judgement) -> Ruling {
        Ruling {
            judgement,
            better_moves: Vec::new(),
        }
    }
}

/// By how much `player` does better in one result than in another, whoever has the threats.
pub(super) fn advantage(player: Player, better: &BestPlay, worse: &BestPlay) -> Interval<i64> {
    let points = |difference: RBig| i64::try_from(player.signed(difference).floor()).unwrap_or(0);
    let at_low_end = points(&better.range.least - &worse.range.least);
    let at_high_end = points(&better.range.most - &worse.range.most);
    Interval::new(at_low_end.min(at_high_end), at_low_end.max(at_high_end))
}

impl Study {
    pub(super) fn first(&self) -> Player {
        self.question.first
    }

    pub(super) fn has_score(&self) -> bool {
        self.partition.unvalued.is_empty() && self.play.is_confirmed()
    }

    /// Whether no chain is suspect, and the score does not turn on a ko that was only read.
    fn is_firm(&self) -> bool {
        self.partition.is_proved()
            || (self.partition.suspect.is_empty() && self.play.bounds.is_exact())
    }

    /// Whether a move is made in a region, where it has been read, or is a pass.
    fn has_read(&self, point: Option<usize>) -> bool {
        point.is_none_or(|point| self.partition.searched().contains(point))
    }

    /// Whether a move is made where nothing was going on, so that the analysis cannot have missed
    /// its purpose. It is no ko threat and no answer, helps no large dead chain, and touches
    /// neither a weak chain in play nor living stones of both colours.
    fn is_idle(&self, point: Option<usize>) -> bool {
        let Study {
            situation,
            partition,
            ..
        } = self;
        let board = &situation.board;
        let near = board.neighbours(point.map_or(Points::NONE, Points::single));
        let within_two_steps = near | board.neighbours(near);
        let is_answer = situation
            .last_point
            .is_some_and(|last| within_two_steps.contains(last));
        let touches =
            |player: Player| (board.stones[player] - partition.seem_dead).intersects(near);
        let is_contact = Player::BOTH.into_iter().all(touches);
        let is_sensitive = |chain: Points| {
            if chain.intersects(partition.seem_dead) {
                return chain.count() >= LARGE_CHAIN;
            }
            let is_safe = chain.intersects(partition.safe() - partition.suspect);
            !is_safe && board.liberties(chain).count() <= WEAK_LIBERTIES
        };
        board.ko.is_none()
            && !is_answer
            && !is_contact
            && !board.chains_among(board.chains_at(near)).any(is_sensitive)
    }
}

impl<'a, 's> Judge<'a, 's> {
    pub(super) fn new(solver: &'a mut Solver<'s>, options: &Options) -> Self {
        Judge {
            solver,
            cache: RegionCache::default(),
            policy: Policy {
                is_strict: options.is_strict,
                focus: None,
                outline: None,
            },
        }
    }

    pub(super) fn study(&mut self, situation: Situation, first: Player) -> Result<Study> {
        let scoring = situation.rules.scoring;
        let question = Question { scoring, first };
        let partition = Partition::new(self.solver, &situation, &mut self.cache, self.policy)?;
        let endgame = Endgame::new(&situation, &partition);
        let play = endgame.best_play(self.solver, question, Detail::ScoreOnly)?;
        Ok(Study {
            situation,
            question,
            partition,
            play,
        })
    }

    /// Judges a move, whose loss the reply may seem to have given back.
    pub(super) fn rule(
        &mut self,
        before: &Study,
        made: Move,
        after: &Study,
        is_given_back: bool,
    ) -> Result<Ruling> {
        // Stones that are added after the move are not its doing.
        let reached = before.situation.after(made.player, &[made.point]);
        let is_edited =
            reached.is_none_or(|reached| reached.board.stones != after.situation.board.stones);
        if !before.has_score() || !after.has_score() || is_edited {
            return Ok(Judgement::Unscored.into());
        }

        let seeming = advantage(made.player, &before.play, &after.play);
        let unconfirmed = Judgement::Unconfirmed {
            most: seeming.most.max(0),
        };
        if seeming.most < 0 {
            // The move was better than the best, so one of the analyses is wrong.
            return Ok(unconfirmed.into());
        }
        if seeming.least <= 0 {
            return Ok(Judgement::Lost(Interval::new(0, seeming.most)).into());
        }

        // The loss is measured again, against the position after a best move.
        let Some(better_moves) = self.best_moves(before)? else {
            return Ok(unconfirmed.into());
        };
        let Some(situation) = before.situation.after(made.player, &better_moves[..1]) else {
            return Ok(unconfirmed.into());
        };
        let instead = self.study(situation, made.player.opponent())?;
        let confirmed = advantage(made.player, &instead.play, &after.play);
        let loss = Interval::new(
            seeming.least.min(confirmed.least),
            seeming.most.max(confirmed.most),
        );

        let studies = [before, after, &instead];
        let is_proved = studies.iter().all(|study| study.partition.is_proved());
        let least_sure_loss =
            if studies.into_iter().all(Study::is_firm) && before.has_read(made.point) {
                1
            } else if before.is_idle(made.point) {
                USUAL_ERROR + 1
            } else {
                RARE_ERROR
            };
        let do_agree = (seeming.least - confirmed.least).abs() <= loss.least / AGREEMENT_SHARE;
        let is_convincing = loss.least >= least_sure_loss && do_agree && !is_given_back;
        let is_firm = loss.least > 0
            && instead.has_score()
            && (is_proved || is_convincing)
            && self.is_independent_of_marks(before, after)?;
        if !is_firm {
            return Ok(unconfirmed.into());
        }
        Ok(Ruling {
            judgement: Judgement::Lost(loss),
            better_moves,
        })
    }

    /// The best moves of a position, of which there is at least one, if they can be found.
    fn best_moves(&mut self, study: &Study) -> Result<Option<Vec<Option<usize>>>> {
        let endgame = Endgame::new(&study.situation, &study.partition);
        let play = endgame.best_play(self.solver, study.question, Detail::BestMoves)?;
        Ok(play.best_moves.map(|points| {
            if points.is_empty() {
                return vec![None];
            }
            points.into_iter().map(Some).collect()
        }))
    }

    /// Whether the result after a move is the same without the marks that were not there before
    /// it.
    fn is_independent_of_marks(&mut self, before: &Study, after: &Study) -> Result<bool> {
        if (after.situation.marks() - before.situation.marks()).is_empty() {
            return Ok(true);
        }
        let mut situation = after.situation.clone();
        situation.clear_marks();
        let unmarked = self.study(situation, after.first())?;
        Ok(unmarked.has_score() && unmarked.play.range == after.play.range)
    }
}
