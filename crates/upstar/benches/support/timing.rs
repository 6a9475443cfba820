//! Choosing the rows of a benchmark, timing them and summing them up.

use std::time::Instant;

/// Whether the row contains a word from the command line. With no words, every row is chosen.
pub fn is_chosen(row: &str) -> bool {
    let mut words = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with("--"))
        .peekable();
    words.peek().is_none() || words.any(|word| row.contains(&word))
}

/// The median seconds of `runs` runs, then the state and the result of the last. Each run gets a
/// state that `prepare` makes, outside the timing.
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

/// Prints the geometric mean and the least of some ratios of times, if there are any.
pub fn summarize(ratios: &[f64]) {
    if let Some(least) = ratios.iter().copied().reduce(f64::min) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("\nGeometric mean {mean:.1}×, least {least:.1}×.");
    }
}
