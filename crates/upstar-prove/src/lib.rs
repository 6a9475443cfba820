//! Writes the certificates that `upstar-check` verifies. `docs/certificates.md` specifies the
//! format.
//!
//! Internal to [upstar](https://docs.rs/upstar), with no stability promise.
//!
//! A proof is built on the checker's own plain positions and moves, so that the two always agree on
//! what the moves are. The engine supplies the arithmetic of values. For a large sum under normal
//! play it supplies the replies too, which `transcript` writes out. Elsewhere `strategy` or `margins`
//! searches for them, with hints from the engine.

mod claim;
mod failure;
pub mod family;
mod game_lines;
mod hex;
mod hints;
mod interner;
mod loopy;
mod margins;
mod measures;
mod metering;
mod periods;
mod plain;
mod script;
mod strategy;
mod text;
mod transcript;
mod wins;

pub use claim::{Claim, Measure, Measurement, Start};
pub use failure::Failure;
pub use hints::Hints;
pub use interner::side;
pub use measures::{prove_comparison, prove_measurement};
pub use metering::{check, check_stream};
pub use periods::{prove_outcome_period, prove_period, prove_period_of_scores};
pub use transcript::{Outline, PartOrder, outline, write_part};
pub use upstar_check::certificate::{Clock, Count, Verdict};
pub use wins::{prove, prove_chromatic_number};

/// Takes the text of a certificate, some whole lines at a time.
pub type Sink<'a> = dyn FnMut(&str) -> upstar_game::Result<()> + Send + 'a;
