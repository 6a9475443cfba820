//! What several rulesets have in common.

pub(super) mod cakes;
pub(super) mod coins;
pub(super) mod colouring;
pub(super) mod dominoes;
pub(super) mod herds;
pub(super) mod shifting;
