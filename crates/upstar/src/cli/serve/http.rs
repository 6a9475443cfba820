//! One request and its response on a connection, within limits of size and time.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

const LONGEST_HEAD: usize = 16 << 10;
const LONGEST_BODY: usize = 4 << 20;
const PATIENCE: Duration = Duration::from_secs(10);

/// Scripts come from this server alone, and nothing is fetched from elsewhere.
const POLICY: &str = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

/// A status, and why a request is refused.
pub(super) type Refusal = (u16, &'static str);

pub(super) struct Head {
    pub(super) method: String,
    pub(super) path: String,
    headers: Vec<(String, String)>,
}

impl Head {
    pub(super) fn header(&self, name: &str) -> Option<&str> {
        self.headers
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.trim())
    }
}

pub(super) struct Connection {
    stream: TcpStream,
    /// What has been read and not yet used.
    bytes: Vec<u8>,
    deadline: Instant,
}

impl Connection {
    pub(super) fn new(stream: TcpStream) -> Connection {
        let _ = stream.set_nodelay(true);
        Connection {
            stream,
            bytes: Vec::new(),
            deadline: Instant::now() + PATIENCE,
        }
    }

    fn read_more(&mut self) -> Result<(), Refusal> {
        let (mut chunk, time) = (
            [0; 1 << 14],
            self.deadline.saturating_duration_since(Instant::now()),
        );
        match self
            .stream
            .set_read_timeout(Some(time))
            .and_then(|()| self.stream.read(&mut chunk))
        {
            Ok(0) | Err(_) => return Err((408, "the request did not arrive whole")),
            Ok(count) => self.bytes.extend_from_slice(&chunk[..count]),
        }
        Ok(())
    }

    pub(super) fn head(&mut self) -> Result<Head, Refusal> {
        while self.bytes.len() <= LONGEST_HEAD {
            self.read_more()?;
            let mut headers = [httparse::EMPTY_HEADER; 100];
            let mut request = httparse::Request::new(&mut headers);
            if let httparse::Status::Complete(length) = request
                .parse(&self.bytes)
                .or(Err((400, "this is not HTTP")))?
            {
                let head = Head {
                    method: request.method.unwrap_or_default().into(),
                    path: request
                        .path
                        .and_then(|path| path.split('?').next())
                        .unwrap_or_default()
                        .into(),
                    headers: request
                        .headers
                        .iter()
                        .map(|header| {
                            (
                                header.name.into(),
                                String::from_utf8_lossy(header.value).into(),
                            )
                        })
                        .collect(),
                };
                self.bytes.drain(..length);
                return Ok(head);
            }
        }
        Err((431, "the headers have more than 16 kB, which is the limit"))
    }

    pub(super) fn body(&mut self, head: &Head) -> Result<Vec<u8>, Refusal> {
        let length: usize = head
            .header("content-length")
            .and_then(|length| length.parse().ok())
            .ok_or((411, "the request must give its length"))?;
        if length > LONGEST_BODY {
            return Err((413, "the request has more than 4 MB, which is the limit"));
        } else if head.header("expect").is_some() {
            let _ = self.write(b"HTTP/1.1 100 Continue\r\n\r\n");
        }
        while self.bytes.len() < length {
            self.read_more()?;
        }
        self.bytes.truncate(length);
        Ok(std::mem::take(&mut self.bytes))
    }

    /// Begins a response, which ends when the connection does.
    pub(super) fn begin(&self, status: u16, kind: &str) -> io::Result<()> {
        let reason = if status == 200 { "OK" } else { "Refused" };
        let headers = format!(
            "Content-Type: {kind}; charset=utf-8\r\nContent-Security-Policy: {POLICY}\r\nX-Content-Type-Options: nosniff\r\nCache-Control: no-store"
        );
        self.write(
            format!("HTTP/1.1 {status} {reason}\r\n{headers}\r\nConnection: close\r\n\r\n")
                .as_bytes(),
        )
    }

    pub(super) fn write(&self, bytes: &[u8]) -> io::Result<()> {
        self.write_by(bytes, Instant::now() + PATIENCE)
    }

    /// Writes, unless the reader takes nothing for a while, or has not taken it all by the deadline.
    pub(super) fn write_by(&self, mut bytes: &[u8], deadline: Instant) -> io::Result<()> {
        while !bytes.is_empty() {
            // No time at all is refused as a timeout, which is the failure that is wanted.
            let time = deadline.saturating_duration_since(Instant::now());
            self.stream.set_write_timeout(Some(time.min(PATIENCE)))?;
            match (&self.stream).write(bytes) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Ok(count) => bytes = &bytes[count..],
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub(super) fn refuse(mut self, (status, cause): Refusal) {
        let body = serde_json::json!({"error": cause, "kind": if matches!(status, 413 | 431 | 503) { "size limit" } else { "input" }});
        let _ = self
            .begin(status, "application/json")
            .and_then(|()| self.write(format!("{body}\n").as_bytes()));
        // Closing with input unread would reset the connection, and the refusal might be lost.
        let _ = self.stream.shutdown(std::net::Shutdown::Write);
        self.deadline = Instant::now() + Duration::from_secs(1);
        while self.read_more().is_ok() {
            self.bytes.clear();
        }
    }
}
