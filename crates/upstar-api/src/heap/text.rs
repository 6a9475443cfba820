//! A heap game's report in words.

use std::fmt::{self, Formatter};

use upstar_draw::table;
use upstar_solve::heap::Pattern;

use super::report::{HeapList, HeapReport, Maximum};

/// The most heaps that a sentence lists.
const MOST_WRITTEN: usize = 40;

impl fmt::Display for HeapList {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.count == 0 {
            return write!(f, "none");
        }
        let first = self.first.iter().take(MOST_WRITTEN);
        let written: Vec<String> = first.map(u64::to_string).collect();
        write!(f, "{}", written.join(", "))?;
        match self.count - written.len() as u64 {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}

fn in_words(pattern: Pattern) -> String {
    format!(
        "period {}, preperiod {}, saltus {}",
        pattern.period, pattern.preperiod, pattern.saltus
    )
}

impl HeapReport {
    /// What is known of the period, and how firmly, in one sentence.
    pub(crate) fn verdict(&self) -> String {
        let last = self.last;
        match (&self.proof, self.pattern.map(in_words)) {
            (Some(proof), _) => {
                format!(
                    "Proved for {}: {}.",
                    self.every_heap(),
                    in_words(proof.pattern())
                )
            }
            (None, Some(pattern)) => format!("Observed up to {last}, and not proved: {pattern}."),
            (None, None) => format!("Observed up to {last}: no period."),
        }
    }

    pub(super) fn every_heap(&self) -> String {
        format!("every {}", self.values.noun())
    }

    /// A sentence on what the proof rests on, or on why there is none, if that is known.
    pub(super) fn grounds(&self) -> Option<String> {
        match (&self.proof, &self.obstacle) {
            (Some(proof), _) => Some(proof.to_string()),
            (None, Some(cause)) => Some(format!("No period can be proved, since {cause}.")),
            (None, None) if self.kinds.is_some() => Some(
                "A proof needs one period for all that play can leave, and none has held for long \
                 enough so far."
                    .into(),
            ),
            (None, None) => None,
        }
    }

    fn write_table(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.values.counts_up {
            writeln!(f, "Nim values, where a heap is what is still to be added:")?;
        } else {
            writeln!(f, "Nim values:")?;
        }
        let row_length = (self.row_length() as usize).min(self.shown.len());
        let mut headings = vec![format!("{} |", self.values.noun())];
        headings.extend((0..row_length).map(|offset| format!("+{offset}")));
        let mut rows = Vec::new();
        for (index, values) in self.shown.chunks(row_length).enumerate() {
            let mut row = vec![format!(
                "{} |",
                self.values.first + (index * row_length) as u64
            )];
            row.extend(values.iter().map(u64::to_string));
            row.resize(headings.len(), String::new());
            rows.push(row);
        }
        table::write_evenly(f, &headings, &rows)
    }

    /// A sentence that lists the losing heaps.
    pub(super) fn losing_heaps(&self) -> String {
        let early = &self.losing;
        let heaps = self.values.plural();
        let Some(outcomes) = self.outcomes else {
            return format!("Losing {heaps}, observed up to {}: {early}.", self.last);
        };
        let start = outcomes.preperiod;
        let periodic = self.periodic_losing_heaps(outcomes.period);
        let rule = if self.losing_remainders.count == 0 {
            format!("{early}, and no others")
        } else if start == self.values.first {
            periodic
        } else if early.count == 0 {
            format!("from {start} on, {periodic}")
        } else {
            format!("{early}; then from {start} on, {periodic}")
        };
        format!("Losing {heaps}, proved for {}: {rule}.", self.every_heap())
    }

    fn periodic_losing_heaps(&self, period: u64) -> String {
        if period == 1 {
            return "all".into();
        }
        let remainders = &self.losing_remainders;
        let one_of = if remainders.count > 1 { "one of " } else { "" };
        format!("those whose remainder on division by {period} is {one_of}{remainders}")
    }

    /// A sentence for each formula that fits the values.
    pub(super) fn observed_formulas(&self) -> impl Iterator<Item = String> {
        let last = self.last_fitted();
        let sentence = move |formula| format!("Observed up to {last}, and not proved: {formula}.");
        self.formulas.iter().map(sentence)
    }

    fn write_maximum(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // With a saltus, the values grow without bound.
        if self.pattern.is_some_and(|pattern| pattern.saltus != 0) {
            return Ok(());
        }
        write!(f, "Largest value")?;
        if self.proof.is_none() {
            write!(f, " up to {}", self.last)?;
        }
        let Maximum { value, heap } = self.maximum;
        let at = if self.values.is_function {
            "n ="
        } else {
            "heap"
        };
        writeln!(f, ": {value}, first at {at} {heap}.")
    }
}

impl fmt::Display for HeapReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.values.ruleset)?;
        for line in &self.values.about {
            writeln!(f, "{line}")?;
        }
        writeln!(f, "{}", self.verdict())?;
        if let Some(grounds) = self.grounds() {
            writeln!(f, "{grounds}")?;
        }

        writeln!(f)?;
        self.write_table(f)?;

        writeln!(f)?;
        writeln!(f, "{}", self.losing_heaps())?;
        if self.pattern.is_some() {
            writeln!(f, "Exceptions to the period: {}.", self.exceptions)?;
        }
        self.write_maximum(f)?;
        for sentence in self.observed_formulas() {
            writeln!(f, "{sentence}")?;
        }

        if let Some(comparison) = &self.comparison {
            write!(f, "\n{comparison}")?;
        }
        Ok(())
    }
}
