//! A calculator and its names.

use std::sync::Arc;

use upstar_solve::{Engine, Solver};
use upstar_value::{Budget, Store, Value};

use upstar_lang::eval::{Evaluator, Names};
use upstar_lang::functions;
use upstar_lang::object::{Definition, Object};
use upstar_lang::syntax::{self, NodeId, Statement, Tree};

use crate::{Error, ErrorKind, Result, Style};

/// Below this many bytes, old tables are not worth clearing away.
const LITTLE_MEMORY: usize = 1 << 20;

/// A calculator. A request that fails leaves its names as they were.
///
/// Solved positions are kept from one request to the next, until memory runs short.
#[derive(Default)]
pub struct Session {
    pub(crate) engine: Engine,
    pub(crate) names: Names,
}

/// The result of an expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// Its text.
    pub text: String,
    /// What it is: `game`, `number`, `truth`, `outcome`, `player`, `text`, `list`, `thermograph` or `function`.
    pub kind: &'static str,
}

impl Session {
    /// Runs one statement. A definition, a comment or a blank line has no answer.
    pub fn execute(
        &mut self,
        statement: &str,
        style: Style,
        budget: &Budget,
    ) -> Result<Option<Answer>> {
        self.run(statement, budget, |solver, object| {
            answer(solver, object, style)
        })
    }

    /// The same, with the object of an expression handed to `finish`.
    pub(crate) fn run<T>(
        &mut self,
        statement: &str,
        budget: &Budget,
        finish: impl Fn(&mut Solver, &Object) -> Result<T>,
    ) -> Result<Option<T>> {
        let mut defined = None;
        let answer = self.request(budget, |evaluator| {
            let (tree, statement) = syntax::parse(evaluator.solver, statement)?;
            defined = match statement {
                Statement::Blank => None,
                Statement::Expression(root) => {
                    let answer = evaluator
                        .evaluate(&tree, root)
                        .and_then(|object| finish(evaluator.solver, &object));
                    return answer.map(Some);
                }
                Statement::Assignment(name, root) => Some((name, evaluator.evaluate(&tree, root)?)),
                Statement::Definition(name, parameters, body) => {
                    let definition = Definition {
                        name: name.clone(),
                        parameters,
                        tree: Arc::new(tree),
                        body,
                    };
                    Some((name, Object::Function(Arc::new(definition))))
                }
            };
            Ok(None)
        })?;
        self.names.extend(defined);
        Ok(answer)
    }

    /// The value of an expression, which is handed to `keep` with the store that it lives in.
    pub fn value<T>(
        &mut self,
        expression: &str,
        budget: &Budget,
        mut keep: impl FnMut(&Store, Value) -> Result<T>,
    ) -> Result<T> {
        self.on_expression(expression, budget, |evaluator, tree, root| {
            keep(evaluator.solver.store(), evaluator.value(tree, root)?)
        })
    }

    pub(crate) fn on_expression<T>(
        &mut self,
        expression: &str,
        budget: &Budget,
        mut work: impl FnMut(&mut Evaluator, &Tree, NodeId) -> Result<T>,
    ) -> Result<T> {
        self.request(budget, |evaluator| {
            match syntax::parse(evaluator.solver, expression)? {
                (tree, Statement::Expression(root)) => work(evaluator, &tree, root),
                (_, Statement::Blank) => Err(Error::input("the expression is empty")),
                _ => Err(
                    Error::input("expected an expression, but this is a definition")
                        .with_hint("compare with =="),
                ),
            }
        })
    }

    /// If the work runs out of memory, clears away what earlier requests left, and tries once more.
    pub(crate) fn request<T>(
        &mut self,
        budget: &Budget,
        mut work: impl FnMut(&mut Evaluator) -> Result<T>,
    ) -> Result<T> {
        let mut may_retry = self.memory() > LITTLE_MEMORY.max(budget.memory() / 16);
        loop {
            let result = work(&mut Evaluator::new(
                &mut self.engine.solver(budget),
                &self.names,
            ));
            if !result
                .as_ref()
                .is_err_and(|error| error.kind() == ErrorKind::MemoryLimit)
            {
                return result;
            }
            budget.forgive_memory();
            if self.release_memory(budget).is_err() || !std::mem::take(&mut may_retry) {
                return result;
            }
        }
    }

    /// The bytes held in tables and values.
    pub fn memory(&self) -> usize {
        self.engine.store().meter().used()
    }

    /// Frees the tables of solved positions, and with them any rules that only they held.
    pub fn forget_tables(&mut self) {
        self.engine.forget_positions();
    }

    /// Frees everything but the values of the user's names.
    pub fn release_memory(&mut self, budget: &Budget) -> Result<()> {
        self.engine.forget_positions();
        let fresh = Engine::default();
        let budget = budget.for_evacuation();
        let mut solver = fresh.solver(&budget);
        let copy = |(name, object): (&Arc<str>, &Object)| {
            Ok((
                name.clone(),
                object.import(&mut solver, self.engine.store())?,
            ))
        };
        self.names = self.names.iter().map(copy).collect::<Result<_>>()?;
        drop(solver);
        self.engine = fresh;
        Ok(())
    }

    /// Whether the user has given `name` a meaning.
    pub fn defines(&self, name: &str) -> bool {
        self.names.contains_key(name)
    }

    /// Every name that an expression can use, sorted.
    pub fn names(&self) -> Vec<String> {
        let known = functions::names()
            .chain(syntax::KEYWORDS.iter().copied())
            .map(String::from);
        let mut names: Vec<String> = known
            .chain(self.names.keys().map(|name| name.to_string()))
            .collect();
        names.sort();
        names.dedup();
        names
    }
}

pub(crate) fn answer(solver: &mut Solver, object: &Object, style: Style) -> Result<Answer> {
    let object = object.evaluated(solver)?;
    let kind = match object {
        Object::Number(_) => "number",
        _ if object.as_surreal().is_some() => "number",
        Object::Value(_) | Object::Game(_) | Object::Ko(_) => "game",
        Object::Truth(_) => "truth",
        Object::Outcome(_) => "outcome",
        Object::Player(_) => "player",
        Object::Text(_) | Object::Words(_) | Object::Word(_) => "text",
        Object::List(_) => "list",
        Object::Thermograph(_) => "thermograph",
        Object::Builtin(_) | Object::Function(_) | Object::HeapGame(_) | Object::Ruleset(_) => {
            "function"
        }
    };
    Ok(Answer {
        text: object.text(solver, style)?,
        kind,
    })
}
