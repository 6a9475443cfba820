//! The engine as WebAssembly. `web/page/worker.js` writes a request into the buffer, and reads
//! the answer from it.

#![cfg_attr(
    target_arch = "wasm32",
    expect(
        unsafe_code,
        reason = "an export needs a name that is not mangled, and an import a declaration"
    )
)]

use std::cell::RefCell;

use serde_json::Value as Json;
use upstar_api::{Error, Session, error_json};
use upstar_value::{Budget, Counters, Platform};

/// A quarter of what 32 bits can address, which leaves room for tables to be copied as they grow.
const MEMORY: usize = 1 << 30;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static SESSION: RefCell<Session> = RefCell::default();
}

/// One thread and no files. A request is cancelled by ending its worker.
struct Browser;

#[cfg(target_arch = "wasm32")]
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Tells the page how many positions have been searched.
    safe fn progress(positions: f64);
}

/// On any other target the crate is only checked, and there is no page to tell.
#[cfg(not(target_arch = "wasm32"))]
fn progress(_positions: f64) {}

impl Platform for Browser {
    fn poll(&self, done: &Counters) -> upstar_value::Result<()> {
        progress(done.positions as f64);
        Ok(())
    }
}

/// Makes the buffer so long, and gives its address.
#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the request in the buffer by its answer, and gives the length of that.
#[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
pub extern "C" fn respond() -> usize {
    let reply = match serde_json::from_slice(&BUFFER.take()) {
        Ok(request) => reply(&request),
        Err(_) => error_json(&Error::input("the request is not JSON"), None),
    };
    BUFFER.set(reply.to_string().into_bytes());
    BUFFER.with_borrow(Vec::len)
}

fn reply(request: &Json) -> Json {
    let budget = Budget::new(&Browser, MEMORY);
    let report = SESSION.with_borrow_mut(|session| session.respond(request, &budget));
    report.unwrap_or_else(|error| error_json(&error, Session::source(request).as_deref()))
}
