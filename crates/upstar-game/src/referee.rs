//! What is remembered while a game is followed move by move.

use upstar_solve::{Misere, Position, Shape, Solver};
use upstar_value::{Worker, Working};

use crate::error::Result;

/// Answers questions about the positions of a game. What one question finds serves the next.
pub struct Referee<'a, 's> {
    /// The search of whole sums, which also numbers their components.
    whole_sums: Misere<'a, 's>,
}

impl<'a, 's> Referee<'a, 's> {
    /// A referee who knows only what the solver does.
    pub fn new(solver: &'a mut Solver<'s>) -> Self {
        Referee {
            whole_sums: Misere::new(solver),
        }
    }

    /// The solver.
    pub fn solver(&mut self) -> &mut Solver<'s> {
        self.whole_sums.solver()
    }

    /// The search for misère play, with all that it has found.
    pub fn misere(&mut self) -> &mut Misere<'a, 's> {
        &mut self.whole_sums
    }

    /// See [`Misere::pairs`].
    pub fn pairs(&mut self, position: &Position) -> Option<usize> {
        self.whole_sums.pairs(position)
    }

    pub(crate) fn shape_of(&mut self, position: &Position) -> Result<Shape> {
        Ok(self.whole_sums.shape(position)?)
    }

    /// Runs optional work, and gives `None` if it takes more than `steps` or outgrows a fixed limit.
    pub fn attempt<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let finished = Working::attempt(self, steps, |referee| match work(referee) {
            Ok(found) => Ok(Ok(found)),
            Err(error) => match error.halt() {
                Some(halt) => Err(halt),
                None => Ok(Err(error)),
            },
        })?;
        finished.transpose()
    }
}

impl<'s> Working<'s> for Referee<'_, 's> {
    fn worker(&mut self) -> &mut Worker<'s> {
        self.whole_sums.worker()
    }
}
