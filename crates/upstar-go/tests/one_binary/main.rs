//! Go through the crate's own interface, from the bytes of a file to a report.
//!
//! Tests marked `ignore` are the long suite.

mod analysis;
mod files;
mod marks;
mod minimax;
mod outline;
mod plain_go;
mod reading;
mod support;
