//! What the benchmarks share. Each takes words on its command line, and runs the rows that
//! contain one.

pub mod timing;

use std::path::{Path, PathBuf};
use std::process::Command;

/// A folder under `target/` for a peer. Peers are never dependencies.
pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// The standard output of a command that must succeed.
pub fn output(command: &mut Command) -> String {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(
        output.status.success(),
        "{command:?} failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// Whether the command line has this flag.
pub fn has_flag(flag: &str) -> bool {
    std::env::args().any(|argument| argument == flag)
}
