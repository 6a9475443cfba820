//! Which requests are answered, and with what.

use std::net::IpAddr;
use std::sync::Arc;

use http_body_util::BodyExt;
use hyper::Method;
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderName};
use serde::de::IgnoredAny;
use tokio::time::{Instant, timeout_at};

use super::exchange::Engine;
use super::files;
use super::response::{self, Refusal, Response};

const LONGEST_HEAD: usize = 16 << 10;
const LONGEST_BODY: u64 = 4 << 20;

type Request = hyper::Request<Incoming>;

/// The response to a request, whose body must have arrived by the `deadline`.
pub(super) async fn respond(engine: &Arc<Engine>, request: Request, deadline: Instant) -> Response {
    let routed = route(engine, request, deadline).await;
    routed.unwrap_or_else(Refusal::into_response)
}

async fn route(
    engine: &Arc<Engine>,
    request: Request,
    deadline: Instant,
) -> Result<Response, Refusal> {
    check_size_of_head(&request)?;
    check_sender(&request)?;
    match (request.method(), request.uri().path()) {
        (&Method::GET | &Method::HEAD, path) => {
            let file = files::at(path).ok_or(Refusal::NoSuchPage)?;
            Ok(response::file(file.media_type, file.content))
        }
        (&Method::POST, "/api") => {
            let json = read_json(request, deadline).await?;
            let lines = engine.start(json).ok_or(Refusal::Busy)?;
            Ok(response::json_lines(lines))
        }
        _ => Err(Refusal::WrongMethod),
    }
}

/// A header's value, or nothing if it is missing or is not text.
fn header_text(request: &Request, name: HeaderName) -> &str {
    let value = request.headers().get(name);
    value.and_then(|value| value.to_str().ok()).unwrap_or("")
}

fn check_size_of_head(request: &Request) -> Result<(), Refusal> {
    let mut bytes = request.uri().to_string().len();
    for (name, value) in request.headers() {
        bytes += name.as_str().len() + value.len();
    }
    if bytes > LONGEST_HEAD {
        return Err(Refusal::HeadTooLarge);
    }
    Ok(())
}

/// Refuses what a page of another site could make a browser send.
fn check_sender(request: &Request) -> Result<(), Refusal> {
    // By DNS rebinding a site can point its own name at this machine. But that name cannot be an
    // address or `localhost`.
    let host = header_text(request, header::HOST);
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    let is_address = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    if !is_address && !name.eq_ignore_ascii_case("localhost") {
        return Err(Refusal::ForeignHost);
    }

    let own_origin = format!("http://{host}");
    if request.headers().contains_key(header::ORIGIN)
        && !header_text(request, header::ORIGIN).eq_ignore_ascii_case(&own_origin)
    {
        return Err(Refusal::ForeignOrigin);
    }
    Ok(())
}

/// The body of a request, which is checked to be JSON.
async fn read_json(request: Request, deadline: Instant) -> Result<Bytes, Refusal> {
    let media_type = header_text(&request, header::CONTENT_TYPE).to_lowercase();
    if !media_type.starts_with("application/json") {
        return Err(Refusal::WrongMediaType);
    }

    // A body of known length can be refused before any of it is read, and `hyper` reads no more.
    let gives_length = request.headers().contains_key(header::CONTENT_LENGTH);
    let length = request.body().size_hint().exact();
    let Some(length) = length.filter(|_| gives_length) else {
        return Err(Refusal::NoLength);
    };
    if length > LONGEST_BODY {
        return Err(Refusal::BodyTooLarge);
    }
    let Ok(Ok(body)) = timeout_at(deadline, request.into_body().collect()).await else {
        return Err(Refusal::Incomplete);
    };

    // A tree of JSON can be many times the size of its text, so only a worker builds it.
    let json = body.to_bytes();
    match serde_json::from_slice(&json) {
        Ok(IgnoredAny) => Ok(json),
        Err(_) => Err(Refusal::NotJson),
    }
}
