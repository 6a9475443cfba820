//! The two ends of a search on a cluster. Jobs and their reports cross to Python as JSON.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use upstar_api::cluster::{self, Job, JobReport, PartOrder};
use upstar_api::{Error, Report, Session, WinnerQuestion};
use upstar_value::{Budget, Player, Portion};

use crate::context::{Context, OwnSession, RuleFiles};
use crate::errors::parse_json;

fn to_json(message: &impl serde::Serialize) -> String {
    serde_json::to_string(message).expect("a message has only text keys")
}

/// The client's end. Its methods are those of [`cluster::Coordinator`].
#[pyclass(module = "upstar._native")]
pub(crate) struct Coordinator {
    inner: cluster::Coordinator,
    own: OwnSession,
    /// The expression for the game.
    #[pyo3(get)]
    game: String,
    /// The rule files that it needs.
    #[pyo3(get)]
    files: RuleFiles,
}

impl Coordinator {
    /// `ask` gives the search that is wanted of the text `source`.
    fn begin(
        py: Python<'_>,
        source: &str,
        context: Context,
        ask: impl Fn(&mut Session, &Budget) -> Result<WinnerQuestion, Error> + Sync,
    ) -> PyResult<Coordinator> {
        let mut own = context.own_session();
        let done = context.run_in(py, &mut own, Some(source), |session, budget| {
            let WinnerQuestion { game, starters } = ask(session, budget)?;
            let inner = cluster::Coordinator::new(session, &game, &starters, budget)?;
            Ok((inner, game))
        })?;
        let (inner, game) = done.result;
        Ok(Coordinator {
            inner,
            own,
            game,
            files: done.files,
        })
    }
}

#[pymethods]
impl Coordinator {
    /// For the outcome of a game.
    #[new]
    fn new(py: Python<'_>, expression: &str, context: Context) -> PyResult<Coordinator> {
        Coordinator::begin(py, expression, context, |_, _| {
            Ok(WinnerQuestion {
                game: expression.into(),
                starters: Player::BOTH.into(),
            })
        })
    }

    /// For a question that is to be proved.
    #[staticmethod]
    fn for_question(py: Python<'_>, question: &str, context: Context) -> PyResult<Coordinator> {
        Coordinator::begin(py, question, context, |session, budget| {
            session.winner_question(question, budget)
        })
    }

    fn starter(&self) -> Option<&'static str> {
        self.inner
            .starter()
            .map(|first: Player| first.pick("left", "right"))
    }

    /// The moves that are settled and all the moves, and then the same for the replies.
    fn settled(&self) -> [[u16; 2]; 2] {
        let settled = self.inner.settled();
        [settled.moves, settled.replies].map(|Portion { done, total }| [done, total])
    }

    fn summary(&self, py: Python<'_>) -> Vec<u8> {
        py.detach(|| self.inner.summary())
    }

    fn assign(&mut self, worker: usize, workers: usize) -> Option<String> {
        self.inner.assign(worker, workers).as_ref().map(to_json)
    }

    fn is_moot(&self, worker: usize) -> bool {
        self.inner.is_moot(worker)
    }

    fn lose(&mut self, worker: usize) {
        self.inner.lose(worker);
    }

    /// Says whether the job was stuck.
    fn receive(
        &mut self,
        py: Python<'_>,
        worker: usize,
        report: &str,
        segment: &[u8],
        context: Context,
    ) -> PyResult<bool> {
        let report: JobReport = parse_json(py, report)?;
        context.run_in(py, &mut self.own, None, |session, budget| {
            self.inner
                .receive(session, worker, &report, segment, budget)
        })?;
        Ok(report.is_stuck)
    }

    /// The report of `solve`, as JSON.
    fn solution(&mut self, py: Python<'_>, exact: bool, context: Context) -> PyResult<String> {
        let done = context.run_in(py, &mut self.own, None, |session, budget| {
            let solution = self.inner.solution(session, exact, budget)?;
            Ok(Report::Solution(solution.into()).reply())
        })?;
        Ok(done.result.to_string())
    }

    /// The top of the proof of its question, as JSON.
    fn outline(
        &mut self,
        py: Python<'_>,
        question: &str,
        parts: usize,
        context: Context,
    ) -> PyResult<String> {
        let done = context.run_in(py, &mut self.own, Some(question), |session, budget| {
            session.outline(question, parts, budget)
        })?;
        Ok(to_json(&done.result))
    }

    /// Lets other runs have the checkpoint.
    fn close(&mut self) {
        self.own.checkpoint = None;
    }
}

/// Ends a job early, from any thread.
#[derive(Default)]
#[pyclass(frozen, module = "upstar._native")]
pub(crate) struct Recall(Arc<AtomicBool>);

#[pymethods]
impl Recall {
    #[new]
    fn new() -> Recall {
        Recall::default()
    }

    fn set(&self) {
        self.0.store(true, SeqCst);
    }
}

/// A worker's end. Its methods are those of [`cluster::Helper`].
#[pyclass(module = "upstar._native")]
pub(crate) struct Helper(cluster::Helper);

#[pymethods]
impl Helper {
    #[new]
    fn new(py: Python<'_>, expression: &str, context: Context) -> PyResult<Helper> {
        let done = context.run(py, Some(expression), |session: &mut Session, budget| {
            cluster::Helper::new(session, expression, budget)
        })?;
        Ok(Helper(done.result))
    }

    fn learn(
        &mut self,
        py: Python<'_>,
        segments: Vec<PyBackedBytes>,
        context: Context,
    ) -> PyResult<()> {
        let held = self.0.memory();
        context.run_apart(py, held, Arc::default(), |budget| {
            segments
                .iter()
                .try_for_each(|segment| self.0.learn(segment, budget))
        })
    }

    /// The report on a job, which ends at the context's time limit.
    fn work(
        &mut self,
        py: Python<'_>,
        job: &str,
        recall: &Recall,
        context: Context,
    ) -> PyResult<String> {
        let job: Job = parse_json(py, job)?;
        let held = self.0.memory();
        let report = context.run_apart(py, held, recall.0.clone(), |budget| {
            self.0.work(&job, budget)
        })?;
        Ok(to_json(&report))
    }

    fn write_part(
        &mut self,
        py: Python<'_>,
        order: &str,
        recall: &Recall,
        context: Context,
    ) -> PyResult<String> {
        let order: PartOrder = parse_json(py, order)?;
        let held = self.0.memory();
        context.run_apart(py, held, recall.0.clone(), |budget| {
            self.0.write_part(&order, budget)
        })
    }

    fn take_segment(&mut self, py: Python<'_>) -> Vec<u8> {
        py.detach(|| self.0.take_segment())
    }
}
