//! The versions of the file, and what its columns can hold.
//!
//! A census has the lowest version that can hold its rows, so that as many programs as possible can
//! read it. It is made in version 1, and raised to version 2 by the transaction that adds the first
//! result that is no short value. The tables of both have the same columns.

use rusqlite::Connection;
use upstar_game::{Error, Result};

/// SQLite's `application_id` for a census.
const APPLICATION_ID: [u8; 4] = *b"upst";
const APPLICATION_ID_IN_HEADER: std::ops::Range<usize> = 68..72;
/// The length of SQLite's header.
pub(super) const HEADER_BYTES: u64 = 100;

/// The `user_version` of a file that has no tables yet.
pub(super) const BLANK: i64 = 0;
/// Every game is a short value.
pub(super) const SHORT_VALUES: i64 = 1;
/// A game may have a value of another kind, or only an outcome.
pub(super) const ANY_RESULTS: i64 = 2;

/// SQLite's largest integer.
pub(crate) const LARGEST_STORED: u64 = i64::MAX as u64;

/// Ends an insertion into `counts`. It adds to the count of a game at a size, and keeps the example
/// that is first as text.
pub(crate) const ON_CONFLICT_ADD: &str = "
    ON CONFLICT DO UPDATE SET
        positions = positions + excluded.positions,
        example = MIN(example, excluded.example)";

/// Whether a file that begins with these bytes is a census, by the application id in SQLite's
/// header.
pub fn is_census(head: &[u8]) -> bool {
    head.starts_with(b"SQLite format 3\0")
        && head.get(APPLICATION_ID_IN_HEADER) == Some(&APPLICATION_ID)
}

/// The same number, unless a census cannot hold it.
pub(crate) fn storable(number: impl TryInto<u64>, what: &str) -> Result<u64> {
    match number.try_into() {
        Ok(number) if number <= LARGEST_STORED => Ok(number),
        _ => Err(Error::too_large(format!(
            "a census holds only a {what} that is less than 2^63"
        ))),
    }
}

pub(super) fn version(connection: &Connection) -> rusqlite::Result<i64> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// Makes the tables, unless another program has just done so.
pub(super) fn create(transaction: &Connection) -> rusqlite::Result<()> {
    if version(transaction)? != BLANK {
        return Ok(());
    }
    transaction.pragma_update(None, "application_id", i32::from_be_bytes(APPLICATION_ID))?;
    transaction.pragma_update(None, "user_version", SHORT_VALUES)?;
    transaction.execute_batch(include_str!("version_1.sql"))
}

/// Makes room for results that are not short values.
pub(crate) fn allow_any_results(transaction: &Connection) -> rusqlite::Result<()> {
    if version(transaction)? == SHORT_VALUES {
        transaction.execute_batch(include_str!("version_2.sql"))?;
    }
    Ok(())
}
