//! The part of a census that is in view, and the warnings that go with any answer about it.

use std::ops::RangeInclusive;

use rusqlite::params;
use rustc_hash::FxHashMap;
use upstar_game::{Error, Result};

use crate::database::{Database, LARGEST_STORED, StoredSweep};
use crate::table::Table;

/// The part of a census that is looked at.
#[derive(Clone, Debug, Default)]
pub struct View {
    /// The rulesets, or all if there are none.
    pub rulesets: Vec<String>,
    /// The least size. If it is not given, the statistics leave out size 0 and the rest do not.
    pub min_size: Option<u64>,
    /// The largest size.
    pub max_size: Option<u64>,
}

impl View {
    /// Its sizes, within what SQLite can take.
    pub(super) fn sizes(&self) -> RangeInclusive<u64> {
        let least = self.min_size.unwrap_or(0);
        let largest = self.max_size.unwrap_or(u64::MAX);
        least.min(LARGEST_STORED)..=largest.min(LARGEST_STORED)
    }

    pub(super) fn least_size_in_statistics(&self) -> u64 {
        self.min_size.unwrap_or(1)
    }

    /// Its rulesets as the census spells them, oldest first.
    fn rulesets_in(&self, database: &Database) -> Result<Vec<String>> {
        let query = "SELECT ruleset FROM sweeps GROUP BY ruleset ORDER BY MIN(id)";
        let mut names: Vec<String> = database.rows(query, [], |row| row.get(0))?;
        let is_among = |name: &String, names: &[String]| {
            names.iter().any(|other| other.eq_ignore_ascii_case(name))
        };
        if let Some(unknown) = self.rulesets.iter().find(|name| !is_among(name, &names)) {
            return Err(
                Error::input(format!("this census has no ruleset {unknown}"))
                    .with_hint(format!("it has {}", names.join(", "))),
            );
        }
        if !self.rulesets.is_empty() {
            names.retain(|name| is_among(name, &self.rulesets));
        }
        Ok(names)
    }
}

/// How many positions of one ruleset and size have one result.
#[derive(Clone, Copy)]
pub(super) struct Count {
    /// Its index among those in view.
    pub(super) ruleset: usize,
    /// The id of the result.
    pub(super) game: i64,
    pub(super) known: Known,
    pub(super) size: u64,
    pub(super) positions: u64,
}

/// What a census knows of a result.
#[derive(Clone, Copy)]
pub(super) enum Known {
    Short(Form),
    /// A value that no short game has, such as `on` or `loony`.
    OtherValue,
    OnlyOutcome,
}

/// Some measures of a canonical form.
#[derive(Clone, Copy)]
pub(super) struct Form {
    pub(super) birthday: u64,
    pub(super) width: u64,
    pub(super) is_number: bool,
}

impl Count {
    pub(super) fn form(&self) -> Option<Form> {
        match self.known {
            Known::Short(form) => Some(form),
            Known::OtherValue | Known::OnlyOutcome => None,
        }
    }

    pub(super) fn has_value(&self) -> bool {
        !matches!(self.known, Known::OnlyOutcome)
    }

    /// A file of version 1 may hold SQLite's largest integer in place of any larger one.
    fn is_at_limit(&self) -> bool {
        let is_large = |form: Form| form.birthday.max(form.width) == LARGEST_STORED;
        self.size == LARGEST_STORED || self.form().is_some_and(is_large)
    }
}

/// What a position must have to count in an answer.
#[derive(Clone, Copy)]
pub(super) enum Need {
    Outcome,
    Value,
    ShortValue,
}

impl Need {
    fn is_met_by(self, count: &Count) -> bool {
        match self {
            Need::Outcome => true,
            Need::Value => count.has_value(),
            Need::ShortValue => count.form().is_some(),
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Need::Outcome => "an outcome",
            Need::Value => "a value",
            Need::ShortValue => "a short value",
        }
    }
}

