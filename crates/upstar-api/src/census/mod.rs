//! Sweeps and hunts, for rulesets and conjectures that are given as expressions.

mod hunts;
#[cfg(feature = "census")]
mod provenance;
mod rulesets;
#[cfg(feature = "census")]
mod sweeps;

#[cfg(feature = "census")]
pub use sweeps::SweepStorage;
