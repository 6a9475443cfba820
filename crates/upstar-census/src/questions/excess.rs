//! The birthdays of short values against the least sizes that have them.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use upstar_draw::Picture;
use upstar_game::Result;

use super::statistics::{Point, correlation, explained_variance, mean, slope};
use super::view::{Count, Form, Need, Questions};
use crate::table::{Row, Table, row};

/// With more sizes than this, the statistics are given at only some caps.
const MOST_CAPS: usize = 40;

const COLUMNS: [&str; 11] = [
    "ruleset",
    "numbers",
    "values",
    "negative",
    "zero",
    "positive",
    "mean_excess",
    "r_size_birthday",
    "r_width_excess",
    "slope",
    "explained",
];

const MEANING: &str = "Excess is least size less birthday, and negative, zero and positive count \
    values by it. r is Pearson's; slope is that of excess on birthday. Explained is the share of \
    the variance in excess, over each ruleset's own exhibits, that lies between the rulesets.";

/// A short value at the least size that has it.
#[derive(Clone, Copy)]
struct Exhibit {
    size: u64,
    form: Form,
}

impl Exhibit {
    fn excess(&self) -> f64 {
        self.size as f64 - self.form.birthday as f64
    }
}

/// Whose exhibits a row of statistics covers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    /// All rulesets', with each value once.
    Pooled,
    Ruleset(usize),
}

/// Which rows of statistics are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    /// The pooled rows, or those of the only ruleset.
    Overall,
    EachRuleset,
}

/// The exhibits behind one row of statistics.
struct Group<'a> {
    name: &'a str,
    has_numbers: bool,
    exhibits: &'a [Exhibit],
    explained_variance: Option<f64>,
}

impl Group<'_> {
    fn points(&self, x: fn(&Exhibit) -> f64, y: fn(&Exhibit) -> f64) -> Vec<Point> {
        let point = |exhibit| Point {
            x: x(exhibit),
            y: y(exhibit),
        };
        self.exhibits.iter().map(point).collect()
    }

    /// How many have an excess that compares so with zero.
    fn count(&self, sign: Ordering) -> usize {
        let has_sign = |exhibit: &&Exhibit| exhibit.size.cmp(&exhibit.form.birthday) == sign;
        self.exhibits.iter().filter(has_sign).count()
    }

    fn row(&self) -> Row {
        let size = |exhibit: &Exhibit| exhibit.size as f64;
        let birthday = |exhibit: &Exhibit| exhibit.form.birthday as f64;
        let width = |exhibit: &Exhibit| exhibit.form.width as f64;
        row![
            self.name,
            self.has_numbers,
            self.exhibits.len(),
            self.count(Ordering::Less),
            self.count(Ordering::Equal),
            self.count(Ordering::Greater),
            mean(self.exhibits.iter().map(Exhibit::excess)),
            correlation(&self.points(size, birthday)),
            correlation(&self.points(width, Exhibit::excess)),
            slope(&self.points(birthday, Exhibit::excess)),
            self.explained_variance
        ]
    }
}

impl Questions {
    /// The exhibits up to a size.
    fn exhibits(&self, scope: Scope, cap: u64) -> Vec<Exhibit> {
        let sizes = self.view.least_size_in_statistics()..=cap;
        let mut seen = FxHashSet::default();
        let mut exhibits = Vec::new();
        // The counts are in order of size, so the first of a value is its least.
        for count @ &Count { size, .. } in &self.counts {
            let is_in_scope = scope == Scope::Pooled || scope == Scope::Ruleset(count.ruleset);
            if let Some(form) = count.form()
                && is_in_scope
                && sizes.contains(&size)
                && seen.insert(count.game)
            {
                exhibits.push(Exhibit { size, form });
            }
        }
        exhibits
    }

