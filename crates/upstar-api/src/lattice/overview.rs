//! The table as the page shows it.

use upstar_draw::Extent;

use super::report::LatticeReport;
use crate::Grouped;
use crate::overview::{
    Cell, Fact, Grid, OUTCOMES, Row, SHADING, Summary, default_end, square_columns,
};

impl LatticeReport {
    /// `asked` is the last number, if the request gave one.
    pub(crate) fn summary(&self, asked: Option<u64>) -> Summary {
        let reach = self.corner(self.last());
        let stop = asked.is_none().then(|| default_end(&reach));
        let plot_cut = self.slices_of_plot().or(stop.clone());
        let table_cut = if self.shown < self.last() {
            let end = self.corner(self.shown);
            Some(format!(
                "This is cut short at {end}. The verdict is on all up to {reach}."
            ))
        } else {
            stop
        };

        let losing = Grouped(self.cube.losing_positions().count() as u64);
        let mut facts = vec![Fact::new("Losing positions so far", losing)];
        let mut legend = vec![SHADING];
        if self.has_values() {
            let largest = Grouped(self.cube.largest().into());
            facts.push(Fact::new("Largest value so far", largest));
        } else {
            legend.push(OUTCOMES);
        }
        Summary {
            verdict: format!("Solved up to {reach}, and nothing is proved beyond"),
            proved: false,
            facts,
            remarks: vec![self.losing_positions()],
            tables: self.shown_slices().map(|third| self.grid(third)).collect(),
            legend,
            table_cut,
            plot_cut,
        }
    }

    /// Which slices of a cube are plotted, unless all are.
    fn slices_of_plot(&self) -> Option<String> {
        let name = self.names.get(2)?;
        let extent = Extent {
            names: &self.names,
            last: self.last(),
        };
        let thirds = Vec::from_iter(extent.drawn_slices().iter().map(u64::to_string));
        let is_partial = thirds.len() as u64 <= self.last();
        is_partial.then(|| format!("This shows only {name} = {}.", thirds.join(", ")))
    }

    /// The position whose numbers are all the same, like `(15, 15)`.
    fn corner(&self, number: u64) -> String {
        let numbers = vec![number.to_string(); self.names.len()];
        format!("({})", numbers.join(", "))
    }

    fn grid(&self, third: u64) -> Grid {
        let row = |first| {
            let positions = (0..=self.shown).map(|second| [first, second, third]);
            let cells = positions.map(|at| Cell::new(self.entry(at), self.outcome(at)));
            Row {
                heading: first,
                cells: cells.collect(),
            }
        };
        Grid {
            title: self.slice_title(third),
            columns: square_columns(&self.names[0], self.shown),
            rows: (0..=self.shown).map(row).collect(),
            is_numeric: true,
        }
    }
}
