//! The table in plain words.

use std::fmt::{self, Formatter};

use upstar_draw::table;

use super::report::LatticeReport;

/// The most losing positions that are named.
const MOST_NAMED: usize = 30;

impl fmt::Display for LatticeReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.label)?;
        if let Some(title) = &self.title {
            writeln!(f, "{title}")?;
        }
        for third in self.shown_slices() {
            writeln!(f, "\n{}:", self.slice_title(third))?;
            self.write_slice(f, third)?;
        }
        writeln!(f, "\n{}", self.losing_positions())
    }
}

impl LatticeReport {
    /// What a slice holds, and which way its numbers run.
    pub(super) fn slice_title(&self, third: u64) -> String {
        let contents = if self.has_values() {
            "Nim values"
        } else {
            "Outcomes"
        };
        let slice = match self.names.get(2) {
            Some(name) => format!(" for {name} = {third}"),
            None => String::new(),
        };
        let [down, across] = [&self.names[0], &self.names[1]];
        format!("{contents}{slice}, with {down} down and {across} across")
    }

    fn write_slice(&self, f: &mut Formatter<'_>, third: u64) -> fmt::Result {
        let mut headings = vec![String::from("|")];
        headings.extend((0..=self.shown).map(|column| column.to_string()));
        let mut rows = Vec::new();
        for first in 0..=self.shown {
            let mut row = vec![format!("{first} |")];
            row.extend((0..=self.shown).map(|second| self.entry([first, second, third])));
            rows.push(row);
        }
        table::write_closely(f, &headings, &rows)
    }

    /// A sentence that names the first losing positions.
    pub(super) fn losing_positions(&self) -> String {
        let last = self.last();
        let count = self.cube.losing_positions().count();
        if count == 0 {
            return format!("Losing positions up to {last}: none.");
        }
        let named = self
            .cube
            .losing_positions()
            .take(MOST_NAMED)
            .map(|numbers| {
                let own = numbers[..self.names.len()].iter().map(u64::to_string);
                format!("({})", Vec::from_iter(own).join(", "))
            });
        let named = Vec::from_iter(named).join(", ");
        if count > MOST_NAMED {
            return format!("Losing positions up to {last}: {named}, … ({count} in all).");
        }
        format!("Losing positions up to {last}: {named}.")
    }
}
