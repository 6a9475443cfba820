//! Games in braces, and switches.

use upstar_value::{ByPlayer, Player};

use super::evaluator::Evaluator;
use crate::Result;
use crate::object::Object;
use crate::operators::{game_with_options, is_pass, negative};
use crate::syntax::{NodeId, Tree};

impl Evaluator<'_, '_> {
    pub(super) fn braces(&mut self, tree: &Tree, ids: &ByPlayer<Vec<NodeId>>) -> Result<Object> {
        let left = self.evaluate_each(tree, &ids[Player::Left])?;
        let right = self.evaluate_each(tree, &ids[Player::Right])?;
        let options = ByPlayer::new(&left[..], &right[..]);
        game_with_options(self.solver, &options, &|player, index, error| {
            error.at(tree.span(ids[player][index]))
        })
    }

    /// The game in which Left has these options, and Right has their negatives.
    pub(super) fn switch(&mut self, tree: &Tree, ids: &[NodeId]) -> Result<Object> {
        let left = self.evaluate_each(tree, ids)?;
        let mut right = Vec::with_capacity(left.len());
        for (option, &id) in left.iter().zip(ids) {
            right.push(if is_pass(option) {
                option.clone()
            } else {
                negative(self.solver, option).map_err(|error| error.at(tree.span(id)))?
            });
        }
        let options = ByPlayer::new(&left[..], &right[..]);
        game_with_options(self.solver, &options, &|_, index, error| {
            error.at(tree.span(ids[index]))
        })
    }
}
