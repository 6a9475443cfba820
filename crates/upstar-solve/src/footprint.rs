//! Estimates of memory that several searches charge to the budget.

/// Roughly what a listed move takes, with its texts.
pub(crate) const PLAY_BYTES: usize = 512;
