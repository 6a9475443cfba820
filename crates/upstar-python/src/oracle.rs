//! A ruleset in Python, as the engine asks it. Each answer is kept, so Python is asked only once.

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use rustc_hash::FxHashMap;
use upstar_rules::foreign::{Oracle, Preamble};
use upstar_rules::{Argument, Board, Diagram, Letters};
use upstar_value::{Player, lock};

#[pyclass(frozen, module = "upstar._native")]
pub(crate) struct Rules(pub(crate) Arc<dyn Oracle>);

#[pymethods]
impl Rules {
    #[new]
    fn new(adapter: Bound<PyAny>) -> PyResult<Rules> {
        let (name, about, fingerprint, is_impartial, always_ends) =
            adapter.call_method0("preamble")?.extract()?;
        let preamble = Preamble {
            name,
            about,
            fingerprint,
            is_impartial,
            always_ends,
        };
        Ok(Rules(Arc::new(Adapter {
            adapter: adapter.unbind(),
            preamble,
            known: Mutex::default(),
        })))
    }
}

/// A position, and whose moves are wanted; or nobody's, for its parts.
type Question = (u64, Option<Player>);

struct Adapter {
    adapter: Py<PyAny>,
    preamble: Preamble,
    known: Mutex<FxHashMap<Question, Arc<[u64]>>>,
}

impl Adapter {
    /// An exception unwinds to [`crate::running`], which raises it again.
    fn ask<T: for<'py> FromPyObjectOwned<'py, Error: Into<PyErr>>>(
        &self,
        call: impl for<'py> FnOnce(&Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>>,
    ) -> T {
        Python::attach(|py| {
            call(self.adapter.bind(py))?
                .extract::<T>()
                .map_err(Into::<PyErr>::into)
        })
        .unwrap_or_else(|error| std::panic::resume_unwind(Box::new(error)))
    }

    fn remembered(&self, question @ (position, player): Question) -> Arc<[u64]> {
        let known = lock(&self.known).get(&question).cloned();
        known.unwrap_or_else(|| {
            let answer: Vec<u64> = self.ask(|adapter| match player {
                Some(player) => adapter.call_method1("moves", (position, player.to_string())),
                None => adapter.call_method1("parts", (position,)),
            });
            lock(&self.known)
                .entry(question)
                .or_insert(answer.into())
                .clone()
        })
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
        let numbers: Vec<u64> = arguments
            .iter()
            .map(|argument| {
                if let Argument::Whole(n) = argument {
                    Some(*n)
                } else {
                    None
                }
            })
            .collect::<Option<_>>()?;
        self.ask(|adapter| adapter.call_method1("start", (numbers,)))
    }

    fn moves(&self, position: u64, player: Player) -> Arc<[u64]> {
        self.remembered((position, Some(player)))
    }

    fn parts(&self, position: u64) -> Arc<[u64]> {
        self.remembered((position, None))
    }

    fn words(&self, position: u64, player: Player, index: usize) -> String {
        self.ask(|adapter| adapter.call_method1("words", (position, player.to_string(), index)))
    }

    fn show(&self, position: u64) -> (String, Option<Diagram>) {
        let (text, heaps, board): (String, Option<Vec<u64>>, Option<String>) =
            self.ask(|adapter| adapter.call_method1("show", (position,)));
        (
            text,
            heaps.map(Diagram::Heaps).or_else(|| {
                Board::read(&board?, Letters::STONES)
                    .ok()
                    .map(Diagram::Board)
            }),
        )
    }
}
