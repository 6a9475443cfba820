//! A process that answers requests for the server, one at a time.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use serde_json::Value as Json;
use upstar_api::{Session, error_json};
use upstar_value::{Counters, Halt};

use super::message::{AnswerHeader, Message};
use crate::{Error, ErrorKind, Limits, allocator};

/// A worker keeps its solved positions for later requests until it has served so many, or holds
/// so much.
const MOST_REQUESTS: usize = 200;
const MOST_BYTES_KEPT: usize = 64 << 20;
const BETWEEN_MESSAGES: Duration = Duration::from_millis(100);

/// Has the system refuse memory far past the limit, in case some step of the engine never looks
/// at it.
#[cfg(unix)]
fn confine(limits: &Limits) {
    use rlimit::Resource;

    /// The program's own data, with Python's interpreter if that runs it.
    const PROGRAM: u64 = 256 << 20;
    const THREAD_STACK: u64 = 8 << 20;
    /// The allocator keeps some of what is freed, and an answer is copied on its way out.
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

/// The lines of standard input. When that ends the server has gone, so the process ends even in
/// the middle of a request.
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

/// Gives the parser its bytes while there is memory. A tree of JSON can take seventy times its
/// text.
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
    serde_json::from_reader(BufReader::new(input)).map_err(|error| {
        if error.is_io() {
            limits.explain(Halt::Memory.into())
        } else {
            Error::input(format!("the request cannot be read: {error}"))
        }
    })
}

/// Answers a request within the limits, and tells the server how far it has got.
fn respond(session: &mut Session, request: &Json, limits: &Limits) -> Result<Json, Error> {
    let next_message = Mutex::new(BETWEEN_MESSAGES);
    let observer = |elapsed: Duration, done: &Counters| {
        // Every thread of a search calls this, and one message is enough.
        if let Ok(mut due) = next_message.try_lock()
            && elapsed >= *due
        {
            *due = elapsed + BETWEEN_MESSAGES;
            let positions = done.positions;
            let _ = writeln!(io::stdout(), "{}", Message::Progress { positions });
        }
    };
    let limits = limits.clone().holding(allocator::in_process());
    limits.run(&observer, |budget| session.respond(request, budget))
}

/// The report or the failure for a request.
struct Answer {
    json: String,
    ran_out_of_memory: bool,
}

fn answer(session: &mut Session, line: &[u8], limits: &Limits) -> Answer {
    let failure = |error: Error, source: Option<String>| Answer {
        json: error_json(&error, source.as_deref()).to_string(),
        ran_out_of_memory: error.kind() == ErrorKind::MemoryLimit,
    };
    let request = match parse(line, limits) {
        Ok(request) => request,
        Err(error) => return failure(error, None),
    };
    match respond(session, &request, limits) {
        Ok(report) => Answer {
            json: report.to_string(),
            ran_out_of_memory: false,
        },
        Err(error) => failure(error, Session::source(&request)),
    }
}

pub(super) fn run(limits: &Limits) -> io::Result<()> {
    #[cfg(unix)]
    confine(limits);
    let mut session = Session::default();
    for (served, line) in (1..).zip(requests()) {
        let answer = answer(&mut session, &line, limits);
        let header = AnswerHeader {
            bytes: answer.json.len() as u64,
            is_last: answer.ran_out_of_memory
                || served == MOST_REQUESTS
                || allocator::in_process() > MOST_BYTES_KEPT,
        };
        let mut output = io::stdout().lock();
        writeln!(output, "{}", Message::Answer(header))?;
        output.write_all(answer.json.as_bytes())?;
        output.flush()?;
        if header.is_last {
            break;
        }
    }
    // The process is about to end, and freeing large tables takes a while.
    std::mem::forget(session);
    Ok(())
}
