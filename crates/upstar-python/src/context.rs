//! Running a call with the interpreter's lock released, under limits, and until Ctrl-C.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use pyo3::prelude::*;
use serde_json::Value as Json;
use upstar::Limits;
use upstar_api::embedding::{Datum, Files};
use upstar_api::{Error, Hooks, Request, Session, Style};
use upstar_value::{Budget, Counters, lock};

use crate::errors::exception;
use crate::{data, sessions};

/// Looking for a signal takes the interpreter's lock, so it is done only this often.
const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);

/// The texts of rule files, by their paths.
pub(crate) type RuleFiles = BTreeMap<String, String>;

/// The names and the files that a call may use, and its limits. It is read from an
/// `upstar._engine.Context`.
#[derive(FromPyObject)]
pub(crate) struct Context {
    #[pyo3(from_py_with = names)]
    names: Vec<(String, Datum)>,
    files: RuleFiles,
    #[pyo3(from_py_with = limits)]
    limits: Limits,
    /// Whether some rules in Python may change after this call.
    pub(crate) may_change: bool,
}

fn names(names: &Bound<PyAny>) -> PyResult<Vec<(String, Datum)>> {
    let objects: BTreeMap<String, Bound<PyAny>> = names.extract()?;
    let convert = |(name, object)| Ok((name, data::to_datum(&object)?));
    objects.into_iter().map(convert).collect()
}

fn limits(limits: &Bound<PyAny>) -> PyResult<Limits> {
    /// An `upstar._limits.Limits`, which is a named tuple.
    #[derive(FromPyObject)]
    struct Given {
        time: Option<f64>,
        memory: Option<usize>,
        threads: Option<usize>,
    }
    let given: Given = limits.extract()?;
    let mut limits = Limits::default();
    if let Some(seconds) = given.time {
        limits = limits.time(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    }
    if let Some(bytes) = given.memory {
        limits = limits.memory(bytes);
    }
    if let Some(count) = given.threads {
        limits = limits.threads(count);
    }
    Ok(limits)
}

/// What a call gives back.
pub(crate) struct Done<T> {
    pub(crate) result: T,
    /// The rule files that it was given, and those that it read.
    pub(crate) files: RuleFiles,
}

impl Context {
    /// Answers a request, with the same reply that one in JSON gets.
    pub(crate) fn answer(self, py: Python<'_>, request: &Request) -> PyResult<Done<Json>> {
        self.run(py, request.source().as_deref(), |session, budget| {
            let report = session.answer(request, Style::default(), Hooks::default(), budget)?;
            Ok(report.reply())
        })
    }

    /// Does some work about the text `source`.
    pub(crate) fn run<T: Send>(
        self,
        py: Python<'_>,
        source: Option<&str>,
        work: impl FnOnce(&mut Session, &Budget) -> Result<T, Error> + Send,
    ) -> PyResult<Done<T>> {
        let watch = SignalWatch::new();
        // An exception in a user's ruleset unwinds to here. The calculator is dropped on the way,
        // with all that it had half done.
        let result =
            py.detach(|| panic::catch_unwind(AssertUnwindSafe(|| self.run_detached(&watch, work))));
        let result = result.map_err(|payload| match payload.downcast::<PyErr>() {
            Ok(exception) => *exception,
            Err(panic) => panic::resume_unwind(panic),
        })?;
        if let Some(raised) = lock(&watch.raised).take() {
            return Err(raised);
        }
        result.map_err(|error| exception(py, &error, source))
    }

    fn run_detached<T>(
        self,
        watch: &SignalWatch,
        work: impl FnOnce(&mut Session, &Budget) -> Result<T, Error>,
    ) -> Result<Done<T>, Error> {
        let pool = if self.may_change {
            &sessions::PASSING
        } else {
            &sessions::LASTING
        };
        let mut session = pool.take();
        let limits = self.limits.holding(session.memory());
        let limits = limits.cancel_on(watch.is_raised.clone());
        let observer = |elapsed: Duration, _: &Counters| watch.check(elapsed);
        let done = limits.run(&observer, |budget| {
            let platform = Files {
                platform: budget.platform(),
                texts: Mutex::new(self.files),
            };
            let budget = Budget::new(&platform, budget.memory());
            let result =
                session.with_names(&self.names, &budget, |session| work(session, &budget))?;
            let files = std::mem::take(&mut *lock(&platform.texts));
            Ok(Done { result, files })
        });
        pool.give_back(session);
        done
    }
}

/// Runs Python's signal handlers during a call, which stops if one of them raises.
struct SignalWatch {
    /// Python runs handlers only on its main thread, so the engine's own threads need not ask.
    caller: ThreadId,
    next_check: Mutex<Duration>,
    /// Usually a `KeyboardInterrupt`.
    raised: Mutex<Option<PyErr>>,
    is_raised: Arc<AtomicBool>,
}

impl SignalWatch {
    fn new() -> SignalWatch {
        SignalWatch {
            caller: thread::current().id(),
            next_check: Mutex::new(BETWEEN_SIGNAL_CHECKS),
            raised: Mutex::new(None),
            is_raised: Arc::default(),
        }
    }

    fn check(&self, elapsed: Duration) {
        if thread::current().id() != self.caller || elapsed < *lock(&self.next_check) {
            return;
        }
        *lock(&self.next_check) = elapsed + BETWEEN_SIGNAL_CHECKS;
        if let Err(raised) = Python::attach(|py| py.check_signals()) {
            *lock(&self.raised) = Some(raised);
            self.is_raised.store(true, SeqCst);
        }
    }
}

/// The bytes that a call may use if no limit is set.
#[pyfunction]
pub(crate) fn default_memory() -> usize {
    let memory = Limits::default().run(&|_, _| {}, |budget| Ok(budget.memory()));
    memory.unwrap_or(usize::MAX)
}
