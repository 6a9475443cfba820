//! `upstar serve`: the workbench, and the requests that it makes.
//!
//! The server speaks HTTP with `hyper`, on one thread. It runs no code of the engine: each request
//! goes to a worker, which is a process of its own. A request passes through these files in turn:
//!
//! | File | Job |
//! |---|---|
//! | `connection.rs` | Accepts connections, and limits their number and their time |
//! | `routes.rs` | Checks who sent a request and how large it is, and chooses the response |
//! | `exchange.rs` | Waits for a worker, and passes on its progress and its answer |
//! | `pool.rs` | Starts, keeps and kills the workers |
//! | `worker.rs` | What a worker does. `message.rs` is what it says to the server |

mod connection;
mod exchange;
mod files;
mod message;
mod pool;
mod response;
mod routes;
mod worker;

use std::ffi::OsString;
use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use clap::Args;
use serde::Serialize;
use tokio::net::TcpListener;

use super::Launcher;
use super::failure::{Failure, file_error};
use super::shell::Shell;
use crate::Limits;
use exchange::Engine;
use pool::Pool;

/// The memory limit is shared among so many requests at work.
const MOST_AT_WORK: usize = 8;
/// The time for a request, unless `--time-limit` gives another.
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

/// What `--json` prints once the server is listening.
#[derive(Serialize)]
struct Greeting {
    url: String,
}

/// The limits on each request, which shares the memory with the others at work.
fn request_limits(shell: &Shell) -> Limits {
    let mut limits = shell.limits.clone().without_files();
    // The flag for Ctrl-C is set whenever the shell itself has no request.
    limits.cancel = None;
    limits
        .time(shell.limits.time.unwrap_or(USUAL_TIME))
        .memory(shell.limits.memory / MOST_AT_WORK)
}

/// The arguments with which a worker comes to the same [`request_limits`].
fn worker_arguments(shell: &Shell) -> Vec<OsString> {
    let seconds = shell.limits.time.unwrap_or(USUAL_TIME).as_secs_f64();
    vec![
        "serve".into(),
        "--worker".into(),
        format!("--time-limit={seconds}").into(),
        format!("--memory-limit={}", shell.limits.memory).into(),
        format!("--threads={}", shell.limits.threads).into(),
    ]
}

fn greeting(shell: &Shell, url: String) -> String {
    if shell.json {
        serde_json::to_string(&Greeting { url }).expect("every key is a string")
    } else {
        format!("The workbench is at {url} until you press Ctrl-C.")
    }
}

pub(super) fn run(
    shell: &Shell,
    arguments: &ServeArguments,
    launcher: Launcher,
) -> Result<(), Failure> {
    let limits = request_limits(shell);
    if arguments.worker {
        return worker::run(&limits).map_err(Failure::Output);
    }

    let &ServeArguments { host, port, .. } = arguments;
    let cannot_listen = |error| {
        file_error("listen on", format_args!("{host}, port {port}"), &error)
            .with_hint("choose another with --port")
    };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(cannot_listen)?;
    let listener = runtime
        .block_on(TcpListener::bind((host, port)))
        .map_err(cannot_listen)?;
    let address = listener.local_addr().map_err(cannot_listen)?;
    shell.print(&greeting(shell, format!("http://{address}/")))?;

    let pool = Pool::new(launcher, worker_arguments(shell));
    let engine = Engine::new(pool, limits, MOST_AT_WORK);
    runtime.block_on(connection::accept_all(listener, engine));
    Ok(())
}
