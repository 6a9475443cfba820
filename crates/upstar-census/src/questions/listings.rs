//! Values with their exhibits.

use rusqlite::params;
use rusqlite::types::ValueRef;
use serde_json::Value as Json;
use upstar_game::Result;

use super::view::{Need, Questions};
use crate::database::LARGEST_STORED;
use crate::table::Table;

const COLUMNS: [&str; 11] = [
    "ruleset",
    "value",
    "least_size",
    "example",
    "positions",
    "birthday",
    "width",
    "excess",
    "outcome",
    "mean",
    "temperature",
];
pub(super) const VALUE_COLUMN: usize = 1;

/// A row for each ruleset and result. Beside `MIN(size)`, SQLite takes a bare column such as
/// `example` from the row that has the minimum.
const EXHIBITS: &str = "
    WITH by_size AS (
        SELECT ruleset, game, size, MIN(example) AS example, SUM(positions) AS positions
        FROM counts JOIN sweeps ON id = sweep
        WHERE size BETWEEN ?1 AND ?2 AND ruleset IN (SELECT value FROM json_each(?3))
        GROUP BY ruleset, game, size
    ), exhibits AS (
        SELECT ruleset, game, MIN(size) AS least, example, SUM(positions) AS positions
        FROM by_size GROUP BY ruleset, game
    )
    SELECT ruleset, value, least, example, positions, birthday, width, least - birthday,
        outcome, mean, temperature
    FROM exhibits JOIN games ON id = game";

/// Which exhibits are listed.
struct Listing<'a> {
    title: &'static str,
    need: Need,
    /// The stored text of the only value that is wanted.
    value: Option<&'a str>,
    /// As SQL.
    order: &'static str,
    most: u64,
}

fn cell(row: &rusqlite::Row, index: usize) -> rusqlite::Result<Json> {
    Ok(match row.get_ref(index)? {
        ValueRef::Null => Json::Null,
        ValueRef::Integer(number) => number.into(),
        _ => row.get::<_, String>(index)?.into(),
    })
}

impl Questions {
    fn list(&self, listing: Listing) -> Result<Table> {
        let condition = match listing.need {
            Need::Outcome => "TRUE",
            Need::Value => "value IS NOT NULL",
            Need::ShortValue => "birthday IS NOT NULL",
        };
        let query = format!(
            "{EXHIBITS} WHERE {condition} AND (?4 IS NULL OR value = ?4) ORDER BY {} LIMIT ?5",
            listing.order
        );
        let sizes = self.view.sizes();
        let parameters = params![
            sizes.start(),
            sizes.end(),
            Json::from(&self.rulesets[..]).to_string(),
            listing.value,
            listing.most.min(LARGEST_STORED)
        ];
        let rows = self.database.rows(&query, parameters, |row| {
            (0..COLUMNS.len()).map(|index| cell(row, index)).collect()
        })?;
        self.qualified(Table::new(listing.title, &COLUMNS, rows), listing.need)
    }

    /// The distinct values of each ruleset, cheapest first. Positions without a value have a row
    /// for each outcome.
    pub fn values(&self, most: u64) -> Result<Table> {
        let mut table = self.list(Listing {
            title: "Values",
            need: Need::Outcome,
            value: None,
            order: "ruleset, least, example",
            most,
        })?;
        if !self.all_have(Need::Value) {
            table.note("A row without a value counts positions of which only the outcome is kept.");
        }
        Ok(table)
    }

    /// The least position of each ruleset that has a value, which is given by its stored text.
    pub fn cheapest(&self, value: &str) -> Result<Table> {
        let mut table = self.list(Listing {
            title: "The cheapest positions",
            need: Need::Value,
            value: Some(value),
            order: "least, ruleset",
            most: u64::MAX,
        })?;
        if table.rows.is_empty() {
            table.note("No position in view has this value.");
        }
        Ok(table)
    }

    /// The hottest short values.
    pub fn hottest(&self, most: u64) -> Result<Table> {
        self.list(Listing {
            title: "The hottest positions",
            need: Need::ShortValue,
            value: None,
            order: "temperature_real DESC, least, ruleset, example",
            most,
        })
    }
}
