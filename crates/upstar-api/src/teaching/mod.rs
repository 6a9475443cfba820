//! Explanations, tests of strategies, play and worksheets, for games that are given as expressions.

mod explain;
mod fixed_rules;
mod formula;
mod play;
mod strategy;
mod subject;
mod worksheet;

pub(crate) use subject::blame;
