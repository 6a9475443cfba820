//! Testing a score that rests on assumptions: the best line is played, and analysed afresh as it
//! goes.
//!
//! As the neutral points are filled, each chain that was taken to be safe is read again with the
//! liberties that it really keeps. That may show a protective move which the first analysis could
//! not afford to see, and the score is then a range. Where the score has moved by more, the move at
//! which it did is found by bisection, and the player who lost by it tries the other's key point
//! instead. The score is withheld unless the game ends with no suspect chain, and within one
//! protective move of the first analysis.

use dashu_ratio::RBig;
use upstar_solve::Solver;
use upstar_value::{Player, Result};

use super::best_play::{BestPlay, Withheld};
use super::endgame::{Detail, Endgame, Question};
use crate::partition::{Partition, Policy, RegionCache};
use crate::points::{PointSet, Points};
use crate::record::Situation;

/// What a protective move costs.
const PROTECTIVE_MOVE: i64 = 1;
const MOST_ANALYSES: usize = 40;
/// So many moves after a loss are tried in its place.
const KEY_MOVES: usize = 2;

/// A move with no point is a pass.
type Line = Vec<Option<usize>>;

pub(super) struct ScoreCheck<'a, 's> {
    solver: &'a mut Solver<'s>,
    cache: &'a mut RegionCache,
    /// The position that the line starts from.
    situation: &'a Situation,
    partition: &'a Partition,
    question: Question,
    policy: Policy,
    analyses: usize,
}

/// The position at the end of a line, analysed afresh.
pub(super) struct Stage {
    line: Line,
    pub(super) situation: Situation,
    pub(super) partition: Partition,
    /// The best play from there on.
    sequel: BestPlay,
}

/// How playing a line turned out.
enum Finding {
    Held(Box<Stage>),
    /// It failed, as far as is known at these points.
    Failed(Points),
}

impl Stage {
    fn score(&self) -> Option<&RBig> {
        let has_score = self.partition.unvalued.is_empty() && self.sequel.is_confirmed();
        has_score.then_some(&self.sequel.expected)
    }

    /// Whether its score is within so many points of the one that was expected.
    fn is_within(&self, points: i64, expected: &RBig) -> bool {
        let allowed = RBig::from(-points)..=RBig::from(points);
        self.score()
            .is_some_and(|score| allowed.contains(&(score - expected)))
    }

    fn is_better_for(&self, player: Player, other: &Stage) -> bool {
        match (self.score(), other.score()) {
            (Some(own), Some(others)) => player.signed(own - others) > RBig::ZERO,
            _ => false,
        }
    }
}

impl<'a, 's> ScoreCheck<'a, 's> {
    pub(super) fn new(
        solver: &'a mut Solver<'s>,
        cache: &'a mut RegionCache,
        situation: &'a Situation,
        partition: &'a Partition,
        question: Question,
        policy: Policy,
    ) -> ScoreCheck<'a, 's> {
        ScoreCheck {
            solver,
            cache,
            situation,
            partition,
            question,
            policy,
            analyses: 0,
        }
    }

    /// Plays the best line to the end, and corrects its score or withholds it. It returns that end
    /// if the score held.
    pub(super) fn confirm(mut self, play: &mut BestPlay) -> Result<Option<Stage>> {
        if play.withheld == Some(Withheld::TooComplex) {
            return Ok(None);
        }
        let uncounted = self.partition.uncounted(&self.situation.board);
        let finding = if uncounted.is_empty() {
            self.play_through(play)?
        } else {
            self.play_part(play, uncounted)?
        };
        match finding {
            Finding::Held(end) => {
                play.keep_best_moves_in_line();
                play.allow_for_correction();
                Ok(Some(*end))
            }
            Finding::Failed(points) => {
                play.withheld = Some(Withheld::Unconfirmed(points));
                Ok(None)
            }
        }
    }

    /// Who makes a move of a line, counted from 0.
    fn mover(&self, index: usize) -> Player {
        if index.is_multiple_of(2) {
            self.question.first
        } else {
            self.question.first.opponent()
        }
    }

    /// The question after so many moves.
    fn question_after(&self, moves: usize) -> Question {
        Question {
            first: self.mover(moves),
            ..self.question
        }
    }

    /// The stage at the end of a line, if the line is legal.
    fn stage(&mut self, line: Line) -> Result<Option<Stage>> {
        let Some(situation) = self.situation.after(self.question.first, &line) else {
            return Ok(None);
        };
        self.analyses += 1;
        let partition = Partition::new(self.solver, &situation, self.cache, self.policy)?;
        let question = self.question_after(line.len());
        let endgame = Endgame::new(&situation, &partition);
        let sequel = endgame.best_play(self.solver, question, Detail::Line)?;
        Ok(Some(Stage {
            line,
            situation,
            partition,
            sequel,
        }))
    }

