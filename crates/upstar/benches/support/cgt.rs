//! The peer `cgt-py`, in an environment of its own.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{output, scratch};

const PEER: [&str; 2] = ["cgt-py==0.11.0", "anywidget"];

/// Returns its Python.
pub fn install() -> PathBuf {
    let folder = scratch("cgt-py");
    let python = folder.join(if cfg!(windows) {
        "Scripts/python"
    } else {
        "bin/python"
    });
    if !folder.exists() {
        output(Command::new("python3").args(["-m", "venv"]).arg(&folder));
    }
    output(
        Command::new(&python)
            .args(["-m", "pip", "install", "--quiet"])
            .args(PEER),
    );
    python
}

/// The peer's seconds and value, from a fresh process.
pub fn run(python: &Path, ruleset: &str, board: &str) -> (f64, String) {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peer_cgt.py");
    let printed = output(
        Command::new(python)
            .arg(script)
            .args([ruleset, board])
            .env("RAYON_NUM_THREADS", "1"),
    );
    let (seconds, value) = printed.split_once('\n').expect("two lines");
    (seconds.trim().parse().expect("seconds"), value.into())
}
