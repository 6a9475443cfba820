//! Names: looking them up, and binding them with `let` and `for`.

use upstar_game::Topic;
use upstar_value::Working;

use super::evaluator::Evaluator;
use crate::object::{List, Object};
use crate::syntax::{Binding, Clause, Name, NodeId, Tree};
use crate::{Error, Result, functions};

impl Evaluator<'_, '_> {
    /// A local name hides a global one, which hides a built-in one.
    pub(super) fn look_up(&self, name: &str) -> Result<Object> {
        if let Some(object) = self.locals.get(name).or_else(|| self.globals.get(name)) {
            return Ok(object.clone());
        }
        functions::look_up(name).ok_or_else(|| self.unknown_name(name))
    }

    #[cold]
    fn unknown_name(&self, name: &str) -> Error {
        let own_names = self.locals.keys().chain(self.globals.keys());
        let suggestion = functions::suggestion(name, own_names.map(|own| &**own));
        Error::input(format!("unknown name {name}"))
            .about(Topic::UnknownName(name.into()))
            .with_some_hint(suggestion.map(|known| format!("did you mean {known}?")))
    }

    /// Gives a local name back the meaning that a binding has hidden, or none.
    fn restore(&mut self, name: &Name, hidden: Option<Object>) {
        match hidden {
            Some(object) => self.locals.insert(name.clone(), object),
            None => self.locals.remove(name),
        };
    }

    /// Evaluates a node with one more name.
    pub fn evaluate_with(
        &mut self,
        name: &str,
        object: Object,
        tree: &Tree,
        id: NodeId,
    ) -> Result<Object> {
        let name = Name::from(name);
        let hidden = self.locals.insert(name.clone(), object);
        let result = self.evaluate(tree, id);
        self.restore(&name, hidden);
        result
    }

    pub(super) fn with_bindings(
        &mut self,
        tree: &Tree,
        bindings: &[Binding],
        body: NodeId,
    ) -> Result<Object> {
        let mut hidden = Vec::new();
        for Binding { name, value } in bindings {
            let object = self.evaluate(tree, *value)?;
            hidden.push(self.locals.insert(name.clone(), object));
        }
        let result = self.evaluate(tree, body)?;
        // The last goes first, since one name may be bound twice.
        for (binding, object) in bindings.iter().zip(hidden).rev() {
            self.restore(&binding.name, object);
        }
        Ok(result)
    }

    pub(super) fn comprehension(
        &mut self,
        tree: &Tree,
        item: NodeId,
        clauses: &[Clause],
    ) -> Result<Object> {
        let mut gathered = List::new(self.solver);
        self.gather(tree, item, clauses, &mut gathered)?;
        Ok(gathered.into())
    }

    /// Adds the `item` once for each way through the `clauses`.
    fn gather(
        &mut self,
        tree: &Tree,
        item: NodeId,
        clauses: &[Clause],
        gathered: &mut List,
    ) -> Result<()> {
        self.deeper(|evaluator| match clauses {
            [] => {
                let item = evaluator.evaluate(tree, item)?;
                gathered.push(evaluator.solver, item)
            }
            [Clause::If(test), inner @ ..] => {
                if evaluator.truth(tree, *test)? {
                    evaluator.gather(tree, item, inner, gathered)?;
                }
                Ok(())
            }
            [Clause::For { name, list }, inner @ ..] => {
                let list = evaluator.evaluate_as(tree, *list, |list, _| list.to_list())?;
                let hidden = evaluator.locals.remove(name);
                for object in list.items() {
                    evaluator.locals.insert(name.clone(), object.clone());
                    evaluator.gather(tree, item, inner, gathered)?;
                }
                evaluator.restore(name, hidden);
                Ok(())
            }
        })
    }
}
