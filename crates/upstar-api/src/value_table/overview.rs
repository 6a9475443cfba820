//! A table of values as the page shows it.

use upstar_value::Outcome;

use super::table::{Axes, Entry, ValueTable};
use crate::Grouped;
use crate::overview::{
    Cell, Fact, Grid, OUTCOMES, Row, SHADING, Summary, default_end, square_columns,
};

/// How far past its first number a table goes, for a game of one number and for one of two.
const MOST_IN_COLUMN: u64 = 1000;
const MOST_IN_SQUARE: u64 = 40;

impl ValueTable {
    /// `asked` is the last number, if the request gave one.
    pub(crate) fn summary(&self, asked: Option<u64>) -> Summary {
        let last = self.last();
        let end = match self.axes {
            Axes::One(_) => last.min(self.first + MOST_IN_COLUMN),
            Axes::Two { .. } => last.min(MOST_IN_SQUARE),
        };
        let grid = match &self.axes {
            Axes::One(name) => self.column(name, end),
            Axes::Two { down, across } => self.square(down, across, end),
        };
        let plot_cut = asked.is_none().then(|| default_end(&self.place(last)));
        let table_cut = if end < last {
            let [end, last] = [end, last].map(|number| self.place(number));
            Some(format!(
                "This is cut short at {end}. The verdict is on all up to {last}."
            ))
        } else {
            plot_cut.clone()
        };
        let mut legend = vec![SHADING];
        if matches!(self.axes, Axes::One(_)) || !self.has_values() {
            legend.push(OUTCOMES);
        }
        Summary {
            verdict: self.headline(),
            proved: self.cycle.is_some(),
            facts: self.facts(),
            remarks: self.patterns(),
            tables: vec![grid],
            legend,
            table_cut,
            plot_cut,
        }
    }

    /// Like `n = 30`, or `(15, 15)`.
    fn place(&self, number: u64) -> String {
        let number = Grouped(number);
        match &self.axes {
            Axes::One(name) => format!("{name} = {number}"),
            Axes::Two { .. } => format!("({number}, {number})"),
        }
    }

    fn headline(&self) -> String {
        let reach = self.place(self.last());
        if self.cycle.is_some() {
            "Who wins is proved for every heap".into()
        } else if self.observed_outcomes.is_some() || self.observed_values.is_some() {
            format!("Observed up to {reach}, and not proved")
        } else {
            format!("Solved up to {reach}, and nothing is proved beyond")
        }
    }

    fn facts(&self) -> Vec<Fact> {
        let mut facts = Vec::new();
        if let Some(cycle) = &self.cycle {
            facts.push(Fact::new("Period of the outcomes", cycle.period()));
            facts.push(Fact::new("From heap", cycle.preperiod()));
        }
        if let Some(outcomes) = &self.observed_outcomes {
            facts.push(Fact::new(
                "Observed period of the outcomes",
                outcomes.period,
            ));
        }
        if let Some(values) = &self.observed_values {
            facts.push(Fact::new("Observed period of the values", values.period));
            facts.push(Fact::new("Added in each period", &values.saltus));
        }
        let entries = self.rows.iter().flatten();
        let losing = entries.filter(|entry| entry.outcome == Outcome::Previous);
        let count = Grouped(losing.count() as u64);
        facts.push(Fact::new("Losing positions so far", count));
        facts
    }

    fn column(&self, name: &str, end: u64) -> Grid {
        let mut columns = vec![name.to_owned(), "outcome".into()];
        if self.has_values() {
            columns.push("value".into());
        }
        let row = |(heading, entry): (u64, &Entry)| {
            let texts = std::iter::once(entry.outcome.to_string()).chain(entry.value.clone());
            let cells = texts.map(|text| Cell::new(text, entry.outcome)).collect();
            Row { heading, cells }
        };
        let entries = self.numbered().take_while(|&(number, _)| number <= end);
        Grid {
            title: self.contents().into(),
            columns,
            rows: entries.map(row).collect(),
            is_numeric: false,
        }
    }

    fn square(&self, down: &str, across: &str, end: u64) -> Grid {
        let cell = |entry: &Entry| Cell::new(entry.text(), entry.outcome);
        let row = |(heading, entries): (u64, &Vec<Entry>)| Row {
            heading,
            cells: entries[..=end as usize].iter().map(cell).collect(),
        };
        Grid {
            title: format!("{}, with {down} down and {across} across", self.contents()),
            columns: square_columns(down, end),
            rows: (0..=end).zip(&self.rows).map(row).collect(),
            is_numeric: true,
        }
    }
}
