//! Explanations, tests of strategies, play and worksheets, for games that are given as expressions.

mod explain;
mod fixed_rules;
mod formula;
mod play;
mod strategy;
mod subject;
mod worksheet;

#[cfg(feature = "census")]
pub(crate) use {subject::blame, upstar_lang::syntax::parse_expression as parse};
