//! Whether a family has the same rules at every size. That is read from the form of its expression.

use upstar_solve::Solver;
use upstar_teach::FixedRules;
use upstar_value::PlayConvention;

use crate::teaching::Subject;
use crate::{ErrorKind, Result};
use upstar_lang::eval::{Evaluator, Names};
use upstar_lang::heap_game::HeapGame;
use upstar_lang::object::Object;
use upstar_lang::syntax::{Node, NodeId, Tree};

/// Built-in functions that take a heap to a heap, whatever its size.
const CHANGES: [&str; 4] = ["misere", "impartial", "all_small", "swap_colours"];
/// A size that the reports try anyway.
const SAMPLE_SIZE: u64 = 0;

impl Subject<'_> {
    /// The rules, if the size is one heap and nothing else depends on it.
    pub(crate) fn fixed_rules(
        &self,
        solver: &mut Solver,
        names: &Names,
    ) -> Result<Option<FixedRules>> {
        let is_fixed = match self {
            Subject::Position(_) => false,
            Subject::Ruleset(ruleset) => HeapGame::with_sequence(ruleset).is_some(),
            Subject::Formula(tree, root) => {
                is_heap_of_size(&mut Evaluator::new(solver, names), tree, *root)?
            }
        };
        if !is_fixed {
            return Ok(None);
        }
        // Any size now shows the rules of all.
        let sample = Object::from(self.at(solver, names, SAMPLE_SIZE)?);
        let Some(game) = HeapGame::with_sequence(&sample) else {
            return Ok(None);
        };
        let rules = game.rules(&mut Evaluator::new(solver, names), 0)?;
        Ok(Some(FixedRules {
            rules,
            is_misere: game.ending == PlayConvention::Misere,
        }))
    }
}

/// Whether the expression is `RULES(n)` or `target(n, STEPS)`, perhaps inside some [`CHANGES`], with no other `n`.
fn is_heap_of_size(evaluator: &mut Evaluator, tree: &Tree, id: NodeId) -> Result<bool> {
    let is_size = |node: &Node| matches!(node, Node::Name(name) if &**name == "n");
    let Node::Call(callee, arguments) = tree.node(id) else {
        return Ok(false);
    };
    let Some(first) = arguments.first().filter(|first| first.name.is_none()) else {
        return Ok(false);
    };
    if tree.nodes().filter(|node| is_size(node)).count() != 1 {
        return Ok(false);
    }
    let callee = match evaluator.evaluate(tree, *callee) {
        // It needs the size.
        Err(error) if error.kind() == ErrorKind::Input => return Ok(false),
        other => other?,
    };
    let name = if let Object::Builtin(builtin) = &callee {
        builtin.name()
    } else {
        ""
    };
    if CHANGES.contains(&name) {
        return is_heap_of_size(evaluator, tree, first.value);
    }
    let is_ruleset = callee.is_callable() && HeapGame::with_sequence(&callee).is_some();
    Ok(is_size(tree.node(first.value))
        && (name == "target" || (is_ruleset && arguments.len() == 1)))
}
