//! The server's worker processes.
//!
//! No code of the engine runs in the server itself. Whatever becomes of a worker, the server loses one
//! request: it never blocks on the worker's pipes, and it kills a worker that it has done with.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use upstar_value::lock;

use super::worker::Message;
use crate::cli::Launcher;

/// An answer is passed on in pieces, so that its size costs the server nothing.
const PIECE_BYTES: u64 = 64 << 10;
const PIECES_IN_HAND: usize = 4;
const LONGEST_MESSAGE: u64 = 64;

/// What a worker has sent.
pub(super) enum Output {
    Progress {
        positions: u64,
    },
    /// Some more of the answer.
    Piece(Vec<u8>),
    /// The answer is whole.
    End {
        is_reusable: bool,
    },
}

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
            if worker
                .process
                .try_wait()
                .is_ok_and(|status| status.is_none())
            {
                return Ok(worker);
            }
        }
        Worker::start(self.launcher.command().args(&self.arguments))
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
    requests: Sender<Vec<u8>>,
    outputs: Receiver<Output>,
}

impl Worker {
    fn start(command: &mut Command) -> io::Result<Worker> {
        let mut process = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let pipes = Pipes {
            input: process.stdin.take().expect("it was piped"),
            output: BufReader::new(process.stdout.take().expect("it was piped")),
        };
        let (requests, request_receiver) = mpsc::channel();
        let (output_sender, outputs) = mpsc::sync_channel(PIECES_IN_HAND);
        let worker = Worker {
            process,
            requests,
            outputs,
        };
        thread::Builder::new().spawn(move || pipes.relay(&request_receiver, &output_sender))?;
        Ok(worker)
    }

    /// Starts the work on a request, which must be JSON.
    pub(super) fn ask(&self, request: &[u8]) {
        // In JSON a line break can only be a space between tokens.
        let line = request
            .iter()
            .map(|&byte| if byte == b'\n' { b' ' } else { byte })
            .chain([b'\n']);
        // If the worker has ended, `next` says so.
        let _ = self.requests.send(line.collect());
    }

    /// What the worker sends next. It is disconnected if it has ended.
    pub(super) fn next(&self, patience: Duration) -> Result<Output, RecvTimeoutError> {
        self.outputs.recv_timeout(patience)
    }

    /// How a worker that is disconnected has ended. One that lingers is killed.
    pub(super) fn ending(&mut self) -> Option<ExitStatus> {
        const TRIES: usize = 100;
        for _ in 0..TRIES {
            match self.process.try_wait() {
                Ok(None) => thread::sleep(Duration::from_millis(10)),
                ended => return ended.ok().flatten(),
            }
        }
        None
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// A worker's standard input and output. They can block, so a thread of their own attends to them.
struct Pipes {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Pipes {
    /// Goes on until the process ends or its [`Worker`] is dropped.
    fn relay(mut self, requests: &Receiver<Vec<u8>>, outputs: &SyncSender<Output>) -> Option<()> {
        loop {
            self.input.write_all(&requests.recv().ok()?).ok()?;
            self.relay_reply(outputs)?;
        }
    }

    fn relay_reply(&mut self, outputs: &SyncSender<Output>) -> Option<()> {
        loop {
            let mut line = String::new();
            self.output
                .by_ref()
                .take(LONGEST_MESSAGE)
                .read_line(&mut line)
                .ok()?;
            match Message::read(&line)? {
                Message::Progress { positions } => {
                    outputs.send(Output::Progress { positions }).ok()?
                }
                Message::Answer { bytes, is_last } => {
                    self.relay_answer(bytes, outputs)?;
                    return outputs
                        .send(Output::End {
                            is_reusable: !is_last,
                        })
                        .ok();
                }
            }
        }
    }

    fn relay_answer(&mut self, mut bytes: u64, outputs: &SyncSender<Output>) -> Option<()> {
        while bytes > 0 {
            let mut piece = vec![0; bytes.min(PIECE_BYTES) as usize];
            self.output.read_exact(&mut piece).ok()?;
            bytes -= piece.len() as u64;
            outputs.send(Output::Piece(piece)).ok()?;
        }
        Some(())
    }
}
