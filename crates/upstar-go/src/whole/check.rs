//! Testing a score that rests on assumptions: the best line is played, and analysed afresh as it goes.
//!
//! As the neutral points are filled, each chain that was taken to be safe is read again with the liberties that
//! it really keeps. That may show a protective move which the first analysis could not afford to see, and the
//! score is then a range. Where the score has moved by more, the move at which it did is found by bisection,
//! and the player who lost by it tries the other's key point instead. The score is withheld unless the
//! game ends with no suspect chain, and within one protective move of the first analysis.

use dashu_ratio::RBig;
use upstar_solve::Solver;
use upstar_value::{Player, Result};

use super::ending::{Detail, Endgame};
use super::{Doubt, Ending, Question};
use crate::partition::{Library, Partition, Policy};
use crate::points::{Points, Set};
use crate::record::Scene;

/// What a protective move costs.
const PROTECTIVE_MOVE: i64 = 1;
const MOST_ANALYSES: usize = 40;

type Line = Vec<Option<usize>>;

pub(super) struct Check<'a, 's> {
    solver: &'a mut Solver<'s>,
    library: &'a mut Library,
    scene: &'a Scene,
    cut: &'a Partition,
    question: Question,
    policy: Policy,
    analyses: usize,
}

/// The position at the end of a line, analysed afresh.
pub(super) struct Stage {
    line: Line,
    pub(super) scene: Scene,
    pub(super) cut: Partition,
    ending: Ending,
}

/// How playing a line turned out.
enum Outcome {
    Held(Box<Stage>),
    /// It failed, as far as is known at these points.
    Failed(Points),
}

impl Stage {
    fn score(&self) -> Option<&RBig> {
        (self.cut.unvalued.is_empty() && self.ending.is_confirmed())
            .then_some(&self.ending.expected)
    }

    /// Whether its score is within so many points of the one that was expected.
    fn is_within(&self, points: i64, expected: &RBig) -> bool {
        self.score().is_some_and(|score| {
            (RBig::from(-points)..=RBig::from(points)).contains(&(score - expected))
        })
    }
}

impl<'a, 's> Check<'a, 's> {
    pub(super) fn new(
        solver: &'a mut Solver<'s>,
        library: &'a mut Library,
        scene: &'a Scene,
        cut: &'a Partition,
        question: Question,
        policy: Policy,
    ) -> Check<'a, 's> {
        Check {
            solver,
            library,
            scene,
            cut,
            question,
            policy,
            analyses: 0,
        }
    }

