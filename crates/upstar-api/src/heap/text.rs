//! A heap game's report in words.

use std::fmt::{self, Formatter};

use upstar_solve::heap::{Pattern, Theorem};

use super::{HeapReport, Listing};
use upstar_draw::table;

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

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let written: Vec<String> = self
            .first
            .iter()
            .take(MOST_WRITTEN)
            .map(u64::to_string)
            .collect();
        match self.count - written.len() as u64 {
            _ if written.is_empty() => write!(f, "none"),
            0 => write!(f, "{}", written.join(", ")),
            more => write!(f, "{} and {more} more", written.join(", ")),
        }
    }
}

fn in_words(
    Pattern {
        preperiod,
        period,
        saltus,
    }: Pattern,
) -> String {
    format!("period {period}, preperiod {preperiod}, saltus {saltus}")
}

impl HeapReport {
    /// What is known of the period, and how firmly, in one sentence.
    pub(crate) fn verdict(&self) -> String {
        match (self.proof, self.pattern) {
            (Some(proof), _) => format!("Proved for every heap: {}.", in_words(proof.pattern())),
            (None, Some(pattern)) => {
                format!(
                    "Observed up to {}, and not proved: {}.",
                    self.last,
                    in_words(pattern)
                )
            }
            (None, None) => format!("Observed up to {}: no period.", self.last),
        }
    }

    fn write_table(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let length = (self.row_length() as usize).min(self.shown.len());
        let row = |(index, values): (usize, &[u64])| {
            let cells = (0..length)
                .map(|column| values.get(column).map(u64::to_string).unwrap_or_default());
            [format!("{} |", index * length)]
                .into_iter()
                .chain(cells)
                .collect()
        };
        let headings: Vec<String> = ["heap |".into()]
            .into_iter()
            .chain((0..length).map(|column| format!("+{column}")))
            .collect();
        let rows: Vec<Vec<String>> = self.shown.chunks(length).enumerate().map(row).collect();
        table::write_evenly(f, &headings, &rows)
    }

    fn write_losing_heaps(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(Pattern {
            preperiod, period, ..
        }) = self.outcomes
        else {
            return writeln!(
                f,
                "Losing heaps, observed up to {}: {}.",
                self.last, self.losing
            );
        };
        let among = if self.losing_remainders.count > 1 {
            "one of "
        } else {
            ""
        };
        let by_remainder = match period {
            1 => "all".into(),
            _ => {
                format!(
                    "those whose remainder on division by {period} is {among}{}",
                    self.losing_remainders
                )
            }
        };
        let rule = match (preperiod, self.losing.count, self.losing_remainders.count) {
            (_, _, 0) => format!("{}, and no others", self.losing),
            (0, _, _) => by_remainder,
            (_, 0, _) => format!("from {preperiod} on, {by_remainder}"),
            _ => format!("{}; then from {preperiod} on, {by_remainder}", self.losing),
        };
        writeln!(f, "Losing heaps, proved for every heap: {rule}.")
    }
}

impl fmt::Display for HeapReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        [&self.values.ruleset]
            .into_iter()
            .chain(&self.values.about)
            .chain([&self.verdict()])
            .try_for_each(|line| writeln!(f, "{line}"))?;
        match self.proof {
            Some(proof) if matches!(proof.theorem(), Theorem::Bouton | Theorem::Lasker) => {
                writeln!(f, "By {}.", theorem_name(proof.theorem()))?
            }
            Some(proof) => writeln!(
                f,
                "By {}, from the heaps up to {}.",
                theorem_name(proof.theorem()),
                proof.checked_to()
            )?,
            None => {}
        }
        writeln!(
            f,
            "\nNim values{}:",
            if self.values.counts_up {
                ", where a heap is what is still to be added"
            } else {
                ""
            }
        )?;
        self.write_table(f)?;
        writeln!(f)?;
        self.write_losing_heaps(f)?;
        if self.pattern.is_some() {
            writeln!(f, "Exceptions to the period: {}.", self.exceptions)?;
        }
        if self.pattern.is_none_or(|pattern| pattern.saltus == 0) {
            let range = if self.proof.is_some() {
                String::new()
            } else {
                format!(" up to {}", self.last)
            };
            writeln!(
                f,
                "Largest value{range}: {}, first at heap {}.",
                self.largest.0, self.largest.1
            )?;
        }
        self.formulas.iter().try_for_each(|formula| {
            writeln!(
                f,
                "Observed up to {}, and not proved: {formula}.",
                self.last.min(super::MOST_FITTED)
            )
        })?;
        self.comparison
            .iter()
            .try_for_each(|comparison| write!(f, "\n{comparison}"))
    }
}
