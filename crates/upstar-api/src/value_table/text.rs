//! A table of values in plain words.

use std::fmt::{self, Formatter};

use upstar_draw::table;
use upstar_rules::OutcomeCycle;
use upstar_value::Outcome;

use super::patterns::ObservedValues;
use super::table::{Axes, Entry, ValueTable};

impl fmt::Display for ValueTable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.ruleset)?;
        match &self.axes {
            Axes::Two { down, across } => {
                let contents = self.contents();
                writeln!(f, "\n{contents}, with {down} down and {across} across:")?;
                self.write_square(f)
            }
            Axes::One(name) => {
                self.write_patterns(f)?;
                self.write_column(f, name)
            }
        }
    }
}

impl ValueTable {
    /// A sentence for each thing that is proved or observed of a game of one number.
    pub(super) fn patterns(&self) -> Vec<String> {
        let observed = format!("Observed up to {}, and not proved", self.last());
        let mut sentences = Vec::from_iter(self.cycle.iter().flat_map(cycle_in_words));
        if let Some(outcomes) = &self.observed_outcomes {
            let repeating: String = outcomes.repeating.iter().map(Outcome::to_string).collect();
            let start = outcomes.preperiod;
            sentences.push(format!(
                "{observed}: from {start} on the outcomes repeat {repeating}."
            ));
        }
        if let Some(ObservedValues {
            period,
            preperiod,
            saltus,
        }) = &self.observed_values
        {
            sentences.push(format!(
                "{observed}: the values have period {period}, preperiod {preperiod}, \
                 saltus {saltus}."
            ));
        }
        sentences
    }

    fn write_patterns(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let sentences = self.patterns();
        if sentences.is_empty() {
            return writeln!(f, "Computed up to {}. No period is claimed.", self.last());
        }
        writeln!(f, "{}", sentences.join("\n"))
    }

    fn write_square(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut headings = vec![String::from("|")];
        headings.extend((0..self.rows.len()).map(|column| column.to_string()));
        let mut rows = Vec::new();
        for (number, entries) in self.rows.iter().enumerate() {
            let mut row = vec![format!("{number} |")];
            row.extend(entries.iter().map(Entry::text));
            rows.push(row);
        }
        table::write_closely(f, &headings, &rows)
    }

    fn write_column(&self, f: &mut Formatter<'_>, name: &str) -> fmt::Result {
        let width = name.len().max(self.last().to_string().len());
        let value_heading = if self.has_values() { "  value" } else { "" };
        writeln!(f, "\n  {name:>width$}  outcome{value_heading}")?;
        for (heap, entry) in self.numbered() {
            let outcome = entry.outcome.to_string();
            let value = entry.value.as_deref().unwrap_or_default();
            let line = format!("  {heap:>width$}  {outcome:<7}  {value}");
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

fn cycle_in_words(cycle: &OutcomeCycle) -> [String; 3] {
    let period = cycle.period();
    let preperiod = cycle.preperiod();
    let checked_to = cycle.checked_to();
    let repeating: String = cycle.repeating().iter().map(Outcome::to_string).collect();
    [
        format!("Proved for every heap: the outcomes have period {period}, preperiod {preperiod}."),
        format!("By the window argument for subtraction games, from the heaps up to {checked_to}."),
        format!("From heap {preperiod} on they repeat: {repeating}"),
    ]
}
