//! Testing what a census holds against the rules, before a sweep builds on it.

use std::collections::BTreeMap;

use rusqlite::params;
use upstar_solve::Solver;

use crate::database::{self, Database, Heading};
use crate::family::{Family, Stratum};
use crate::{Error, Failure, Ruleset, legal, value_text};

/// So many of the smallest examples are solved again, and as many of the rest.
const RECHECKED_EXAMPLES: usize = 200;
/// So many batches with illegal positions are looked through again.
const RECHECKED_BATCHES: usize = 8;

/// Whether a ruleset's moves can change while its text does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mutability {
    /// They are built in, or all in the text.
    Fixed,
    /// They are a program's, whose author promises that they do not. Some examples are solved again.
    PromisedFixed,
    /// They are a program's. Every position of the sweep is solved again.
    MayChange,
}

/// How many positions have each size and value.
type Counts = BTreeMap<(u64, String), u64>;

pub(crate) struct Recheck<'a, E> {
    pub(crate) database: &'a Database,
    pub(crate) heading: &'a Heading,
    pub(crate) family: &'a Family,
    pub(crate) ruleset: Ruleset<'a, E>,
}

impl<E: Error> Recheck<'_, E> {
    /// Fails if what is stored for this ruleset is not what its rules give.
    pub(crate) fn run(
        &self,
        solver: &mut Solver,
        strata: &[Stratum],
        mutability: Mutability,
    ) -> Result<(), E> {
        if mutability != Mutability::Fixed {
            self.examples(solver)?;
        }
        let is_same = |known: &Heading| {
            known.ruleset == self.heading.ruleset && known.family == self.heading.family
        };
        let Some((sweep, _)) = self
            .database
            .sweeps()?
            .into_iter()
            .find(|(_, known)| is_same(known))
        else {
            return Ok(());
        };
        self.illegal_positions(solver, sweep, strata)?;
        if mutability == Mutability::MayChange {
            self.all_counts(solver, sweep)
        } else {
            Ok(())
        }
    }

    fn other_rules(&self, difference: &str) -> E {
        let file = self.database.path.display();
        let cause = format!(
            "{file} has {} already, with other rules: {difference}",
            self.heading.ruleset
        );
        Failure::hinted(cause, database::RENAME).into()
    }

    fn examples(&self, solver: &mut Solver) -> Result<(), E> {
        let stored: Vec<(String, String)> = self.database.rows(
            "SELECT example, value FROM census_counts WHERE ruleset = ? ORDER BY size, example",
            [&self.heading.ruleset],
            |row| row.try_into(),
        )?;
        let (smallest, rest) = stored.split_at(stored.len().min(RECHECKED_EXAMPLES));
        let others = rest
            .iter()
            .rev()
            .step_by(rest.len() / RECHECKED_EXAMPLES + 1);
        for (text, value) in smallest.iter().chain(others) {
            let now = match legal(self.family.position(solver, self.ruleset, text), text)? {
                Some(position) => position.value(solver).and_then(|g| value_text(solver, g))?,
                None => "illegal".into(),
            };
            if now != *value {
                return Err(
                    self.other_rules(&format!("{text} was {value:.40}, and is now {now:.40}"))
                );
            }
        }
        Ok(())
    }

    /// A file of version 1 may count a position as illegal where its rules have a mistake. This meets the
    /// mistake again.
    fn illegal_positions(
        &self,
        solver: &mut Solver,
        sweep: i64,
        strata: &[Stratum],
    ) -> Result<(), E> {
        let batches: Vec<(u64, u64, u64)> = self.database.rows(
            "SELECT stratum, first, count FROM batches WHERE sweep = ? AND illegal > 0 ORDER BY 1, 2 LIMIT ?",
            params![sweep, RECHECKED_BATCHES],
            |row| row.try_into(),
        )?;
        for (number, first, count) in batches {
            let Some(stratum) = strata.iter().find(|stratum| stratum.number == number) else {
                continue;
            };
            for index in first..stratum.count.min(first + count) {
                solver.spend(32)?;
                self.family.numbered(solver, self.ruleset, stratum, index)?;
            }
        }
        Ok(())
    }

    fn all_counts(&self, solver: &mut Solver, sweep: i64) -> Result<(), E> {
        let stored = self.database.rows(
            "SELECT size, value, positions FROM counts JOIN games ON id = game WHERE sweep = ?",
            [sweep],
            |row| Ok(((row.get(0)?, row.get(1)?), row.get(2)?)),
        )?;
        let numbers: Vec<u64> = self.database.rows(
            "SELECT DISTINCT stratum FROM batches WHERE sweep = ?",
            [sweep],
            |row| row.get(0),
        )?;
        let mut found = Counts::new();
        for number in numbers {
            let stratum = self.family.stratum::<E>(solver, number)?;
            for index in self.database.done(sweep, number)?.into_iter().flatten() {
                solver.spend(32)?;
                let Some(member) = self
                    .family
                    .numbered(solver, self.ruleset, &stratum, index)?
                else {
                    continue;
                };
                let g = member.position.value(solver)?;
                *found
                    .entry((member.size, value_text(solver, g)?))
                    .or_default() += 1;
            }
        }
        match found == Counts::from_iter(stored) {
            true => Ok(()),
            false => Err(self.other_rules("some of its positions now have other values")),
        }
    }
}
