//! One request's time with a worker: progress, the answer, and what is said if no answer comes.

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use http_body_util::channel::Sender;
use hyper::body::Bytes;
use serde::Serialize;
use tokio::sync::Semaphore;
use tokio::time::timeout;
use upstar_api::error_json;
use upstar_value::Halt;

use super::message::{AnswerHeader, Message};
use super::pool::{Pool, Worker};
use super::response::{Stream, json_line};
use crate::Limits;

const BETWEEN_REPORTS: Duration = Duration::from_millis(250);
/// The time past the limit in which a worker may start up, stop its work and report what it has.
const GRACE: Duration = Duration::from_secs(3);
/// The time in which the client must take the answer, so that it cannot hold a worker for ever.
const TIME_TO_RECEIVE: Duration = Duration::from_secs(60);
/// An answer is passed on in pieces, so that its size costs the server nothing.
const PIECE_BYTES: u64 = 64 << 10;
const PIECES_IN_HAND: usize = 4;

/// The engine as the server sees it: some workers, and the limits on each request.
pub(super) struct Engine {
    pool: Pool,
    limits: Limits,
    /// A permit for each request that may be at work.
    places: Arc<Semaphore>,
}

/// One request at work.
struct Exchange<'a> {
    engine: &'a Engine,
    client: Sender<Bytes, io::Error>,
}

/// The client has closed the connection, or takes the response too slowly.
struct ClientGone;

/// How the wait for a worker's answer ended.
enum Wait {
    Answered(AnswerHeader),
    Overdue,
    WorkerEnded,
}

/// How much of its answer a worker gave.
enum Delivery {
    Whole,
    Part,
    Nothing,
}

#[derive(Serialize)]
struct ProgressReport {
    progress: Progress,
}

#[derive(Serialize)]
struct Progress {
    seconds: f64,
    positions: u64,
}

/// A fault in upstar itself. It has the keys of every failure, of which the last three are null.
#[derive(Default, Serialize)]
struct InternalFailure<'a> {
    error: &'a str,
    kind: &'a str,
    hint: (),
    source: (),
    span: (),
}

fn internal_failure(cause: &str) -> Bytes {
    json_line(&InternalFailure {
        error: cause,
        kind: "internal",
        ..InternalFailure::default()
    })
}

impl Engine {
    pub(super) fn new(pool: Pool, limits: Limits, most_at_work: usize) -> Engine {
        Engine {
            pool,
            limits,
            places: Arc::new(Semaphore::new(most_at_work)),
        }
    }

    /// The time after which a worker that has not answered is killed.
    fn time_to_answer(&self) -> Duration {
        let limit = self.limits.time.unwrap_or(Duration::MAX);
        limit.saturating_add(GRACE)
    }

    /// The most time from the arrival of a request to the end of its response.
    pub(super) fn longest_exchange(&self) -> Duration {
        self.time_to_answer().saturating_add(TIME_TO_RECEIVE)
    }

    /// Sets a worker to a request, unless too many are at work, and gives the lines of the
    /// response. Dropping those cancels the work.
    pub(super) fn start(self: &Arc<Self>, request: Bytes) -> Option<Stream> {
        let place = self.places.clone().try_acquire_owned().ok()?;
        let (client, lines) = Stream::new(PIECES_IN_HAND);
        let engine = self.clone();
        tokio::spawn(async move {
            let mut exchange = Exchange {
                engine: &engine,
                client,
            };
            if let Err(ClientGone) = exchange.run(&request).await {
                // A slow client must not take what it has for the whole response.
                exchange.client.abort(io::ErrorKind::TimedOut.into());
            }
            drop(place);
        });
        Some(lines)
    }
}

