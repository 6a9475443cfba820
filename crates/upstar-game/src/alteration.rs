//! Changes of rules that apply to any position.

use upstar_solve::{Part, Position, Solver, Variant};

use crate::error::{Error, Result};
use crate::kind::Game;

/// A change that can be made to a position, or to every position of a ruleset.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alteration {
    /// Other moves.
    Variant(Variant),
    /// Each player gets the other's moves.
    Swap,
    /// The last player to move loses.
    Misere,
}

impl Alteration {
    /// The most changes that are made to one position or ruleset.
    pub const MOST: usize = 16;

    /// The name of its function.
    pub fn name(self) -> &'static str {
        match self {
            Alteration::Variant(Variant::Impartial) => "impartial",
            Alteration::Variant(Variant::AllSmall) => "all_small",
            Alteration::Swap => "swap_colours",
            Alteration::Misere => "misere",
        }
    }

    /// The changed game.
    pub fn apply(self, solver: &mut Solver, game: &Game) -> Result<Game> {
        let Some(position) = game.position() else {
            return match self {
                Alteration::Swap => game.negative(solver),
                _ if game.as_positional().is_some() => Err(game.mismatch(WON_BY_MOVING_LAST)),
                _ => {
                    Err(game
                        .mismatch("a position in which the players move in turn until play ends"))
                }
            };
        };
        match self {
            Alteration::Swap => Ok(Game::under(game.convention(), position.negative(solver)?)),
            Alteration::Misere if game.is_misere() => Err(Alteration::misere_already()),
            _ if position.parts.iter().any(|part| part.label.is_none()) => Err(self.needs_moves()),
            _ if !position.parts.iter().all(Part::has_all_moves) => Err(Error::input(format!(
                "{} needs every move, and this position leaves out those that are bad under \
                 normal play",
                self.subject()
            ))),
            Alteration::Misere => Ok(Game::misere(position.clone())),
            Alteration::Variant(variant) => {
                let varied = self.vary(solver, position, variant)?;
                Ok(Game::under(game.convention(), varied))
            }
        }
    }

    /// The error for asking misère play twice.
    pub fn misere_already() -> Error {
        Error::input("this is under misère play already")
    }

    /// Its name as the subject of a sentence.
    fn subject(self) -> String {
        match self {
            Alteration::Misere => "misère play".into(),
            _ => format!("{}(…)", self.name()),
        }
    }

    /// The error for changing a bare value.
    pub fn needs_moves(self) -> Error {
        let what = self.subject();
        Error::input(format!(
            "{what} needs the moves themselves, and a value has been simplified under normal play"
        ))
        .with_hint("write the game as a position, like nim(2) or form(\"{0,*|0,*}\")")
    }

    fn vary(self, solver: &mut Solver, position: &Position, variant: Variant) -> Result<Position> {
        if variant == Variant::AllSmall && position.parts.len() > 1 && !position.is_impartial() {
            return Err(Error::input(
                "all_small takes one position, since the variant of a sum is not the sum of the \
                 variants",
            )
            .with_hint("write all_small(G) + all_small(H)"));
        }
        let mut parts = Vec::new();
        for part in &position.parts {
            let original = part.label.as_deref().unwrap_or_default();
            let label = format!("{}({original})", self.name());
            if usize::from(part.variation_count) >= Alteration::MOST {
                let most = Alteration::MOST;
                let cause = format!("a position is changed at most {most} times");
                return Err(Error::too_large(cause));
            }
            solver.handle(label.len())?;
            parts.push(part.varied(solver, variant, &label)?);
        }
        Ok(Position { parts })
    }
}

/// What a change of rules needs, for a message.
pub const WON_BY_MOVING_LAST: &str = "a position or a ruleset of a game that is won by moving last";
