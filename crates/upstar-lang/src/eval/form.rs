//! Reading a game form without simplifying it.

use upstar_solve::{Form, FormNode};
use upstar_value::{ByPlayer, Player, Working};

use super::Evaluator;
use crate::syntax::{self, Node, NodeId, Statement, Tree};
use crate::{Error, Result};

impl Evaluator<'_, '_> {
    /// The form that `text` shows. An error's place is in `text`.
    pub fn form(&mut self, text: &str) -> Result<Form> {
        let (tree, Statement::Expression(root)) = syntax::parse(self.solver, text)? else {
            return Err(
                Error::input("expected a game in braces").with_hint("write form(\"{0,*|1}\")")
            );
        };
        let mut form = Form::default();
        self.form_node(&tree, root, Player::Left, &mut form)?;
        Ok(form)
    }

    /// Adds a node, in favour of `sign`, after all that it refers to.
    fn form_node(
        &mut self,
        tree: &Tree,
        id: NodeId,
        sign: Player,
        form: &mut Form,
    ) -> Result<usize> {
        self.deeper(|evaluator| {
            let mut side = |ids: &[NodeId], sign| -> Result<Vec<usize>> {
                ids.iter()
                    .map(|&id| evaluator.form_node(tree, id, sign, form))
                    .collect()
            };
            let node = match tree.node(id) {
                Node::Braces(sides) => FormNode::Braces(ByPlayer::seen_by(
                    sign,
                    side(&sides[Player::Left], sign)?,
                    side(&sides[Player::Right], sign)?,
                )),
                // A switch is its own negative, as a form too.
                Node::Switch(options) => {
                    FormNode::Braces(ByPlayer::try_from_fn(|player| side(options, player))?)
                }
                Node::Negative(inner) => {
                    return evaluator.form_node(tree, *inner, sign.opponent(), form);
                }
                Node::Sum(_) | Node::Binary(..) | Node::Let(..) => {
                    let error = Error::input(
                        "a form holds only braces and named values, so that its moves are plain",
                    );
                    return Err(error
                        .at(tree.span(id))
                        .with_hint("add outside it, like form(\"{0|0}\") + 1"));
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
