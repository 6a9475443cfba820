//! The result of a position that has been cut into regions, with one player starting.

use dashu_ratio::RBig;
use upstar_solve::Solver;
use upstar_value::{ByPlayer, Player, Result, Worker, Working};

use super::fight::{Fight, Turn};
use super::komaster::{self, Span};
use super::line::Game;
use crate::board::Goban;
use crate::partition::{Partition, Shared};
use crate::points::{Layout, Points, Set};
use crate::reading::{Threat, ko_threats};
use crate::record::Scene;
use crate::rules::Scoring;

const STEPS_FOR_EVERY_THREAT: u64 = 20_000_000;
const STEPS_FOR_THE_SCORE: u64 = 30_000_000;
const STEPS_FOR_MOVES: u64 = 8_000_000;
/// A player with so many spare threats wins every ko that can be won.
const AMPLE_THREATS: i64 = 3;
/// Reading may miss a threat or count one too many, so a score must hold if the count is out by so many.
const MARGIN_OF_THREATS: i64 = 1;
/// More neutral points than this outlast any player's spare threats.
const MOST_DAME: u32 = 2 * AMPLE_THREATS as u32 + 2;

/// A way of scoring, and who starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Question {
    pub(crate) scoring: Scoring,
    pub(crate) first: Player,
}

/// What is worked out besides the score.
#[derive(Clone, Copy)]
pub(crate) struct Detail {
    best_moves: bool,
    line: bool,
}

impl Detail {
    pub(crate) const SCORE: Detail = Detail {
        best_moves: false,
        line: false,
    };
    pub(crate) const BEST_MOVES: Detail = Detail {
        best_moves: true,
        line: false,
    };
    pub(crate) const LINE: Detail = Detail {
        best_moves: false,
        line: true,
    };
    pub(crate) const ALL: Detail = Detail {
        best_moves: true,
        line: true,
    };
}

/// Why there is no single score.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// The regions are too many to add up, or their kos too long to search.
    TooComplex,
    /// It depends on a ko, and the threats are too evenly matched.
    Threats,
    /// It depends on a protective move that showed only along the line, which better play might have spared.
    ProtectiveMove,
    /// Analysed again, the end of the best line is not what was expected at these points.
    Unconfirmed(Points),
}

/// The result under one way of scoring, with one player starting.
#[derive(Clone)]
pub(crate) struct Ending {
    /// The score with the threats that were found on the board, and every ko filled.
    pub(crate) expected: RBig,
    /// The least and the most that it can be, if the threats were miscounted or a protective move was not needed.
    pub(crate) range: [RBig; 2],
    pub(crate) doubt: Option<Doubt>,
    /// If White wins every ko, and if Black does.
    pub(crate) bounds: [RBig; 2],
    /// How much of the score was found only along the line, where the position was analysed again.
    pub(crate) correction: RBig,
    /// How many threats each player has, where they were counted.
    pub(crate) threats: Option<ByPlayer<usize>>,
    pub(crate) best: Option<Vec<usize>>,
    /// A move with no point is a pass.
    pub(crate) line: Vec<Option<usize>>,
}

/// A position, cut into regions.
pub(crate) struct Endgame<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) cut: &'a Partition,
    regions: Vec<Shared>,
}

/// The regions' score for Black, and the game in which it was found.
struct Solution<'a> {
    score: i64,
    range: [i64; 2],
    threats: Option<ByPlayer<usize>>,
    game: Game<'a>,
}

impl Ending {
    /// The score, if it can be relied on.
    pub(crate) fn score(&self) -> Option<&RBig> {
        self.doubt.is_none().then_some(&self.expected)
    }

    /// Whether its line is known to lead to the expected score.
    pub(crate) fn is_confirmed(&self) -> bool {
        matches!(
            self.doubt,
            None | Some(Doubt::Threats | Doubt::ProtectiveMove)
        )
    }

