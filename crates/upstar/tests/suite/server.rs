//! Whatever a request does to its worker, the server answers it, and answers the next.

use std::io::{BufRead, BufReader, Lines, Write};
use std::net::TcpStream;
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::{Value as Json, json};
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use crate::support::binary;

const ENDLESS: &str = "[0 for a in 1..100000 for b in 1..100000 if a < 0]";

struct Server {
    process: Child,
    address: String,
}

/// The lines of a response, as they come.
struct Response(Lines<BufReader<TcpStream>>);

impl Response {
    fn next_line(&mut self) -> Option<Json> {
        let line = self
            .0
            .by_ref()
            .map(Result::unwrap)
            .find(|line| line.starts_with('{'))?;
        Some(serde_json::from_str(&line).unwrap())
    }

    fn report(mut self) -> Json {
        std::iter::from_fn(|| self.next_line()).last().unwrap()
    }
}

fn processes() -> System {
    let mut system = System::new();
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, nothing);
    system
}

fn is_running(pid: Pid) -> bool {
    processes()
        .process(pid)
        .is_some_and(|process| process.status() != ProcessStatus::Zombie)
}

#[track_caller]
fn wait_until(holds: impl Fn() -> bool) {
    const TRIES: usize = 3000;
    for _ in 0..TRIES {
        if holds() {
            return;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("it never came to pass");
}

fn signal(pid: Pid, name: &str) {
    assert!(
        Command::new("kill")
            .args([name, &pid.to_string()])
            .status()
            .unwrap()
            .success()
    );
}

impl Server {
    fn start(flags: &[&str]) -> Server {
        let mut process = binary(&["serve", "--port", "0", "--json", "--threads", "1"])
            .args(flags)
            .spawn()
            .unwrap();
        let line = BufReader::new(process.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let greeting: Json = serde_json::from_str(&line).unwrap();
        let address = greeting["url"]
            .as_str()
            .unwrap()
            .trim_start_matches("http://")
            .trim_end_matches('/');
        Server {
            process,
            address: address.into(),
        }
    }

    fn send(&self, request: &Json) -> Response {
        let body = format!("{request:#}");
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let headers = format!(
            "Host: localhost\r\nContent-Type: application/json\r\nContent-Length: {}",
            body.len()
        );
        write!(stream, "POST /api HTTP/1.1\r\n{headers}\r\n\r\n{body}").unwrap();
        Response(BufReader::new(stream).lines())
    }

    fn eval(&self, expression: &str) -> Response {
        self.send(&json!({"command": "eval", "expression": expression}))
    }

    /// An endless request that is under way.
    fn start_work(&self) -> Response {
        let mut response = self.eval(ENDLESS);
        assert!(response.next_line().unwrap()["progress"].is_object());
        response
    }

    /// Its one worker.
    #[track_caller]
    fn worker(&self) -> Pid {
        let system = processes();
        let server = Some(Pid::from_u32(self.process.id()));
        let is_worker = |process: &&sysinfo::Process| {
            process.parent() == server && process.thread_kind().is_none()
        };
        let workers: Vec<Pid> = system
            .processes()
            .values()
            .filter(is_worker)
            .map(|process| process.pid())
            .collect();
        assert_eq!(workers.len(), 1);
        workers[0]
    }

    #[track_caller]
    fn assert_answers(&self) {
        assert_eq!(self.eval("domineering(2, 2)").report()["result"], "+-1");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn a_pattern_that_fills_the_memory_ends_only_its_own_request() {
    let server = Server::start(&["--memory-limit", "128M"]);
    let report = server
        .send(&json!({
            "command": "solve",
            "position": "load(\"snake\")(\"x......|.......|.......|.......|.......|.......|......o\")",
            "files": {"snake": include_str!("../overruns/snake.rules")},
        }))
        .report();
    assert_eq!(report["error"], "the memory limit of 16 MB was reached");
    server.assert_answers();
}

/// A failed allocation and a full stack abort a process, and a system that is out of memory kills one.
#[test]
fn a_worker_that_dies_costs_one_request() {
    let server = Server::start(&[]);
    for name in ["-ABRT", "-KILL"] {
        let response = server.start_work();
        signal(server.worker(), name);
        let report = response.report();
        assert!(
            report["error"].as_str().unwrap().contains("ended abruptly"),
            "{report}"
        );
        assert_eq!(report["kind"], "memory limit");
        server.assert_answers();
    }
}

/// Ctrl-C makes a worker exit with a status, as a panic does.
#[test]
fn a_worker_that_exits_is_reported_as_a_fault() {
    let server = Server::start(&[]);
    server.assert_answers();
    let response = server.start_work();
    signal(server.worker(), "-INT");
    assert_eq!(response.report()["kind"], "internal");
    server.assert_answers();
}

#[test]
fn a_worker_that_never_looks_at_the_clock_is_killed() {
    let server = Server::start(&["--time-limit", "1"]);
    server.assert_answers();
    let worker = server.worker();
    signal(worker, "-STOP");
    // The request is more than a pipe holds, so even sending it to the worker blocks.
    let report = server.eval(&format!("1{}", " ".repeat(1 << 20))).report();
    assert_eq!(report["error"], "the time limit of 1 s was reached");
    assert!(!is_running(worker));
    server.assert_answers();
}

#[test]
fn a_stuck_worker_is_killed_when_its_asker_leaves() {
    let server = Server::start(&["--time-limit", "1000"]);
    let response = server.start_work();
    let worker = server.worker();
    signal(worker, "-STOP");
    drop(response);
    wait_until(|| !is_running(worker));
    server.assert_answers();
}

#[test]
fn a_worker_is_used_again_and_replaced_if_it_dies_while_idle() {
    let server = Server::start(&[]);
    server.assert_answers();
    let worker = server.worker();
    assert_eq!(
        server.eval("repeat(\"x\", 500000)").report()["result"]
            .as_str()
            .unwrap()
            .len(),
        500_002
    );
    assert_eq!(server.worker(), worker);
    signal(worker, "-KILL");
    wait_until(|| !is_running(worker));
    server.assert_answers();
}

#[test]
fn the_system_holds_a_worker_to_a_ceiling_and_it_ends_with_the_server() {
    let server = Server::start(&["--memory-limit", "800M", "--time-limit", "1000"]);
    server.assert_answers();
    let _response = server.start_work();
    let worker = server.worker();
    let limits = std::fs::read_to_string(format!("/proc/{worker}/limits")).unwrap();
    let data = limits
        .lines()
        .find_map(|line| line.strip_prefix("Max data size"))
        .unwrap();
    let ceiling: u64 = data.split_whitespace().next().unwrap().parse().unwrap();
    assert!((100 << 20..600 << 20).contains(&ceiling), "{ceiling}");
    drop(server);
    wait_until(|| !is_running(worker));
}

#[test]
fn a_request_whose_json_outgrows_the_memory_is_refused() {
    let server = Server::start(&["--memory-limit", "100M"]);
    let bulky =
        json!({"command": "eval", "expression": "1", "unused": vec![json!({"a": 0}); 100_000]});
    assert_eq!(server.send(&bulky).report()["kind"], "memory limit");
    assert_eq!(
        server
            .send(&json!({"command": "eval", "expression": "1"}))
            .report()["result"],
        "1"
    );
}