/// A census, ready for questions.
pub struct Questions {
    pub(super) database: Database,
    pub(super) view: View,
    pub(super) rulesets: Vec<String>,
    /// In order of size.
    pub(super) counts: Vec<Count>,
}

fn known_by_id(database: &Database) -> Result<FxHashMap<i64, Known>> {
    let query = "SELECT id, birthday, width, is_number, value IS NOT NULL FROM games";
    let rows = database.rows(query, [], |row| {
        let known = match row.get(1)? {
            Some(birthday) => Known::Short(Form {
                birthday,
                width: row.get(2)?,
                is_number: row.get(3)?,
            }),
            None if row.get(4)? => Known::OtherValue,
            None => Known::OnlyOutcome,
        };
        Ok((row.get(0)?, known))
    })?;
    Ok(FxHashMap::from_iter(rows))
}

impl Questions {
    /// Reads the counts that are in view.
    pub fn new(database: Database, view: View) -> Result<Questions> {
        let rulesets = view.rulesets_in(&database)?;
        let query = "
            SELECT game, size, SUM(positions) FROM counts JOIN sweeps ON id = sweep
            WHERE ruleset = ? AND size BETWEEN ? AND ? GROUP BY game, size";
        let sizes = view.sizes();
        let mut counts = Vec::new();
        for (ruleset, name) in rulesets.iter().enumerate() {
            let parameters = params![name, sizes.start(), sizes.end()];
            counts.extend(database.rows(query, parameters, |row| {
                Ok(Count {
                    ruleset,
                    game: row.get(0)?,
                    known: Known::OnlyOutcome,
                    size: row.get(1)?,
                    positions: row.get(2)?,
                })
            })?);
        }
        counts.sort_by_key(|count| count.size);
        // The games are read last, since a sweep that is running may add to both tables.
        let games = known_by_id(&database)?;
        for count in &mut counts {
            if let Some(&known) = games.get(&count.game) {
                count.known = known;
            }
        }
        Ok(Questions {
            database,
            view,
            rulesets,
            counts,
        })
    }

    pub(super) fn counts_of(&self, ruleset: usize) -> impl Iterator<Item = &Count> {
        self.counts.iter().filter(move |c| c.ruleset == ruleset)
    }

    pub(super) fn sweeps(&self) -> Result<Vec<StoredSweep>> {
        let mut sweeps = self.database.sweeps()?;
        sweeps.retain(|sweep| self.rulesets.contains(&sweep.heading.ruleset));
        Ok(sweeps)
    }

    pub(super) fn all_have(&self, need: Need) -> bool {
        self.counts.iter().all(|count| need.is_met_by(count))
    }

    /// It can unless there are positions in view, and none has what is needed.
    pub(super) fn can_answer(&self, need: Need) -> bool {
        self.counts.is_empty() || self.counts.iter().any(|count| need.is_met_by(count))
    }

    /// The table with a warning of whatever makes it less than the whole truth, or else a refusal.
    pub(super) fn qualified(&self, mut table: Table, need: Need) -> Result<Table> {
        let needed = need.noun();
        if !self.can_answer(need) {
            let cause = format!("this question needs {needed}, and no position in view has one");
            return Err(Error::input(cause).with_hint("summary and values give their outcomes"));
        }
        for StoredSweep { id, heading } in self.sweeps()? {
            if !self.database.extent(id)?.is_complete {
                table.note(format!(
                    "The sweep of {} on {} is not complete.",
                    heading.ruleset, heading.family
                ));
            }
        }
        if self.counts.iter().any(Count::is_at_limit) {
            table.note(format!(
                "A size, a birthday or a width of {LARGEST_STORED} may stand for more."
            ));
        }
        for (ruleset, name) in self.rulesets.iter().enumerate() {
            let lacking = self.counts_of(ruleset).filter(|c| !need.is_met_by(c));
            let positions: u64 = lacking.map(|count| count.positions).sum();
            if positions > 0 {
                table.note(format!(
                    "Only positions with {needed} count here, which leaves out {positions} of \
                     {name}."
                ));
            }
        }
        Ok(table)
    }
}
