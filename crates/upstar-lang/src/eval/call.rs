//! Applying functions and rulesets to arguments.

use super::{Evaluator, Names};
use crate::functions::{Builtin, Call, Given, HEAPS, heap_position};
use crate::object::{Definition, Object};
use crate::syntax::{Argument, Node, NodeId, Tree};
use crate::{Error, ErrorKind, Result};

/// How deeply the user's functions may call each other.
const MAX_CALLS: usize = 10_000;
/// Each argument by name is looked for among all the parameters.
const MAX_NAMED: usize = 1000;

impl Evaluator<'_, '_> {
    pub(super) fn call(
        &mut self,
        tree: &Tree,
        id: NodeId,
        callee: NodeId,
        arguments: &[Argument],
    ) -> Result<Object> {
        let function = self.evaluate(tree, callee)?;
        if !function.is_callable() {
            let error = function
                .mismatch("a function or a ruleset")
                .at(tree.span(callee));
            return Err(if function.is_ordinary() {
                error.with_hint("to multiply, write * between them")
            } else {
                error
            });
        }
        let mut given = Vec::new();
        for Argument { name, value } in arguments {
            let places = if let Node::Text(_, places) = tree.node(*value) {
                &places[..]
            } else {
                &[]
            };
            let (object, span) = (self.evaluate(tree, *value)?, tree.span(*value).clone());
            given.push(Given {
                name: name.clone(),
                object,
                span,
                places,
            });
        }
        self.apply(&function, given)
            .map_err(|error| error.at(tree.span(id)))
    }

    /// Calls a function on behalf of a built-in one. An error has no place.
    pub fn apply_to_numbers(&mut self, function: &Object, numbers: &[u64]) -> Result<Object> {
        self.solver.spend(4)?;
        let given = numbers.iter().map(|&n| Given {
            name: None,
            object: Object::integer(n),
            span: 0..0,
            places: &[],
        });
        self.apply(function, given.collect())
            .map_err(Error::unplaced)
    }

    pub fn apply(&mut self, function: &Object, given: Vec<Given>) -> Result<Object> {
        match function {
            Object::Builtin(builtin) => self.apply_builtin(*builtin, given),
            Object::Function(definition) => self.apply_definition(definition, given),
            Object::HeapGame(game) => arrange("this ruleset", HEAPS, given).and_then(|arguments| {
                heap_position(
                    game,
                    &mut Call {
                        evaluator: self,
                        arguments,
                    },
                )
            }),
            Object::Ruleset(rules) => rules.position(self, given),
            _ => Err(function.mismatch("a function or a ruleset")),
        }
    }

    fn apply_builtin(&mut self, builtin: Builtin, mut given: Vec<Given>) -> Result<Object> {
        // A rule file has parameters of its own.
        let is_setting = |argument: &mut Given| {
            builtin.name() == "load"
                && argument
                    .name
                    .as_ref()
                    .is_some_and(|(name, _)| &**name != "file")
        };
        let settings: Vec<_> = given.extract_if(.., is_setting).map(Some).collect();
        let signatures = builtin.signatures();
        let fitting = signatures
            .iter()
            .find(|signature| signature.len() == given.len())
            .unwrap_or(&signatures[0]);
        let usage = || format!("write {}", builtin.usage().join(" or "));
        let mut arguments =
            arrange(builtin.name(), fitting, given).map_err(|error| error.with_hint(usage()))?;
        arguments.extend(settings);
        builtin.run(&mut Call {
            evaluator: self,
            arguments,
        })
    }

    fn apply_definition(&mut self, definition: &Definition, given: Vec<Given>) -> Result<Object> {
        let Definition {
            name,
            parameters,
            tree,
            body,
        } = definition;
        let usage = || format!("write {name}({})", parameters.join(", "));
        let named = given
            .iter()
            .filter(|argument| argument.name.is_some())
            .count();
        if named > MAX_NAMED {
            return Err(Error::too_large(format!(
                "a call has at most {MAX_NAMED} arguments by name"
            )));
        }
        self.solver.handle(named * size_of_val(&parameters[..]))?;
        let arguments =
            arrange(name, parameters, given).map_err(|error| error.with_hint(usage()))?;
        if self.calls == MAX_CALLS {
            let error = Error::too_large(format!(
                "{name} calls itself more than {MAX_CALLS} deep, which is the limit"
            ));
            return Err(error.with_hint("end the recursion with if … then … else …"));
        }
        let locals: Names = parameters
            .iter()
            .cloned()
            .zip(arguments.into_iter().flatten().map(|a| a.object))
            .collect();
        let outer = std::mem::replace(&mut self.locals, locals);
        self.calls += 1;
        let result = self.evaluate(tree, *body);
        self.calls -= 1;
        self.locals = outer;
        // The error's place is in the definition's text, which the user no longer sees.
        result.map_err(|error| match error.kind() {
            ErrorKind::Input if self.calls == 0 => error
                .unplaced()
                .reworded(|cause| format!("in {name}: {cause}")),
            _ => error.unplaced(),
        })
    }
}

/// Puts arguments in the order of the parameters. A parameter that ends in `?` may be left out, and
/// a last one that ends in `...` takes any number.
fn arrange<'t>(
    function: &str,
    parameters: &[impl AsRef<str>],
    given: Vec<Given<'t>>,
) -> Result<Vec<Option<Given<'t>>>> {
    let bare = |index: usize| parameters[index].as_ref().trim_end_matches(['?', '.']);
    let takes_more = parameters
        .last()
        .is_some_and(|last| last.as_ref().ends_with("..."));
    let mut slots: Vec<Option<Given>> = parameters.iter().map(|_| None).collect();
    for (position, argument) in given.into_iter().enumerate() {
        let index = match &argument.name {
            Some((name, span)) => {
                let find = |same: fn(&str, &str) -> bool| {
                    (0..parameters.len()).find(|&index| same(bare(index), name))
                };
                let found = find(|a, b| a == b).or_else(|| find(str::eq_ignore_ascii_case));
                found.ok_or_else(|| {
                    Error::input(format!("{function} has no parameter named {name}")).at(span)
                })?
            }
            None => position,
        };
        match slots.get_mut(index) {
            Some(slot @ None) => *slot = Some(argument),
            Some(_) => {
                return Err(
                    Error::input(format!("{} is given twice", bare(index))).at(&argument.span)
                );
            }
            None if takes_more => slots.push(Some(argument)),
            None => {
                return Err(
                    Error::input(format!("{function} is given too many arguments"))
                        .at(&argument.span),
                );
            }
        }
    }
    match (0..parameters.len())
        .find(|&index| slots[index].is_none() && !parameters[index].as_ref().ends_with('?'))
    {
        Some(index) => Err(Error::input(format!(
            "{function} is missing its argument {}",
            bare(index)
        ))),
        None => Ok(slots),
    }
}
