//! Misère quotients, beside CGSuite's MisereSolver through a yardstick.
//!
//! `cargo bench --bench quotients` installs `cgt-py` under `target/`. With `-- --alone` it is left
//! out.

mod support;
#[path = "support/yardstick.rs"]
mod yardstick;

use upstar::{Calculator, Limits};

use support::has_flag;
use support::timing::{is_chosen, median, summarize};

/// Octal codes, and MisereSolver's seconds on the yardstick's machine.
const MISERE_SOLVER: [(&str, f64); 2] = [("0.77", 0.42), ("0.15", 0.83)];

fn main() {
    let scale =
        (!has_flag("--alone")).then(|| yardstick::measure(1) / yardstick::REFERENCE_SECONDS);
    let mut ratios = Vec::new();
    println!("| Game | Order | MisereSolver, s | upstar, s | Ratio |");
    println!("|---|--:|--:|--:|--:|");
    for (code, reference_seconds) in MISERE_SOLVER {
        if !is_chosen(code) {
            continue;
        }
        let find_order = |(): &()| {
            Calculator::with_limits(Limits::default().threads(1))
                .eval(&format!("quotient_order(octal(\"{code}\"))"))
        };
        let (seconds, (), order) = median(9, || (), find_order);
        let order = order.expect("an order").unwrap_or_default();
        let Some(scale) = scale else {
            println!("| {code} | {order} |  | {seconds:.4} |  |");
            continue;
        };
        let peer_seconds = reference_seconds * scale;
        let ratio = peer_seconds / seconds;
        println!("| {code} | {order} | {peer_seconds:.2} | {seconds:.4} | {ratio:.0} |");
        ratios.push(ratio);
    }
    summarize(&ratios);
}
