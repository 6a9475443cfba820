//! Values beyond short normal play: loopy games, loony positions and surreal numbers.
//!
//! Internal to [upstar](https://docs.rs/upstar), with no stability promise.

pub mod loony;
pub mod loopy;
pub mod nim_field;
pub mod signs;
mod surreal;

pub use surreal::Surreal;
