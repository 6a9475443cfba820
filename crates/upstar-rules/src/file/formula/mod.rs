//! Arithmetic and tests on whole numbers, in a rule file.

mod expression;
mod operation;
mod parser;
mod scope;

pub(super) use expression::Formula;
pub(super) use operation::Kind;
pub(super) use scope::{Meaning, Scope};
