//! How a form or a position comes to its value, step by step.

use upstar_lang::steps::Steps;
use upstar_lang::syntax::Node;
use upstar_solve::Part;
use upstar_value::Budget;

use crate::{Error, Result, Session, Style};

impl Session {
    /// The steps that simplify a position, a form, or an expression in braces taken as a form.
    pub fn steps(&mut self, expression: &str, style: Style, budget: &Budget) -> Result<Steps> {
        self.on_expression(expression, budget, |evaluator, tree, root| {
            let position = match tree.node(root) {
                Node::Braces(_) | Node::Switch(_) => {
                    Part::from_form(expression, evaluator.form(expression)?).into()
                }
                _ => match evaluator.position(tree, root)? {
                    upstar_lang::object::Object::Position(position) => {
                        upstar_solve::Position::clone(&position)
                    }
                    _ => {
                        return Err(Error::input(
                            "these simplifications hold only under normal play",
                        )
                        .with_hint("solve tells who wins"));
                    }
                },
            };
            Steps::new(evaluator.solver, &position, style)
        })
    }
}
