//! The textbook definitions of combinatorial game theory, and the checker of certificates. They are
//! written for reading first, and for speed only where a large certificate needs it.
//!
//! Internal to [upstar](https://docs.rs/upstar), whose tests hold the engine against it. It depends
//! on no part of the engine, and repeats the engine's board readers and move generators on purpose:
//! a shared mistake would prove nothing.
//!
//! | Read | For |
//! |---|---|
//! | [`forms`] | Games as trees, with order, sum and canonical form |
//! | [`rules`] | The positions and moves of each ruleset, one independent of another |
//! | [`family`] | The options of a position that grows with n, for every n at once |
//! | [`certificate`] | The lines of a proof, and why each follows from those above it |
//!
//! Every call on a [`Meter`] only counts work or memory, so a reader can pass over those.

mod budget;
pub mod certificate;
pub mod family;
mod fault;
pub mod forms;
mod hashing;
pub mod rules;

pub use budget::{Budget, Meter, Stopped};
pub use fault::Fault;
pub use forms::{Forms, Game, Side};