    /// The table, with the sizes that it covers in words.
    fn capped(&self, table: Table) -> Result<Table> {
        let mut caps = Vec::new();
        for (ruleset, name) in self.rulesets.iter().enumerate() {
            if let Some(largest) = self.counts_of(ruleset).last() {
                caps.push(format!("{name} {}", largest.size));
            }
        }
        let mut table = self.qualified(table, Need::ShortValue)?;
        table.note(format!(
            "Sizes are from {} up to a cap: {}. A cap hides the values that cost most, so these \
             figures depend on it.",
            self.view.least_size_in_statistics(),
            caps.join(", ")
        ));
        Ok(table)
    }

    /// How many values lie at each point of birthday against least size.
    fn by_birthday(&self) -> BTreeMap<[u64; 2], u64> {
        let mut counts = BTreeMap::new();
        for Exhibit { size, form } in self.exhibits(Scope::Pooled, u64::MAX) {
            *counts.entry([form.birthday, size]).or_default() += 1;
        }
        counts
    }

    /// How many values have each birthday and least size.
    pub fn birthdays(&self) -> Result<Table> {
        let counts = self.by_birthday().into_iter();
        let rows = counts.map(|([birthday, size], values)| row![birthday, size, values]);
        self.capped(Table::new(
            "Values by birthday and least size",
            &["birthday", "least_size", "values"],
            rows.collect(),
        ))
    }

    /// The values by birthday against least size.
    pub fn birthday_plot(&self) -> Picture {
        let across = if self.all_have(Need::ShortValue) {
            "birthday"
        } else {
            "birthday (short values only)"
        };
        upstar_draw::bubbles([across, "least size"], &Vec::from_iter(self.by_birthday()))
    }

    /// The pooled row and each ruleset's, with numbers and without.
    fn statistics_at(&self, cap: u64, detail: Detail) -> Vec<Row> {
        let is_pooled = self.rulesets.len() > 1;
        let mut rows = Vec::new();
        for has_numbers in [true, false] {
            let chosen = |scope| {
                let mut exhibits = self.exhibits(scope, cap);
                exhibits.retain(|exhibit| has_numbers || !exhibit.form.is_number);
                exhibits
            };
            let own = Vec::from_iter((0..self.rulesets.len()).map(Scope::Ruleset).map(chosen));
            if is_pooled {
                let excesses = |group: &Vec<Exhibit>| group.iter().map(Exhibit::excess).collect();
                let excesses = Vec::from_iter(own.iter().map(excesses));
                let pooled = Group {
                    name: "(pooled)",
                    has_numbers,
                    exhibits: &chosen(Scope::Pooled),
                    explained_variance: explained_variance(&excesses),
                };
                rows.push(pooled.row());
            }
            if is_pooled && detail == Detail::Overall {
                continue;
            }
            for (name, exhibits) in self.rulesets.iter().zip(&own) {
                let group = Group {
                    name,
                    has_numbers,
                    exhibits,
                    explained_variance: None,
                };
                rows.push(group.row());
            }
        }
        rows
    }

    /// Excess, correlations and slopes.
    pub fn statistics(&self) -> Result<Table> {
        let rows = self.statistics_at(u64::MAX, Detail::EachRuleset);
        let mut table = self.capped(Table::new("Statistics", &COLUMNS, rows))?;
        table.note(MEANING);
        Ok(table)
    }

    /// The same at each size cap, or at about forty if there are more.
    pub fn by_cap(&self) -> Result<Table> {
        self.statistics_by_cap(Detail::EachRuleset)
    }

    pub(super) fn statistics_by_cap(&self, detail: Detail) -> Result<Table> {
        let least = self.view.least_size_in_statistics();
        let sizes = self.counts.iter().map(|count| count.size);
        let sizes = BTreeSet::from_iter(sizes.filter(|&size| size >= least));
        // Counting down keeps the largest.
        let stride = sizes.len().div_ceil(MOST_CAPS).max(1);
        let caps = BTreeSet::from_iter(sizes.into_iter().rev().step_by(stride));
        let mut rows = Vec::new();
        for cap in caps {
            for statistics in self.statistics_at(cap, detail) {
                rows.push([row![cap], statistics].concat());
            }
        }
        let columns = [&["cap"], &COLUMNS[..]].concat();
        self.capped(Table::new("Statistics as the cap grows", &columns, rows))
    }
}
