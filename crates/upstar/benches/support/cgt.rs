//! The peer `cgt-py`, in an environment of its own.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{output, scratch};

const PACKAGES: [&str; 2] = ["cgt-py==0.11.0", "anywidget"];

/// An installed `cgt-py`.
pub struct Cgt {
    python: PathBuf,
}

/// What the peer found, and how long it took by its own clock.
pub struct Answer {
    pub seconds: f64,
    pub value: String,
}

impl Cgt {
    pub fn install() -> Cgt {
        let folder = scratch("cgt-py");
        let python = folder.join(if cfg!(windows) {
            "Scripts/python"
        } else {
            "bin/python"
        });
        if !folder.exists() {
            output(Command::new("python3").args(["-m", "venv"]).arg(&folder));
        }
        let pip_install = ["-m", "pip", "install", "--quiet"];
        output(Command::new(&python).args(pip_install).args(PACKAGES));
        Cgt { python }
    }

    /// The canonical form of a board, from a fresh process on one thread.
    pub fn run(&self, ruleset: &str, board: &str) -> Answer {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peer_cgt.py");
        let printed = output(
            Command::new(&self.python)
                .arg(script)
                .args([ruleset, board])
                .env("RAYON_NUM_THREADS", "1"),
        );
        let (seconds, value) = printed.split_once('\n').expect("two lines");
        Answer {
            seconds: seconds.trim().parse().expect("seconds"),
            value: value.into(),
        }
    }
}
