//! Games whose rules are written in Rust.

pub(crate) mod compiled;
mod definition;

pub use definition::Ruleset;
