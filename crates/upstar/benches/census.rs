//! Whole sweeps of Domineering by the command, file and all, beside cgt through a yardstick.
//!
//! `cargo bench --bench census` installs `cgt-py` under `target/`. With `-- --alone` it is left
//! out.

mod support;
#[path = "support/yardstick.rs"]
mod yardstick;

use std::process::Command;

use tempfile::TempDir;

use support::timing::{is_chosen, median, summarize};
use support::{has_flag, output};

/// The seconds of cgt on all boards in one rectangle, on the yardstick's machine.
const PEER_SECONDS: f64 = 9.1;
const PEER_BOARD: &str = "4x5";

struct Sweep {
    board: &'static str,
    squares: u32,
    threads: &'static str,
    runs: usize,
}

const SWEEPS: [Sweep; 3] = [
    Sweep {
        board: "4x5",
        squares: 20,
        threads: "1",
        runs: 5,
    },
    Sweep {
        board: "5x5",
        squares: 25,
        threads: "1",
        runs: 1,
    },
    Sweep {
        board: "5x5",
        squares: 25,
        threads: "2",
        runs: 1,
    },
];

impl Sweep {
    /// Sweeps into a new file in `folder`, and gives what the command printed.
    fn run(&self, folder: &TempDir) -> String {
        output(
            Command::new(env!("CARGO_BIN_EXE_upstar"))
                .args(["census", "domineering"])
                .args(["--board", self.board])
                .args(["--threads", self.threads])
                .args(["--memory-limit", "1G"])
                .arg("--db")
                .arg(folder.path().join("census")),
        )
    }
}

fn main() {
    let peer_seconds = (!has_flag("--alone"))
        .then(|| PEER_SECONDS * yardstick::measure(1) / yardstick::REFERENCE_SECONDS);
    let mut ratios = Vec::new();
    println!("| Boards | Threads | Seconds | ns a board | Result |");
    println!("|---|--:|--:|--:|---|");
    for sweep in SWEEPS.iter().filter(|sweep| is_chosen(sweep.board)) {
        let new_folder = || tempfile::tempdir().expect("a folder");
        let (seconds, _, printed) = median(sweep.runs, new_folder, |folder| sweep.run(folder));
        let Sweep { board, threads, .. } = *sweep;
        let nanoseconds = seconds * 1e9 / f64::from(1 << sweep.squares);
        let result = printed.trim().rsplit(": ").next().unwrap_or_default();
        println!("| {board} | {threads} | {seconds:.2} | {nanoseconds:.0} | {result} |");
        if let Some(peer_seconds) = peer_seconds
            && board == PEER_BOARD
        {
            ratios.push(peer_seconds / seconds);
        }
    }
    if let Some(seconds) = peer_seconds {
        println!("\ncgt, scaled, takes {seconds:.2} s on {PEER_BOARD}.");
    }
    summarize(&ratios);
}
