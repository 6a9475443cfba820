//! A worker's end.

use std::sync::Arc;

use upstar_game::{Game, Referee, Result};
use upstar_solve::Engine;
use upstar_solve::journal::{Decoder, Intake, Journal};
use upstar_solve::plumbing::Steering;
use upstar_value::{Budget, Halt};

use super::{Job, JobReport, PartOrder, absorb};
use crate::proof::{CertificateOutput, HeldText};
use crate::session::Session;

/// One worker's tables for one game. They last from job to job.
pub struct Helper {
    engine: Engine,
    journal: Arc<Journal>,
    game: Game,
    /// The moves in hand when the last job ended.
    last_line: Vec<u64>,
    /// Those of all its jobs.
    steps: u64,
}

impl Helper {
    /// Takes over the engine of a session, for the game that an expression makes there.
    pub fn new(session: &mut Session, expression: &str, budget: &Budget) -> Result<Helper> {
        let game = session.on_expression(expression, budget, |evaluator, tree, root| {
            evaluator.position(tree, root)
        })?;
        let mut engine = std::mem::take(session).engine;
        Ok(Helper {
            journal: engine.begin_journal(u64::MAX),
            engine,
            game,
            last_line: Vec::new(),
            steps: 0,
        })
    }

    /// The bytes held in tables and values.
    pub fn memory(&self) -> usize {
        self.engine.store().meter().used()
    }

    /// Takes in results from elsewhere.
    pub fn learn(&mut self, segment: &[u8], budget: &Budget) -> Result<()> {
        let solver = &mut self.engine.solver(budget);
        absorb(solver, &self.journal, segment, Intake::ALL)
    }

    /// Searches until the job is done, the budget's time is up, or it is cancelled.
    pub fn work(&mut self, job: &Job, budget: &Budget) -> Result<JobReport> {
        self.journal.set_least_steps(job.least_steps);
        let steering = Steering::along(job.path.clone(), self.steps);
        let mut solver = self.engine.solver(budget);
        solver.steering = Some(&steering);
        let is_solved = match Referee::new(&mut solver).winner(&self.game, job.first()) {
            Ok(_) => true,
            Err(error) if matches!(error.halt(), Some(Halt::Time | Halt::Interrupted)) => false,
            Err(error) => return Err(error),
        };
        self.steps += solver.steps();
        let line = steering.line();
        let in_hand = Vec::from_iter(line.iter().filter_map(|fork| fork.open.first().copied()));
        let is_stuck = !is_solved && !steering.is_done() && in_hand == self.last_line;
        self.last_line = in_hand;
        Ok(JobReport {
            left_starts: job.left_starts,
            is_solved,
            line,
            is_stuck,
        })
    }

    /// The text of one part of a certificate about the game.
    pub fn write_part(&mut self, order: &PartOrder, budget: &Budget) -> Result<String> {
        // Nobody is waiting for its results any more.
        self.journal.set_least_steps(u64::MAX);
        let mut held = HeldText::within(budget);
        let sink = &mut |lines: &str| held.append(lines);
        upstar_prove::write_part(&mut self.engine.solver(budget), &self.game, order, sink)?;
        Ok(held.text)
    }

    /// The results that it has found since it was last asked.
    pub fn take_segment(&mut self) -> Vec<u8> {
        let encoder = &mut self.journal.encoder(Decoder::default());
        self.journal.take_segment(encoder)
    }
}
