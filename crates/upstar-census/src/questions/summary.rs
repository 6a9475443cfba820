//! The sweeps of a census.

use rusqlite::params;
use rustc_hash::FxHashSet;
use upstar_game::Result;

use super::view::{Count, Questions};
use crate::database::StoredSweep;
use crate::table::{Table, row};

const COLUMNS: [&str; 8] = [
    "ruleset",
    "family",
    "cap",
    "positions",
    "values",
    "hottest",
    "complete",
    "illegal",
];

impl Questions {
    /// Each sweep: how many positions and values it has, and whether it is complete. For a ruleset
    /// whose values are not all short, a note counts the outcomes.
    pub fn summary(&self) -> Result<Table> {
        let mut rows = Vec::new();
        for StoredSweep { id, heading } in self.sweeps()? {
            let summary = self.database.summary(id)?;
            let extent = self.database.extent(id)?;
            rows.push(row![
                heading.ruleset,
                heading.family,
                extent.cap,
                summary.positions,
                summary.values,
                summary.hottest,
                extent.is_complete,
                summary.illegal
            ]);
        }
        let mut table = Table::new("Sweeps", &COLUMNS, rows);

        let positions: u64 = self.counts.iter().map(|count| count.positions).sum();
        let valued = self.counts.iter().filter(|count| count.has_value());
        let values = FxHashSet::from_iter(valued.map(|count| count.game)).len();
        table.note(format!(
            "In view: {positions} positions and {values} distinct values."
        ));
        for (ruleset, name) in self.rulesets.iter().enumerate() {
            if self
                .counts_of(ruleset)
                .map(Count::form)
                .any(|form| form.is_none())
            {
                table.note(format!("Outcomes of {name}: {}.", self.outcomes(name)?));
            }
        }
        Ok(table)
    }

    /// How many positions of a ruleset have each outcome, in words.
    fn outcomes(&self, ruleset: &str) -> Result<String> {
        let sizes = self.view.sizes();
        let counts = self.database.rows(
            "SELECT SUM(positions) || ' ' || outcome
             FROM counts JOIN sweeps ON sweeps.id = sweep JOIN games ON games.id = game
             WHERE ruleset = ? AND size BETWEEN ? AND ? GROUP BY outcome ORDER BY outcome",
            params![ruleset, sizes.start(), sizes.end()],
            |row| row.get::<_, String>(0),
        )?;
        Ok(counts.join(", "))
    }
}
