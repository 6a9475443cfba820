//! Making a family of positions from an expression for a ruleset.

use upstar_census::{Family, FamilySpec, Rules, Ruleset, Setting};
use upstar_game::{Game, Topic};
use upstar_lang::eval::{Evaluator, Names};
use upstar_lang::functions::Given;
use upstar_lang::object::Object;
use upstar_lang::syntax::{NodeId, Tree};
use upstar_solve::Solver;
use upstar_value::Budget;

use crate::{Error, Result, Session};

/// The name by which an expression sees the text or the numbers of a position.
pub(super) const POSITION: &str = "p";

/// A family, and the session's side of it.
pub(super) struct Study<'a> {
    pub(super) family: &'a Family<'a>,
    pub(super) names: &'a Names,
    /// The ruleset's standard spelling.
    #[cfg(feature = "census")]
    pub(super) label: &'a str,
}

/// What the user gave for a ruleset.
enum Maker<'a> {
    /// A ruleset or a function.
    Callable(Object),
    /// An expression in `p`.
    Expression { tree: &'a Tree, root: NodeId },
}

impl<'a> Maker<'a> {
    fn new(evaluator: &mut Evaluator, tree: &'a Tree, root: NodeId) -> Result<Maker<'a>> {
        match evaluator.evaluate(tree, root) {
            Ok(object) if object.is_callable() => Ok(Maker::Callable(object)),
            Ok(object) => Err(object
                .mismatch("a ruleset")
                .with_hint("leave out the position, like domineering, or write p in its place")),
            Err(error) if error.unknown_name() == Some(POSITION) => {
                Ok(Maker::Expression { tree, root })
            }
            Err(error) => Err(error),
        }
    }

    /// Whether it is a ruleset proper, with none of the user's own code.
    fn is_plain(&self) -> bool {
        let Maker::Callable(ruleset) = self else {
            return false;
        };
        let mut lineage = ruleset.lineage();
        !lineage.any(|object| matches!(object, Object::Function(_)))
    }

    fn game(&self, solver: &mut Solver, names: &Names, setting: Setting) -> Result<Game> {
        let made = self.apply(solver, names, setting);
        // No other position would mend an expression that gives something other than a game.
        made.map_err(Error::unplaced)?
            .to_game(solver)
            .map_err(|error| error.unplaced().about(Topic::KindOfGame))
    }

    fn apply(&self, solver: &mut Solver, names: &Names, setting: Setting) -> Result<Object> {
        let arguments = match setting {
            Setting::Text(text) => vec![Object::Text(text.into())],
            Setting::Numbers(numbers) => numbers.iter().copied().map(Object::integer).collect(),
        };
        match *self {
            Maker::Callable(ref ruleset) => {
                let given = arguments.into_iter().map(|object| Given {
                    name: None,
                    object,
                    span: 0..0,
                    places: &[],
                });
                Evaluator::new(solver, names).apply(ruleset, given.collect())
            }
            Maker::Expression { tree, root } => {
                let position = match &arguments[..] {
                    [only] => only.clone(),
                    _ => Object::list(solver, arguments)?,
                };
                Evaluator::new(solver, names).evaluate_with(POSITION, position, tree, root)
            }
        }
    }
}

impl Session {
    /// Does some work on a family of the ruleset that an expression gives.
    pub(super) fn on_family<T>(
        &mut self,
        expression: &str,
        request: &FamilySpec,
        budget: &Budget,
        mut work: impl FnMut(&mut Solver, Study) -> Result<T>,
    ) -> Result<T> {
        self.on_expression(expression, budget, |evaluator, tree, root| {
            let maker = Maker::new(evaluator, tree, root)?;
            #[cfg(feature = "census")]
            let label = match &maker {
                Maker::Callable(ruleset) => {
                    ruleset.text(evaluator.solver, crate::Style::default())?
                }
                Maker::Expression { .. } => expression.into(),
            };
            let names = evaluator.names();
            let ruleset: Ruleset = &|solver, setting| maker.game(solver, names, setting);
            let rules = if maker.is_plain() {
                Rules::Plain(ruleset)
            } else {
                Rules::Expression(ruleset)
            };
            let family = Family::new(evaluator.solver, rules, request)?;
            let study = Study {
                family: &family,
                names,
                #[cfg(feature = "census")]
                label: &label,
            };
            work(evaluator.solver, study)
        })
    }
}
