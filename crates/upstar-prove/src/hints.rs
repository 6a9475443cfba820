//! What the engine thinks of a plain position. A wrong hint costs time, and never makes a proof wrong.

use std::sync::LazyLock;

use upstar_rules::goal::GOAL_GAMES;
use upstar_rules::{Argument, Arguments, Entry};
use upstar_solve::{Components, Part, Position, Solver};
use upstar_value::{PlayConvention, Player};

use crate::Result;
use crate::interner::{PositionInterner, Term};
use crate::strategy::{Aim, Sum};

static RULESETS: LazyLock<Vec<Entry<Components>>> = LazyLock::new(upstar_library::rulesets);

/// The engine's position, for those rulesets that read the checker's text as it is.
fn part(interner: &PositionInterner, term: Term) -> Option<Part> {
    let place = interner.place(term.position);
    let is_it = |entry: &&Entry<Components>| {
        entry.name == interner.rulesets[place.ruleset].name
            && entry
                .signatures
                .iter()
                .any(|signature| signature.len() == 1)
    };
    let setup = (RULESETS.iter().find(is_it)?.build)(Arguments(&[Argument::Text(
        place.position.to_string(),
    )]))
    .ok()?;
    let mut part = Part::from_setup("", setup);
    part.negated = term.negated;
    Some(part)
}

/// Whether the aim can be achieved if the opponent starts, where the engine can be asked.
pub(crate) fn is_held(
    solver: &mut Solver,
    interner: &PositionInterner,
    sum: &Sum,
    aim: Aim,
) -> Result<Option<bool>> {
    let mover = aim.player.opponent();
    match interner.ending {
        PlayConvention::Misere => Ok(None),
        PlayConvention::Normal => {
            let parts = sum
                .terms
                .iter()
                .map(|&term| part(interner, term))
                .chain([Some(Part::from_value(sum.value))])
                .collect::<Option<_>>();
            parts
                .map(|parts| Ok(!Position { parts }.wins(solver, mover)?))
                .transpose()
        }
        PlayConvention::Goal | PlayConvention::Score => {
            let place = interner.place(sum.terms[0].position);
            let mut words = interner.rulesets[place.ruleset].name.split(' ');
            let entry = words
                .next()
                .and_then(|name| GOAL_GAMES.iter().find(|entry| entry.name == name));
            let arguments: Vec<Argument> = words
                .filter_map(|word| word.parse().ok().map(Argument::Whole))
                .chain([Argument::Text(place.position.to_string())])
                .collect();
            let contest = entry.and_then(|entry| (entry.build)(Arguments(&arguments)).ok());
            contest
                .map(|contest| Ok(aim.is_met_by(solver.positional_winner(&contest, mover)?)))
                .transpose()
        }
    }
}

impl Aim {
    pub(crate) fn is_met_by(self, winner: Option<Player>) -> bool {
        winner.map_or(!self.must_win, |winner| winner == self.player)
    }
}
