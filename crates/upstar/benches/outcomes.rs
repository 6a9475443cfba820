//! Searches for the winner: beside MCGS and Obsequi through a yardstick, beside `igsolve` directly, and
//! on two threads beside one. Then rule files beside the built-in rulesets.
//!
//! `cargo bench --bench outcomes` installs the peers under `target/`. With `-- --alone` they are left out.

#[path = "support/cgt.rs"]
mod cgt;
mod support;

use std::cell::RefCell;
use std::process::Command;
use std::time::Instant;

use upstar::{Calculator, Limits};
use upstar_api::{Session, Style};
use upstar_value::Budget;

use support::{has_flag, is_chosen, median, output, scratch, summarize};

/// The seconds that `cgt-py` took on empty 4×6 Domineering, on the machine where the times below were taken.
const YARDSTICK: f64 = 3.8;
/// Positions in which Left starts, and MCGS 1.7's seconds with its database ready.
const MCGS: [(&str, f64); 6] = [
    ("domineering(6, 6)", 3.8),
    ("clobber(repeat(\"xo\", 20))", 1.2),
    ("clobber(\"xoxox|oxoxo|xoxox|oxoxo\")", 0.7),
    ("nogo(1, 24)", 6.2),
    ("nogo(4, 4)", 11.8),
    ("nogo(2, 7)", 1.9),
];
const OBSEQUI: (&str, f64) = ("domineering(8, 8)", 1.45);
const LONG: [&str; 2] = ["nim_value(cram(5, 8))", "wins(nogo(1, 30), left)"];

/// The seconds from cold on one thread, the answer, and the positions whose moves were listed.
fn run(expression: &str) -> (f64, String, u64) {
    let (seconds, _, (answer, positions)) = median(3, RefCell::<Session>::default, |session| {
        let budget = Budget::unlimited();
        let answer = session
            .borrow_mut()
            .execute(expression, Style::default(), &budget);
        (
            answer.expect("an answer").expect("an expression").text,
            budget.counters().positions,
        )
    });
    (seconds, answer, positions)
}

fn row(expression: &str, peer: &str, peer_seconds: Option<f64>) -> Option<(f64, String)> {
    let (seconds, answer, positions) = run(expression);
    let [theirs, ratio] = peer_seconds
        .map(|theirs| [format!("{theirs:.2}"), format!("{:.1}", theirs / seconds)])
        .unwrap_or_default();
    println!(
        "| `{}` | {answer} | {peer} | {theirs} | {seconds:.4} | {ratio} | {positions} |",
        expression.replace('|', "\\|")
    );
    Some((peer_seconds? / seconds, answer))
}

/// The seconds of `igsolve`'s fastest method, and what it printed. Its other two take far longer.
fn run_igsolve(rows: u32, columns: u32) -> (f64, String) {
    let folder = scratch("igsolve");
    output(
        Command::new("cargo")
            .args(["install", "--quiet", "igsolve@0.1.2", "--root"])
            .arg(&folder),
    );
    let timed = ["lvb", "br-asp-set"].map(|method| {
        let start = Instant::now();
        let printed = output(Command::new(folder.join("bin/igsolve")).args([
            "-m",
            method,
            "cram",
            "-r",
            &rows.to_string(),
            "-c",
            &columns.to_string(),
        ]));
        (start.elapsed().as_secs_f64(), printed)
    });
    timed
        .into_iter()
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .expect("methods")
}

fn main() {
    let scale = (!has_flag("--alone")).then(|| {
        let python = cgt::install();
        let mut times =
            [0; 3].map(|_| cgt::run(&python, "domineering", "......|......|......|......").0);
        times.sort_by(f64::total_cmp);
        let seconds = times[1];
        println!("Yardstick: {seconds:.2} s here, against {YARDSTICK} s.\n");
        seconds / YARDSTICK
    });
    println!(
        "| Question | Answer | Peer | Its seconds | upstar, s | Ratio | Positions |\n|---|---|---|--:|--:|--:|--:|"
    );
    let scaled = |(position, seconds): (&str, f64), peer| {
        is_chosen(position).then(|| {
            row(
                &format!("wins({position}, left)"),
                peer,
                scale.map(|scale| scale * seconds),
            )
        })?
    };
    let ratios: Vec<f64> = MCGS
        .into_iter()
        .filter_map(|entry| Some(scaled(entry, "MCGS")?.0))
        .collect();
    scaled(OBSEQUI, "Obsequi");
    for (rows, columns) in [(7, 5), (9, 4)].into_iter().filter(|_| is_chosen("cram")) {
        let peer = scale.map(|_| run_igsolve(rows, columns));
        let found = row(
            &format!("nim_value(cram({rows}, {columns}))"),
            "igsolve",
            peer.as_ref().map(|peer| peer.0),
        );
        peer.zip(found)
            .iter()
            .for_each(|((_, printed), (_, answer))| {
                assert!(
                    printed.contains(&format!("Nimber of initial position: {answer}\n")),
                    "{printed}"
                )
            });
    }
    is_chosen("hex").then(|| row("len(winning_moves(hex(6), left))", "", None));
    summarize(&ratios);
    if is_chosen("files") {
        // The built-in Domineering also leaves out some dominated moves, so its ratio is an upper bound.
        println!("\n| Value of | Built in, s | Rule file, s | Ratio |\n|---|--:|--:|--:|");
        for (name, board) in [
            ("domineering", "5, 5"),
            ("domineering", "4, 7"),
            ("clobber", "\"xoxo|oxox|xoxo|oxox\""),
        ] {
            let file = format!(
                "load(\"{}/../../rules/{name}.rules\")",
                env!("CARGO_MANIFEST_DIR").replace('\\', "/")
            );
            let time = |rules: &str| {
                median(
                    3,
                    || RefCell::new(Calculator::with_limits(Limits::default().threads(1))),
                    |calculator| {
                        calculator
                            .borrow_mut()
                            .game(&format!("{rules}({board})"))
                            .expect("a value")
                    },
                )
            };
            let [(built_in, _, value), (from_file, _, same)] = [name, &file].map(time);
            assert!(value == same, "the values of {name}");
            println!(
                "| `{name}({})` | {built_in:.3} | {from_file:.3} | {:.1} |",
                board.replace('|', "\\|"),
                from_file / built_in
            );
        }
    }
    if is_chosen("threads") {
        println!("\n| Question | One thread, s | Two, s | Ratio |\n|---|--:|--:|--:|");
        for expression in LONG {
            let time = |threads| {
                median(
                    1,
                    || RefCell::new(Calculator::with_limits(Limits::default().threads(threads))),
                    |calculator| calculator.borrow_mut().eval(expression).expect("an answer"),
                )
            };
            let [(one, _, answer), (two, _, same)] = [1, 2].map(time);
            assert_eq!(answer, same);
            println!(
                "| `{}` | {one:.1} | {two:.1} | {:.2} |",
                expression.replace('|', "\\|"),
                one / two
            );
        }
    }
}