    /// Goes on with the result that was found at the end of its line.
    pub(super) fn follow_with(&mut self, later: &Ending) {
        let step = &later.expected - &self.expected;
        let [least, most] = self.range.each_ref().map(|end| end + &step);
        self.range = [
            least.min(later.range[0].clone()),
            most.max(later.range[1].clone()),
        ];
        self.bounds = self.bounds.each_ref().map(|end| end + &step);
        self.expected = later.expected.clone();
        self.correction += step;
        self.doubt = self.doubt.or(later.doubt);
        self.threats = self.threats.or(later.threats);
        self.line.extend(&later.line);
    }

    /// Makes the score a range from the first analysis to the end of the line, if those differ.
    pub(super) fn allow_for_correction(&mut self) {
        if self.correction != RBig::ZERO {
            let [least, most] = self.range.clone();
            self.range = [
                (&least - &self.correction).min(least),
                (&most - &self.correction).max(most),
            ];
            self.doubt = self.doubt.or(Some(Doubt::ProtectiveMove));
        }
    }

    /// Where checking has changed the score or the first move, only that move is known to be best.
    pub(super) fn keep_best_moves_in_line(&mut self) {
        let first = self.line.first().copied().flatten();
        let is_listed =
            |best: &Vec<usize>| first.map_or(best.is_empty(), |point| best.contains(&point));
        if self.correction != RBig::ZERO || self.best.as_ref().is_some_and(|best| !is_listed(best))
        {
            self.best = Some(first.into_iter().collect());
        }
    }

    pub(crate) fn confirmed_line(&self) -> &[Option<usize>] {
        if self.is_confirmed() { &self.line } else { &[] }
    }
}

