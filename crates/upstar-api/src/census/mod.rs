//! Sweeps and hunts, for rulesets and conjectures that are given as expressions.

mod hunts;
mod provenance;
mod rulesets;
mod sweeps;

pub use sweeps::SweepStorage;
