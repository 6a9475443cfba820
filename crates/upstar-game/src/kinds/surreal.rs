//! Numbers that no short game equals, such as 1/3 and omega.

use dashu_ratio::RBig;
use upstar_solve::Solver;
use upstar_value::{Dyadic, Notation, PlayConvention, Player, Surreal, Value, Worker};

use crate::error::{Error, Result};
use crate::kind::{Description, Game, Kind, Successor};
use crate::referee::Referee;
use crate::scene::{Identity, PartView};
use crate::wording::number_description;

/// It has infinitely many options, so its moves are not listed.
#[derive(Clone)]
struct SurrealNumber(Surreal);

impl Game {
    /// A rational as a game. It is short if its denominator is a power of two.
    pub fn from_rational(solver: &mut Solver, x: &RBig) -> Result<Game> {
        solver.handle(upstar_value::rational_bytes(x))?;
        Ok(match Dyadic::from_rational(x) {
            Some(x) => Game::from_value(Value::number(solver.store().num(&x))),
            None => Game::surreal(x.clone().into()),
        })
    }

    /// A surreal number as a game.
    pub fn surreal(x: Surreal) -> Game {
        Game::new(SurrealNumber(x))
    }

    /// The number, if it was made as a surreal number.
    pub fn as_surreal(&self) -> Option<&Surreal> {
        self.downcast().map(|SurrealNumber(x)| x)
    }
}

impl Kind for SurrealNumber {
    fn convention(&self) -> PlayConvention {
        PlayConvention::Normal
    }

    fn description(&self) -> Description {
        Description {
            noun: "a surreal number that is not rational",
            hint: Some(
                "it can be compared with any short game, but mixes in sums and products only with \
                 numbers",
            ),
        }
    }

    fn parts(&self) -> Vec<PartView> {
        vec![PartView::default()]
    }

    fn part_state(&self, solver: &mut Solver, _: usize) -> Result<String> {
        Ok(self.0.text(solver, Notation::Ascii)?)
    }

    fn part_rules(&self, _: usize) -> Vec<String> {
        Vec::new()
    }

    fn has_moves(&self, _: &mut Solver) -> Result<bool> {
        Ok(false)
    }

    fn why_no_moves(&self) -> Option<&'static str> {
        Some(
            "This number is the value of no short game. It has infinitely many options, so they \
             cannot be listed.",
        )
    }

    fn moves(&self, _: &mut Referee, _: Player) -> Result<Vec<Successor>> {
        Err(match self.0.as_rational() {
            Some(_) => self.not_short(),
            None => self.mismatch("a position with moves"),
        })
    }

    fn identity(&self, referee: &mut Referee) -> Result<Identity> {
        let text = self.part_state(referee.solver(), 0)?;
        Ok(Identity::from_bytes(text.into_bytes()))
    }

    fn winner(&self, _: &mut Referee, first: Player) -> Result<Option<Player>> {
        Ok(Some(match self.0.cmp(&Surreal::default()) {
            std::cmp::Ordering::Greater => Player::Left,
            std::cmp::Ordering::Less => Player::Right,
            std::cmp::Ordering::Equal => first.opponent(),
        }))
    }

    fn value_text(&self, solver: &mut Solver, notation: Notation) -> Result<Option<String>> {
        Ok(Some(self.0.text(solver, notation)?))
    }

    fn negative(&self, _: &mut Worker) -> Result<Game> {
        Ok(Game::surreal(-&self.0))
    }

    fn not_short(&self) -> Error {
        let Some(x) = self.0.as_rational() else {
            return self.mismatch("a short game");
        };
        let number = number_description(&x);
        Error::input(format!("{number} is not the value of any short game"))
            .with_hint("in a game, a number's denominator is a power of two")
    }

    fn with_note(&self, _: usize, _: &str) -> Game {
        Game::new(self.clone())
    }

    fn footprint(&self) -> usize {
        self.0.footprint()
    }
}
