//! Nim sequences of octal games beside `ogsolve`, and on two threads beside one.
//!
//! `cargo bench --bench heaps` installs the peer under `target/`. With `-- --alone` it is left out.

mod support;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use upstar_rules::heap::HeapRules;
use upstar_solve::heap::{Instructions, Sequence};
use upstar_value::{Budget, Platform, PlayConvention, Store, Worker};

use support::{has_flag, is_chosen, median, output, scratch, summarize};

const SUITE: [(&str, usize); 6] = [
    ("0.6", 500_000),
    ("0.16", 600_000),
    ("0.56", 1_000_000),
    ("0.354", 1_000_000),
    ("0.127", 500_000),
    ("0.007", 100_000),
];
const METHODS: [&str; 4] = ["rc", "rcs", "rc2", "rc2s"];

struct Threads(usize);

impl Platform for Threads {
    fn threads(&self) -> usize {
        self.0
    }

    fn in_parallel(&self, job: &(dyn Fn() + Sync)) {
        std::thread::scope(|scope| {
            (1..self.0).for_each(|_| drop(scope.spawn(job)));
            job();
        });
    }
}

/// The seconds for every value up to `last`, with no use of a period, and the values.
fn run(code: &str, last: usize, threads: usize, instructions: Instructions) -> (f64, Vec<u64>) {
    let (rules, store, platform) = (
        Arc::new(HeapRules::from_code(code).expect("a code")),
        Store::default(),
        Threads(threads),
    );
    let budget = Budget::new(&platform, usize::MAX);
    let fresh = || {
        RefCell::new(Sequence::new(
            rules.clone(),
            PlayConvention::Normal,
            instructions,
            store.meter(),
        ))
    };
    let (seconds, sequence, result) = median(3, fresh, |sequence| {
        sequence
            .borrow_mut()
            .compute(&mut Worker::new(&store, &budget), last + 1)
    });
    result.expect("the values");
    (
        seconds,
        (0..=last)
            .map(|heap| sequence.borrow().table().get(heap))
            .collect(),
    )
}

fn install_peer() -> PathBuf {
    let folder = scratch("ogsolve");
    output(
        Command::new("cargo")
            .args(["install", "--quiet", "ogsolve@0.0.7", "--root"])
            .arg(&folder),
    );
    folder.join("bin/ogsolve")
}

/// The seconds of the peer's best method, and its name. A run of its own checks the values.
fn run_peer(peer: &Path, code: &str, values: &[u64]) -> (f64, &'static str) {
    let command = |method| {
        let mut command = Command::new(peer);
        command.args([code, "-m", method, "-n", &(values.len() - 1).to_string()]);
        command
    };
    let timed = METHODS.map(|method| {
        let start = Instant::now();
        output(&mut command(method));
        (start.elapsed().as_secs_f64(), method)
    });
    let best = timed
        .into_iter()
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .expect("methods");
    let printed = output(command(best.1).arg("--print-nimbers"));
    let listed = printed
        .lines()
        .find_map(|line| line.trim().strip_prefix("nimbers:"))
        .expect("values");
    assert!(
        listed
            .split_whitespace()
            .filter_map(|word| word.parse::<u64>().ok())
            .eq(values.iter().copied()),
        "the values of {code}"
    );
    best
}

fn main() {
    let peer = (!has_flag("--alone")).then(install_peer);
    println!(
        "| Game | Up to | ogsolve, s | Its method | upstar, s | Ratio | Portable, s | Two threads, s |"
    );
    println!("|---|--:|--:|---|--:|--:|--:|--:|");
    let mut ratios = Vec::new();
    for (code, last) in SUITE.into_iter().filter(|(code, _)| is_chosen(code)) {
        let [(one, values), (portable, plainly), (two, together)] = [
            (1, Instructions::Best),
            (1, Instructions::Portable),
            (2, Instructions::Best),
        ]
        .map(|(threads, set)| run(code, last, threads, set));
        assert!(
            values == plainly && values == together,
            "the values of {code}"
        );
        let beside = peer.as_ref().map(|peer| {
            let (seconds, method) = run_peer(peer, code, &values);
            ratios.push(seconds / one);
            [
                format!("{seconds:.2}"),
                method.into(),
                format!("{:.1}", seconds / one),
            ]
        });
        let [seconds, method, ratio] = beside.unwrap_or_default();
        println!(
            "| {code} | {last} | {seconds} | {method} | {one:.3} | {ratio} | {portable:.3} | {two:.3} |"
        );
    }
    summarize(&ratios);
}
