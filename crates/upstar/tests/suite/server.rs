//! The server keeps to its limits. Whatever a request does to its worker, the server answers it,
//! and answers the next.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use serde_json::{Value as Json, json};
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use crate::support::binary;

const ENDLESS: &str = "[0 for a in 1..100000 for b in 1..100000 if a < 0]";

const POST: &str = "POST /api HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n";
const SUM: &str = r#"{"command": "eval", "expression": "1 + 1"}"#;

struct Server {
    process: Child,
    address: String,
}

/// A response, whose body is read as it comes.
struct Response {
    status: u16,
    /// The lines of the headers.
    headers: Vec<String>,
    stream: BufReader<TcpStream>,
    /// What has been read of the body, and not yet used.
    unread: Vec<u8>,
}

fn read_line(stream: &mut impl BufRead) -> String {
    let mut line = String::new();
    stream.read_line(&mut line).unwrap();
    line.trim_end().into()
}

impl Response {
    fn read(stream: TcpStream) -> Response {
        let mut stream = BufReader::new(stream);
        let status_line = read_line(&mut stream);
        let headers = std::iter::repeat_with(|| read_line(&mut stream))
            .take_while(|line| !line.is_empty())
            .collect();
        Response {
            status: status_line.split(' ').nth(1).unwrap().parse().unwrap(),
            headers,
            stream,
            unread: Vec::new(),
        }
    }

    fn has_header(&self, start: &str) -> bool {
        self.headers.iter().any(|line| line.starts_with(start))
    }

    /// Reads some more of the body, and gives the number of bytes.
    fn read_more(&mut self) -> usize {
        if !self.has_header("Transfer-Encoding: chunked") {
            return self.stream.read_to_end(&mut self.unread).unwrap();
        }
        let length = u64::from_str_radix(&read_line(&mut self.stream), 16).unwrap();
        let mut chunk = self.stream.by_ref().take(length);
        let bytes = chunk.read_to_end(&mut self.unread).unwrap();
        read_line(&mut self.stream);
        bytes
    }

    fn next_line(&mut self) -> Option<Json> {
        loop {
            if let Some(end) = self.unread.iter().position(|&byte| byte == b'\n') {
                let line: Vec<u8> = self.unread.drain(..=end).collect();
                return Some(serde_json::from_slice(&line).unwrap());
            }
            if self.read_more() == 0 {
                return None;
            }
        }
    }

    /// The last line.
    fn report(mut self) -> Json {
        std::iter::from_fn(|| self.next_line()).last().unwrap()
    }
}

/// The whole text of a request with this body.
fn post(body: &str) -> String {
    format!("{POST}Content-Length: {}\r\n\r\n{body}", body.len())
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

    /// A connection on which some text has been sent.
    fn open(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    fn send(&self, request: &Json) -> Response {
        Response::read(self.open(&post(&format!("{request:#}"))))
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
    let board = "x......|.......|.......|.......|.......|.......|......o";
    let report = server
        .send(&json!({
            "command": "solve",
            "position": format!("load(\"snake\")(\"{board}\")"),
            "files": {"snake": include_str!("../overruns/snake.rules")},
        }))
        .report();
    assert_eq!(report["error"], "the memory limit of 16 MB was reached");
    server.assert_answers();
}

/// A failed allocation and a full stack abort a process, and a system that is out of memory kills
/// one.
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

#[test]
fn files_come_with_their_type_and_the_policy() {
    let server = Server::start(&[]);
    for (path, media_type) in [
        ("/", "html"),
        ("/style.css?fresh", "css"),
        ("/app.js", "javascript"),
    ] {
        for method in ["GET", "HEAD"] {
            let request = format!("{method} {path} HTTP/1.1\r\nHost: localhost\r\n\r\n");
            let mut response = Response::read(server.open(&request));
            assert_eq!(response.status, 200);
            for header in [
                &format!("Content-Type: text/{media_type}; charset=utf-8"),
                "Content-Security-Policy: default-src 'self'; img-src 'self' data:; style-src",
                "X-Content-Type-Options: nosniff",
                "Cache-Control: no-store",
                "Connection: close",
            ] {
                assert!(response.has_header(header), "{header}");
            }
            assert_eq!(response.read_more() == 0, method == "HEAD");
        }
    }
}

#[test]
fn each_refusal_has_its_status_and_its_cause() {
    let server = Server::start(&[]);
    let with_header = |header: &str| post(SUM).replacen("Host", &format!("{header}\r\nHost"), 1);
    let cookie = format!("Cookie: {}", "x".repeat(17_000));
    let chunked = format!("{POST}Transfer-Encoding: chunked\r\n\r\n2\r\n{{}}\r\n0\r\n\r\n");
    for (request, status, cause) in [
        (post("{"), 400, "not JSON"),
        (
            post(SUM).replace("localhost", "a.invalid"),
            403,
            "localhost",
        ),
        (post(SUM).replace("Host", "Guest"), 403, "localhost"),
        (with_header("Origin: http://a.invalid"), 403, "own page"),
        (with_header("Origin: http://é"), 403, "own page"),
        (post(SUM).replace("POST", "GET"), 404, "no such page"),
        (post(SUM).replace("POST", "PUT"), 405, "by POST"),
        (post(SUM).replace("/api", "/"), 405, "by POST"),
        (format!("{POST}\r\n"), 411, "its length"),
        (chunked, 411, "its length"),
        (post(&" ".repeat(5 << 20)), 413, "4 MB"),
        (post(SUM).replace("/json", "/xml"), 415, "application/json"),
        (with_header(&cookie), 431, "16 kB"),
    ] {
        let response = Response::read(server.open(&request));
        assert_eq!(response.status, status, "{request:.200}");
        let report = response.report();
        let error = report["error"].as_str().unwrap();
        assert!(error.contains(cause), "{report}");
    }
    server.assert_answers();
}

#[test]
fn a_client_that_has_finished_sending_still_gets_its_answer() {
    let server = Server::start(&[]);
    let stream = server.open(&post(SUM));
    stream.shutdown(Shutdown::Write).unwrap();
    assert_eq!(Response::read(stream).report()["result"], "2");
}

#[test]
fn unfinished_requests_hold_their_connections_for_ten_seconds() {
    let server = Server::start(&[]);
    let start = Instant::now();
    let without_body = server.open(&format!("{POST}Content-Length: 2\r\n\r\n"));
    let without_head: Vec<TcpStream> = (1..256).map(|_| server.open("POST")).collect();
    let is_closed = |mut stream: TcpStream| stream.read(&mut [0]).unwrap() == 0;
    assert!(is_closed(server.open("")), "it is one too many");
    assert!(start.elapsed() < Duration::from_secs(10));

    assert_eq!(Response::read(without_body).status, 408);
    assert!(start.elapsed() >= Duration::from_secs(10));
    assert!(without_head.into_iter().all(is_closed));
    server.assert_answers();
}

#[test]
fn a_client_that_does_not_read_loses_its_worker() {
    let server = Server::start(&["--memory-limit", "4G"]);
    server.assert_answers();
    let worker = server.worker();
    // The answer is more than the buffers of a connection hold.
    let expression = "[repeat(\"x\", 500000) for n in 1..12]";
    let request = json!({"command": "eval", "expression": expression});
    let start = Instant::now();
    let _stream = server.open(&post(&request.to_string()));
    wait_until(|| !is_running(worker));
    assert!(start.elapsed() >= Duration::from_secs(10));
    server.assert_answers();
}
