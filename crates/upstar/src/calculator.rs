//! The calculator, for programs.

use std::fmt;

use upstar_api::{Effort, Session, Style};
use upstar_value::Budget;

use crate::{Error, Game, Limits, Notation, Solution};

/// Runs the expression language of the `upstar` command.
///
/// It keeps names and solved positions from one request to the next. A request that fails leaves
/// the names as they were. Solved positions are dropped when memory runs short, or with the
/// calculator.
///
/// ```
/// let mut calculator = upstar::Calculator::new();
/// calculator.eval("strip(n) = domineering(2, n)")?;
/// let outcomes = calculator.eval("[outcome(strip(n)) for n in 1..4]")?;
/// assert_eq!(outcomes.as_deref(), Some("[L, N, N, R]"));
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Default)]
pub struct Calculator {
    session: Session,
    limits: Limits,
    style: Style,
}

impl Calculator {
    /// A calculator with the default [`Limits`].
    pub fn new() -> Calculator {
        Calculator::default()
    }

    /// A calculator with these limits on each request.
    pub fn with_limits(limits: Limits) -> Calculator {
        Calculator {
            limits,
            ..Calculator::default()
        }
    }

    /// Changes the limits of later requests.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Changes how later results are written.
    pub fn set_notation(&mut self, notation: Notation) {
        self.style.notation = notation;
    }

    /// Runs one request under the limits. What the session holds already counts against them.
    fn run<T>(
        &mut self,
        request: impl FnOnce(&mut Session, Style, &Budget) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.limits.held = self.session.memory();
        self.limits.run(&|_, _| {}, |budget| {
            request(&mut self.session, self.style, budget)
        })
    }

    /// Runs one statement, and gives the text of its result. A definition or a comment has none.
    pub fn eval(&mut self, statement: &str) -> Result<Option<String>, Error> {
        let answer =
            self.run(|session, style, budget| session.execute(statement, style, budget))?;
        Ok(answer.map(|answer| answer.text))
    }

    /// The canonical value of an expression.
    ///
    /// ```
    /// let g = upstar::Calculator::new().game("clobber(\"xxo\") + *")?;
    /// assert_eq!(g.to_string(), "^*");
    /// # Ok::<(), upstar::Error>(())
    /// ```
    pub fn game(&mut self, expression: &str) -> Result<Game, Error> {
        self.run(|session, _, budget| {
            session.value(expression, budget, |store, value| {
                Game::import(store, value, budget)
            })
        })
    }

    /// Who wins a sum of positions and values, by how much, and with which moves.
    ///
    /// The value and the list of moves are left out of the [`Solution`] if they would take more
    /// than some seconds.
    pub fn solve(&mut self, expression: &str) -> Result<Solution, Error> {
        self.run(|session, style, budget| session.solve(expression, Effort::Modest, style, budget))
    }

    /// Frees the solved positions and every value that no name holds.
    pub fn release_memory(&mut self) -> Result<(), Error> {
        self.run(|session, _, budget| session.release_memory(budget))
    }
}

impl fmt::Debug for Calculator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Calculator")
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
