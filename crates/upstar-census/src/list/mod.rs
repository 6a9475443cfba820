//! Lists of positions. `docs/census.md` states how a file is read.
//!
//! Nothing is dropped or cut on a guess. What a file's layout leaves out is remembered, and if the
//! ruleset could read it as a position, the file is refused.

mod ambiguity;
mod columns;
mod entries;
mod headings;
mod reading;
mod rows;

pub use entries::List;
pub use reading::ListOptions;
