//! Sums, as values and as positions that keep their parts.

use upstar_game::Game;
use upstar_value::Player;

use super::evaluator::Evaluator;
use crate::object::Object;
use crate::syntax::{Node, NodeId, Term, Tree};
use crate::{Result, operators};

impl Evaluator<'_, '_> {
    pub(super) fn sum(&mut self, tree: &Tree, terms: &[Term]) -> Result<Object> {
        let terms = self.terms(tree, terms)?;
        operators::sum(self.solver, &terms)
    }

    /// The expression as a game in which each term is a part of its own, numbers too.
    pub fn position(&mut self, tree: &Tree, id: NodeId) -> Result<Game> {
        let terms = match tree.node(id) {
            Node::Sum(terms) => self.terms(tree, terms)?,
            _ => vec![self.evaluate(tree, id)?],
        };
        self.sum_of_parts(&terms)
            .map_err(|error| error.at(tree.span(id)))
    }

    fn sum_of_parts(&mut self, terms: &[Object]) -> Result<Game> {
        if let [Object::Game(whole)] = terms {
            return Ok(whole.clone());
        }
        // Fractions such as 1/3 are no parts, but they may add up to a number that is one.
        let is_part = |term: &Object| term.is_ordinary() && !term.is_endless_fraction();
        if terms.iter().all(is_part) {
            return operators::join(self.solver, terms);
        }
        match operators::sum(self.solver, terms)? {
            Object::Game(game) => Ok(game),
            value => operators::join(self.solver, &[value]),
        }
    }

    /// The games to add, with the negative of each that is subtracted.
    fn terms(&mut self, tree: &Tree, terms: &[Term]) -> Result<Vec<Object>> {
        let mut games = Vec::with_capacity(terms.len());
        for term in terms {
            let object = self.evaluate(tree, term.value)?;
            let game = self.summand(object, term.sign);
            games.push(game.map_err(|error| error.at(tree.span(term.value)))?);
        }
        Ok(games)
    }

    fn summand(&mut self, object: Object, sign: Player) -> Result<Object> {
        object.check_game()?;
        if let Object::Game(game) = &object {
            game.check_summand()?;
        }
        match sign {
            Player::Left => Ok(object),
            Player::Right => operators::negative(self.solver, &object),
        }
    }
}
