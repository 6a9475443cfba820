//! What the benchmarks share. Each takes words on its command line, and runs the rows that contain one.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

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

pub fn has_flag(flag: &str) -> bool {
    std::env::args().any(|argument| argument == flag)
}

pub fn is_chosen(row: &str) -> bool {
    let mut words = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with("--"))
        .peekable();
    words.peek().is_none() || words.any(|word| row.contains(&word))
}

/// The median seconds of `runs` runs, and the result of the last. Each gets what `prepare` makes,
/// outside the timing.
pub fn median<S, T>(runs: usize, prepare: impl Fn() -> S, run: impl Fn(&S) -> T) -> (f64, S, T) {
    let mut times = Vec::new();
    loop {
        let state = prepare();
        let start = Instant::now();
        let result = run(&state);
        times.push(start.elapsed().as_secs_f64());
        if times.len() == runs {
            times.sort_by(f64::total_cmp);
            return (times[runs / 2], state, result);
        }
    }
}

pub fn summarize(ratios: &[f64]) {
    if let Some(least) = ratios.iter().copied().reduce(f64::min) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("\nGeometric mean {mean:.1}×, least {least:.1}×.");
    }
}
