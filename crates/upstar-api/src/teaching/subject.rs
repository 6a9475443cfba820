//! What a lesson is about: one position, or one for each size.

use upstar_game::Game;
use upstar_lang::eval::{Evaluator, Names};
use upstar_lang::object::Object;
use upstar_lang::syntax::{Node, NodeId, Tree};
use upstar_solve::Solver;

use crate::{Error, ErrorKind, Result};

/// The name of the size in an expression.
pub(super) const SIZE: &str = "n";
/// The most sizes in a table or a test.
const MOST_SIZES: u64 = 1_000_000;
/// A size that is cheap to make, and large enough to show what the positions look like.
const SAMPLE_SIZE: u64 = 3;

/// One position, or one for each size.
pub(super) enum Subject<'t> {
    Position(Game),
    /// A ruleset, to be applied to the size.
    Ruleset(Object),
    /// An expression in the size.
    Formula(&'t Tree, NodeId),
}

impl<'t> Subject<'t> {
    pub(super) fn new(
        evaluator: &mut Evaluator,
        tree: &'t Tree,
        root: NodeId,
    ) -> Result<Subject<'t>> {
        match evaluator.evaluate(tree, root) {
            Ok(ruleset) if ruleset.is_callable() => Ok(Subject::Ruleset(ruleset)),
            Ok(_) => evaluator.position(tree, root).map(Subject::Position),
            Err(error) if error.unknown_name() == Some(SIZE) => Ok(Subject::Formula(tree, root)),
            Err(error) => Err(error),
        }
    }

    /// The position of one size.
    pub(super) fn at(&self, solver: &mut Solver, names: &Names, size: u64) -> Result<Game> {
        let locals = Names::from_iter([(SIZE.into(), Object::integer(size))]);
        let mut evaluator = Evaluator::new(solver, names).with_locals(locals);
        match self {
            Subject::Position(game) => Ok(game.clone()),
            Subject::Formula(tree, root) => evaluator.position(tree, *root),
            Subject::Ruleset(ruleset) => evaluator
                .apply_to_numbers(ruleset, &[size])
                .and_then(|object| object.to_game(evaluator.solver))
                .map_err(suggest_a_formula),
        }
    }

    /// A position that shows what they all look like.
    pub(super) fn sample(&self, solver: &mut Solver, names: &Names) -> Result<Game> {
        self.at(solver, names, SAMPLE_SIZE)
    }
}

/// For a ruleset that makes no position of one number.
fn suggest_a_formula(error: Error) -> Error {
    if error.kind() != ErrorKind::Input {
        return error;
    }
    error.with_hint("give one position, or an expression in the size n, like domineering(2, n)")
}

pub(super) fn is_size(node: &Node) -> bool {
    matches!(node, Node::Name(name) if &**name == SIZE)
}

pub(super) fn check_sizes(last: Option<u64>) -> Result<()> {
    if last.is_some_and(|last| last > MOST_SIZES) {
        return Err(Error::too_large(format!(
            "at most {MOST_SIZES} sizes are tried"
        )));
    }
    Ok(())
}

/// Rewords an error in a second text of a request, since its place is not in the first.
pub(crate) fn blame(what: &str) -> impl Fn(Error) -> Error {
    move |error| {
        let error = error.unplaced();
        if error.kind() == ErrorKind::Input {
            error.reworded(|cause| format!("in {what}: {cause}"))
        } else {
            error
        }
    }
}
