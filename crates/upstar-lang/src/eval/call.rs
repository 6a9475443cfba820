//! Applying functions and rulesets to arguments.

use std::sync::Arc;

use super::evaluator::Evaluator;
use super::memo::Entry;
use crate::call::arrange;
use crate::object::{Builtin, Call, Definition, Given, HeapGame, Names, Object};
use crate::parameters::{HEAPS, bare_name};
use crate::syntax::{Argument, Node, NodeId, Tree};
use crate::{Error, ErrorKind, Result, positions};

/// How deeply the user's functions may call each other.
const MAX_CALL_DEPTH: usize = 10_000;
/// Each argument by name is looked for among all the parameters, so their number is limited.
const MAX_NAMED_ARGUMENTS: usize = 1000;
/// The work of a call that has no nodes of its own to count.
const STEPS_PER_CALL: u64 = 4;
/// See [`Evaluator::positions_made`]. Its reader looks only at the first few.
const MOST_POSITIONS_NOTED: usize = 1000;

const CALLABLE: &str = "a function or a ruleset";

impl Evaluator<'_, '_> {
    pub(super) fn call(
        &mut self,
        tree: &Tree,
        callee: NodeId,
        arguments: &[Argument],
    ) -> Result<Object> {
        let function = self.evaluate(tree, callee)?;
        if !function.is_callable() {
            let mut error = function.mismatch(CALLABLE).at(tree.span(callee));
            if function.is_ordinary() {
                error = error.with_hint("to multiply, write * between them");
            }
            return Err(error);
        }
        let mut given = Vec::with_capacity(arguments.len());
        let takes_family = matches!(&function, Object::Builtin(builtin) if builtin.takes_family());
        for Argument { name, value } in arguments {
            let is_ruleset = match name {
                Some((name, _)) => name.eq_ignore_ascii_case("ruleset"),
                None => given.is_empty(),
            };
            let object = if takes_family && is_ruleset {
                self.evaluate_family(tree, *value)?
            } else {
                self.evaluate(tree, *value)?
            };
            given.push(Given {
                name: name.clone(),
                object,
                span: tree.span(*value).clone(),
                places: match tree.node(*value) {
                    Node::Text { places, .. } => places,
                    _ => &[],
                },
            });
        }
        self.apply(&function, given)
    }

    /// Calls a function or a ruleset with numbers that are written nowhere. An error has no place.
    pub fn apply_to_numbers(&mut self, function: &Object, numbers: &[u64]) -> Result<Object> {
        self.solver.spend(STEPS_PER_CALL)?;
        let given = numbers.iter().map(|&n| Given {
            name: None,
            object: Object::integer(n),
            span: 0..0,
            places: &[],
        });
        self.apply(function, given.collect())
            .map_err(Error::unplaced)
    }

    /// Calls a function or a ruleset.
    pub fn apply(&mut self, function: &Object, given: Vec<Given>) -> Result<Object> {
        let result = self.dispatch(function, given)?;
        if let (Some(positions), Object::Game(game)) = (&mut self.positions_made, &result)
            && positions.len() < MOST_POSITIONS_NOTED
            && game.parts().iter().any(|part| part.scene.is_some())
        {
            positions.push(game.clone());
        }
        Ok(result)
    }

    fn dispatch(&mut self, function: &Object, given: Vec<Given>) -> Result<Object> {
        match function {
            Object::Builtin(builtin) => self.apply_builtin(*builtin, given),
            Object::Function(definition) => self.apply_definition(definition, given),
            Object::HeapGame(game) => game.position(&mut Call {
                arguments: arrange("this ruleset", HEAPS, given)?,
                interpreter: self,
            }),
            Object::Ruleset(rules) => rules.position(self, given),
            _ => Err(function.mismatch(CALLABLE)),
        }
    }

    fn apply_builtin(&mut self, builtin: Builtin, given: Vec<Given>) -> Result<Object> {
        let call = &mut Call {
            arguments: arrange_for_builtin(builtin, given)?,
            interpreter: self,
        };
        match builtin {
            Builtin::Function(function) => (function.run)(call),
            Builtin::Ruleset(entry) => positions::ruleset_position(entry, call),
            Builtin::PositionalGame(entry) => positions::goal_position(entry, call),
            Builtin::HeapGame(named) => HeapGame::named(named).position(call),
        }
    }

    fn apply_definition(
        &mut self,
        definition: &Arc<Definition>,
        given: Vec<Given>,
    ) -> Result<Object> {
        let name = &definition.name;
        let locals = self.bind_parameters(definition, given)?;
        if self.call_depth == MAX_CALL_DEPTH {
            let error = Error::too_large(format!(
                "{name} calls itself more than {MAX_CALL_DEPTH} deep, which is the limit"
            ));
            return Err(error.with_hint("end the recursion with if … then … else …"));
        }
        let arguments = definition.parameters.iter().map(|name| &locals[name]);
        let key = match self.memo.enter(definition, arguments) {
            Entry::Known(result) => return Ok(result),
            Entry::Open(key) => key,
        };
        // The body sees its parameters and the global names, but not the caller's local ones.
        let callers_locals = std::mem::replace(&mut self.locals, locals);
        self.call_depth += 1;
        let result = self.evaluate(&definition.tree, definition.body);
        self.call_depth -= 1;
        self.locals = callers_locals;
        self.memo.leave(self.solver, definition, key, &result);

        // The error's place is in the definition's text, which the user no longer sees. The
        // outermost function is named in its stead.
        result.map_err(|error| match error.kind() {
            ErrorKind::Input if self.call_depth == 0 => error
                .unplaced()
                .reworded(|cause| format!("in {name}: {cause}")),
            _ => error.unplaced(),
        })
    }

    fn bind_parameters(&mut self, definition: &Definition, given: Vec<Given>) -> Result<Names> {
        let Definition {
            name, parameters, ..
        } = definition;
        let named = given.iter().filter(|given| given.name.is_some()).count();
        if named > MAX_NAMED_ARGUMENTS {
            let message = format!("a call has at most {MAX_NAMED_ARGUMENTS} arguments by name");
            return Err(Error::too_large(message));
        }
        self.solver.handle(named * size_of_val(&parameters[..]))?;
        let arguments = arrange(name, parameters, given)
            .map_err(|error| error.with_hint(format!("write {name}({})", parameters.join(", "))))?;
        let objects = arguments.into_iter().flatten().map(|given| given.object);
        Ok(parameters.iter().cloned().zip(objects).collect())
    }
}

/// Arranges the arguments by the signature that has as many parameters, or else by the first.
pub(super) fn arrange_for_builtin(
    builtin: Builtin,
    mut given: Vec<Given>,
) -> Result<Vec<Option<Given>>> {
    let signatures = builtin.signatures();
    let mut settings = Vec::new();
    if builtin.takes_settings() {
        let is_declared = |name: &str| signatures[0].iter().any(|own| bare_name(own) == name);
        let is_setting = |given: &mut Given| {
            given
                .name
                .as_ref()
                .is_some_and(|(name, _)| !is_declared(name))
        };
        settings.extend(given.extract_if(.., is_setting).map(Some));
    }
    let parameters = signatures
        .iter()
        .find(|parameters| parameters.len() == given.len())
        .unwrap_or(&signatures[0]);
    let mut arguments = arrange(builtin.name(), parameters, given)
        .map_err(|error| error.with_hint(format!("write {}", builtin.usage().join(" or "))))?;
    arguments.append(&mut settings);
    Ok(arguments)
}
