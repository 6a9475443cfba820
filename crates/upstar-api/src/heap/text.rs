//! A heap game's report in words.

use std::fmt::{self, Formatter};

use upstar_draw::table;
use upstar_solve::heap::{Pattern, Theorem};

use super::report::{HeapList, HeapReport, Maximum};

/// The most heaps that a sentence lists.
const MOST_WRITTEN: usize = 40;

pub(super) fn theorem_name(theorem: Theorem) -> &'static str {
    match theorem {
        Theorem::Window => "the window argument for subtraction games",
        Theorem::GuySmith => "Guy and Smith's periodicity theorem",
        Theorem::SlidingWindow => "the arithmetic periodicity theorem for all-but games",
        Theorem::Hexadecimal => "the arithmetic periodicity theorem for hexadecimal games",
        Theorem::Bouton => "Bouton's theorem",
        Theorem::Lasker => "the formula for Lasker's Nim",
    }
}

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
        match (self.proof, self.pattern.map(in_words)) {
            (Some(proof), _) => format!("Proved for every heap: {}.", in_words(proof.pattern())),
            (None, Some(pattern)) => format!("Observed up to {last}, and not proved: {pattern}."),
            (None, None) => format!("Observed up to {last}: no period."),
        }
    }

    fn write_theorem(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(proof) = self.proof else {
            return Ok(());
        };
        let name = theorem_name(proof.theorem());
        match proof.theorem() {
            // These give a formula, and rest on no computed values.
            Theorem::Bouton | Theorem::Lasker => writeln!(f, "By {name}."),
            _ => writeln!(f, "By {name}, from the heaps up to {}.", proof.checked_to()),
        }
    }

    fn write_table(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.values.counts_up {
            writeln!(f, "Nim values, where a heap is what is still to be added:")?;
        } else {
            writeln!(f, "Nim values:")?;
        }
        let row_length = (self.row_length() as usize).min(self.shown.len());
        let mut headings = vec!["heap |".to_owned()];
        headings.extend((0..row_length).map(|offset| format!("+{offset}")));
        let mut rows = Vec::new();
        for (index, values) in self.shown.chunks(row_length).enumerate() {
            let mut row = vec![format!("{} |", index * row_length)];
            row.extend(values.iter().map(u64::to_string));
            row.resize(headings.len(), String::new());
            rows.push(row);
        }
        table::write_evenly(f, &headings, &rows)
    }

    fn write_losing_heaps(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let early = &self.losing;
        let Some(outcomes) = self.outcomes else {
            return writeln!(f, "Losing heaps, observed up to {}: {early}.", self.last);
        };
        let start = outcomes.preperiod;
        let periodic = self.periodic_losing_heaps(outcomes.period);
        let rule = if self.losing_remainders.count == 0 {
            format!("{early}, and no others")
        } else if start == 0 {
            periodic
        } else if early.count == 0 {
            format!("from {start} on, {periodic}")
        } else {
            format!("{early}; then from {start} on, {periodic}")
        };
        writeln!(f, "Losing heaps, proved for every heap: {rule}.")
    }

    fn periodic_losing_heaps(&self, period: u64) -> String {
        if period == 1 {
            return "all".into();
        }
        let remainders = &self.losing_remainders;
        let one_of = if remainders.count > 1 { "one of " } else { "" };
        format!("those whose remainder on division by {period} is {one_of}{remainders}")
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
        writeln!(f, ": {value}, first at heap {heap}.")
    }
}

impl fmt::Display for HeapReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.values.ruleset)?;
        for line in &self.values.about {
            writeln!(f, "{line}")?;
        }
        writeln!(f, "{}", self.verdict())?;
        self.write_theorem(f)?;

        writeln!(f)?;
        self.write_table(f)?;

        writeln!(f)?;
        self.write_losing_heaps(f)?;
        if self.pattern.is_some() {
            writeln!(f, "Exceptions to the period: {}.", self.exceptions)?;
        }
        self.write_maximum(f)?;
        for formula in &self.formulas {
            let last = self.last_fitted();
            writeln!(f, "Observed up to {last}, and not proved: {formula}.")?;
        }

        if let Some(comparison) = &self.comparison {
            write!(f, "\n{comparison}")?;
        }
        Ok(())
    }
}
