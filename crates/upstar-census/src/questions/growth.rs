//! How many values are new at each size.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use upstar_draw::Picture;
use upstar_game::Result;

use super::view::{Need, Questions};
use crate::table::{Table, row};

const COLUMNS: [&str; 7] = [
    "ruleset",
    "size",
    "positions",
    "values",
    "new",
    "yield",
    "rate",
];

/// The positions of one ruleset and size that have a value.
#[derive(Default)]
struct Level {
    positions: u64,
    values: u64,
    /// The values that no smaller size has.
    new: u64,
}

impl Questions {
    fn levels(&self, ruleset: usize) -> BTreeMap<u64, Level> {
        let mut levels = BTreeMap::<u64, Level>::new();
        let mut seen = FxHashSet::default();
        for count in self.counts_of(ruleset).filter(|count| count.has_value()) {
            let level = levels.entry(count.size).or_default();
            level.positions += count.positions;
            level.values += 1;
            if seen.insert(count.game) {
                level.new += 1;
            }
        }
        levels
    }

    /// New values, yield and rate, by ruleset and size.
    pub fn growth(&self) -> Result<Table> {
        let mut rows = Vec::new();
        for (ruleset, name) in self.rulesets.iter().enumerate() {
            let levels = self.levels(ruleset);
            for (&size, level) in &levels {
                let before = size.checked_sub(1).and_then(|size| levels.get(&size));
                let rate = before
                    .filter(|before| before.new > 0)
                    .map(|before| level.new as f64 / before.new as f64);
                rows.push(row![
                    name.as_str(),
                    size,
                    level.positions,
                    level.values,
                    level.new,
                    level.new as f64 / level.positions as f64,
                    rate
                ]);
            }
        }
        let mut table = self.qualified(Table::new("Growth", &COLUMNS, rows), Need::Value)?;
        table.note(
            "A value is new at the least size that has it. Yield is new values over positions, and \
             rate is new values over those of the size before.",
        );
        Ok(table)
    }

    /// Each ruleset's new values by size.
    pub fn growth_plot(&self) -> Picture {
        let mut curves = Vec::new();
        for (ruleset, name) in self.rulesets.iter().enumerate() {
            let levels = self.levels(ruleset).into_iter();
            let points = levels.map(|(size, level)| [size, level.new]);
            curves.push((name.clone(), points.collect()));
        }
        upstar_draw::curves(["size", "new values"], &curves)
    }
}
