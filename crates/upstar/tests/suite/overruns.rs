//! Huge inputs, in a process that the system ends if it goes far past its limits.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use upstar::{Calculator, ErrorKind, Limits};

use crate::manual::root;
use crate::support::{assert_prints, refusal, upstar, upstar_with};

/// The exit status of a command that stops at a limit.
const LIMIT_REACHED: i32 = 3;
const ANSWERED: i32 = 0;
const REFUSED: i32 = 2;

/// The limits that a command is given, and those at which the system ends it.
struct Confinement {
    seconds: &'static str,
    megabytes: u64,
    fatal_seconds: u64,
    fatal_megabytes: u64,
}

/// No test of speed: the fatal time only keeps a loop that never polls from hanging the tests.
const FOR_TIME: Confinement = Confinement {
    seconds: "0.2",
    megabytes: 32,
    fatal_seconds: 60,
    fatal_megabytes: 96,
};
const FOR_MEMORY: Confinement = Confinement {
    seconds: "600",
    ..FOR_TIME
};
/// The system counts what a list has reserved, which can be twice what it uses.
const STRICT: Confinement = Confinement {
    seconds: "0.3",
    megabytes: 100,
    fatal_seconds: 2,
    fatal_megabytes: 256,
};

struct Ending {
    /// Nothing, if a signal ended it.
    status: Option<i32>,
    errors: String,
}

fn folder() -> PathBuf {
    root().join("crates/upstar/tests/overruns")
}

impl Confinement {
    fn run(&self, arguments: &[&str]) -> Ending {
        let kilobytes = self.fatal_megabytes << 10;
        let script = format!(
            "ulimit -c 0; ulimit -t {}; ulimit -d {kilobytes}; exec \"$@\"",
            self.fatal_seconds
        );
        let memory = format!("{}M", self.megabytes);
        let done = Command::new("sh")
            .args(["-c", &script, "sh", env!("CARGO_BIN_EXE_upstar")])
            .args(["--threads", "1"])
            .args(["--time-limit", self.seconds])
            .args(["--memory-limit", &memory])
            .args(arguments)
            .current_dir(folder())
            .stdout(Stdio::null())
            .output()
            .unwrap();
        Ending {
            status: done.status.code(),
            errors: String::from_utf8_lossy(&done.stderr).into(),
        }
    }

    /// The command lines that end in neither an answer, a refusal nor a limit.
    fn overruns(&self, lines: &[Vec<&str>]) -> Vec<String> {
        let mut overruns = Vec::new();
        for line in lines {
            let Ending { status, errors } = self.run(line);
            if !matches!(status, Some(ANSWERED | REFUSED | LIMIT_REACHED)) {
                overruns.push(format!("{line:?}: {status:?} {errors:.200}"));
            }
        }
        overruns
    }
}

/// The rows of a file with two columns, without its comments.
fn rows(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = text
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split_once('\t').expect("two columns"))
}

