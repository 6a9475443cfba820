//! How a form or a position comes to its value, step by step.

use upstar_lang::steps::Steps;
use upstar_lang::syntax::Node;
use upstar_solve::{Part, Position};
use upstar_value::Budget;

use crate::{Error, Result, Session, Style};

impl Session {
    /// The steps that simplify a position, a form, or an expression in braces taken as a form.
    pub(crate) fn steps(
        &mut self,
        expression: &str,
        style: Style,
        budget: &Budget,
    ) -> Result<Steps> {
        self.on_expression(expression, budget, |evaluator, tree, root| {
            // To evaluate braces would simplify them, and leave nothing to show.
            if let Node::Braces(_) | Node::Switch(_) = tree.node(root) {
                let form = Part::from_form(expression, evaluator.form(expression)?);
                return Steps::new(evaluator.solver, &Position::from(form), style);
            }
            let game = evaluator.position(tree, root)?;
            let Some(position) = game.as_normal() else {
                let noun = game.description().noun;
                let cause = format!(
                    "these simplifications hold only for short games under normal play, and this \
                     is {noun}"
                );
                return Err(Error::input(cause).with_hint("solve tells who wins"));
            };
            Steps::new(evaluator.solver, position, style)
        })
    }
}
