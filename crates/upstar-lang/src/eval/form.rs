//! Reading a game form without simplifying it.

use upstar_solve::{Form, FormNode};
use upstar_value::{ByPlayer, Player, Working};

use super::evaluator::Evaluator;
use crate::syntax::{self, Node, NodeId, Statement, Tree};
use crate::{Error, Result};

impl Evaluator<'_, '_> {
    /// The form that `text` shows. An error's place is in `text`.
    pub fn form(&mut self, text: &str) -> Result<Form> {
        let (tree, Statement::Expression(root)) = syntax::parse(self.solver, text)? else {
            let error = Error::input("expected a game in braces");
            return Err(error.with_hint("write form(\"{0,*|1}\")"));
        };
        let mut form = Form::default();
        self.add_to_form(&tree, root, Player::Left, &mut form)?;
        Ok(form)
    }

    /// Adds a node after all that it refers to, or its negative if `sign` is Right. Gives its
    /// number in the form.
    fn add_to_form(
        &mut self,
        tree: &Tree,
        id: NodeId,
        sign: Player,
        form: &mut Form,
    ) -> Result<usize> {
        self.deeper(|evaluator| {
            let mut add_each = |ids: &[NodeId], sign| -> Result<Vec<usize>> {
                ids.iter()
                    .map(|&id| evaluator.add_to_form(tree, id, sign, form))
                    .collect()
            };
            let node = match tree.node(id) {
                Node::Braces(options) => {
                    let left = add_each(&options[Player::Left], sign)?;
                    let right = add_each(&options[Player::Right], sign)?;
                    FormNode::Braces(ByPlayer::seen_by(sign, left, right))
                }
                // A switch is its own negative, as a form too.
                Node::Switch(options) => {
                    FormNode::Braces(ByPlayer::try_from_fn(|player| add_each(options, player))?)
                }
                Node::Negative(inner) => {
                    return evaluator.add_to_form(tree, *inner, sign.opponent(), form);
                }
                Node::Sum(_) | Node::Binary(..) | Node::Let { .. } => {
                    let message =
                        "a form holds only braces and named values, so that its moves are plain";
                    let hint = "add outside it, like form(\"{0|0}\") + 1";
                    return Err(Error::input(message).at(tree.span(id)).with_hint(hint));
                }
                _ => {
                    let value = evaluator.value(tree, id)?;
                    FormNode::Named(evaluator.solver.signed(sign, value)?)
                }
            };
            Ok(form.push(evaluator.solver, node)?)
        })
    }
}
