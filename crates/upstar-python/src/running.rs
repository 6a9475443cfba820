//! Running a request with the interpreter's lock released, under limits, and until Ctrl-C.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pyo3::prelude::*;
use upstar::Limits;
use upstar_api::embedding::{Datum, Files};
use upstar_api::error_json;
use upstar_api::{Error, Session};
use upstar_value::{Budget, Counters, lock};

const BETWEEN_SIGNALS: Duration = Duration::from_millis(50);
const MOST_IDLE: usize = 4;

/// Calculators that no request is using. Each request has one to itself, so threads and callbacks never wait.
static IDLE: Mutex<Vec<Session>> = Mutex::new(Vec::new());
/// The same, for requests whose rules last only for one call. These keep no tables.
static IDLE_FOR_ONE_CALL: Mutex<Vec<Session>> = Mutex::new(Vec::new());

/// Rule files, by their paths.
pub(crate) type Texts = BTreeMap<String, String>;

/// The names and the files that a request may use, and its limits.
pub(crate) struct Context {
    names: Vec<(String, Datum)>,
    files: Texts,
    limits: Limits,
    /// Whether some rules in Python may change after this call.
    pub(crate) may_change: bool,
}

impl<'py> FromPyObject<'_, 'py> for Context {
    type Error = PyErr;

    fn extract(context: Borrowed<'_, 'py, PyAny>) -> PyResult<Context> {
        let (names, files, (time, memory, threads), may_change): (
            BTreeMap<String, Bound<PyAny>>,
            _,
            (Option<f64>, _, _),
            _,
        ) = context.extract()?;
        let limits = time.into_iter().fold(Limits::default(), |limits, seconds| {
            limits.time(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        });
        let limits = Option::into_iter(threads).fold(
            Option::into_iter(memory).fold(limits, Limits::memory),
            Limits::threads,
        );
        let names = names
            .into_iter()
            .map(|(name, object)| Ok((name, crate::data::to_datum(&object)?)))
            .collect::<PyResult<_>>()?;
        Ok(Context {
            names,
            files,
            limits,
            may_change,
        })
    }
}

pub(crate) fn exception(py: Python<'_>, error: &Error, source: Option<&str>) -> PyErr {
    let made = py.import("upstar._errors").and_then(|module| {
        module.call_method1("from_json", (error_json(error, source).to_string(),))
    });
    made.map_or_else(|error| error, PyErr::from_value)
}

impl Context {
    pub(crate) fn run<T: Send>(
        self,
        py: Python<'_>,
        source: Option<&str>,
        work: impl FnOnce(&mut Session, &Budget) -> Result<T, Error> + Send,
    ) -> PyResult<(T, Texts)> {
        let Context {
            names,
            files,
            limits,
            may_change,
        } = self;
        let caller = std::thread::current().id();
        let pool = if may_change {
            &IDLE_FOR_ONE_CALL
        } else {
            &IDLE
        };
        let (is_stopped, signal, due) = (
            Arc::new(AtomicBool::new(false)),
            Mutex::new(None),
            Mutex::new(BETWEEN_SIGNALS),
        );
        let observer = |elapsed: Duration, _: &Counters| {
            if std::thread::current().id() == caller && elapsed >= *lock(&due) {
                *lock(&due) = elapsed + BETWEEN_SIGNALS;
                if let Err(error) = Python::attach(|py| py.check_signals()) {
                    *lock(&signal) = Some(error);
                    is_stopped.store(true, SeqCst);
                }
            }
        };
        let result = py.detach(|| {
            // If the user's code raises, the calculator is dropped on the way here, with all that it had half done.
            panic::catch_unwind(AssertUnwindSafe(|| {
                let mut session = lock(pool).pop().unwrap_or_default();
                let limits = limits.holding(session.memory());
                let result = limits
                    .cancel_on(is_stopped.clone())
                    .run(&observer, |budget| {
                        let platform = Files {
                            platform: budget.platform(),
                            texts: Mutex::new(files),
                        };
                        let budget = &Budget::new(&platform, budget.memory());
                        let result =
                            session.with_names(&names, budget, |session| work(session, budget))?;
                        Ok((result, std::mem::take(&mut *lock(&platform.texts))))
                    });
                if may_change {
                    session.forget_tables();
                }
                let mut idle = lock(pool);
                if idle.len() < MOST_IDLE {
                    idle.push(session);
                }
                result
            }))
        });
        match (result, lock(&signal).take()) {
            (Err(payload), _) => Err(*payload
                .downcast::<PyErr>()
                .unwrap_or_else(|other| panic::resume_unwind(other))),
            (_, Some(signal)) => Err(signal),
            (Ok(result), None) => result.map_err(|error| exception(py, &error, source)),
        }
    }
}

/// Frees every table, and every value that no object holds.
#[pyfunction]
pub(crate) fn release_memory() {
    for pool in [&IDLE, &IDLE_FOR_ONE_CALL] {
        let idle = std::mem::take(&mut *lock(pool));
        drop(idle);
    }
}

/// The bytes that a call may use if no limit is set.
#[pyfunction]
pub(crate) fn default_memory() -> usize {
    Limits::default()
        .run(&|_, _| {}, |budget| Ok(budget.memory()))
        .unwrap_or(usize::MAX)
}
