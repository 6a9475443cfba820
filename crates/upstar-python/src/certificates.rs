//! Certificates, which can be too large to pass as JSON or to hold at all.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyIterator;
use upstar::cli;
use upstar_api::request::Check;
use upstar_api::{Report, Request, Style};
use upstar_value::Halt;

use crate::context::Context;
use crate::errors::exception;

/// The report on a certificate, as JSON.
#[pyfunction]
pub(crate) fn check(py: Python<'_>, certificate: String, context: Context) -> PyResult<String> {
    let done = context.answer(py, &Request::Check(Check { certificate }))?;
    Ok(done.result.to_string())
}

/// The same for one in a file.
#[pyfunction]
pub(crate) fn check_file(py: Python<'_>, file: PathBuf, context: Context) -> PyResult<String> {
    let done = context.run(py, None, |_, budget| cli::check_file(&file, budget))?;
    Ok(Report::Check(done.result).reply().to_string())
}

/// Answers a question, and writes its certificate to a file.
#[pyfunction]
pub(crate) fn prove_to_file(
    py: Python<'_>,
    question: &str,
    file: PathBuf,
    context: Context,
) -> PyResult<()> {
    context.run(py, Some(question), |session, budget| {
        cli::write_certificate(&file, |output| {
            session.prove_to(question, Style::default(), output, budget)
        })
    })?;
    Ok(())
}

/// Writes a certificate from its pieces. If they raise an exception, the file is left as it was.
#[pyfunction]
pub(crate) fn write_certificate(
    py: Python<'_>,
    file: PathBuf,
    pieces: Bound<'_, PyIterator>,
) -> PyResult<()> {
    let mut raised = None;
    let written = cli::write_certificate(&file, |output| {
        for piece in pieces {
            match piece.and_then(|piece| piece.extract::<PyBackedStr>()) {
                Ok(lines) => py.detach(|| output.append(&lines))?,
                Err(exception) => {
                    raised = Some(exception);
                    return Err(Halt::Interrupted.into());
                }
            }
        }
        Ok(())
    });
    written.map_err(|error| raised.unwrap_or_else(|| exception(py, &error, None)))
}
