//! The record of which sweeps a census holds, and how far each has got.

use std::ops::Range;

use rusqlite::{OptionalExtension, Transaction, params};
use upstar_game::{Error, Result};

use super::connection::Database;
use super::errors::RENAME_HINT;

/// What tells one sweep from another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Heading {
    pub(crate) ruleset: String,
    pub(crate) expression: String,
    /// The rules themselves, since a rule file may change under its name.
    pub(crate) rules: String,
    pub(crate) family: String,
    pub(crate) keeps_positions: bool,
}

/// A row of the table `sweeps`.
pub(crate) struct StoredSweep {
    pub(crate) id: i64,
    pub(crate) heading: Heading,
}

/// One of the parts into which a sweep is shared out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Which it is, counted from 1.
    pub number: u64,
    /// How many there are.
    pub count: u64,
}

/// How far a shard has been asked to go, and whether it has got there.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) shard: Shard,
    pub(crate) cap: Option<u64>,
    pub(crate) is_complete: bool,
}

/// The largest cap that was asked of a sweep, and whether every shard has reached it.
pub(crate) struct Extent {
    pub(crate) cap: Option<u64>,
    pub(crate) is_complete: bool,
}

/// What a census holds of one sweep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// The family.
    pub family: String,
    /// Legal positions.
    pub positions: u64,
    /// Those that the ruleset forbids.
    pub illegal: u64,
    /// Distinct values. A position of which only the outcome is kept adds none.
    pub values: u64,
    /// The highest temperature, if every position has a short value.
    pub hottest: Option<String>,
}

impl Heading {
    /// The id of this sweep, which is added if it is new.
    pub(crate) fn register(&self, transaction: &Transaction) -> rusqlite::Result<i64> {
        let known = transaction.query_row(
            "SELECT id FROM sweeps WHERE ruleset = ? AND family = ?",
            [&self.ruleset, &self.family],
            |row| row.get(0),
        );
        if let Some(id) = known.optional()? {
            return Ok(id);
        }
        let mut add = transaction.prepare("INSERT INTO sweeps VALUES (NULL, ?, ?, ?, ?, ?)")?;
        add.insert(params![
            self.ruleset,
            self.expression,
            self.rules,
            self.family,
            self.keeps_positions
        ])
    }
}

impl Run {
    /// Notes it in a sweep. A smaller cap than the shard has had changes nothing.
    pub(crate) fn record(self, transaction: &Transaction, sweep: i64) -> rusqlite::Result<()> {
        let Shard { number, count } = self.shard;
        transaction.execute(
            "INSERT INTO runs VALUES (?, ?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET
                 cap = excluded.cap,
                 is_complete = excluded.is_complete OR (is_complete AND cap IS excluded.cap)
             WHERE cap IS NULL OR cap <= excluded.cap",
            params![sweep, number, count, self.cap, self.is_complete],
        )?;
        Ok(())
    }
}

impl Database {
    /// Each sweep, oldest first.
    pub(crate) fn sweeps(&self) -> Result<Vec<StoredSweep>> {
        self.rows("SELECT * FROM sweeps ORDER BY id", [], |row| {
            Ok(StoredSweep {
                id: row.get("id")?,
                heading: Heading {
                    ruleset: row.get("ruleset")?,
                    expression: row.get("expression")?,
                    rules: row.get("rules")?,
                    family: row.get("family")?,
                    keeps_positions: row.get("keeps_positions")?,
                },
            })
        })
    }

    pub(super) fn runs(&self, sweep: i64) -> Result<Vec<Run>> {
        self.rows("SELECT * FROM runs WHERE sweep = ?", [sweep], |row| {
            Ok(Run {
                shard: Shard {
                    number: row.get("shard")?,
                    count: row.get("shards")?,
                },
                cap: row.get("cap")?,
                is_complete: row.get("is_complete")?,
            })
        })
    }

    pub(crate) fn extent(&self, sweep: i64) -> Result<Extent> {
        let query = "
            SELECT MAX(cap), EXISTS (
                SELECT * FROM runs
                WHERE sweep = ?1 AND is_complete
                    AND cap IS (SELECT MAX(cap) FROM runs WHERE sweep = ?1)
                GROUP BY shards HAVING COUNT(*) = shards
            )
            FROM runs WHERE sweep = ?1";
        self.read(|connection| {
            connection.query_row(query, [sweep], |row| {
                Ok(Extent {
                    cap: row.get(0)?,
                    is_complete: row.get(1)?,
                })
            })
        })
    }

    /// Fails if the file has a sweep that would be mixed up with this one.
    pub(crate) fn admit(&self, heading: &Heading) -> Result<()> {
        for StoredSweep { heading: known, .. } in self.sweeps()? {
            if known.ruleset != heading.ruleset {
                continue;
            }
            let start = format!("{} has {} already", self.path.display(), known.ruleset);
            if known.rules != heading.rules {
                let cause = format!("{start}, with other rules");
                return Err(Error::input(cause).with_hint(RENAME_HINT));
            }
            if known.family == heading.family && known.keeps_positions != heading.keeps_positions {
                let with = if known.keeps_positions {
                    "with"
                } else {
                    "without"
                };
                return Err(Error::input(format!("{start}, {with} each position"))
                    .with_hint("give --positions every time or never, or use another file"));
            }
        }
        Ok(())
    }

    /// The indices of the positions of a stratum that are done, as ranges in order.
    pub(crate) fn done(&self, sweep: i64, stratum: u64) -> Result<Vec<Range<u64>>> {
        self.rows(
            "SELECT first, first + count FROM batches WHERE sweep = ? AND stratum = ?
             ORDER BY first",
            params![sweep, stratum],
            |row| Ok(row.get(0)?..row.get(1)?),
        )
    }

    pub(crate) fn summary(&self, sweep: i64) -> Result<Summary> {
        // A value like `hot` has no temperature, and is hotter than any that has. So the rows
        // without one sort first.
        let query = "
            WITH found AS (
                SELECT value IS NOT NULL AS has_value, temperature, temperature_real FROM games
                WHERE id IN (SELECT game FROM counts WHERE sweep = ?1)
            )
            SELECT
                family,
                (SELECT COALESCE(SUM(count - illegal), 0) FROM batches WHERE sweep = ?1),
                (SELECT COALESCE(SUM(illegal), 0) FROM batches WHERE sweep = ?1),
                (SELECT COUNT(*) FROM found WHERE has_value),
                (SELECT temperature FROM found ORDER BY temperature_real DESC NULLS FIRST LIMIT 1)
            FROM sweeps WHERE id = ?1";
        self.read(|connection| {
            connection.query_row(query, [sweep], |row| {
                Ok(Summary {
                    family: row.get(0)?,
                    positions: row.get(1)?,
                    illegal: row.get(2)?,
                    values: row.get(3)?,
                    hottest: row.get(4)?,
                })
            })
        })
    }
}
