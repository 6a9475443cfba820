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
            match evaluator.position(tree, root)?.as_normal() {
                Some(position) => Steps::new(evaluator.solver, position, style),
                None => Err(
                    Error::input("these simplifications hold only under normal play")
                        .with_hint("solve tells who wins"),
                ),
            }
        })
    }
}
