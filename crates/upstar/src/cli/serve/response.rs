//! The headers of every response, and the refusals.

use std::io;

use http_body_util::{Channel, Either, Full};
use hyper::body::Bytes;
use hyper::{StatusCode, header};
use serde::Serialize;

/// Scripts come from this server alone, and nothing is fetched from elsewhere.
const CONTENT_SECURITY_POLICY: &str = "default-src 'self'; img-src 'self' data:; \
    style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

/// A body that is sent as it is written.
pub(super) type Stream = Channel<Bytes, io::Error>;
type Body = Either<Full<Bytes>, Stream>;
pub(super) type Response = hyper::Response<Body>;

/// Why a request is not passed to a worker.
#[derive(Clone, Copy)]
pub(super) enum Refusal {
    HeadTooLarge,
    ForeignHost,
    ForeignOrigin,
    NoSuchPage,
    WrongMethod,
    WrongMediaType,
    NoLength,
    BodyTooLarge,
    Incomplete,
    NotJson,
    Busy,
}

#[derive(Serialize)]
struct RefusalReport {
    error: &'static str,
    kind: &'static str,
}

impl Refusal {
    fn status(self) -> StatusCode {
        match self {
            Refusal::HeadTooLarge => StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE,
            Refusal::ForeignHost | Refusal::ForeignOrigin => StatusCode::FORBIDDEN,
            Refusal::NoSuchPage => StatusCode::NOT_FOUND,
            Refusal::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Refusal::WrongMediaType => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            Refusal::NoLength => StatusCode::LENGTH_REQUIRED,
            Refusal::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Refusal::Incomplete => StatusCode::REQUEST_TIMEOUT,
            Refusal::NotJson => StatusCode::BAD_REQUEST,
            Refusal::Busy => StatusCode::SERVICE_UNAVAILABLE,
        }
    }

    fn cause(self) -> &'static str {
        match self {
            Refusal::HeadTooLarge => "the headers have more than 16 kB, which is the limit",
            Refusal::ForeignHost => "this server answers only to localhost or to its address",
            Refusal::ForeignOrigin => "this server answers only its own page",
            Refusal::NoSuchPage => "there is no such page",
            Refusal::WrongMethod => "send requests to /api by POST",
            Refusal::WrongMediaType => "a request must be application/json",
            Refusal::NoLength => "the request must give its length",
            Refusal::BodyTooLarge => "the request has more than 4 MB, which is the limit",
            Refusal::Incomplete => "the request did not arrive whole",
            Refusal::NotJson => "the request is not JSON",
            Refusal::Busy => "the server is busy with other requests; try again",
        }
    }

    fn kind(self) -> &'static str {
        match self {
            Refusal::HeadTooLarge | Refusal::BodyTooLarge | Refusal::Busy => "size limit",
            _ => "input",
        }
    }

    pub(super) fn into_response(self) -> Response {
        let report = RefusalReport {
            error: self.cause(),
            kind: self.kind(),
        };
        let body = Either::Left(Full::new(json_line(&report)));
        response(self.status(), "application/json", body)
    }
}

pub(super) fn json_line(value: &impl Serialize) -> Bytes {
    let mut line = serde_json::to_vec(value).expect("every key is a string");
    line.push(b'\n');
    line.into()
}

/// A file of the workbench.
pub(super) fn file(media_type: &str, content: Bytes) -> Response {
    response(StatusCode::OK, media_type, Either::Left(Full::new(content)))
}

/// Lines of JSON, each sent when it is ready.
pub(super) fn json_lines(lines: Stream) -> Response {
    response(StatusCode::OK, "application/x-ndjson", Either::Right(lines))
}

fn response(status: StatusCode, media_type: &str, body: Body) -> Response {
    hyper::Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, format!("{media_type}; charset=utf-8"))
        .header(header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::CACHE_CONTROL, "no-store")
        .header(header::CONNECTION, "close")
        .body(body)
        .expect("the headers are ASCII")
}