impl<'a> Endgame<'a> {
    pub(crate) fn new(scene: &'a Scene, cut: &'a Partition) -> Endgame<'a> {
        Endgame {
            scene,
            cut,
            regions: cut.shared(),
        }
    }

    /// Black's lead in all that lies outside the regions.
    fn base(&self, scoring: Scoring) -> RBig {
        let Scene {
            board, prisoners, ..
        } = self.scene;
        let counted = board.points - self.cut.unvalued_points();
        let [black, white] = match scoring {
            Scoring::Territory => prisoners.0,
            Scoring::Area => board
                .stones
                .0
                .map(|stones| i64::from((stones & counted).count())),
        };
        RBig::from(self.cut.territory_lead(board) + black - white)
            - self.scene.points_for_white(scoring)
    }

    /// The score, its bounds, and as much more as is wanted.
    pub(crate) fn ending(
        &self,
        solver: &mut Solver,
        question: Question,
        wanted: Detail,
    ) -> Result<Ending> {
        let Question { scoring, first } = question;
        let base = self.base(scoring);
        let total = |score: i64| RBig::from(score) + &base;
        let span = komaster::span(solver, &self.regions, scoring, first)?;
        let bounds = [span.at_least, span.at_most].map(total);
        let mut ending = Ending {
            expected: bounds[0].clone(),
            range: bounds.clone(),
            doubt: Some(Doubt::TooComplex),
            bounds,
            correction: RBig::ZERO,
            threats: None,
            best: None,
            line: Vec::new(),
        };
        let Some(Solution {
            score,
            range,
            threats,
            mut game,
        }) = self.solve(solver, scoring, first, span)?
        else {
            return Ok(ending);
        };
        ending.expected = total(score);
        ending.range = range.map(total);
        ending.doubt = (range[0] != range[1]).then_some(Doubt::Threats);
        ending.threats = threats;
        let worker = solver.worker();
        if wanted.best_moves {
            ending.best = worker.attempt(STEPS_FOR_MOVES, |worker| game.best_moves(worker))?;
        }
        if wanted.line {
            worker.attempt(STEPS_FOR_MOVES, |worker| {
                game.play_out(worker, &mut ending.line)
            })?;
            while ending.line.pop_if(|made| made.is_none()).is_some() {}
        }
        Ok(ending)
    }

    fn game(
        &'a self,
        worker: &Worker,
        scoring: Scoring,
        first: Player,
        is_exhaustive: bool,
    ) -> Game<'a> {
        let ban = self
            .scene
            .board
            .ko
            .filter(|_| self.scene.turn == Some(first));
        let turn = Turn {
            mover: first,
            ban,
            has_passed: false,
            threats: 0,
            dame: 0,
        };
        Game::new(
            self,
            Fight::new(worker, &self.regions, scoring, is_exhaustive),
            turn,
        )
    }

    fn solve(
        &'a self,
        worker: &mut Worker,
        scoring: Scoring,
        first: Player,
        span: Span,
    ) -> Result<Option<Solution<'a>>> {
        if !span.is_added {
            return Ok(None);
        }
        if self.cut.is_proved() && !self.cut.hides_threats {
            let mut game = self.game(worker, scoring, first, true);
            if let Some(score) =
                worker.attempt(STEPS_FOR_EVERY_THREAT, |worker| game.score(worker))?
            {
                let score = first.signed(score);
                return Ok(Some(Solution {
                    score,
                    range: [score; 2],
                    threats: None,
                    game,
                }));
            }
        }
        worker.attempt(STEPS_FOR_THE_SCORE, |worker| {
            self.solve_by_counting_threats(worker, scoring, first)
        })
    }

    fn solve_by_counting_threats(
        &'a self,
        worker: &mut Worker,
        scoring: Scoring,
        first: Player,
    ) -> Result<Solution<'a>> {
        let mut game = self.game(worker, scoring, first, false);
        if scoring == Scoring::Area && game.has_ko(worker)? {
            game.turn.dame = self.pairs_of_dame().min(MOST_DAME);
        }
        let score_with = |worker: &mut Worker, game: &mut Game, threats: i64| {
            game.turn.threats = threats.clamp(-AMPLE_THREATS, AMPLE_THREATS);
            game.score(worker).map(|score| first.signed(score))
        };
        let stake = score_with(worker, &mut game, AMPLE_THREATS)?
            - score_with(worker, &mut game, -AMPLE_THREATS)?;
        if stake == 0 {
            let score = score_with(worker, &mut game, 0)?;
            game.turn.dame = 0;
            return Ok(Solution {
                score,
                range: [score; 2],
                threats: None,
                game,
            });
        }

        let contested = game.contested(worker)?;
        let threats = ByPlayer::try_from_fn(|player| {
            self.threats(worker, &self.scene.board, player, contested)
        })?;
        let all = ByPlayer::from_fn(|player| threats[player].len() as i64);
        // A threat that is smaller than the ko may be ignored.
        let large = ByPlayer::from_fn(|player| {
            threats[player]
                .iter()
                .filter(|threat| threat.size >= stake)
                .count() as i64
        });
        let fewest = large[Player::Left] - all[Player::Right] - MARGIN_OF_THREATS;
        let most = all[Player::Left] - large[Player::Right] + MARGIN_OF_THREATS;
        let range = [
            score_with(worker, &mut game, fewest)?,
            score_with(worker, &mut game, most)?,
        ];
        let score = score_with(worker, &mut game, all[Player::Left] - all[Player::Right])?;
        game.turn.dame = 0;
        Ok(Solution {
            score,
            range,
            threats: Some(ByPlayer::from_fn(|player| threats[player].len())),
            game,
        })
    }

    /// The neutral points between safe stones, rounded down to an even number.
    fn pairs_of_dame(&self) -> u32 {
        let board = &self.scene.board;
        let [black, white] = board
            .stones
            .0
            .map(|stones| board.liberties(stones & self.cut.safe()));
        (black & white).count() & !1
    }

    /// A player's ko threats on the board as it stands in some line, away from the `contested` points.
    pub(super) fn threats(
        &self,
        worker: &mut Worker,
        board: &Goban,
        player: Player,
        contested: Points,
    ) -> Result<Vec<Threat>> {
        let sure = self.cut.given | self.cut.seem_dead | self.cut.dead(&self.scene.board);
        let in_ko = board
            .chains_at(board.around(contested))
            .each()
            .map(Points::single);
        let ko_stones: Points = in_ko
            .filter(|&stone| board.chains_at(stone) == stone)
            .collect();
        let living = ByPlayer(board.stones.0.map(|stones| stones - sure - ko_stones));
        ko_threats(
            worker,
            board,
            player,
            living,
            contested | self.cut.territory[player],
        )
    }
}
