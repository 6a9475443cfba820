//! Sweeps and merges.

use std::path::PathBuf;
use std::sync::Mutex;

use pyo3::prelude::*;
use upstar_api::{CensusRequest, ruleset_expression};
use upstar_census::{Database, Kind, List, Request};
use upstar_value::{Halt, lock};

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
        _ => Kind::List(List::new(sweep.listed).into()),
    };
    let (ruleset, family) = (
        ruleset_expression(ruleset.trim()),
        Request {
            kind,
            letters: sweep.letters,
            sample: sweep.sample,
        },
    );
    let request = CensusRequest {
        file: &file,
        name: sweep.name.as_deref(),
        shard,
        keeps_positions: sweep.keeps_positions,
        never_changes: !context.may_change,
        on_wait: &|| {},
    };
    let ((name, summary), files) = context.run(py, Some(&ruleset), |session, budget| {
        session.census(&ruleset, &family, request, &|_, _| {}, budget)
    })?;
    Ok((name, summary.family, files))
}

/// Adds one shard to a census.
#[pyfunction]
pub(crate) fn merge(py: Python<'_>, file: PathBuf, shard: PathBuf) -> PyResult<()> {
    let signal = Mutex::new(None);
    let wait = || {
        Python::attach(|py| py.check_signals()).map_err(|error| {
            *lock(&signal) = Some(error);
            Halt::Interrupted
        })
    };
    let merged = py.detach(|| Database::merge(&file, &[shard], true, &wait));
    merged.map(drop).map_err(|failure| {
        lock(&signal)
            .take()
            .unwrap_or_else(|| exception(py, &failure.into(), None))
    })
}
