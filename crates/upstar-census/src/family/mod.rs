//! Families of positions of one ruleset.

mod numbering;
mod request;
mod shapes;
mod size;
mod spelling;

use std::ops::ControlFlow;

use upstar_game::{Game, Result};
use upstar_solve::Solver;

use crate::medium::{Medium, Probe};
use crate::ruleset::{Rules, Setting, legal, placed, unless_refused};

use numbering::Sample;
pub(crate) use numbering::{Numbering, Stratum, split_mix};
pub use request::{FamilyKind, FamilySpec};
pub(crate) use size::size;

/// The steps for making a position, so that a long run of trivial ones still meets its limits.
pub(crate) const STEPS_PER_POSITION: u64 = 32;

/// Some positions of one ruleset.
pub struct Family<'a> {
    pub(crate) rules: Rules<'a>,
    pub(crate) numbering: Numbering,
    probe: Game,
}

/// A position of a family.
pub struct Member {
    /// What the ruleset read.
    pub text: String,
    /// Its squares, vertices or counters, as `docs/census.md` defines them.
    pub size: u64,
    /// The position.
    pub game: Game,
}

impl<'a> Family<'a> {
    /// Settles what the ruleset's positions look like, by trying some.
    pub fn new(solver: &mut Solver, rules: Rules<'a>, request: &FamilySpec) -> Result<Family<'a>> {
        let mut probe = Probe::new(solver, rules)?;
        if probe.medium == Medium::Graph
            && matches!(request.kind, FamilyKind::Board(..))
            && let Some(on_dots) = Probe::on_dots(solver, rules)?
        {
            probe = on_dots;
        }
        request.check(probe.medium)?;
        let mut family = Family {
            rules,
            numbering: Numbering {
                kind: request.kind.clone(),
                medium: probe.medium,
                letters: request.alphabet(solver, rules, probe.medium)?,
                sample: request.sample.map(|(count, seed)| Sample { count, seed }),
            },
            probe: probe.game,
        };
        if let FamilyKind::List(list) = &request.kind {
            let mut is_position =
                |text: &str| Ok(unless_refused(family.game(solver, text))?.is_some());
            let resolved = list.resolved(probe.medium, &mut is_position)?;
            family.numbering.kind = FamilyKind::List(resolved.into());
        }
        Ok(family)
    }

    /// Some position of the ruleset. Where play may be endless, others can be of another kind.
    pub fn probe(&self) -> &Game {
        &self.probe
    }

    /// The position with this text. For a game on a board, numbers are the sides of an empty one.
    pub(crate) fn game(&self, solver: &mut Solver, text: &str) -> Result<Game> {
        let takes_numbers = !matches!(self.numbering.medium, Medium::Graph | Medium::Stalk);
        match whole_numbers(text) {
            Some(numbers) if takes_numbers => self.rules.apply(solver, Setting::Numbers(&numbers)),
            _ => self.rules.apply(solver, Setting::Text(text)),
        }
    }

    /// A numbered position, or none if the ruleset forbids it. That is an error if the user listed
    /// it.
    pub(crate) fn member(
        &self,
        solver: &mut Solver,
        stratum: &Stratum,
        index: u64,
    ) -> Result<Option<Member>> {
        solver.spend(STEPS_PER_POSITION)?;
        let text = self.numbering.text(stratum, index);
        let made = self.game(solver, &text);
        let game = if let FamilyKind::List(list) = &self.numbering.kind {
            let line = list.entries[index as usize].line;
            made.map_err(|error| placed(error, &format!("line {line} of the list")))?
        } else if let Some(game) = legal(made, &text)? {
            game
        } else {
            return Ok(None);
        };
        let size = match self.numbering.common_size(stratum.number) {
            Some(size) => size,
            None => size(&game)?,
        };
        Ok(Some(Member { text, size, game }))
    }

    /// Visits every legal position in order, and returns how many illegal ones it passed. Once a
    /// visit breaks, only the rest of that stratum is visited.
    pub(crate) fn each(
        &self,
        solver: &mut Solver,
        visit: &mut dyn FnMut(&mut Solver, Member) -> Result<ControlFlow<()>>,
    ) -> Result<u64> {
        let mut illegal = 0;
        for number in self.numbering.strata() {
            let stratum = self.numbering.stratum(solver, number)?;
            let mut is_last = false;
            for index in 0..stratum.count {
                match self.member(solver, &stratum, index)? {
                    Some(member) => is_last |= visit(solver, member)?.is_break(),
                    None => illegal += 1,
                }
            }
            if is_last {
                break;
            }
        }
        Ok(illegal)
    }
}

/// The numbers in a text that has some, and nothing else but commas and spaces.
fn whole_numbers(text: &str) -> Option<Vec<u64>> {
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    let numbers: Vec<u64> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    (!numbers.is_empty()).then_some(numbers)
}
