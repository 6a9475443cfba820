//! Connections, and the limits on their number and their time. Each carries one request.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{self, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, timeout};
use tokio_io_timeout::TimeoutStream;

use super::exchange::Engine;
use super::routes;

const MOST_CONNECTIONS: usize = 256;
/// The time in which the whole request must arrive.
const TIME_TO_SEND: Duration = Duration::from_secs(10);
/// The longest that a client may go without taking any of the response.
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
/// How long input is read and thrown away after the response.
const TIME_TO_LINGER: Duration = Duration::from_secs(1);
/// The wait after a failure to accept, such as for want of file descriptors.
const BETWEEN_ATTEMPTS: Duration = Duration::from_millis(10);
/// The most that `hyper` holds for a connection in each direction. It is more than the limit on
/// headers, so that `routes.rs` can refuse headers somewhat past that limit with their cause.
const BUFFER_BYTES: usize = 64 << 10;

/// Serves each connection in a task of its own, for ever. One past the limit is closed at once.
pub(super) async fn accept_all(listener: TcpListener, engine: Engine) {
    let engine = Arc::new(engine);
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            sleep(BETWEEN_ATTEMPTS).await;
            continue;
        };
        let Ok(place) = places.clone().try_acquire_owned() else {
            continue;
        };
        let engine = engine.clone();
        tokio::spawn(async move {
            serve(stream, &engine).await;
            drop(place);
        });
    }
}

async fn serve(mut stream: TcpStream, engine: &Arc<Engine>) {
    // Lines of progress are short, and should not wait for more to fill a packet.
    let _ = stream.set_nodelay(true);
    // A client that takes a byte now and then never pauses for too long, so there is an end to all.
    let lifetime = TIME_TO_SEND.saturating_add(engine.longest_exchange());
    // If the connection fails there is nobody to tell.
    let _ = timeout(lifetime, speak_http(&mut stream, engine)).await;
    linger(stream).await;
}

async fn speak_http(stream: &mut TcpStream, engine: &Arc<Engine>) -> hyper::Result<()> {
    let deadline = Instant::now() + TIME_TO_SEND;
    let service = service_fn(|request| async move {
        Ok::<_, Infallible>(routes::respond(engine, request, deadline).await)
    });
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(LONGEST_PAUSE));
    http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(TIME_TO_SEND)
        .max_buf_size(BUFFER_BYTES)
        .keep_alive(false)
        // A client that has finished sending may still be listening. Only a failed write shows
        // that it has gone.
        .half_close(true)
        .title_case_headers(true)
        .auto_date_header(false)
        .serve_connection(TokioIo::new(pin!(stream)), service)
        .await
}

/// A lingering close. Closing with input unread would reset the connection, and the client might
/// lose the refusal of a request that it is still sending.
async fn linger(mut stream: TcpStream) {
    let _ = stream.shutdown().await;
    let _ = timeout(TIME_TO_LINGER, io::copy(&mut stream, &mut io::sink())).await;
}
