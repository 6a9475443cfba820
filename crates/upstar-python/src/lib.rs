//! `upstar._native`, on which the Python package is built. `python/upstar/_native.pyi` gives its types.

mod census;
mod data;
mod oracle;
mod running;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;
use upstar_api::{Error, Session};

use running::Context;

#[global_allocator]
static ALLOCATOR: upstar::CountingAllocator = upstar::CountingAllocator;

/// The object of a script's last line, and the files that are now in hand.
#[pyfunction]
fn evaluate<'py>(
    py: Python<'py>,
    script: &str,
    context: Context,
) -> PyResult<(Bound<'py, PyAny>, running::Texts)> {
    let (datum, files) = context.run(py, Some(script), |session, budget| {
        session.datum(script, budget)
    })?;
    Ok((
        datum.map_or(Ok(py.None().into_bound(py)), |datum| {
            data::to_python(py, datum)
        })?,
        files,
    ))
}

/// The report for a request, both as JSON.
#[pyfunction]
fn respond(py: Python<'_>, request: &str, context: Context) -> PyResult<String> {
    let request = serde_json::from_str(request)
        .map_err(|error| running::exception(py, &Error::input(error.to_string()), None))?;
    Ok(context
        .run(
            py,
            Session::source(&request).as_deref(),
            |session, budget| session.respond(&request, budget),
        )?
        .0
        .to_string())
}

/// The claim that a certificate proves.
#[pyfunction]
fn check(py: Python<'_>, text: &str, context: Context) -> PyResult<String> {
    let (verdict, _) = context.run(py, None, |session, budget| session.check(text, budget))?;
    let cause = match verdict {
        Ok(claim) => return Ok(claim.statement()),
        Err(rejection) => format!("line {}: {}", rejection.line, rejection.cause),
    };
    Err(PyErr::from_value(
        py.import("upstar._errors")?
            .call_method1("Rejected", (cause,))?,
    ))
}

/// Every built-in name, as JSON.
#[pyfunction]
fn catalogue() -> String {
    upstar_api::help::catalogue().to_string()
}

/// Writes a whole file as the command does.
#[pyfunction]
fn write_file(py: Python<'_>, file: PathBuf, text: &str) -> PyResult<()> {
    upstar::cli::write_file(&file, text.as_bytes())
        .map_err(|error| running::exception(py, &error, None))
}

/// Runs the command, and gives its exit status. The interpreter, with the prefix as its first arguments,
/// runs the command again.
#[pyfunction]
fn main(
    py: Python<'_>,
    arguments: Vec<OsString>,
    interpreter: OsString,
    prefix: Vec<OsString>,
) -> u8 {
    let launcher = upstar::cli::Launcher {
        program: interpreter,
        arguments: prefix,
    };
    py.detach(|| upstar::cli::run(arguments, launcher))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        catalogue, census::merge, census::sweep, check, data::Handle, evaluate, main,
        oracle::Rules, respond, running::default_memory, running::release_memory, write_file,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
