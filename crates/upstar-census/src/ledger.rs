//! What a sweep has found, and saving it in the census.

use std::collections::hash_map::Entry;
use std::ops::Range;
use std::time::{Duration, Instant};

use rusqlite::{OptionalExtension, Transaction, params};
use rustc_hash::FxHashMap;
use upstar_solve::Solver;
use upstar_value::{Player, Value};

use crate::database::{Database, LARGEST_STORED, ON_CONFLICT_ADD, Wait};
use crate::{Error, Failure};

/// The least time between two saves. If saving is slow, it is done more rarely.
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// The same number, unless a census cannot hold it.
pub(crate) fn stored(number: impl TryInto<u64>, what: &str) -> Result<u64, Failure> {
    let number = number
        .try_into()
        .ok()
        .filter(|&number| number <= LARGEST_STORED);
    number.ok_or_else(|| {
        Failure::Limit(format!(
            "a census holds only a {what} that is less than 2^63"
        ))
    })
}

/// What is stored of a value.
pub(crate) struct Facts {
    text: String,
    birthday: u64,
    width: u64,
    outcome: String,
    /// The mean and the temperature, exactly and roughly.
    heat: [(String, f64); 2],
}

impl Facts {
    pub(crate) fn new<E: Error>(solver: &mut Solver, g: Value) -> Result<Facts, E> {
        let store = solver.store();
        let width = match store.as_up_star(g) {
            Some((_, rest)) if rest.ups == 0 && rest.star > 0 => {
                stored(2 * u128::from(rest.star), "width")?
            }
            _ => {
                (solver.options(g, Player::Left)?.len() + solver.options(g, Player::Right)?.len())
                    as u64
            }
        };
        let heat = [solver.mean(g)?, solver.temperature(g)?].map(|x| {
            (
                store.dyadic(x).to_string(),
                store.dyadic(x).to_rational().to_f64().value(),
            )
        });
        Ok(Facts {
            text: crate::value_text(solver, g)?,
            birthday: stored(solver.birthday(g)?, "birthday")?,
            width,
            outcome: store.outcome(g).to_string(),
            heat,
        })
    }

    fn save(&self, transaction: &Transaction, is_number: bool) -> rusqlite::Result<i64> {
        let Facts {
            text,
            birthday,
            width,
            outcome,
            heat: [mean, temperature],
        } = self;
        match transaction
            .prepare_cached("SELECT id FROM games WHERE value = ?")?
            .query_row([text], |row| row.get(0))
            .optional()?
        {
            Some(number) => Ok(number),
            None => transaction
                .prepare_cached("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?
                .insert(params![
                    text,
                    birthday,
                    width,
                    outcome,
                    is_number,
                    mean.0,
                    temperature.0,
                    mean.1,
                    temperature.1
                ]),
        }
    }
}

/// The results of some batches.
#[derive(Default)]
pub(crate) struct Tally {
    /// The stratum, the numbers of the positions, and how many were illegal.
    pub(crate) batches: Vec<(u64, Range<u64>, u64)>,
    /// For each value and size, the count and the first example.
    pub(crate) counts: FxHashMap<(Value, u64), (u64, String)>,
    pub(crate) positions: Vec<(u64, String, Value)>,
    pub(crate) facts: FxHashMap<Value, Facts>,
}

impl Tally {
    pub(crate) fn count(&mut self, key: (Value, u64), count: u64, example: String) {
        match self.counts.entry(key) {
            Entry::Vacant(entry) => drop(entry.insert((count, example))),
            Entry::Occupied(entry) => {
                let (total, first) = entry.into_mut();
                *total += count;
                if example < *first {
                    *first = example;
                }
            }
        }
    }

    /// Adds another's results.
    pub(crate) fn absorb(&mut self, mut other: Tally) {
        self.facts.extend(other.facts);
        other
            .counts
            .into_iter()
            .for_each(|(key, (count, example))| self.count(key, count, example));
        self.positions.append(&mut other.positions);
        self.batches.append(&mut other.batches);
    }

    /// Writes it into a sweep whose saved values have the rows `known`. Returns the rows of the others.
    fn insert(
        &self,
        transaction: &Transaction,
        sweep: i64,
        known: &Rows,
    ) -> rusqlite::Result<Rows> {
        let mut add = transaction.prepare_cached("INSERT INTO batches VALUES (?, ?, ?, ?, ?)")?;
        for (stratum, range, illegal) in &self.batches {
            add.execute(params![
                sweep,
                stratum,
                range.start,
                range.end - range.start,
                illegal
            ])?;
        }
        let mut facts = Vec::from_iter(self.facts.iter().filter(|(g, _)| !known.contains_key(g)));
        facts.sort_unstable_by_key(|(_, facts)| &facts.text);
        let new_rows = facts
            .into_iter()
            .map(|(&g, facts)| Ok((g, facts.save(transaction, g.is_number())?)))
            .collect::<rusqlite::Result<Rows>>()?;
        let row = |g: &Value| known.get(g).or(new_rows.get(g)).copied();
        let mut counts = Vec::from_iter(
            self.counts
                .iter()
                .map(|((g, size), entry)| ((row(g), size), entry)),
        );
        counts.sort_unstable_by_key(|(key, _)| *key);
        let mut add = transaction.prepare_cached(&format!(
            "INSERT INTO counts VALUES (?, ?, ?, ?, ?) {ON_CONFLICT_ADD}"
        ))?;
        for ((game, size), (count, example)) in counts {
            add.execute(params![sweep, game, size, count, example])?;
        }
        let mut add = transaction.prepare_cached("INSERT INTO positions VALUES (?, ?, ?, ?)")?;
        for (size, text, g) in &self.positions {
            add.execute(params![sweep, size, text, row(g)])?;
        }
        Ok(new_rows)
    }
}

/// The row of each of some values.
type Rows = FxHashMap<Value, i64>;

/// What the threads share.
pub(crate) struct Ledger {
    pub(crate) database: Database,
    sweep: i64,
    /// Of the values that have been saved.
    rows: Rows,
    pub(crate) next_save: Instant,
}

impl Ledger {
    pub(crate) fn new(database: Database, sweep: i64) -> Ledger {
        Ledger {
            database,
            sweep,
            rows: Rows::default(),
            next_save: Instant::now() + SAVE_EVERY,
        }
    }

    /// Saves a tally, unless another program is using the file. Says whether it did.
    pub(crate) fn save_if_free(&mut self, tally: &Tally) -> Result<bool, Failure> {
        let start = Instant::now();
        let new_rows = self
            .database
            .write_if_free(|transaction| tally.insert(transaction, self.sweep, &self.rows))?;
        let is_saved = new_rows.is_some();
        self.rows.extend(new_rows.into_iter().flatten());
        self.next_save = Instant::now() + SAVE_EVERY.max(12 * start.elapsed());
        Ok(is_saved)
    }

    /// Saves a tally, as soon as no other program is using the file.
    pub(crate) fn save(&mut self, tally: &Tally, wait: Wait) -> Result<(), Failure> {
        let insert = |transaction: &Transaction| tally.insert(transaction, self.sweep, &self.rows);
        let new_rows = self.database.write_when_free(wait, insert)?;
        self.rows.extend(new_rows);
        Ok(())
    }
}
