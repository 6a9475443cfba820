//! Proving and checking, beside the search alone in the same run.
//!
//! `cargo bench --bench certificates`. Each time is that of a whole process on one thread, or with
//! `-- --all-threads` on all.

#[expect(dead_code, reason = "it has no peer, and so no ratios to sum up")]
mod support;

use std::process::Command;

use support::timing::{is_chosen, median};
use support::{has_flag, output, scratch};

const RUNS: usize = 3;

const QUESTIONS: [&str; 9] = [
    "outcome(domineering(8, 8))",
    "outcome(clobber(\"xoxoxo|oxoxox|xoxoxo|oxoxox\"))",
    "outcome(nogo(4, 4))",
    "nim_value(cram(3, 13))",
    "outcome(load(\"rules/clobber.rules\")(\"xoxox|oxoxo|xoxox|oxoxo\"))",
    "outcome(load(\"rules/domineering.rules\")(7, 7))",
    "nim_value(load(\"rules/node_kayles.rules\")(grid(5, 6)))",
    "outcome(fox_and_geese(\"f.......|........|........|.g.g.g.g\") - 4)",
    "score(dots_and_boxes(2, 3), left)",
];
const HEX_SIDE: usize = 6;

/// The seconds of each command, and the bytes of the file.
#[derive(Clone, Copy, Default)]
struct Cost {
    search: f64,
    prove: f64,
    check: f64,
    bytes: u64,
}

fn seconds(arguments: &[&str]) -> f64 {
    let run = |(): &()| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_upstar"));
        command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
        if !has_flag("--all-threads") {
            command.args(["--threads", "1"]);
        }
        output(command.args(arguments))
    };
    let (seconds, (), _) = median(RUNS, || (), run);
    seconds
}

fn measure(question: &str) -> Cost {
    let path = scratch("benchmark.certificate");
    let file = &path.display().to_string();
    Cost {
        search: seconds(&["eval", question]),
        prove: seconds(&["prove", question, "-o", file]),
        check: seconds(&["check", file]),
        bytes: path.metadata().expect("it has been written").len(),
    }
}

fn print_row(name: &str, cost: Cost) {
    let Cost {
        search,
        prove,
        check,
        bytes,
    } = cost;
    let ratio = (prove + check) / search;
    let megabytes = bytes as f64 / 1e6;
    println!("| {name} | {search:.3} | {prove:.2} | {check:.2} | {ratio:.0}× | {megabytes:.2} |");
}

/// Who wins after Left's first stone. A half turn gives the other openings.
fn hex_openings() -> impl Iterator<Item = String> {
    (0..HEX_SIDE * HEX_SIDE / 2).map(|stone| {
        let mut cells = [b'.'; HEX_SIDE * HEX_SIDE];
        cells[stone] = b'x';
        let rows = Vec::from_iter(cells.chunks(HEX_SIDE).map(String::from_utf8_lossy));
        format!("outcome(hex(\"{}\"), right)", rows.join("|"))
    })
}

fn main() {
    println!("| Question | Search, s | Prove, s | Check, s | Both, over the search | File, MB |");
    println!("|---|--:|--:|--:|--:|--:|");
    for question in QUESTIONS.into_iter().filter(|question| is_chosen(question)) {
        print_row(&format!("`{question}`"), measure(question));
    }
    if is_chosen("hex") {
        let mut costs = Vec::from_iter(hex_openings().map(|question| measure(&question)));
        costs.sort_by(|a, b| b.prove.total_cmp(&a.prove));
        print_row("The hardest opening of 6×6 Hex", costs[0]);
        print_row("The next hardest", costs[1]);
        let add = |total: Cost, cost: &Cost| Cost {
            search: total.search + cost.search,
            prove: total.prove + cost.prove,
            check: total.check + cost.check,
            bytes: total.bytes + cost.bytes,
        };
        print_row(
            "All 18 that differ",
            costs.iter().fold(Cost::default(), add),
        );
    }
}
