//! Misère quotients, beside CGSuite's MisereSolver through a yardstick.
//!
//! `cargo bench --bench quotients` installs `cgt-py` under `target/`. With `-- --alone` it is left out.

#[path = "support/cgt.rs"]
mod cgt;
mod support;

use support::{has_flag, is_chosen, median, summarize};
use upstar::{Calculator, Limits};

/// The seconds of `cgt-py` on empty 4×6 Domineering, on the machine where MisereSolver was timed.
const YARDSTICK: f64 = 3.8;

fn main() {
    let scale = (!has_flag("--alone"))
        .then(|| cgt::run(&cgt::install(), "domineering", &["......"; 4].join("|")).0 / YARDSTICK);
    let mut ratios = Vec::new();
    println!("| Game | Order | MisereSolver, s | upstar, s | Ratio |\n|---|--:|--:|--:|--:|");
    for (code, peer) in [("0.77", 0.42), ("0.15", 0.83)]
        .into_iter()
        .filter(|row| is_chosen(row.0))
    {
        let order = |(): &()| {
            Calculator::with_limits(Limits::default().threads(1))
                .eval(&format!("quotient_order(octal(\"{code}\"))"))
        };
        let (seconds, (), order) = median(9, || (), order);
        let peer = scale.map(|scale| peer * scale);
        ratios.extend(peer.map(|peer| peer / seconds));
        let [peer, ratio] = [
            peer.map(|peer| format!("{peer:.2}")),
            peer.map(|peer| format!("{:.0}", peer / seconds)),
        ]
        .map(Option::unwrap_or_default);
        println!(
            "| {code} | {} | {peer} | {seconds:.4} | {ratio} |",
            order.expect("an order").unwrap_or_default()
        );
    }
    summarize(&ratios);
}
