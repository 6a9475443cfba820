//! `upstar serve`: the workbench, and the requests that it makes.

mod exchange;
mod http;
mod pool;
mod worker;

use std::ffi::OsString;
use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use clap::Args;
use serde::de::IgnoredAny;
use serde_json::json;

use super::Launcher;
use super::failure::{Failure, file_error};
use super::shell::Shell;
use crate::Limits;
use exchange::Exchange;
use http::{Connection, Head, Refusal};
use pool::Pool;

macro_rules! embedded {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../../../../web/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embedded!(
    "index.html",
    "style.css",
    "app.js",
    "board-editor.js",
    "classroom.js",
    "dom.js",
    "engine.js",
    "explore.js",
    "go.js",
    "goban.js",
    "graph-editor.js",
    "outcome-table.js",
    "reports.js",
    "sequences.js"
);

const MOST_CONNECTIONS: usize = 256;
/// The memory limit is shared among so many requests at work.
const MOST_AT_WORK: usize = 8;
const USUAL_TIME: Duration = Duration::from_secs(60);

#[derive(Args)]
pub(super) struct ServeArguments {
    /// The port, or 0 for any that is free
    #[arg(long, value_name = "N", default_value_t = 8642)]
    port: u16,
    /// The address to listen on. Any other than loopback lets the network use this machine
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// Answer the requests of a server, on standard input and output
    #[arg(long, hide = true)]
    worker: bool,
}

struct Server {
    limits: Limits,
    pool: Pool,
    connections: AtomicUsize,
    at_work: AtomicUsize,
}

/// One of a limited number of places, until it is dropped.
struct Seat<'a>(&'a AtomicUsize);

impl Seat<'_> {
    fn take(taken: &AtomicUsize, most: usize) -> Option<Seat<'_>> {
        let (before, seat) = (taken.fetch_add(1, SeqCst), Seat(taken));
        (before < most).then_some(seat)
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, SeqCst);
    }
}

/// Another site can point its own name at this machine, but it cannot be an address or `localhost`.
fn check_sender(head: &Head) -> Result<(), Refusal> {
    let host = head.header("host").unwrap_or_default();
    let name = host
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(host, |(name, _)| name);
    if !name.eq_ignore_ascii_case("localhost")
        && name.trim_matches(['[', ']']).parse::<IpAddr>().is_err()
    {
        Err((
            403,
            "this server answers only to localhost or to its address",
        ))
    } else if head
        .header("origin")
        .is_some_and(|origin| !origin.eq_ignore_ascii_case(&format!("http://{host}")))
    {
        Err((403, "this server answers only its own page"))
    } else {
        Ok(())
    }
}

impl Server {
    fn route(&self, connection: &mut Connection) -> Result<(), Refusal> {
        let head = connection.head()?;
        check_sender(&head)?;
        let name = head
            .path
            .strip_prefix('/')
            .map(|name| if name.is_empty() { "index.html" } else { name });
        match (
            &*head.method,
            FILES.iter().find(|file| Some(file.0) == name),
        ) {
            ("GET" | "HEAD", Some((name, text))) => {
                let kind = format!(
                    "text/{}",
                    name.rsplit('.')
                        .next()
                        .unwrap_or_default()
                        .replace("js", "javascript")
                );
                let _ = connection.begin(200, &kind).and_then(|()| {
                    connection.write(if head.method == "GET" {
                        text.as_bytes()
                    } else {
                        &[]
                    })
                });
                Ok(())
            }
            ("POST", _) if name == Some("api") => {
                if !head
                    .header("content-type")
                    .is_some_and(|kind| kind.to_lowercase().starts_with("application/json"))
                {
                    return Err((415, "a request must be application/json"));
                }
                let request = connection.body(&head)?;
                // A tree of JSON can be many times the size of its text, so only a worker builds it.
                serde_json::from_slice::<IgnoredAny>(&request)
                    .or(Err((400, "the request is not JSON")))?;
                let _seat = Seat::take(&self.at_work, MOST_AT_WORK)
                    .ok_or((503, "the server is busy with other requests; try again"))?;
                let exchange = Exchange {
                    pool: &self.pool,
                    connection,
                    limits: &self.limits,
                };
                let _ = connection
                    .begin(200, "application/x-ndjson")
                    .and_then(|()| exchange.answer(&request));
                Ok(())
            }
            ("GET" | "HEAD", _) => Err((404, "there is no such page")),
            _ => Err((405, "send requests to /api by POST")),
        }
    }
}

/// The limits on each request, which shares the memory with the others at work.
fn request_limits(shell: &Shell) -> Limits {
    let limits = shell.limits.clone().without_files();
    // The flag for Ctrl-C is set whenever the shell itself has no request.
    Limits {
        cancel: None,
        ..limits
    }
    .time(shell.limits.time.unwrap_or(USUAL_TIME))
    .memory(shell.limits.memory / MOST_AT_WORK)
}

/// The arguments with which a worker comes to the same [`request_limits`].
fn worker_arguments(shell: &Shell) -> Vec<OsString> {
    let seconds = shell.limits.time.unwrap_or(USUAL_TIME).as_secs_f64();
    let flags = [
        format!("--time-limit={seconds}"),
        format!("--memory-limit={}", shell.limits.memory),
        format!("--threads={}", shell.limits.threads),
    ];
    ["serve".into(), "--worker".into()]
        .into_iter()
        .chain(flags.map(OsString::from))
        .collect()
}

pub(super) fn run(
    shell: &Shell,
    arguments: &ServeArguments,
    launcher: Launcher,
) -> Result<(), Failure> {
    let &ServeArguments {
        host,
        port,
        worker: is_worker,
    } = arguments;
    let limits = request_limits(shell);
    if is_worker {
        return worker::run(&limits).map_err(Failure::Output);
    }
    let refusal = |error| {
        file_error("listen on", format_args!("{host}, port {port}"), &error)
            .with_hint("choose another with --port")
    };
    let listener = TcpListener::bind((host, port)).map_err(refusal)?;
    let url = format!("http://{}/", listener.local_addr().map_err(refusal)?);
    shell.print(&if shell.json {
        json!({"url": url}).to_string()
    } else {
        format!("The workbench is at {url} until you press Ctrl-C.")
    })?;
    let pool = Pool::new(launcher, worker_arguments(shell));
    let server = &Server {
        limits,
        pool,
        connections: 0.into(),
        at_work: 0.into(),
    };
    thread::scope(|scope| {
        for stream in listener.incoming() {
            let (Ok(stream), Some(seat)) =
                (stream, Seat::take(&server.connections, MOST_CONNECTIONS))
            else {
                thread::sleep(Duration::from_millis(10));
                continue;
            };
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                let (_seat, mut connection) = (seat, Connection::new(stream));
                server
                    .route(&mut connection)
                    .unwrap_or_else(|refusal| connection.refuse(refusal));
            });
        }
    });
    Ok(())
}
