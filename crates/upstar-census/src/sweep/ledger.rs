//! Saving tallies in the census.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use rusqlite::{Transaction, params};
use rustc_hash::FxHashMap;
use upstar_game::Result;
use upstar_value::Value;

use super::facts::register_class;
use super::tally::{Counts, Tally};
use crate::database::{Database, ON_CONFLICT_ADD, Wait};

/// The least time between two saves.
const SAVE_EVERY: Duration = Duration::from_secs(1);
/// If saving is slow, the next save waits so many times as long as the last one took.
const WORK_PER_SAVE: u32 = 12;

/// The id in `games` of each of some short values.
type Ids = FxHashMap<Value, i64>;

/// One sweep in its file.
pub(super) struct Ledger {
    pub(super) database: Database,
    sweep: i64,
    saved_ids: Ids,
    next_save: Instant,
}

impl Ledger {
    pub(super) fn new(database: Database, sweep: i64) -> Ledger {
        Ledger {
            database,
            sweep,
            saved_ids: Ids::default(),
            next_save: Instant::now() + SAVE_EVERY,
        }
    }

    pub(super) fn is_save_due(&self) -> bool {
        Instant::now() >= self.next_save
    }

    /// Saves a tally, unless another program is using the file. Says whether it did.
    pub(super) fn save_if_free(&mut self, tally: &Tally) -> Result<bool> {
        let start = Instant::now();
        let write = |open: &Transaction| insert(open, self.sweep, tally, &self.saved_ids);
        let written = self.database.write_if_free(write)?;
        self.next_save = Instant::now() + SAVE_EVERY.max(WORK_PER_SAVE * start.elapsed());
        let Some(new_ids) = written else {
            return Ok(false);
        };
        self.saved_ids.extend(new_ids);
        Ok(true)
    }

    /// Saves a tally, as soon as no other program is using the file.
    pub(super) fn save(&mut self, tally: &Tally, wait: Wait) -> Result<()> {
        let write = |open: &Transaction| insert(open, self.sweep, tally, &self.saved_ids);
        let new_ids = self.database.write_when_free(wait, write)?;
        self.saved_ids.extend(new_ids);
        Ok(())
    }
}

/// Writes a tally, and returns the ids of its new short values. They hold only if the transaction
/// is committed. Rows go in in the order of their keys, which SQLite's B-trees take fastest.
fn insert(
    transaction: &Transaction,
    sweep: i64,
    tally: &Tally,
    saved_ids: &Ids,
) -> rusqlite::Result<Ids> {
    let mut class_ids = BTreeMap::new();
    for class in BTreeSet::from_iter(tally.other.groups.keys().map(|key| &key.result)) {
        class_ids.insert(class, register_class(transaction, class)?);
    }
    let unsaved = tally
        .facts
        .iter()
        .filter(|(g, _)| !saved_ids.contains_key(g));
    let mut unsaved = Vec::from_iter(unsaved);
    unsaved.sort_unstable_by_key(|(_, facts)| &facts.text);
    let mut new_ids = Ids::default();
    for (&g, facts) in unsaved {
        new_ids.insert(g, facts.register(transaction)?);
    }

    let mut add = transaction.prepare_cached("INSERT INTO batches VALUES (?, ?, ?, ?, ?)")?;
    for batch in &tally.batches {
        let first = batch.indices.start;
        let count = batch.indices.end - first;
        add.execute(params![sweep, batch.stratum, first, count, batch.illegal])?;
    }
    insert_counts(transaction, sweep, &tally.short, |g| {
        saved_ids.get(g).or_else(|| new_ids.get(g)).copied()
    })?;
    insert_counts(transaction, sweep, &tally.other, |class| {
        class_ids.get(class).copied()
    })?;
    Ok(new_ids)
}

/// A result without an id would be written as null, which the file refuses.
fn insert_counts<R>(
    transaction: &Transaction,
    sweep: i64,
    counts: &Counts<R>,
    id_of: impl Fn(&R) -> Option<i64>,
) -> rusqlite::Result<()> {
    let groups = counts.groups.iter();
    let mut rows = Vec::from_iter(groups.map(|(key, group)| (id_of(&key.result), key.size, group)));
    rows.sort_unstable_by_key(|&(game, size, _)| (game, size));
    let statement = format!("INSERT INTO counts VALUES (?, ?, ?, ?, ?) {ON_CONFLICT_ADD}");
    let mut add = transaction.prepare_cached(&statement)?;
    for (game, size, group) in rows {
        add.execute(params![sweep, game, size, group.count, group.example])?;
    }

    let mut add = transaction.prepare_cached("INSERT INTO positions VALUES (?, ?, ?, ?)")?;
    for (key, text) in &counts.positions {
        add.execute(params![sweep, key.size, text, id_of(&key.result)])?;
    }
    Ok(())
}
