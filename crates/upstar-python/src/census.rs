//! Sweeps and merges.

use std::path::PathBuf;

use pyo3::prelude::*;
use upstar_census::{Database, Kind, Request};
use upstar_lang::report::{CensusRequest, heap_expression};

use crate::running::{Context, Texts, exception};

/// A sweep, as `upstar._census.Sweep` describes it.
#[derive(FromPyObject)]
pub(crate) struct Sweep {
    kind: String,
    size: (u64, u64),
    listed: Vec<String>,
    letters: Option<String>,
    sample: Option<(u64, u64)>,
    name: Option<String>,
    keeps_positions: bool,
}

/// Does one shard. Gives the ruleset's name, the family's, and the rule files that were read.
#[pyfunction]
pub(crate) fn sweep(
    py: Python<'_>,
    ruleset: &str,
    sweep: Sweep,
    file: PathBuf,
    shard: (u64, u64),
    context: Context,
) -> PyResult<(String, String, Texts)> {
    let kind = match (&*sweep.kind, sweep.size) {
        ("max_size", (size, _)) => Kind::Sizes(size),
        ("board", (rows, columns)) => Kind::Board(rows, columns),
        ("shapes", (size, _)) => Kind::Shapes(size),
        ("trees", (size, _)) => Kind::Trees(size),
        _ => Kind::List((1..).zip(sweep.listed).collect()),
    };
    let (ruleset, family) =
        (heap_expression(ruleset.trim()), Request { kind, letters: sweep.letters, sample: sweep.sample });
    let request = CensusRequest {
        file: &file,
        name: sweep.name.as_deref(),
        shard,
        keeps_positions: sweep.keeps_positions,
    };
    let ((name, summary), files) = context.run(py, Some(&ruleset), |session, budget| {
        session.census(&ruleset, &family, request, &|_, _| {}, budget)
    })?;
    Ok((name, summary.family, files))
}

/// Adds one shard to a census.
#[pyfunction]
pub(crate) fn merge(py: Python<'_>, file: PathBuf, shard: PathBuf) -> PyResult<()> {
    py.detach(|| Database::merge(&file, &[shard], true))
        .map(drop)
        .map_err(|failure| exception(py, &failure.into(), None))
}
