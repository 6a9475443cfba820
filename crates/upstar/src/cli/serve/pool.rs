//! The server's worker processes.
//!
//! Whatever becomes of a worker, the server loses one request: it never blocks on the worker's
//! pipes, and it kills a worker that it has done with.

use std::ffi::OsString;
use std::io;
use std::process::{ExitStatus, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::time::timeout;
use upstar_value::lock;

use super::message::{LONGEST_MESSAGE, Message};
use crate::cli::Launcher;

/// How long a worker whose pipes have closed may take to end.
const TIME_TO_END: Duration = Duration::from_secs(1);

pub(super) struct Pool {
    launcher: Launcher,
    arguments: Vec<OsString>,
    idle: Mutex<Vec<Worker>>,
}

impl Pool {
    /// A pool whose workers are `upstar` with these arguments.
    pub(super) fn new(launcher: Launcher, arguments: Vec<OsString>) -> Pool {
        Pool {
            launcher,
            arguments,
            idle: Mutex::default(),
        }
    }

    /// An idle worker that is still alive, or else a new one.
    pub(super) fn take(&self) -> io::Result<Worker> {
        while let Some(mut worker) = self.pop_idle() {
            if worker.is_alive() {
                return Ok(worker);
            }
        }
        Worker::start(Command::from(self.launcher.command()).args(&self.arguments))
    }

    fn pop_idle(&self) -> Option<Worker> {
        lock(&self.idle).pop()
    }

    /// Keeps a worker that has given its whole answer.
    pub(super) fn keep(&self, worker: Worker) {
        lock(&self.idle).push(worker);
    }
}

/// A worker process, which is killed when this is dropped.
pub(super) struct Worker {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Worker {
    fn start(command: &mut Command) -> io::Result<Worker> {
        let mut process = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()?;
        Ok(Worker {
            input: process.stdin.take().expect("it was piped"),
            output: BufReader::new(process.stdout.take().expect("it was piped")),
            process,
        })
    }

    fn is_alive(&mut self) -> bool {
        matches!(self.process.try_wait(), Ok(None))
    }

    /// Starts the work on a request, which must be JSON.
    pub(super) async fn send(&mut self, request: &[u8]) -> io::Result<()> {
        // In JSON a line break can only be a space between tokens.
        let mut line: Vec<u8> = request
            .iter()
            .map(|&byte| if byte == b'\n' { b' ' } else { byte })
            .collect();
        line.push(b'\n');
        self.input.write_all(&line).await?;
        self.input.flush().await
    }

    /// The next message. It fails if the worker has ended, or says something else.
    pub(super) async fn read_message(&mut self) -> io::Result<Message> {
        let mut line = String::new();
        let mut output = (&mut self.output).take(LONGEST_MESSAGE);
        output.read_line(&mut line).await?;
        Message::parse(&line).ok_or_else(|| io::ErrorKind::InvalidData.into())
    }

    /// So many more bytes of the answer.
    pub(super) async fn read_answer(&mut self, bytes: usize) -> io::Result<Vec<u8>> {
        let mut piece = vec![0; bytes];
        self.output.read_exact(&mut piece).await?;
        Ok(piece)
    }

    /// How a worker whose pipes have failed has ended, unless it lingers.
    pub(super) async fn exit_status(&mut self) -> Option<ExitStatus> {
        timeout(TIME_TO_END, self.process.wait()).await.ok()?.ok()
    }

    /// Kills the process, and waits until it has gone.
    pub(super) async fn kill(mut self) {
        // That fails only for one that has ended already.
        let _ = self.process.kill().await;
    }
}
