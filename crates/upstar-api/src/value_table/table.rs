//! The table itself.

use upstar_rules::OutcomeCycle;
use upstar_value::Outcome;

/// A table of small positions. Its `Display` is the report in words.
#[derive(Clone, Debug)]
pub struct ValueTable {
    pub(super) ruleset: String,
    pub(super) axes: Axes,
    pub(super) is_impartial: bool,
    /// One row, for a game of one number.
    pub(super) rows: Vec<Vec<Entry>>,
    pub(super) cycle: Option<OutcomeCycle>,
}

/// The names of the numbers that make a position.
#[derive(Clone, Debug)]
pub(super) enum Axes {
    One(String),
    Two { down: String, across: String },
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) outcome: Outcome,
    /// The value, or in an impartial game the nim value. Other conventions give none.
    pub(super) value: Option<String>,
    /// How strongly it is coloured: the nim value, or the average of the stops without its sign.
    pub(super) size: f64,
}

impl Axes {
    pub(super) fn names(&self) -> Vec<&str> {
        match self {
            Axes::One(name) => vec![name],
            Axes::Two { down, across } => vec![down, across],
        }
    }
}

impl Entry {
    /// The value, or failing that the outcome.
    pub(super) fn text(&self) -> String {
        self.value
            .clone()
            .unwrap_or_else(|| self.outcome.to_string())
    }
}

impl ValueTable {
    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The last number in the table.
    pub fn last(&self) -> u64 {
        self.rows.first().map_or(0, |row| row.len() as u64 - 1)
    }

    pub(super) fn has_values(&self) -> bool {
        self.rows.first().is_some_and(|row| row[0].value.is_some())
    }

    /// What the entries are, for a heading.
    pub(super) fn contents(&self) -> &'static str {
        if !self.has_values() {
            "Outcomes"
        } else if self.is_impartial {
            "Nim values"
        } else {
            "Values"
        }
    }
}
