//! Canonical forms beside `cgt-py`, thermographs beside the values, and two threads beside one.
//!
//! `cargo bench --bench values` installs the peer under `target/`. With `-- --alone` it is left out.

#[path = "support/cgt.rs"]
mod cgt;
mod support;

use std::cell::RefCell;
use std::collections::HashSet;
use std::time::{Duration, Instant};

use upstar::{Calculator, Limits};
use upstar_api::{Session, Style};
use upstar_rules::{Argument, Arguments};
use upstar_solve::{Engine, Part, Position};
use upstar_value::Budget;

use support::{has_flag, is_chosen, median, summarize};

/// A rectangle in which seeded squares are given the characters of `scattered`, tried again until
/// the squares in play are connected.
fn irregular(seed: u64, rows: usize, columns: usize, scattered: &str) -> String {
    let mut state = seed;
    loop {
        let mut squares = vec!['.'; rows * columns];
        for character in scattered.chars() {
            let mut next = || {
                state = state
                    .wrapping_mul(6_364_136_223_846_793_005)
                    .wrapping_add(1_442_695_040_888_963_407);
                (state >> 33) as usize % (rows * columns)
            };
            let free = std::iter::repeat_with(&mut next).find(|&index| squares[index] == '.');
            squares[free.expect("an endless search")] = character;
        }
        if is_connected(&squares, columns) {
            return squares
                .chunks(columns)
                .map(String::from_iter)
                .collect::<Vec<_>>()
                .join("|");
        }
    }
}

fn is_connected(squares: &[char], columns: usize) -> bool {
    let mut unseen: Vec<usize> = (0..squares.len())
        .filter(|&index| squares[index] != '#')
        .collect();
    let mut seen = Vec::from_iter(unseen.pop());
    while let Some(a) = seen.pop() {
        let adjacent = |b: &mut usize| {
            (a / columns).abs_diff(*b / columns) + (a % columns).abs_diff(*b % columns) == 1
        };
        seen.extend(unseen.extract_if(.., adjacent));
    }
    unseen.is_empty()
}

fn suite() -> Vec<(&'static str, String)> {
    let empty = |rows, columns| ("domineering", irregular(0, rows, columns, ""));
    vec![
        empty(5, 5),
        empty(4, 6),
        empty(2, 16),
        empty(3, 10),
        ("domineering", irregular(1, 5, 6, "####")),
        ("domineering", irregular(2, 6, 6, "#######")),
        ("domineering", irregular(3, 4, 8, "#####")),
        ("domineering", irregular(4, 5, 7, "######")),
        ("amazons", "x......|......o".into()),
        ("amazons", "x...|....|...o".into()),
        ("amazons", irregular(5, 3, 5, "xo##")),
        ("amazons", irregular(6, 4, 4, "xo###")),
    ]
}

