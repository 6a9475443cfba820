//! The client's end.

use std::sync::Arc;

use upstar_game::{Effort, Error, Game, Referee, Result, Style};
use upstar_solve::Engine;
use upstar_solve::journal::{Intake, Journal};
use upstar_value::{Budget, Halt, Player, Settled};

use super::{Job, JobReport, Plan, absorb};
use crate::Solution;
use crate::session::Session;

/// A question that takes no more steps is answered without the cluster.
const STEPS_AT_HOME: u64 = 1_000_000;
/// About what a job loses in being sent out and in finding its place again.
const STEPS_PER_JOB: u64 = 1_000_000;
/// Between two workers, this is the journals' threshold. A lower one saved no time.
const LEAST_SHARED_STEPS: u64 = 64;
/// Past so many workers, each hears less, so that the client's traffic grows no further.
const MOST_FULLY_INFORMED: u64 = 16;
/// The client keeps the results of so many steps.
const LEAST_KEPT_STEPS: u64 = 1 << 13;
/// The most bytes of results for a worker that joins.
const SUMMARY_BYTES: usize = 8 << 20;

/// The search of one game, for each player to start in turn. Every call must have the same session.
pub struct Coordinator {
    game: Game,
    /// The players for whom the winner is still to be found. The last is in hand.
    starters: Vec<Player>,
    plan: Plan,
    /// Whether the winners have come from workers, or may have come from a checkpoint.
    is_hard: bool,
    /// The session's.
    journal: Arc<Journal>,
    /// Whether that has an owner who saves it.
    is_saved: bool,
    /// The costly results, for workers that join. No search adopts them here, so they stay at hand.
    archive: Engine,
    archive_journal: Arc<Journal>,
}

impl Coordinator {
    /// Begins with the game that an expression makes, and with what the session's journal has. The
    /// winner is to be found for each of `starters`.
    pub fn new(
        session: &mut Session,
        expression: &str,
        starters: &[Player],
        budget: &Budget,
    ) -> Result<Coordinator> {
        let is_saved = session.journal().is_some();
        let journal = match session.journal() {
            Some(journal) => journal.clone(),
            None => session.begin_journal(u64::MAX),
        };
        let mut archive = Engine::default();
        let archive_journal = archive.begin_journal(u64::MAX);
        let known = journal.summary(SUMMARY_BYTES);
        absorb(
            &mut archive.solver(budget),
            &archive_journal,
            &known,
            Intake::ALL,
        )?;

        let game = session.on_expression(expression, budget, |evaluator, tree, root| {
            evaluator.position(tree, root)
        })?;
        let mut coordinator = Coordinator {
            game,
            starters: starters.iter().rev().copied().collect(),
            plan: Plan::new(STEPS_PER_JOB),
            is_hard: !known.is_empty(),
            journal,
            is_saved,
            archive,
            archive_journal,
        };
        coordinator.skip_easy_starters(session, budget)?;
        Ok(coordinator)
    }

    /// A session that runs out of memory moves to a new store, in which the game means nothing.
    fn check_session(&self, session: &Session) -> Result<()> {
        match session.journal() {
            Some(journal) if Arc::ptr_eq(journal, &self.journal) => Ok(()),
            _ => Err(Halt::Memory.into()),
        }
    }

    fn skip_easy_starters(&mut self, session: &mut Session, budget: &Budget) -> Result<()> {
        while let Some(&first) = self.starters.last() {
            let is_easy = session.with_solver(budget, |solver| {
                let winner = |referee: &mut Referee| referee.winner(&self.game, first);
                Ok(Referee::new(solver)
                    .attempt(STEPS_AT_HOME, winner)?
                    .is_some())
            })?;
            if is_easy {
                self.starters.pop();
            } else if self.game.has_shared_search() {
                self.is_hard = true;
                break;
            } else {
                let cause = "the search of this game cannot be shared out over a cluster";
                return Err(Error::input(cause).with_hint("solve it without a client"));
            }
        }
        Ok(())
    }

    /// The player whose start is being searched, until the winner is known for both.
    pub fn starter(&self) -> Option<Player> {
        self.starters.last().copied()
    }

    /// How much of that search's root is settled.
    pub fn settled(&self) -> Settled {
        self.plan.settled()
    }

    /// What a worker is to be told before its first job.
    pub fn summary(&self) -> Vec<u8> {
        self.archive_journal.summary(SUMMARY_BYTES)
    }

    /// A job for an idle worker, one of so many, unless there is none to be had yet.
    pub fn assign(&mut self, worker: usize, workers: usize) -> Option<Job> {
        let others = (workers as u64).saturating_sub(1).max(1);
        Some(Job {
            left_starts: self.starter()? == Player::Left,
            path: self.plan.assign(worker)?,
            least_steps: LEAST_SHARED_STEPS * others * others.div_ceil(MOST_FULLY_INFORMED),
        })
    }

    /// Whether a worker's job no longer matters.
    pub fn is_moot(&self, worker: usize) -> bool {
        self.plan.is_moot(worker)
    }

    /// Gives up the job of a worker that is gone.
    pub fn lose(&mut self, worker: usize) {
        self.plan.finish(worker, &[]);
    }

    /// Takes in what came of a worker's job.
    pub fn receive(
        &mut self,
        session: &mut Session,
        worker: usize,
        report: &JobReport,
        segment: &[u8],
        budget: &Budget,
    ) -> Result<()> {
        self.check_session(session)?;
        let kept = Intake {
            least_steps: LEAST_KEPT_STEPS,
            is_recorded: false,
        };
        absorb(
            &mut self.archive.solver(budget),
            &self.archive_journal,
            segment,
            kept,
        )?;
        let intake = Intake {
            is_recorded: self.is_saved,
            ..kept
        };
        session.with_solver(budget, |solver| {
            absorb(solver, &self.journal, segment, intake)
        })?;

        if self.starter().map(|first| first == Player::Left) != Some(report.left_starts) {
            return Ok(());
        }
        if !report.is_solved {
            self.plan.finish(worker, &report.line);
            return Ok(());
        }
        self.starters.pop();
        self.plan = Plan::new(STEPS_PER_JOB);
        self.skip_easy_starters(session, budget)
    }

    /// The solution, once there is no [starter](Coordinator::starter) left. Unless it is to be
    /// `exact`, it adds to the workers' answer only what is quick to find.
    pub fn solution(
        &self,
        session: &mut Session,
        exact: bool,
        budget: &Budget,
    ) -> Result<Solution> {
        self.check_session(session)?;
        let effort = if exact {
            Effort::Exact
        } else if self.is_hard {
            Effort::Slight
        } else {
            Effort::Modest
        };
        session.with_solver(budget, |solver| {
            Solution::with_effort(solver, &self.game, effort, Style::default())
        })
    }
}