impl Exchange<'_> {
    /// Writes the whole response. By its last byte the worker is either idle or dead.
    async fn run(&mut self, request: &[u8]) -> Result<(), ClientGone> {
        let mut worker = match self.engine.pool.take() {
            Ok(worker) => worker,
            Err(error) => {
                let failure = internal_failure(&format!("cannot start a worker: {error}"));
                return self.send(failure).await;
            }
        };
        let failure = match self.await_answer(&mut worker, request).await {
            Ok(Wait::Answered(header)) => return self.deliver(worker, header).await,
            Ok(Wait::Overdue) => Ok(self.out_of_time()),
            Ok(Wait::WorkerEnded) => Ok(self.cause_of_end(&mut worker).await),
            Err(ClientGone) => Err(ClientGone),
        };
        worker.kill().await;
        self.send(failure?).await
    }

    /// Sends the request, and reports progress until the answer is ready. It does so even while
    /// the worker is silent, since only a write shows that the client has gone.
    async fn await_answer(
        &mut self,
        worker: &mut Worker,
        request: &[u8],
    ) -> Result<Wait, ClientGone> {
        let start = Instant::now();
        let time_to_answer = self.engine.time_to_answer();
        let positions = AtomicU64::new(0);
        let mut work = pin!(ask(worker, request, &positions));
        let reporting = async {
            loop {
                match timeout(BETWEEN_REPORTS, &mut work).await {
                    Ok(Ok(header)) => return Ok(Wait::Answered(header)),
                    Ok(Err(_)) => return Ok(Wait::WorkerEnded),
                    Err(_still_at_work) => {}
                }
                let progress = Progress {
                    seconds: start.elapsed().as_secs_f64(),
                    positions: positions.load(Relaxed),
                };
                self.send(json_line(&ProgressReport { progress })).await?;
            }
        };
        let wait = timeout(time_to_answer, reporting).await;
        wait.unwrap_or(Ok(Wait::Overdue))
    }

    /// Passes the answer on within the time for that, and lets go of the worker. The line is
    /// ended only then, so that the client's next request finds the worker idle.
    async fn deliver(
        &mut self,
        mut worker: Worker,
        header: AnswerHeader,
    ) -> Result<(), ClientGone> {
        let delivery = timeout(TIME_TO_RECEIVE, self.pass_on(&mut worker, header.bytes)).await;
        let delivery = delivery.unwrap_or(Err(ClientGone));
        if matches!(delivery, Ok(Delivery::Whole)) && !header.is_last {
            self.engine.pool.keep(worker);
        } else {
            worker.kill().await;
        }

        let failure = || internal_failure("the answer was cut short");
        match delivery? {
            Delivery::Whole => self.send("\n".into()).await,
            Delivery::Nothing => self.send(failure()).await,
            Delivery::Part => {
                self.send("\n".into()).await?;
                self.send(failure()).await
            }
        }
    }

    /// Sends an answer of so many bytes, as they come from the worker.
    async fn pass_on(&mut self, worker: &mut Worker, length: u64) -> Result<Delivery, ClientGone> {
        let mut sent = 0;
        while sent < length {
            let bytes = (length - sent).min(PIECE_BYTES);
            match timeout(GRACE, worker.read_answer(bytes as usize)).await {
                Ok(Ok(piece)) => self.send(piece.into()).await?,
                _ if sent == 0 => return Ok(Delivery::Nothing),
                _ => return Ok(Delivery::Part),
            }
            sent += bytes;
        }
        Ok(Delivery::Whole)
    }

    fn out_of_time(&self) -> Bytes {
        let error = self.engine.limits.explain(Halt::Time.into());
        json_line(&error_json(&error, None))
    }

    /// A signal ends a process that is refused memory, that overflows its stack, or that the
    /// system picks when memory runs out. A panic gives an exit status.
    async fn cause_of_end(&self, worker: &mut Worker) -> Bytes {
        let status = worker.exit_status().await;
        let was_signalled = status.is_some_and(|status| status.code().is_none());
        if !was_signalled {
            return internal_failure(
                "the work failed, which is a fault in upstar; the server's log says where",
            );
        }
        let error = self.engine.limits.explain(Halt::Memory.into());
        let cause = |limit: &str| format!("the work ended abruptly, most likely because {limit}");
        json_line(&error_json(&error.reworded(cause), None))
    }

    async fn send(&mut self, bytes: Bytes) -> Result<(), ClientGone> {
        self.client.send_data(bytes).await.map_err(|_| ClientGone)
    }
}

/// Puts a request to a worker, and keeps `positions` up to date until the answer is ready.
async fn ask(
    worker: &mut Worker,
    request: &[u8],
    positions: &AtomicU64,
) -> io::Result<AnswerHeader> {
    worker.send(request).await?;
    loop {
        match worker.read_message().await? {
            Message::Progress { positions: count } => positions.store(count, Relaxed),
            Message::Answer(header) => return Ok(header),
        }
    }
}