fn beside_the_peer() {
    let python = (!has_flag("--alone")).then(cgt::install);
    println!("| Board | cgt-py, s | upstar, ms | Ratio | Positions | Sums | Comparisons | MB |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    let mut ratios = Vec::new();
    for (ruleset, board) in suite() {
        let expression = format!("{ruleset}(\"{board}\")");
        if !is_chosen(&expression) {
            continue;
        }
        let (seconds, session, work) = median(5, RefCell::<Session>::default, |session| {
            let budget = Budget::unlimited();
            session
                .borrow_mut()
                .value(&expression, &budget, |_, _| Ok(()))
                .expect("a value");
            budget.counters()
        });
        let megabytes = session.borrow().memory() as f64 / f64::from(1 << 20);
        let peer = python.as_ref().map(|python| {
            let (peer_seconds, value) = cgt::run(python, ruleset, &board);
            let test = format!("{expression} == ({})", value.trim());
            let agree = session
                .borrow_mut()
                .execute(&test, Style::default(), &Budget::unlimited());
            assert_eq!(
                agree.expect("a comparison").expect("an answer").text,
                "true",
                "the values of {expression}"
            );
            ratios.push(peer_seconds / seconds);
            [
                format!("{peer_seconds:.2}"),
                format!("{:.0}", peer_seconds / seconds),
            ]
        });
        let [peer_seconds, ratio] = peer.unwrap_or_default();
        println!(
            "| `{}` | {peer_seconds} | {:.1} | {ratio} | {} | {} | {} | {megabytes:.0} |",
            expression.replace('|', "/"),
            seconds * 1e3,
            work.positions,
            work.sums,
            work.comparisons,
        );
    }
    summarize(&ratios);
}

/// How time and memory grow with the board.
fn growth() {
    println!("\n| Domineering | Seconds | Positions | MB |\n|---|--:|--:|--:|");
    for (rows, columns) in [(5, 5), (5, 6), (6, 6), (6, 7), (4, 10)] {
        let (seconds, session, work) = median(1, RefCell::<Session>::default, |session| {
            let budget = Budget::unlimited();
            session
                .borrow_mut()
                .value(
                    &format!("domineering({rows}, {columns})"),
                    &budget,
                    |_, _| Ok(()),
                )
                .expect("a value");
            budget.counters()
        });
        println!(
            "| {rows}×{columns} | {seconds:.3} | {} | {} |",
            work.positions,
            session.borrow().memory() >> 20
        );
    }
}

fn on_two_threads() {
    println!("\n| Position | One thread, s | Two threads, s | Ratio |\n|---|--:|--:|--:|");
    for expression in ["domineering(4, 10)", "clobber(\"xoxoxo/oxoxox/xoxoxo\")"] {
        if !is_chosen(&format!("threads {expression}")) {
            continue;
        }
        let [(one, _, alone), (two, _, together)] = [1, 2].map(|threads| {
            let calculator =
                || RefCell::new(Calculator::with_limits(Limits::default().threads(threads)));
            median(3, calculator, |calculator| {
                calculator
                    .borrow_mut()
                    .eval(&format!("compact({expression})"))
            })
        });
        assert_eq!(
            alone.expect("a value"),
            together.expect("a value"),
            "the text of {expression}"
        );
        println!(
            "| `{expression}` | {one:.2} | {two:.2} | {:.2} |",
            one / two
        );
    }
}

/// The values of all 2^20 Domineering boards in a 4 by 5 rectangle, then their thermographs.
fn thermographs() {
    let domineering = upstar_library::rulesets()
        .into_iter()
        .find(|entry| entry.name == "domineering")
        .expect("built in");
    let (engine, budget) = (Engine::default(), Budget::unlimited());
    let solver = &mut engine.solver(&budget);
    let (mut values, mut searching) = (HashSet::new(), Duration::ZERO);
    for squares in 0..1 << 20 {
        let row = |row| {
            (0..5)
                .map(|column| {
                    if squares >> (5 * row + column) & 1 == 0 {
                        '.'
                    } else {
                        '#'
                    }
                })
                .collect::<String>()
        };
        let board = Argument::Text([0, 1, 2, 3].map(row).join("|"));
        let position = Position::from(Part::from_setup(
            "",
            (domineering.build)(Arguments(&[board])).expect("a board"),
        ));
        let start = Instant::now();
        values.insert(position.value(solver).expect("a value"));
        searching += start.elapsed();
    }
    let start = Instant::now();
    let temperatures: Vec<_> = values
        .iter()
        .map(|&g| solver.thermograph(g).expect("a thermograph").temperature())
        .collect();
    let drawing = start.elapsed();
    let hottest = temperatures
        .into_iter()
        .map(|t| engine.store().dyadic(t))
        .max()
        .expect("values");
    println!(
        "\n{} values of 4 by 5 Domineering boards took {searching:.1?} to find.",
        values.len()
    );
    println!("Their thermographs took {drawing:.1?}. The hottest has temperature {hottest}.");
}

fn main() {
    beside_the_peer();
    if is_chosen("growth") {
        growth();
    }
    if is_chosen("thermographs") {
        thermographs();
    }
    on_two_threads();
}
