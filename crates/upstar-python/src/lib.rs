//! `upstar._native`, on which the Python package is built. `python/upstar/_native.pyi` gives its
//! types.

mod census;
mod certificates;
mod cluster;
mod context;
mod data;
mod errors;
mod function;
mod oracle;
mod sessions;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;
use upstar_api::Session;

use context::{Context, RuleFiles};
use errors::{exception, parse_json};

#[global_allocator]
static ALLOCATOR: upstar::CountingAllocator = upstar::CountingAllocator;

/// The object of a script's last line, and the rule files that are now in hand.
#[pyfunction]
fn evaluate<'py>(
    py: Python<'py>,
    script: &str,
    context: Context,
) -> PyResult<(Option<Bound<'py, PyAny>>, RuleFiles)> {
    let done = context.run(py, Some(script), |session, budget| {
        session.datum(script, budget)
    })?;
    let object = done.result.map(|datum| data::to_python(py, datum));
    Ok((object.transpose()?, done.files))
}

/// The report for a request, both as JSON.
#[pyfunction]
fn respond(py: Python<'_>, request: &str, context: Context) -> PyResult<String> {
    let request = parse_json(py, request)?;
    let source = Session::source(&request);
    let done = context.run(py, source.as_deref(), |session, budget| {
        session.respond(&request, budget)
    })?;
    Ok(done.result.to_string())
}

/// The image of a picture.
#[pyfunction]
fn png(py: Python<'_>, svg: String, context: Context) -> PyResult<Vec<u8>> {
    let done = context.run(py, None, |_, budget| {
        upstar::cli::render_png(svg.clone(), budget)
    })?;
    Ok(done.result)
}

/// Every built-in name, as JSON.
#[pyfunction]
fn catalogue() -> String {
    upstar_api::help::catalogue().to_string()
}

/// Writes a whole file as the command does.
#[pyfunction]
fn write_file(py: Python<'_>, file: PathBuf, content: &[u8]) -> PyResult<()> {
    upstar::cli::write_file(&file, content).map_err(|error| exception(py, &error, None))
}

/// Runs the command, and gives its exit status. The interpreter, with the prefix as its first
/// arguments, runs the command again.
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
    use super::census::{merge, query, sweep};
    #[pymodule_export]
    use super::certificates::{check, check_file, prove_to_file, write_certificate};
    #[pymodule_export]
    use super::cluster::{Coordinator, Helper, Recall};
    #[pymodule_export]
    use super::context::default_memory;
    #[pymodule_export]
    use super::data::Handle;
    #[pymodule_export]
    use super::function::Function;
    #[pymodule_export]
    use super::oracle::Rules;
    #[pymodule_export]
    use super::sessions::release_memory;
    #[pymodule_export]
    use super::{catalogue, evaluate, main, png, respond, write_file};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
