//! Positions that a program puts together.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Neg, Sub};
use std::sync::Arc;

use upstar_api::embedding::StoredGame;
use upstar_game::{Alteration, Error, Result};
use upstar_solve::{Part, Solver};
use upstar_value::{PlayConvention, Working};

use crate::ruleset::{Ruleset, compiled};

/// A position of a [`Ruleset`] or of a built-in game, or a sum of such positions.
///
/// Unlike a [`Game`](crate::Game) it keeps its moves, and nothing is computed until a
/// [`Calculator`](crate::Calculator) is asked about it. So a sum of parts that do not mix is refused
/// only then. It is cheap to clone.
///
/// ```
/// use upstar::{Calculator, Outcome, Position};
///
/// let board: Position = "domineering(4, 4)".parse()?;
/// let heap: Position = "nim(1)".parse()?;
/// let mut calculator = Calculator::new();
/// assert_eq!(calculator.outcome(&(board.clone() - board))?, Outcome::Previous);
/// assert_eq!(calculator.outcome(&(heap.clone() + heap).misere())?, Outcome::Next);
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Position {
    terms: Vec<Term>,
}

#[derive(Clone)]
struct Term {
    source: Source,
    negated: bool,
    /// How many times misère play has been asked for. Twice is an error.
    misere_count: u8,
}

#[derive(Clone)]
enum Source {
    /// A position of a program's own rules, which have yet to be vetted.
    Own(Arc<Result<Part>>),
    Stored(StoredGame),
}

impl Position {
    /// A position of a ruleset.
    pub fn new<R: Ruleset>(rules: &R, position: &R::Position) -> Position {
        Position::of(Source::Own(Arc::new(compiled::part(rules, position))))
    }

    /// The same position, played so that the last player to move loses.
    #[must_use]
    pub fn misere(mut self) -> Position {
        if self.terms.is_empty() {
            self = Position::of(Source::Own(Arc::new(Ok(empty_part()))));
        }
        for term in &mut self.terms {
            term.misere_count = term.misere_count.saturating_add(1);
        }
        self
    }

    pub(crate) fn stored(game: StoredGame) -> Position {
        Position::of(Source::Stored(game))
    }

    fn of(source: Source) -> Position {
        let term = Term {
            source,
            negated: false,
            misere_count: 0,
        };
        Position { terms: vec![term] }
    }

    /// The game that it is, in the store of `solver`.
    pub(crate) fn to_game(&self, solver: &mut Solver) -> Result<upstar_game::Game> {
        let mut games = Vec::new();
        for term in &self.terms {
            solver.worker().spend(1)?;
            games.push(term.to_game(solver)?);
        }
        match &games[..] {
            [only] => Ok(only.clone()),
            _ => upstar_game::sum(solver, &games),
        }
    }
}

/// A game in which nobody can move.
fn empty_part() -> Part {
    let no_moves = upstar_rules::heap::HeapRules::default();
    Part::from_heap("0", Arc::new(no_moves), 0)
}

impl Term {
    fn to_game(&self, solver: &mut Solver) -> Result<upstar_game::Game> {
        let mut game = match &self.source {
            Source::Own(part) => {
                let position = Result::clone(part)?.into();
                upstar_game::Game::vetted(solver, position, PlayConvention::Normal)?
            }
            Source::Stored(stored) => stored.import(solver)?,
        };
        if self.negated {
            game = Alteration::Swap.apply(solver, &game)?;
        }
        for _ in 0..self.misere_count {
            game = Alteration::Misere.apply(solver, &game)?;
        }
        Ok(game)
    }
}

/// The labels of its parts.
impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = |term: &Term| {
            let label = match &term.source {
                Source::Own(part) => match &**part {
                    Ok(part) => part.label.as_deref().map(String::from),
                    Err(error) => Some(Error::to_string(error)),
                },
                Source::Stored(stored) => stored.label(),
            };
            let sign = if term.negated { "-" } else { "" };
            let note = if term.misere_count > 0 {
                ", misère"
            } else {
                ""
            };
            format!("{sign}{}{note}", label.as_deref().unwrap_or("a value"))
        };
        f.debug_list()
            .entries(self.terms.iter().map(label))
            .finish()
    }
}

/// The disjunctive sum: a move is one move in one of the parts.
impl Add for Position {
    type Output = Position;

    fn add(mut self, other: Position) -> Position {
        self.terms.extend(other.terms);
        self
    }
}

/// The position in which each player has the other's moves.
impl Neg for Position {
    type Output = Position;

    fn neg(mut self) -> Position {
        for term in &mut self.terms {
            term.negated = !term.negated;
        }
        self
    }
}

impl Sub for Position {
    type Output = Position;

    fn sub(self, other: Position) -> Position {
        self.add(-other)
    }
}

impl Sum for Position {
    fn sum<I: Iterator<Item = Position>>(positions: I) -> Position {
        positions.fold(Position::default(), Position::add)
    }
}
