//! Scaling the times of peers that were measured on another machine.
//!
//! The yardstick is `cgt-py` on empty 4×6 Domineering, which was timed there and is timed here.

#[expect(
    dead_code,
    reason = "a yardstick needs the peer's time, and not its value"
)]
#[path = "cgt.rs"]
mod cgt;

use cgt::Cgt;

/// The yardstick's seconds on the machine where the peers were timed.
pub const REFERENCE_SECONDS: f64 = 3.8;

/// The yardstick's seconds on this machine: the median of `runs` runs.
pub fn measure(runs: usize) -> f64 {
    let peer = Cgt::install();
    let mut times: Vec<f64> = (0..runs)
        .map(|_| {
            peer.run("domineering", "......|......|......|......")
                .seconds
        })
        .collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}
