//! One request's time with a worker: progress, the answer, and what is said if no answer comes.

use std::io;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use serde_json::{Value as Json, json};
use upstar_api::error_json;
use upstar_value::Halt;

use super::http::Connection;
use super::pool::{Output, Pool, Worker};
use crate::Limits;

const BETWEEN_REPORTS: Duration = Duration::from_millis(250);
/// The time past the limit in which a worker may start up, stop its work and report what it has.
const GRACE: Duration = Duration::from_secs(3);

pub(super) struct Exchange<'a> {
    pub(super) pool: &'a Pool,
    pub(super) connection: &'a Connection,
    pub(super) limits: &'a Limits,
}

/// How the wait for a worker's answer ended.
enum Start {
    /// With the first piece of the answer.
    Answer(Vec<u8>),
    Overdue,
    Ended,
}

fn internal_failure(cause: &str) -> Json {
    json!({"error": cause, "kind": "internal", "hint": null, "source": null, "span": null})
}

impl Exchange<'_> {
    /// Writes the body of the response. If that fails, the asker has gone, and the worker is killed.
    pub(super) fn answer(&self, request: &[u8]) -> io::Result<()> {
        let mut worker = match self.pool.take() {
            Ok(worker) => worker,
            Err(error) => {
                return self.write_line(&internal_failure(&format!(
                    "cannot start a worker: {error}"
                )));
            }
        };
        worker.ask(request);
        let failure = match self.await_answer(&worker)? {
            Start::Answer(first) => return self.pass_on(worker, first),
            Start::Overdue => self.limit_failure(Halt::Time),
            Start::Ended => self.cause_of_end(&mut worker),
        };
        drop(worker);
        self.write_line(&failure)
    }

    /// Reports progress even while the worker is silent, since only a write shows that the asker has gone.
    fn await_answer(&self, worker: &Worker) -> io::Result<Start> {
        let start = Instant::now();
        let allowed = self
            .limits
            .time
            .unwrap_or(Duration::MAX)
            .saturating_add(GRACE);
        let mut next_report = BETWEEN_REPORTS;
        let mut positions = 0;
        while start.elapsed() < allowed {
            match worker.next(next_report.saturating_sub(start.elapsed())) {
                Ok(Output::Progress { positions: count }) => positions = count,
                Ok(Output::Piece(first)) => return Ok(Start::Answer(first)),
                Ok(Output::End { .. }) | Err(RecvTimeoutError::Disconnected) => {
                    return Ok(Start::Ended);
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            let elapsed = start.elapsed();
            if elapsed >= next_report {
                next_report = elapsed + BETWEEN_REPORTS;
                let progress = json!({"seconds": elapsed.as_secs_f64(), "positions": positions});
                self.write_line(&json!({"progress": progress}))?;
            }
        }
        Ok(Start::Overdue)
    }

    /// Writes the answer as it comes. A slow reader cannot hold the worker for ever.
    fn pass_on(&self, worker: Worker, mut piece: Vec<u8>) -> io::Result<()> {
        const TIME_TO_RECEIVE: Duration = Duration::from_secs(60);
        let deadline = Instant::now() + TIME_TO_RECEIVE;
        loop {
            self.connection.write_by(&piece, deadline)?;
            match worker.next(GRACE) {
                Ok(Output::Piece(next)) => piece = next,
                Ok(Output::End { is_reusable }) => {
                    if is_reusable {
                        self.pool.keep(worker);
                    }
                    return self.connection.write(b"\n");
                }
                Ok(Output::Progress { .. }) | Err(_) => {
                    self.connection.write(b"\n")?;
                    return self.write_line(&internal_failure("the answer was cut short"));
                }
            }
        }
    }

    /// A signal ends a process that is refused memory, that overflows its stack, or that the system picks
    /// when memory runs out. A panic gives an exit status.
    fn cause_of_end(&self, worker: &mut Worker) -> Json {
        match worker.ending() {
            Some(status) if status.code().is_none() => {
                let error = self.limits.explain(Halt::Memory.into());
                let cause =
                    |limit: &str| format!("the work ended abruptly, most likely because {limit}");
                error_json(&error.reworded(cause), None)
            }
            _ => internal_failure(
                "the work failed, which is a fault in upstar; the server's log says where",
            ),
        }
    }

    fn limit_failure(&self, halt: Halt) -> Json {
        error_json(&self.limits.explain(halt.into()), None)
    }

    fn write_line(&self, line: &Json) -> io::Result<()> {
        self.connection.write(format!("{line}\n").as_bytes())
    }
}
