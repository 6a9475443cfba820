//! What the tests of several crates share: bridges between the engine's values and the plain
//! definitions of `upstar-check`, and seeded inputs.
//!
//! It is only ever a dev-dependency. Use it from a crate's `tests/` directory. A unit test inside
//! `upstar-value` or `upstar-check` would meet a second copy of its own crate's types here.

mod loopy_graph;
mod plain_rules;
mod random;
mod spelling;
mod twins;

pub use loopy_graph::LoopyGraph;
pub use plain_rules::{PlainRules, side};
pub use random::{Kind, any_kind, random_board, random_form};
pub use spelling::spelled_out;
pub use twins::{Twins, with_twins};
