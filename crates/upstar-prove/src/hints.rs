//! What the engine thinks of a plain position. A wrong hint costs time, and never makes a proof
//! wrong.

use std::sync::LazyLock;

use upstar_check::certificate::{Clock, Count};
use upstar_game::{Game, Referee};
use upstar_rules::{Argument, Arguments, Entry};
use upstar_solve::{Components, Part, Position, Solver};
use upstar_value::{PlayConvention, Player};

use crate::failure::{Failure, Result};
use crate::interner::{PositionInterner, Term, side};
use crate::margins::Target;
use crate::strategy::proof::{Aim, Sum};

static RULESETS: LazyLock<Vec<Entry<Components>>> = LazyLock::new(upstar_library::rulesets);

/// The way to ask the engine about the checker's positions.
#[derive(Clone, Copy)]
pub struct Hints {
    /// Makes a game of a sum as the checker prints it in a claim.
    pub read: fn(&mut Solver, &str) -> upstar_game::Result<Game>,
}

impl Hints {
    /// Whether the engine finds that the aim is missed if the opponent starts. It is false where the
    /// engine cannot be asked.
    pub(crate) fn is_refuted(
        self,
        solver: &mut Solver,
        interner: &PositionInterner,
        sum: &Sum,
        aim: Aim,
    ) -> Result<bool> {
        match interner.convention {
            PlayConvention::Normal => is_sum_refuted(solver, interner, sum, aim),
            PlayConvention::Misere | PlayConvention::Score => Ok(false),
            PlayConvention::Goal => {
                let Some(game) = self.game(solver, interner, &sum.terms)? else {
                    return Ok(false);
                };
                let winner = game.winner(&mut Referee::new(solver), aim.player.opponent())?;
                Ok(!aim.is_met_by(winner))
            }
        }
    }

    /// The same for a target. Remoteness and suspense get no hints, as their proofs must visit most
    /// positions anyway.
    pub(crate) fn falls_short(
        self,
        solver: &mut Solver,
        interner: &PositionInterner,
        terms: &[Term],
        clock: Option<Clock>,
        target: Target,
    ) -> Result<bool> {
        if clock.is_some_and(|clock| clock.count != Count::MovesToWin) {
            return Ok(false);
        }
        let Some(game) = self.game(solver, interner, terms)? else {
            return Ok(false);
        };
        let referee = &mut Referee::new(solver);
        let first = target.holder.opponent();
        let Some(clock) = clock else {
            let conceded = game.margin(referee, first)?;
            return Ok(conceded.is_some_and(|conceded| -conceded < target.margin));
        };
        let is_winner = side(target.holder) == clock.winner;
        let winner: Player = if is_winner { target.holder } else { first };
        Ok(match game.moves_to_win(referee, winner, first)? {
            Some(moves) => clock.worth(side(target.holder)) * (moves as i64) < target.margin,
            None => is_winner,
        })
    }

    fn game(
        self,
        solver: &mut Solver,
        interner: &PositionInterner,
        terms: &[Term],
    ) -> Result<Option<Game>> {
        let mut spellings = Vec::new();
        for &term in terms {
            // Play can reach a position that cannot be typed.
            match interner.spelling(solver, term) {
                Ok(Some(spelling)) => spellings.push(spelling),
                Ok(None) | Err(Failure::Unsupported(_)) => return Ok(None),
                Err(failure) => return Err(failure),
            }
        }
        Ok((self.read)(solver, &spellings.join(" + ")).ok())
    }
}

fn is_sum_refuted(
    solver: &mut Solver,
    interner: &PositionInterner,
    sum: &Sum,
    aim: Aim,
) -> Result<bool> {
    let parts = sum.terms.iter().map(|&term| engine_part(interner, term));
    let Some(mut parts) = parts.collect::<Option<Vec<Part>>>() else {
        return Ok(false);
    };
    parts.push(Part::from_value(sum.value));
    Ok(Position { parts }.wins(solver, aim.player.opponent())?)
}

/// The engine's position, for those rulesets that take the checker's text as their one argument.
fn engine_part(interner: &PositionInterner, term: Term) -> Option<Part> {
    let name = &interner.ruleset_of(term.position).name;
    let entry = RULESETS.iter().find(|entry| {
        entry.name == name
            && entry
                .signatures
                .iter()
                .any(|signature| signature.len() == 1)
    })?;
    let text = Argument::Text(interner.position(term.position).to_string());
    let setup = (entry.build)(Arguments(&[text])).ok()?;
    let mut part = Part::from_setup("", setup);
    part.negated = term.negated;
    Some(part)
}