#[test]
fn each_probe_stops_at_the_limit_that_it_names() {
    let mut wrong = Vec::new();
    for (expression, cause) in rows(include_str!("../overruns/probes.tsv")) {
        let confinement = if cause == "time limit" {
            FOR_TIME
        } else {
            FOR_MEMORY
        };
        let Ending { status, errors } = confinement.run(&["eval", expression]);
        if status != Some(LIMIT_REACHED) || !errors.contains(cause) {
            wrong.push(format!("{expression}: {status:?} {errors:.200}"));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn names_count_against_the_memory_limit_of_later_statements() {
    let script: String = (1..=20)
        .map(|n| format!("text{n} = repeat(\"x\", 4000000)\n"))
        .collect();
    let (status, _, errors) =
        upstar_with(&["run", "-", "--memory-limit", "32M"], script.as_bytes());
    assert!(
        status == LIMIT_REACHED && errors.contains("memory limit of 32 MB"),
        "{errors}"
    );
}

#[test]
fn a_script_has_its_names_and_its_memory_after_a_limit() {
    let script = b"kept = [value(domineering(4, 4)) for n in 1..9000]\n\
        domineering(8, 8)\n\
        len(kept)\n\
        len(1..100000)";
    let (status, output, _) = upstar_with(
        &["run", "-", "--keep-going", "--memory-limit", "16M"],
        script,
    );
    assert!(
        status == LIMIT_REACHED
            && output.contains("memory limit")
            && output.ends_with("\n9000\n100000\n"),
        "{output}"
    );
}

/// The tests have the system's allocator, so only leases and the engine's own estimates are at
/// work here.
#[test]
fn the_library_refuses_large_positions_without_measuring_its_memory() {
    let snake = folder().join("snake.rules");
    let board = "x......|.......|.......|.......|.......|.......|......o";
    for expression in [
        &format!("outcome(load({snake:?})({board:?}))"),
        "clobber(repeat(\"xo.\", 100000))",
        "nim(1..100000)",
        "all_but([16777216])",
        "ordinal_sum(1, 1000000)",
    ] {
        let mut calculator = Calculator::with_limits(Limits::default().memory(16 << 20).threads(1));
        assert_eq!(
            calculator.eval(expression).unwrap_err().kind(),
            ErrorKind::MemoryLimit,
            "{expression}"
        );
    }
}

#[test]
fn a_position_of_a_rule_file_is_refused_when_its_patterns_match_in_too_many_ways() {
    let snake = folder().join("snake.rules");
    let error = refusal(&format!(
        "load({snake:?})(\"x......|.......|.......|.......|.......|......o\")"
    ));
    assert!(
        error.kind() == ErrorKind::SizeLimit && error.message().contains("2097152"),
        "{error}"
    );
}

#[test]
fn long_numbers_are_reduced_where_that_is_quick() {
    assert_prints(&[
        (
            "let b = pow(3, 400000) in [gcd(b, b + 1), 2 * b / b, gcd(6 * b, 4 * b) / b]",
            "[1, 2, 2]",
        ),
        (
            "let x = pow(2, -700000) in [(x + x) / x, (x + 2 * x) / x, x * pow(2, 700001)]",
            "[2, 3, 2]",
        ),
        ("gcd(pow(3, 400000), pow(6, 1000)) == pow(3, 1000)", "true"),
    ]);
}

#[test]
fn a_cycle_of_takes_that_leave_nothing_is_not_gone_through() {
    assert_prints(&[
        (
            "moves(octal(\"0.[1]\")(1e18), left)",
            "[take 1000000000000000000]",
        ),
        ("moves(octal(\"0.[01]\")(1e18 + 1), left)", "[]"),
        ("partizan_octal(\"0.[1]\", \"0.[01]\")(1e18 + 1)", "1"),
    ]);
}

#[test]
fn a_png_heeds_the_limits() {
    let draw = [
        "draw",
        "push(repeat(\"LR\", 5000))",
        "--plain",
        "--format",
        "png",
        "-o",
        "-",
    ];
    let Ending { status, errors } = FOR_MEMORY.run(&draw);
    assert!(
        status == Some(LIMIT_REACHED) && errors.contains("memory limit of 32 MB"),
        "{errors}"
    );
}

#[test]
fn many_threads_do_not_fill_a_small_memory_limit() {
    let search = ["eval", "outcome(domineering(9, 9))", "--threads", "64"];
    let (status, _, errors) =
        upstar(&[&search[..], &["--memory-limit", "16M", "--time-limit", "1"]].concat());
    assert!(
        status == LIMIT_REACHED && errors.contains("time limit"),
        "{errors}"
    );
}

/// A call with a small argument of some kind, and the same call with a huge one.
struct Call {
    small: String,
    huge: String,
}

/// The calls of a function with each kind of argument in each place, beside some common arguments.
fn calls(name: &str, count: usize) -> Vec<Call> {
    let mut calls = Vec::new();
    for (small, huge) in rows(include_str!("../overruns/arguments.tsv")) {
        for place in 0..count {
            for other in [None, Some("left"), Some("1"), Some("kayles"), Some("1..3")] {
                let call = |argument| {
                    let each = |index| other.filter(|_| index != place).unwrap_or(argument);
                    format!(
                        "{name}({})",
                        Vec::from_iter((0..count).map(each)).join(", ")
                    )
                };
                calls.push(Call {
                    small: call(small),
                    huge: call(huge),
                });
            }
        }
    }
    calls
}

#[test]
#[ignore = "some thousands of processes"]
fn no_function_or_ruleset_overruns_on_any_huge_argument() {
    let mut calculator =
        Calculator::with_limits(Limits::default().time(std::time::Duration::from_secs(1)));
    let mut probes = std::collections::BTreeSet::new();
    for entry in upstar_api::help::catalogue().as_array().unwrap() {
        for parameters in entry["signatures"].as_array().into_iter().flatten() {
            let parameters = parameters.as_array().unwrap();
            let required = parameters
                .iter()
                .filter(|name| !name.as_str().unwrap().ends_with('?'))
                .count();
            for count in [required, parameters.len().min(required + 1)] {
                let all = calls(entry["name"].as_str().unwrap(), count).into_iter();
                let fitting =
                    all.filter(|call| calculator.eval(&format!("fits = {}", call.small)).is_ok());
                probes.extend(fitting.map(|call| call.huge));
            }
        }
    }
    assert!(probes.len() > 1500, "{}", probes.len());
    let lines: Vec<_> = probes.iter().map(|probe| vec!["eval", probe]).collect();
    assert_eq!(STRICT.overruns(&lines), [""; 0]);
}

#[test]
#[ignore = "some hundreds of processes"]
fn no_command_overruns_on_a_huge_position_or_table() {
    let positions = [
        "load(\"snake.rules\")(\"x......|.......|.......|.......|.......|.......|......o\")",
        "clobber(repeat(\"xo.\", 100000))",
        "99999 * domineering(2, 3)",
        "nim(1..90000)",
        "misere(kayles(1..9000))",
        "hackenbush(repeat(\"BR\", 90000))",
        "snort(\"K256\")",
        "subtraction(1..500000)(1e9)",
        "*1000000000",
        "clobber(repeat(\".\", 4000000))",
        "nimble(repeat(\"L\", 2000))",
    ];
    let on_positions: [&[&str]; 6] = [
        &["solve"],
        &["steps"],
        &["explain"],
        &["play"],
        &["draw", "-o", "-"],
        &["draw", "--tree", "-o", "-"],
    ];
    let rulesets = [
        "0.007",
        "subtraction(1..500000)",
        "all_but([4000000])",
        "many.rules",
        "primes.rules",
        "wythoff",
    ];
    let on_rulesets: [&[&str]; 4] = [
        &["heap", "--up-to", "4000000000"],
        &["quotient", "--up-to", "1000000000"],
        &["draw", "--up-to", "3000000", "-o", "-"],
        &["worksheet"],
    ];
    let mut lines = Vec::new();
    for (subjects, commands) in [
        (&positions[..], &on_positions[..]),
        (&rulesets[..], &on_rulesets[..]),
    ] {
        for subject in subjects {
            for command in commands {
                lines.push([command, &[*subject][..]].concat());
            }
        }
    }
    assert_eq!(STRICT.overruns(&lines), [""; 0]);
}
