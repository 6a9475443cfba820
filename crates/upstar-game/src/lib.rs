//! One interface to every kind of game.
//!
//! Internal to [upstar](https://docs.rs/upstar), with no stability promise.

mod error;

pub use error::{Error, ErrorKind, Excerpt, Result, Span, Topic};
