//! A process that answers requests for the server, one at a time, and what the two say to each other.
//!
//! A request is a line of JSON on standard input. The reply is any number of [`Message`]s on standard
//! output, each a line. The last is followed by the bytes of the answer.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use serde_json::Value as Json;
use upstar_api::Session;
use upstar_api::error_json;
use upstar_value::{Counters, Halt};

use crate::{Error, ErrorKind, Limits, allocator};

/// A worker keeps its solved positions for later requests until it has served so many, or holds so much.
const MOST_USES: usize = 200;
const MOST_KEPT: usize = 64 << 20;
const BETWEEN_MESSAGES: Duration = Duration::from_millis(100);

pub(super) enum Message {
    Progress {
        positions: u64,
    },
    /// If this is the worker's last answer, it then ends, which gives all its memory back to the system.
    Answer {
        bytes: u64,
        is_last: bool,
    },
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Message::Progress { positions } => write!(f, "progress {positions}"),
            Message::Answer {
                bytes,
                is_last: false,
            } => write!(f, "answer {bytes}"),
            Message::Answer {
                bytes,
                is_last: true,
            } => write!(f, "last {bytes}"),
        }
    }
}

impl Message {
    pub(super) fn read(line: &str) -> Option<Message> {
        let (word, number) = line.trim_end().split_once(' ')?;
        let number = number.parse().ok()?;
        match word {
            "progress" => Some(Message::Progress { positions: number }),
            "answer" | "last" => Some(Message::Answer {
                bytes: number,
                is_last: word == "last",
            }),
            _ => None,
        }
    }
}

/// Has the system refuse memory far past the limit, in case some step of the engine never looks at it.
#[cfg(unix)]
fn confine(limits: &Limits) {
    use rlimit::Resource;

    /// The program's own data, with Python's interpreter if that runs it.
    const PROGRAM: u64 = 256 << 20;
    const THREAD_STACK: u64 = 8 << 20;
    // The allocator keeps some of what is freed, and an answer is copied on its way out.
    const HEADROOM: u64 = 3;
    let stacks = limits.threads as u64 * THREAD_STACK;
    let ceiling = (limits.memory as u64)
        .saturating_mul(HEADROOM)
        .saturating_add(PROGRAM + stacks);
    // Where a limit is lower already, raising it fails, and it stays.
    if Resource::DATA.get_soft().is_ok_and(|soft| ceiling < soft) {
        let _ = Resource::DATA.set(ceiling, ceiling);
    }
    let _ = Resource::CORE.set(0, 0);
}

/// The lines of standard input. When that ends the server has gone, so the process ends even in the
/// middle of a request.
fn requests() -> mpsc::Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        for line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
            allocator::report();
            let _ = sender.send(line);
        }
        std::process::exit(0);
    });
    receiver
}

/// Gives the parser its bytes while there is memory. A tree of JSON can take seventy times its text.
struct WithinMemory<'a> {
    unread: &'a [u8],
    memory: usize,
}

impl Read for WithinMemory<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if allocator::in_process() > self.memory {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.unread.read(buffer)
    }
}

fn parse(line: &[u8], limits: &Limits) -> Result<Json, Error> {
    let input = WithinMemory {
        unread: line,
        memory: allocator::in_process().saturating_add(limits.memory),
    };
    serde_json::from_reader(BufReader::new(input)).map_err(|error| match error.is_io() {
        true => limits.explain(Halt::Memory.into()),
        false => Error::input(format!("the request cannot be read: {error}")),
    })
}

fn respond(session: &mut Session, request: &Json, limits: &Limits) -> Result<Json, Error> {
    let next_message = Mutex::new(BETWEEN_MESSAGES);
    let observer = |elapsed: Duration, done: &Counters| {
        if let Ok(mut due) = next_message.try_lock()
            && elapsed >= *due
        {
            *due = elapsed + BETWEEN_MESSAGES;
            let _ = writeln!(
                io::stdout(),
                "{}",
                Message::Progress {
                    positions: done.positions
                }
            );
        }
    };
    let limits = limits.clone().holding(allocator::in_process());
    limits.run(&observer, |budget| session.respond(request, budget))
}

pub(super) fn run(limits: &Limits) -> io::Result<()> {
    #[cfg(unix)]
    confine(limits);
    let mut session = Session::default();
    for (uses, line) in (1..).zip(requests()) {
        let (result, source) = match parse(&line, limits) {
            Ok(request) => (
                respond(&mut session, &request, limits),
                Session::source(&request),
            ),
            Err(error) => (Err(error), None),
        };
        let ran_short = result
            .as_ref()
            .is_err_and(|error| error.kind() == ErrorKind::MemoryLimit);
        let answer = result
            .unwrap_or_else(|error| error_json(&error, source.as_deref()))
            .to_string();
        let is_last = ran_short || uses == MOST_USES || allocator::in_process() > MOST_KEPT;
        let mut output = io::stdout().lock();
        writeln!(
            output,
            "{}",
            Message::Answer {
                bytes: answer.len() as u64,
                is_last
            }
        )?;
        output.write_all(answer.as_bytes())?;
        output.flush()?;
        if is_last {
            break;
        }
    }
    // The process is about to end, and freeing large tables takes a while.
    std::mem::forget(session);
    Ok(())
}