    /// Where a part of the board is left out, two analyses may not count the same points. So it
    /// has to be enough that none of those which were counted is left to play for, or has changed
    /// hands.
    fn play_part(&mut self, play: &BestPlay, uncounted: Points) -> Result<Finding> {
        let Some(stage) = self.stage(play.line.clone())? else {
            return Ok(Finding::Failed(Points::NONE));
        };
        let still_suspect = stage.partition.suspect & self.partition.suspect;
        let changes = self.changes(&stage, uncounted) | still_suspect;
        if !changes.is_empty() {
            return Ok(Finding::Failed(changes));
        }
        Ok(Finding::Held(Box::new(stage)))
    }

    /// Follows the line from one stage to the next, and lengthens it by what each finds.
    fn play_through(&mut self, play: &mut BestPlay) -> Result<Finding> {
        let first_score = play.expected.clone();
        let mut checked = 0;
        // No move before this one is taken back, so that the line gets on.
        let mut fixed = 0;
        while self.analyses < MOST_ANALYSES {
            let Some(mut stage) = self.last_stage_that_holds(play, checked)? else {
                break;
            };
            if !stage.is_within(PROTECTIVE_MOVE, &play.expected) {
                stage = self.with_better_defence(stage, &play.expected, fixed)?;
                fixed = stage.line.len();
            }
            if !stage.is_within(2 * PROTECTIVE_MOVE, &play.expected) {
                let last_stone = stage.line.iter().rev().find_map(|&point| point);
                let place = last_stone.map_or(stage.partition.unvalued_points(), Points::single);
                return Ok(Finding::Failed(place));
            }
            checked = stage.line.len();
            play.line.clone_from(&stage.line);
            play.follow_with(&stage.sequel);
            if stage.sequel.line.is_empty() {
                return self.finish(stage, &first_score);
            }
        }
        Ok(Finding::Failed(Points::NONE))
    }

    /// The end of the line if the score holds there, or else an earlier stage where it does, by
    /// bisection. If there is none after the moves that are `checked`, the stage one move on.
    fn last_stage_that_holds(&mut self, play: &BestPlay, checked: usize) -> Result<Option<Stage>> {
        let holds = |stage: &Stage| stage.is_within(PROTECTIVE_MOVE, &play.expected);
        let mut length = play.line.len();
        loop {
            let stage = self.stage(play.line[..length].to_vec())?;
            if length <= checked + 1 || stage.as_ref().is_some_and(holds) {
                return Ok(stage);
            }
            length = checked + (length - checked).div_ceil(2);
        }
    }

    /// A stage at which the score has moved or, if it is better for the loser, one where the
    /// loser's last move is at the other's key point. The first `fixed` moves stay.
    fn with_better_defence(
        &mut self,
        stage: Stage,
        expected: &RBig,
        fixed: usize,
    ) -> Result<Stage> {
        let loser = match stage.score() {
            Some(score) if score < expected => Player::Left,
            Some(_) => Player::Right,
            None => return Ok(stage),
        };
        let Some(mistake) = (fixed..stage.line.len()).rfind(|&index| self.mover(index) == loser)
        else {
            return Ok(stage);
        };
        let punishment = stage.line[mistake + 1..].iter().chain(&stage.sequel.line);
        let key_points: Vec<usize> = punishment.take(KEY_MOVES).flatten().copied().collect();

        let mut best = stage;
        for point in key_points {
            let mut line = best.line[..mistake].to_vec();
            line.push(Some(point));
            if let Some(other) = self.stage(line)?
                && other.is_better_for(loser, &best)
            {
                best = other;
            }
            if best.score() == Some(expected) {
                break;
            }
        }
        Ok(best)
    }

    /// Whether the game is over at a stage at which the player to move has no move left, and has
    /// ended near the first score.
    fn finish(&mut self, stage: Stage, first_score: &RBig) -> Result<Finding> {
        let question = self.question_after(stage.line.len() + 1);
        let endgame = Endgame::new(&stage.situation, &stage.partition);
        let after_pass = endgame.best_play(self.solver, question, Detail::ScoreOnly)?;
        let is_over =
            after_pass.score() == stage.sequel.score() && stage.partition.suspect.is_empty();
        if is_over && stage.is_within(PROTECTIVE_MOVE, first_score) {
            return Ok(Finding::Held(Box::new(stage)));
        }
        let changes = self.changes(&stage, Points::NONE) | stage.partition.suspect;
        if changes.is_empty() {
            return Ok(Finding::Failed(self.partition.suspect));
        }
        Ok(Finding::Failed(changes))
    }

    /// The counted points that are still to be played for at a stage, or have changed hands.
    fn changes(&self, stage: &Stage, uncounted: Points) -> Points {
        let before = self.partition;
        let now = &stage.partition;
        let store = self.solver.store();
        let hot = now
            .regions
            .iter()
            .filter(|valued| valued.region.borrow().is_hot(store));
        let mut changes: Points = hot
            .map(|valued| valued.points)
            .chain(now.unvalued.iter().map(|unvalued| unvalued.points))
            .filter(|points| !points.intersects(uncounted))
            .collect();

        let assumed = self.situation.board.stones_among(before.assumed);
        let safe_now = stage.situation.board.stones_among(now.safe());
        for player in Player::BOTH {
            let enemy = player.opponent();
            let held = before.territory[player] | assumed[player];
            changes |= held & (now.territory[enemy] | safe_now[enemy]);
        }
        changes
    }
}