    /// Plays an ending's line to the end, and corrects its score or withholds it. It returns that end if the
    /// score held.
    pub(super) fn confirm(&mut self, ending: &mut Ending) -> Result<Option<Stage>> {
        if ending.doubt == Some(Doubt::TooComplex) {
            return Ok(None);
        }
        let uncounted = self.cut.uncounted(&self.scene.board);
        let outcome = if uncounted.is_empty() {
            self.play_through(ending)?
        } else {
            self.play_part(ending, uncounted)?
        };
        match outcome {
            Outcome::Held(end) => {
                ending.keep_best_moves_in_line();
                ending.allow_for_correction();
                Ok(Some(*end))
            }
            Outcome::Failed(points) => {
                ending.doubt = Some(Doubt::Unconfirmed(points));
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

    /// The stage at the end of a line, if the line is legal.
    fn stage(&mut self, line: Line) -> Result<Option<Stage>> {
        let Some(scene) = self.scene.after(self.question.first, &line) else {
            return Ok(None);
        };
        self.analyses += 1;
        let cut = Partition::new(self.solver, &scene, self.library, self.policy)?;
        let question = Question {
            first: self.mover(line.len()),
            ..self.question
        };
        let ending = Endgame::new(&scene, &cut).ending(self.solver, question, Detail::LINE)?;
        Ok(Some(Stage {
            line,
            scene,
            cut,
            ending,
        }))
    }

    /// Where a part of the board is left out, two analyses may not count the same points. So it has to be
    /// enough that none of those which were counted is left to play for, or has changed hands.
    fn play_part(&mut self, ending: &Ending, uncounted: Points) -> Result<Outcome> {
        let Some(stage) = self.stage(ending.line.clone())? else {
            return Ok(Outcome::Failed(Points::default()));
        };
        let changes = self.changes(&stage, uncounted) | (stage.cut.suspect & self.cut.suspect);
        Ok(if changes.is_empty() {
            Outcome::Held(Box::new(stage))
        } else {
            Outcome::Failed(changes)
        })
    }

    fn play_through(&mut self, ending: &mut Ending) -> Result<Outcome> {
        let first_score = ending.expected.clone();
        let mut checked = 0;
        // No move before this one is taken back, so that the line gets on.
        let mut fixed = 0;
        while self.analyses < MOST_ANALYSES {
            let Some(mut stage) = self.last_stage_that_holds(ending, checked)? else {
                break;
            };
            if !stage.is_within(PROTECTIVE_MOVE, &ending.expected) {
                stage = self.with_better_defence(stage, &ending.expected, fixed)?;
                fixed = stage.line.len();
            }
            if !stage.is_within(2 * PROTECTIVE_MOVE, &ending.expected) {
                let last_move = stage.line.iter().rev().find_map(|&point| point);
                return Ok(Outcome::Failed(
                    last_move.map_or(stage.cut.unvalued_points(), Points::single),
                ));
            }
            checked = stage.line.len();
            ending.line.clone_from(&stage.line);
            ending.follow_with(&stage.ending);
            if stage.ending.line.is_empty() {
                return self.finish(stage, &first_score);
            }
        }
        Ok(Outcome::Failed(Points::default()))
    }

    /// The end of the line if the score holds there, or else an earlier stage where it does. If there is none
    /// after the moves that are `checked`, the stage one move on.
    fn last_stage_that_holds(&mut self, ending: &Ending, checked: usize) -> Result<Option<Stage>> {
        let mut length = ending.line.len();
        loop {
            let stage = self.stage(ending.line[..length].to_vec())?;
            if length <= checked + 1
                || stage
                    .as_ref()
                    .is_some_and(|stage| stage.is_within(PROTECTIVE_MOVE, &ending.expected))
            {
                return Ok(stage);
            }
            length = checked + (length - checked).div_ceil(2);
        }
    }

    /// A stage at which the score has moved, or one where the loser's last move is at the other's key point.
    fn with_better_defence(
        &mut self,
        stage: Stage,
        expected: &RBig,
        fixed: usize,
    ) -> Result<Stage> {
        let Some(score) = stage.score() else {
            return Ok(stage);
        };
        let loser = if score < expected {
            Player::Left
        } else {
            Player::Right
        };
        let Some(index) = (fixed..stage.line.len())
            .rev()
            .find(|&index| self.mover(index) == loser)
        else {
            return Ok(stage);
        };
        let sequel = stage.line[index + 1..].iter().chain(&stage.ending.line);
        let key_points: Vec<usize> = sequel.take(2).flatten().copied().collect();
        let mut best = stage;
        for point in key_points {
            let line = best.line[..index]
                .iter()
                .copied()
                .chain([Some(point)])
                .collect();
            let is_better = |other: &Stage| {
                other
                    .score()
                    .zip(best.score())
                    .is_some_and(|(other, best)| loser.signed(other - best) > RBig::ZERO)
            };
            if let Some(other) = self.stage(line)?.filter(is_better) {
                best = other;
            }
            if best.score() == Some(expected) {
                break;
            }
        }
        Ok(best)
    }

    /// Whether the game is over at a stage at which the player to move has no move left, and has ended
    /// near the first score.
    fn finish(&mut self, stage: Stage, first_score: &RBig) -> Result<Outcome> {
        let question = Question {
            first: self.mover(stage.line.len() + 1),
            ..self.question
        };
        let other =
            Endgame::new(&stage.scene, &stage.cut).ending(self.solver, question, Detail::SCORE)?;
        let is_over = other.score() == stage.ending.score() && stage.cut.suspect.is_empty();
        if is_over && stage.is_within(PROTECTIVE_MOVE, first_score) {
            return Ok(Outcome::Held(Box::new(stage)));
        }
        let changes = self.changes(&stage, Points::default()) | stage.cut.suspect;
        Ok(Outcome::Failed(if changes.is_empty() {
            self.cut.suspect
        } else {
            changes
        }))
    }

    /// The counted points that are still to be played for at a stage, or have changed hands.
    fn changes(&self, Stage { scene, cut, .. }: &Stage, uncounted: Points) -> Points {
        let hot = cut
            .regions
            .iter()
            .filter(|(_, region)| region.borrow().is_hot(self.solver.store()));
        let open = hot
            .map(|&(points, _)| points)
            .chain(cut.unvalued.iter().map(|&(points, _)| points));
        let lost = Player::BOTH.map(|player| {
            let taken = cut.territory[player.opponent()]
                | cut.safe() & scene.board.stones[player.opponent()];
            (self.cut.territory[player] | self.cut.assumed & self.scene.board.stones[player])
                & taken
        });
        open.filter(|points| !points.meets(uncounted))
            .chain(lost)
            .collect()
    }
}
