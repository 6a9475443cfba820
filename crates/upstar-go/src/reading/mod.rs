//! What can be learnt about stones without valuing the endgame: a guess, a reading, or a proof.

mod fast_board;
mod miai;
mod ownership;
mod playouts;
mod proofs;
mod safety;
mod tactics;
mod threats;

pub(crate) use ownership::Ownership;
pub(crate) use proofs::{Proofs, Safety};
pub(crate) use safety::Claim;
pub(crate) use tactics::Tactics;
pub(crate) use threats::{Threat, ko_threats};
