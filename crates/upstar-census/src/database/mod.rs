//! The census file. Counts and the record of which batches they cover change in one transaction, so
//! whenever a run is killed, nothing is lost but work and nothing is counted twice.

mod connection;
mod errors;
mod merge;
mod schema;
mod sweeps;

pub use connection::{Database, Wait};
pub(crate) use errors::RENAME_HINT;
pub use schema::is_census;
pub(crate) use schema::{LARGEST_STORED, ON_CONFLICT_ADD, allow_any_results, storable};
pub(crate) use sweeps::{Heading, Run, StoredSweep};
pub use sweeps::{Shard, Summary};
