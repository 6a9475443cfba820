//! Whether a family has the same rules at every size. That is read from the form of its expression.

use upstar_lang::eval::{Evaluator, Names};
use upstar_lang::heap_game::HeapGame;
use upstar_lang::object::Object;
use upstar_lang::syntax::{Node, NodeId, Tree};
use upstar_solve::Solver;
use upstar_teach::FixedRules;

use super::subject::{Subject, is_size};
use crate::{ErrorKind, Result};

/// Built-in functions that take a heap to a heap, whatever its size.
const ALTERATIONS: [&str; 4] = ["misere", "impartial", "all_small", "swap_colours"];
/// The built-in function whose first argument is a total to count up to.
const TARGET: &str = "target";
/// A size that the reports try anyway, so that making it can raise no new error.
const FIRST_SIZE: u64 = 0;

impl Subject<'_> {
    /// The rules, if the size is one heap and nothing else depends on it.
    pub(super) fn fixed_rules(
        &self,
        solver: &mut Solver,
        names: &Names,
    ) -> Result<Option<FixedRules>> {
        let is_fixed = match self {
            Subject::Position(_) => false,
            Subject::Ruleset(ruleset) => HeapGame::with_sequence(ruleset).is_some(),
            Subject::Formula(tree, root) => {
                let size_count = tree.nodes().filter(|node| is_size(node)).count();
                let evaluator = &mut Evaluator::new(solver, names);
                size_count == 1 && is_heap_of_size(evaluator, tree, *root)?
            }
        };
        if !is_fixed {
            return Ok(None);
        }
        // Any size now shows the rules of all.
        let sample = Object::from(self.at(solver, names, FIRST_SIZE)?);
        match HeapGame::with_sequence(&sample) {
            Some(game) => rules_of(&mut Evaluator::new(solver, names), &game).map(Some),
            None => Ok(None),
        }
    }
}

pub(super) fn rules_of(evaluator: &mut Evaluator, game: &HeapGame) -> Result<FixedRules> {
    Ok(FixedRules {
        rules: game.rules(evaluator, 0)?,
        convention: game.convention,
    })
}

/// Whether the expression is `RULES(n)` or `target(n, STEPS)`, perhaps inside some [`ALTERATIONS`].
fn is_heap_of_size(evaluator: &mut Evaluator, tree: &Tree, id: NodeId) -> Result<bool> {
    let Node::Call(callee, arguments) = tree.node(id) else {
        return Ok(false);
    };
    let Some(first) = arguments.first().filter(|first| first.name.is_none()) else {
        return Ok(false);
    };
    let callee = match evaluator.evaluate(tree, *callee) {
        // It needs the size.
        Err(error) if error.kind() == ErrorKind::Input => return Ok(false),
        other => other?,
    };
    let takes_size = is_size(tree.node(first.value));
    match &callee {
        Object::Builtin(builtin) if ALTERATIONS.contains(&builtin.name()) => {
            is_heap_of_size(evaluator, tree, first.value)
        }
        Object::Builtin(builtin) if builtin.name() == TARGET => Ok(takes_size),
        _ => {
            let is_ruleset = callee.is_callable() && HeapGame::with_sequence(&callee).is_some();
            Ok(is_ruleset && takes_size && arguments.len() == 1)
        }
    }
}
