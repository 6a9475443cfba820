//! A heap game's report as the page shows it.

use upstar_solve::Solver;
use upstar_value::PlayConvention;

use super::report::HeapReport;
use super::values::Source;
use crate::overview::{Cell, Fact, Grid, Row, SHADING, Summary, default_end};
use crate::{Grouped, Result};

/// How many values a table and a plot hold after their first.
const MOST_TABULATED: u64 = 1000;
const MOST_PLOTTED: u64 = 20_000;
/// A page has less room than a terminal.
const ROW_WITHOUT_PERIOD: u64 = 10;

impl HeapReport {
    /// `asked` is the last heap, if the request gave one.
    pub(crate) fn summary(&self, solver: &mut Solver, asked: Option<u64>) -> Result<Summary> {
        let last_tabulated = self.last_tabulated(asked);
        let values = self.values_to(solver, last_tabulated)?;
        Ok(Summary {
            verdict: self.headline(),
            proved: self.proof.is_some(),
            facts: self.facts(),
            remarks: self.remarks(),
            tables: vec![self.grid(&values)],
            legend: vec![SHADING],
            table_cut: self.cut(last_tabulated, asked),
            plot_cut: self.cut(self.last_plotted(asked), asked),
        })
    }

    fn last_tabulated(&self, asked: Option<u64>) -> u64 {
        let wanted = asked.unwrap_or_else(|| self.default_shown());
        self.last_within(wanted, MOST_TABULATED)
    }

    /// By default a plot shows two periods, or all that was computed if there is no period.
    pub(crate) fn last_plotted(&self, asked: Option<u64>) -> u64 {
        let by_default = match self.pattern {
            Some(pattern) => (pattern.preperiod + 2 * pattern.period - 1).max(self.default_shown()),
            None => self.last,
        };
        self.last_within(asked.unwrap_or(by_default), MOST_PLOTTED)
    }

    /// The last known heap up to `wanted` that is at most `most` past the first.
    fn last_within(&self, wanted: u64, most: u64) -> u64 {
        let first = self.values.first;
        self.last_known_up_to(wanted.clamp(first, first + most))
    }

    /// Like `heap 1,000` or `n = 1,000`.
    fn place(&self, heap: u64) -> String {
        if self.values.is_function {
            format!("n = {}", Grouped(heap))
        } else {
            format!("heap {}", Grouped(heap))
        }
    }

    /// What to say of a table or a plot that ends at `end`.
    fn cut(&self, end: u64, asked: Option<u64>) -> Option<String> {
        let place = self.place(end);
        let end_of_first_period = self.proof.as_ref().map(|proof| {
            let pattern = proof.pattern();
            pattern.preperiod + pattern.period - 1
        });
        let reach = match end_of_first_period {
            Some(heap) if heap <= end => "The period gives all the rest.".into(),
            Some(heap) => format!("The first period ends only at {}.", self.place(heap)),
            None => format!("The verdict is on all up to {}.", self.place(self.last)),
        };
        match asked {
            Some(last) if end < last => Some(format!("This is cut short at {place}. {reach}")),
            Some(_) => None,
            None if self.proof.is_none() && end == self.last => Some(default_end(&place)),
            None => Some(format!("This stops at {place}. {reach}")),
        }
    }

    fn headline(&self) -> String {
        let reach = self.place(self.last);
        if self.proof.is_some() {
            format!("Proved for {}", self.every_heap())
        } else if self.outcomes.is_some() {
            format!(
                "Who wins is proved for {}, but no period of the values",
                self.every_heap()
            )
        } else if self.pattern.is_some() {
            format!("Observed up to {reach}, and not proved")
        } else {
            format!("Nothing is proved: no period shows up to {reach}")
        }
    }

    fn facts(&self) -> Vec<Fact> {
        let mut facts = Vec::new();
        if let Some(pattern) = self.pattern {
            let period = match self.proof {
                Some(_) => "Period",
                None => "Observed period",
            };
            facts.push(Fact::new(period, Grouped(pattern.period)));
            let start = format!("From {}", self.noun());
            facts.push(Fact::new(start, Grouped(pattern.preperiod)));
        }
        // With a saltus, the values grow without bound.
        facts.push(match self.pattern.map_or(0, |pattern| pattern.saltus) {
            0 if self.proof.is_some() => Fact::new("Largest value", Grouped(self.maximum.value)),
            0 => Fact::new("Largest value so far", Grouped(self.maximum.value)),
            saltus => Fact::new("Rise in each period", Grouped(saltus)),
        });
        facts
    }

    fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::from_iter(self.grounds());
        if self.proof.is_none() {
            remarks.push(match self.pattern {
                Some(_) => format!("The period may fail after {}.", self.place(self.last)),
                None => "There may be a period that is longer, or that begins later.".into(),
            });
        }
        remarks.push(self.losing_heaps());
        remarks.extend(self.observed_formulas());
        remarks
    }

    fn grid(&self, values: &[u64]) -> Grid {
        let row_length = match self.pattern {
            Some(pattern) if self.row_length().is_multiple_of(pattern.period) => self.row_length(),
            _ => ROW_WITHOUT_PERIOD,
        };
        let row_length = (row_length as usize).min(values.len());
        let mut columns = vec![self.noun().to_owned()];
        columns.extend((0..row_length).map(|offset| format!("+{offset}")));
        let headings = (self.values.first..).step_by(row_length);
        let row = |(heading, values): (u64, &[u64])| Row {
            heading,
            cells: values.iter().copied().map(Cell::of_nim_value).collect(),
        };
        let title = match self.values.source {
            Source::Sequence(_, PlayConvention::Misere) => {
                "Misère nim values, which do not add up as nim values do"
            }
            _ if self.values.counts_up => "Nim values, where a heap is what is still to be added",
            _ => "Nim values",
        };
        Grid {
            title: title.into(),
            columns,
            rows: headings.zip(values.chunks(row_length)).map(row).collect(),
            is_numeric: true,
        }
    }
}
