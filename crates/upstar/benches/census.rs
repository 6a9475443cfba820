//! Whole sweeps of Domineering by the command, file and all, beside cgt through a yardstick.
//!
//! `cargo bench --bench census` installs `cgt-py` under `target/`. With `-- --alone` it is left out.

#[path = "support/cgt.rs"]
mod cgt;
mod support;

use std::process::Command;

use support::{has_flag, is_chosen, median, output, summarize};

/// On one machine: the seconds of `cgt-py` on empty 4×6 Domineering, and of cgt on all 4×5 boards.
const YARDSTICK: f64 = 3.8;
const CGT: f64 = 9.1;

fn main() {
    let peer = (!has_flag("--alone")).then(|| {
        CGT * cgt::run(&cgt::install(), "domineering", &["......"; 4].join("|")).0 / YARDSTICK
    });
    let mut ratios = Vec::new();
    println!("| Boards | Threads | Seconds | ns a board | Result |\n|---|--:|--:|--:|---|");
    for (board, squares, threads, runs) in [
        ("4x5", 20, "1", 5),
        ("5x5", 25, "1", 1),
        ("5x5", 25, "2", 1),
    ]
    .into_iter()
    .filter(|row| is_chosen(row.0))
    {
        let (seconds, _, result) = median(
            runs,
            || tempfile::tempdir().expect("a folder"),
            |folder| {
                let arguments = [
                    "census",
                    "domineering",
                    "--board",
                    board,
                    "--threads",
                    threads,
                    "--memory-limit",
                    "1G",
                    "--db",
                ];
                output(
                    Command::new(env!("CARGO_BIN_EXE_upstar"))
                        .args(arguments)
                        .arg(folder.path().join("census")),
                )
            },
        );
        println!(
            "| {board} | {threads} | {seconds:.2} | {:.0} | {} |",
            seconds * 1e9 / f64::from(1 << squares),
            result.trim().rsplit(": ").next().unwrap_or_default()
        );
        ratios.extend(peer.filter(|_| board == "4x5").map(|peer| peer / seconds));
    }
    peer.into_iter()
        .for_each(|seconds| println!("\ncgt, scaled, takes {seconds:.2} s on 4x5."));
    summarize(&ratios);
}
