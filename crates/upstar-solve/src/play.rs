//! One move in a sum: where it is made, its words and its result.

use std::sync::Arc;

use upstar_rules::{Change, Move};
use upstar_value::{Notation, Result, Value};

use crate::component::Component;
use crate::engine::Solver;
use crate::heap::Heaps;
use crate::position::Position;

/// A move in a sum.
#[derive(Clone)]
pub struct Play {
    /// The part that it is made in, counted from 0.
    pub part: usize,
    pub(crate) component: usize,
    pub(crate) made: Option<Move>,
    pub(crate) next: Component,
}

/// A component of a sum: the number of its part, and its own number there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) part: usize,
    pub(crate) component: usize,
}

impl Play {
    pub(crate) fn in_heaps(Place { part, component }: Place, (made, next): (Move, Heaps)) -> Play {
        Play {
            part,
            component,
            made: Some(made),
            next: Component::from_heaps(next),
        }
    }

    /// The move in its ruleset's words. In a sum of several parts it reads `part 2: take 2`.
    pub fn text(
        &self,
        solver: &mut Solver,
        position: &Position,
        notation: Notation,
    ) -> Result<String> {
        let words = self.words(solver, position, notation)?;
        Ok(if position.parts.len() > 1 {
            format!("part {}: {words}", self.part + 1)
        } else {
            words
        })
    }

    /// The move in its ruleset's words, without its part.
    pub fn words(
        &self,
        solver: &mut Solver,
        position: &Position,
        notation: Notation,
    ) -> Result<String> {
        if let Some(made) = &self.made {
            return Ok(made.text.clone());
        }
        let option = self.next.text(solver, notation)?;
        Ok(if position.parts[self.part].negated {
            format!("move to -({option})")
        } else {
            format!("move to {option}")
        })
    }

    /// The value of what the move leaves of its component.
    pub(crate) fn component_value(
        &self,
        solver: &mut Solver,
        position: &Position,
    ) -> Result<Value> {
        position.parts[self.part].component_value(solver, &self.next)
    }

    /// See [`Move::names_result`].
    pub fn names_result(&self) -> bool {
        self.made.as_ref().is_some_and(|made| made.names_result)
    }

    /// What the move does to its part's picture.
    pub fn change(&self) -> &Change {
        self.made
            .as_ref()
            .map_or(&Change::Unseen, |made| &made.change)
    }

    /// The whole position after the move.
    pub fn result(&self, position: &Position) -> Position {
        let mut next = position.clone();
        let part = &mut next.parts[self.part];
        let mut components = part.components.to_vec();
        components[self.component] = self.next.clone();
        part.components = components.into();
        if let Some(diagram) = &mut part.diagram {
            *diagram = Arc::new(diagram.after(self.change()));
        }
        next
    }
}
