//! The plot of a heap game's nim values.

use upstar_draw::{Label, Numbering, Picture};

use super::report::HeapReport;
use crate::figure::abridged;

impl HeapReport {
    /// The plot of some of its values, from the first, under its name and its verdict.
    pub(crate) fn picture(&self, values: &[u64]) -> Picture {
        let numbering = if self.values.is_function {
            Numbering::From(self.values.first)
        } else {
            Numbering::Heaps
        };
        let period = self
            .pattern
            .map(|pattern| (pattern.preperiod, pattern.period));
        let plot = upstar_draw::sequence(values, numbering, period);
        let headings = [
            abridged(&self.values.ruleset),
            Label::words(&self.verdict()),
        ];
        let heading = Picture::column(headings.map(|line| Picture::heading(&line)), 0.0);
        Picture::column([heading, plot], 6.0)
    }
}
