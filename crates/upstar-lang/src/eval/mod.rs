//! Evaluating a parsed expression.

mod braces;
mod call;
mod form;
pub mod operators;

use rustc_hash::FxHashMap;
use upstar_game::{Game, Topic};
use upstar_solve::Solver;
use upstar_value::{ByPlayer, Num, Options, Player, Value, Worker, Working};

pub use braces::PASS;

use crate::functions;
use crate::object::{List, Object};
use crate::syntax::{Clause, Name, Node, NodeId, Operator, Tree};
use crate::{Error, Result};

pub type Names = FxHashMap<Name, Object>;

pub struct Evaluator<'a, 's> {
    pub solver: &'a mut Solver<'s>,
    globals: &'a Names,
    /// Parameters, and the names of `let` and `for`.
    locals: Names,
    /// How many of the user's functions are running.
    calls: usize,
}

impl<'a, 's> Evaluator<'a, 's> {
    pub fn new(solver: &'a mut Solver<'s>, globals: &'a Names) -> Self {
        Evaluator {
            solver,
            globals,
            locals: Names::default(),
            calls: 0,
        }
    }

    /// The user's names, from which another evaluator can be made.
    pub fn names(&self) -> &'a Names {
        self.globals
    }

    /// The same evaluator, with these names too.
    pub fn with_locals(self, locals: Names) -> Self {
        Evaluator { locals, ..self }
    }

    pub fn evaluate(&mut self, tree: &Tree, id: NodeId) -> Result<Object> {
        self.deeper(|evaluator| {
            let object = evaluator.node(tree, id)?;
            // Whatever is done with an object takes time in step with its size, so a large one brings a poll.
            evaluator.solver.handle(object.bulk())?;
            Ok(object)
        })
        .map_err(|error: Error| error.at(tree.span(id)))
    }

    /// Evaluates an expression of the engine's own, in which the user's names count for nothing.
    pub fn constant(&mut self, text: &str) -> Result<Object> {
        let (tree, root) = crate::syntax::parse_expression(self.solver, text)?;
        Evaluator::new(self.solver, &Names::default())
            .evaluate(&tree, root)
            .map_err(Error::unplaced)
    }

    /// Evaluates a node and converts it, blaming the node for any failure.
    fn evaluate_as<T>(
        &mut self,
        tree: &Tree,
        id: NodeId,
        convert: impl FnOnce(&Object, &mut Solver) -> Result<T>,
    ) -> Result<T> {
        convert(&self.evaluate(tree, id)?, self.solver).map_err(|error| error.at(tree.span(id)))
    }

    pub fn value(&mut self, tree: &Tree, id: NodeId) -> Result<Value> {
        self.evaluate_as(tree, id, Object::to_value)
    }

    fn values(&mut self, tree: &Tree, ids: &[NodeId]) -> Result<Options> {
        ids.iter().map(|&id| self.value(tree, id)).collect()
    }

    fn truth(&mut self, tree: &Tree, id: NodeId) -> Result<bool> {
        self.evaluate_as(tree, id, |object, _| object.to_truth())
    }

    /// The expression as a game in which each term is a part of its own, numbers too.
    pub fn position(&mut self, tree: &Tree, id: NodeId) -> Result<Game> {
        let terms = match tree.node(id) {
            Node::Sum(terms) => self.terms(tree, terms)?,
            _ => vec![self.evaluate(tree, id)?],
        };
        let game = match &terms[..] {
            [Object::Game(whole)] => Ok(whole.clone()),
            _ => self.sum_of_parts(&terms),
        };
        game.map_err(|error| error.at(tree.span(id)))
    }

    fn sum_of_parts(&mut self, terms: &[Object]) -> Result<Game> {
        // Fractions such as 1/3 are no parts, but they may add up to a number that is one.
        let is_part = |term: &Object| term.is_ordinary() && !term.is_endless_fraction();
        if terms.iter().all(is_part) {
            return operators::join(self.solver, terms);
        }
        match operators::sum(self.solver, terms)? {
            Object::Game(game) => Ok(game),
            value => operators::join(self.solver, &[value]),
        }
    }

    /// Evaluates a node with one more name.
    pub fn evaluate_with(
        &mut self,
        name: &str,
        object: Object,
        tree: &Tree,
        id: NodeId,
    ) -> Result<Object> {
        let shadowed = self.locals.insert(name.into(), object);
        let result = self.evaluate(tree, id);
        self.unbind(&name.into(), shadowed);
        result
    }

    fn terms(&mut self, tree: &Tree, terms: &[(Player, NodeId)]) -> Result<Vec<Object>> {
        let signed = |&(player, id)| {
            self.evaluate_as(tree, id, |term, solver| {
                if let Object::Game(game) = term {
                    game.check_summand()?;
                }
                operators::signed(solver, player, term)
            })
        };
        terms.iter().map(signed).collect()
    }

    fn node(&mut self, tree: &Tree, id: NodeId) -> Result<Object> {
        match tree.node(id) {
            Node::Number(x) => Object::number(self.solver, (**x).clone()),
            Node::Text(text, _) => Ok(Object::Text(text.clone())),
            Node::Name(name) => self.look_up(name),
            Node::Sum(terms) => {
                let terms = self.terms(tree, terms)?;
                operators::sum(self.solver, &terms)
            }
            Node::Negative(inner) => self.evaluate_as(tree, *inner, |inner, solver| {
                operators::signed(solver, Player::Right, inner)
            }),
            Node::Not(inner) => Ok((!self.truth(tree, *inner)?).into()),
            Node::Binary(operator, left, right) => self.binary(tree, *operator, [*left, *right]),
            Node::Call(callee, arguments) => self.call(tree, id, *callee, arguments),
            Node::Index(list, index) => self.item(tree, *list, *index),
            Node::List(items) => {
                let items = items
                    .iter()
                    .map(|&item| self.evaluate(tree, item))
                    .collect::<Result<Vec<_>>>()?;
                Object::list(self.solver, items)
            }
            Node::Comprehension(item, clauses) => {
                let mut list = List::new(self.solver);
                self.gather(tree, *item, clauses, &mut list)?;
                Ok(list.into())
            }
            Node::Let(bindings, body) => self.with_bindings(tree, bindings, *body),
            Node::If(test, yes, no) => {
                let chosen = if self.truth(tree, *test)? { yes } else { no };
                self.evaluate(tree, *chosen)
            }
            Node::Braces(ByPlayer([left, right])) => self.braces(tree, left, Some(right)),
            Node::Switch(options) => self.braces(tree, options, None),
            notation => Ok(Object::from_value(
                self.solver.store(),
                self.notation(tree, notation)?,
            )),
        }
    }

    /// The value that a piece of the game notation stands for.
    fn notation(&mut self, tree: &Tree, node: &Node) -> Result<Value> {
        let value = match node {
            Node::UpStar(rest) => self.solver.up_star(Num::ZERO, *rest),
            Node::Nimber(size) => {
                let size =
                    self.evaluate_as(tree, *size, |size, solver| size.to_whole(solver, 0))?;
                self.solver.nimber(size)
            }
            Node::Power(player, family, index) => {
                let index =
                    self.evaluate_as(tree, *index, |index, solver| index.to_whole(solver, 1))?;
                self.solver.up_power(*player, *family, index)
            }
            Node::Tiny(player, size) => {
                let size = self.value(tree, *size)?;
                self.solver.tiny(*player, size)
            }
            Node::Joined(pieces) => {
                let pieces = self.values(tree, pieces)?;
                pieces
                    .iter()
                    .try_fold(Value::ZERO, |total, &piece| self.solver.add(total, piece))
            }
            _ => unreachable!("`node` handles the rest"),
        };
        Ok(value?)
    }

    fn binary(&mut self, tree: &Tree, operator: Operator, ids: [NodeId; 2]) -> Result<Object> {
        match operator {
            Operator::And => Ok((self.truth(tree, ids[0])? && self.truth(tree, ids[1])?).into()),
            Operator::Or => Ok((self.truth(tree, ids[0])? || self.truth(tree, ids[1])?).into()),
            _ => {
                let operands = [self.evaluate(tree, ids[0])?, self.evaluate(tree, ids[1])?];
                operators::binary(
                    self.solver,
                    operator,
                    &operands,
                    ids.map(|id| tree.span(id)),
                )
            }
        }
    }

    fn item(&mut self, tree: &Tree, list: NodeId, index: NodeId) -> Result<Object> {
        let list = self.evaluate_as(tree, list, |list, _| list.to_list())?;
        self.evaluate_as(tree, index, |index, solver| {
            let place = usize::try_from(index.to_integer(solver)?)
                .ok()
                .and_then(|place| place.checked_sub(1));
            place
                .and_then(|place| list.items().get(place).cloned())
                .ok_or_else(|| {
                    Error::input(format!(
                        "there is no item {} in a list of {}",
                        index.description(),
                        list.items().len()
                    ))
                    .with_hint("items are counted from 1")
                })
        })
    }

    fn look_up(&self, name: &str) -> Result<Object> {
        let own = self
            .locals
            .get(name)
            .or_else(|| self.globals.get(name))
            .cloned();
        own.or_else(|| functions::look_up(name)).ok_or_else(|| {
            let own_names = self
                .locals
                .keys()
                .chain(self.globals.keys())
                .map(|name| &**name);
            let hint = functions::suggestion(name, own_names)
                .map(|known| format!("did you mean {known}?"));
            Error::input(format!("unknown name {name}"))
                .about(Topic::UnknownName(name.into()))
                .with_some_hint(hint)
        })
    }

    fn unbind(&mut self, name: &Name, shadowed: Option<Object>) {
        match shadowed {
            Some(object) => self.locals.insert(name.clone(), object),
            None => self.locals.remove(name),
        };
    }

    fn with_bindings(
        &mut self,
        tree: &Tree,
        bindings: &[(Name, NodeId)],
        body: NodeId,
    ) -> Result<Object> {
        let mut shadowed = Vec::new();
        for (name, id) in bindings {
            let object = self.evaluate(tree, *id)?;
            shadowed.push((name, self.locals.insert(name.clone(), object)));
        }
        let result = self.evaluate(tree, body)?;
        shadowed
            .into_iter()
            .rev()
            .for_each(|(name, object)| self.unbind(name, object));
        Ok(result)
    }

    fn gather(
        &mut self,
        tree: &Tree,
        item: NodeId,
        clauses: &[Clause],
        list: &mut List,
    ) -> Result<()> {
        self.deeper(|evaluator| match clauses {
            [] => {
                let item = evaluator.evaluate(tree, item)?;
                list.push(evaluator.solver, item)
            }
            [Clause::If(test), rest @ ..] if evaluator.truth(tree, *test)? => {
                evaluator.gather(tree, item, rest, list)
            }
            [Clause::If(_), ..] => Ok(()),
            [Clause::For(name, source), rest @ ..] => {
                let source = evaluator.evaluate_as(tree, *source, |source, _| source.to_list())?;
                let shadowed = evaluator.locals.remove(name);
                for object in source.items() {
                    evaluator.locals.insert(name.clone(), object.clone());
                    evaluator.gather(tree, item, rest, list)?;
                }
                evaluator.unbind(name, shadowed);
                Ok(())
            }
        })
    }
}

impl<'s> Working<'s> for Evaluator<'_, 's> {
    fn worker(&mut self) -> &mut Worker<'s> {
        self.solver
    }
}
