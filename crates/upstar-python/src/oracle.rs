//! A ruleset in Python, as the engine asks it. Each answer is kept, so Python is asked only once.

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use rustc_hash::FxHashMap;
use upstar_rules::foreign::{Oracle, Preamble};
use upstar_rules::{Argument, Board, Diagram, Letters};
use upstar_value::{Player, lock};

#[pyclass(frozen, module = "upstar._native")]
pub(crate) struct Rules(pub(crate) Arc<dyn Oracle>);

/// An `upstar._adapter.Preamble`.
#[derive(FromPyObject)]
struct GivenPreamble {
    name: String,
    about: Vec<String>,
    fingerprint: String,
    is_impartial: bool,
    always_ends: bool,
}

/// An `upstar._adapter.Appearance`.
#[derive(FromPyObject)]
struct Appearance {
    text: String,
    heaps: Option<Vec<u64>>,
    board: Option<String>,
}

#[pymethods]
impl Rules {
    #[new]
    fn new(adapter: Bound<PyAny>) -> PyResult<Rules> {
        let given: GivenPreamble = adapter.call_method0("preamble")?.extract()?;
        let preamble = Preamble {
            name: given.name,
            about: given.about,
            fingerprint: given.fingerprint,
            is_impartial: given.is_impartial,
            always_ends: given.always_ends,
        };
        Ok(Rules(Arc::new(Adapter {
            adapter: adapter.unbind(),
            preamble,
            known: Mutex::default(),
        })))
    }
}

/// A question whose answer is a list of positions. Python has given each position a number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    Moves { position: u64, player: Player },
    Parts { position: u64 },
}

struct Adapter {
    /// An `upstar._adapter.Adapter`.
    adapter: Py<PyAny>,
    preamble: Preamble,
    known: Mutex<FxHashMap<Question, Arc<[u64]>>>,
}

impl Adapter {
    /// Calls into Python. The engine has no place for an exception, so one unwinds through it to
    /// [`Context::run`](crate::context::Context::run), which raises it again.
    fn ask<T: for<'py> FromPyObjectOwned<'py, Error: Into<PyErr>>>(
        &self,
        call: impl for<'py> FnOnce(&Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>>,
    ) -> T {
        let answer: PyResult<T> = Python::attach(|py| {
            let object = call(self.adapter.bind(py))?;
            object.extract::<T>().map_err(Into::into)
        });
        answer.unwrap_or_else(|exception| std::panic::resume_unwind(Box::new(exception)))
    }

    fn ask_once(&self, question: Question) -> Arc<[u64]> {
        if let Some(answer) = lock(&self.known).get(&question) {
            return answer.clone();
        }
        // The lock is free meanwhile, since the user's code may call the engine in its turn.
        let answer: Vec<u64> = self.ask(|adapter| match question {
            Question::Moves { position, player } => {
                adapter.call_method1("moves", (position, player.to_string()))
            }
            Question::Parts { position } => adapter.call_method1("parts", (position,)),
        });
        let mut known = lock(&self.known);
        known.entry(question).or_insert(answer.into()).clone()
    }
}

impl Oracle for Adapter {
    fn preamble(&self) -> &Preamble {
        &self.preamble
    }

    fn start(&self, arguments: &[Argument]) -> Option<u64> {
        if let [Argument::Text(board)] = arguments {
            return self.ask(|adapter| adapter.call_method1("start", (board,)));
        }
        let whole = |argument: &Argument| match argument {
            Argument::Whole(number) => Some(*number),
            _ => None,
        };
        let numbers: Vec<u64> = arguments.iter().map(whole).collect::<Option<_>>()?;
        self.ask(|adapter| adapter.call_method1("start", (numbers,)))
    }

    fn moves(&self, position: u64, player: Player) -> Arc<[u64]> {
        self.ask_once(Question::Moves { position, player })
    }

    fn parts(&self, position: u64) -> Arc<[u64]> {
        self.ask_once(Question::Parts { position })
    }

    fn words(&self, position: u64, player: Player, index: usize) -> String {
        self.ask(|adapter| adapter.call_method1("words", (position, player.to_string(), index)))
    }

    fn show(&self, position: u64) -> (String, Option<Diagram>) {
        let shown: Appearance = self.ask(|adapter| adapter.call_method1("show", (position,)));
        let diagram = match (shown.heaps, shown.board) {
            (Some(heaps), _) => Some(Diagram::Heaps(heaps)),
            (None, Some(board)) => Board::read(&board, Letters::STONES)
                .ok()
                .map(Diagram::Board),
            (None, None) => None,
        };
        (shown.text, diagram)
    }
}
