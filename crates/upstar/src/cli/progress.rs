//! Progress on standard error: one changing line on a terminal, and an occasional line elsewhere.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::Duration;

use upstar_value::{Counters, lock};

const ERASE_LINE: &str = "\r\x1b[K";

pub(super) struct Progress {
    /// When the last report was shown.
    shown: Mutex<Option<Duration>>,
    /// Where the work can be counted: how much was done at the start, how much is now, and the total.
    counts: Mutex<Option<[u64; 3]>>,
}

impl Progress {
    pub(super) fn new() -> Progress {
        Progress {
            shown: Mutex::new(None),
            counts: Mutex::new(None),
        }
    }

    pub(super) fn count(&self, done: u64, total: u64) {
        let mut counts = lock(&self.counts);
        *counts = Some([counts.map_or(done, |[start, ..]| start), done, total]);
    }

    pub(super) fn update(&self, elapsed: Duration, done: &Counters) {
        if elapsed < Duration::from_secs(1) {
            return;
        }
        let Ok(mut shown) = self.shown.try_lock() else {
            return;
        };
        let last = shown.unwrap_or_default();
        let due = match on_terminal() {
            true => last + Duration::from_millis(200),
            false => last + last.clamp(Duration::from_secs(3), Duration::from_secs(60)),
        };
        if elapsed >= due {
            *shown = Some(elapsed);
            let line = format!(
                "working: {} s, {}",
                elapsed.as_secs(),
                lock(&self.counts).map_or_else(|| work(done), |counts| share(elapsed, counts))
            );
            let _ = if on_terminal() {
                write!(io::stderr(), "{ERASE_LINE}{line}")
            } else {
                writeln!(io::stderr(), "{line}")
            };
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if lock(&self.shown).is_some() && on_terminal() {
            let _ = write!(io::stderr(), "{ERASE_LINE}");
        }
    }
}

fn on_terminal() -> bool {
    static ANSWER: std::sync::LazyLock<bool> =
        std::sync::LazyLock::new(|| io::stderr().is_terminal());
    *ANSWER
}

fn work(done: &Counters) -> String {
    let counts = [
        (done.positions, "positions"),
        (done.sums, "sums"),
        (done.comparisons, "comparisons"),
    ];
    let texts: Vec<String> = counts
        .iter()
        .filter(|(n, _)| *n > 0)
        .map(|(n, what)| format!("{} {what}", grouped(*n)))
        .collect();
    if texts.is_empty() {
        "calculating".into()
    } else {
        texts.join(", ")
    }
}

fn share(elapsed: Duration, [start, done, total]: [u64; 3]) -> String {
    let left = (done > start).then(|| {
        match (elapsed.as_secs_f64() * (total - done) as f64 / (done - start) as f64).ceil() as u64
        {
            seconds @ ..120 => format!(", about {seconds} s left"),
            seconds @ ..7200 => format!(", about {} min left", seconds / 60),
            seconds => format!(", about {} h left", grouped(seconds / 3600)),
        }
    });
    format!(
        "{} of {} positions{}",
        grouped(done),
        grouped(total),
        left.unwrap_or_default()
    )
}

pub(super) fn grouped(n: u64) -> String {
    if n < 1000 {
        n.to_string()
    } else {
        format!("{},{:03}", grouped(n / 1000), n % 1000)
    }
}

/// Makes way on a terminal for a line of output.
pub(super) fn clear_line() {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r\x1b[K");
    }
}
