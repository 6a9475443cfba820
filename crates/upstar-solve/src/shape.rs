//! Telling when two positions play alike, however they look.

use rustc_hash::FxHashMap;
use upstar_value::Result;

use crate::graph::Sum;
use crate::{Misere, Position, Solver};

/// A position as the sorted list of its components in normal form. Positions of one shape have the
/// same game tree. Shapes compare only if the same [`Misere`] search made them.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Shape(Sum);

impl<'s> Misere<'_, 's> {
    /// The solver that it works with.
    pub fn solver(&mut self) -> &mut Solver<'s> {
        self.solver
    }

    /// The shape of a position.
    pub fn shape(&mut self, position: &Position) -> Result<Shape> {
        let poller = self.solver.poller();
        self.graph.sum(&poller, position).map(Shape)
    }

    /// The number of pairs, if the components pair off so that each move in one has a twin for the
    /// opponent in the other. That is what the mirror strategy needs.
    pub fn pairs(&mut self, position: &Position) -> Option<usize> {
        let mut unpaired = FxHashMap::<_, usize>::default();
        let mut pairs = 0;
        for part in &position.parts {
            for component in part.components.iter() {
                for term in component.enter(&mut self.graph, part.negated) {
                    // An impartial game is its own negative.
                    let (term, twin) = if component.is_impartial() {
                        (term.with_sign(false), term.with_sign(false))
                    } else {
                        (term, term.negative())
                    };
                    match unpaired.get_mut(&twin).filter(|count| **count > 0) {
                        Some(count) => {
                            *count -= 1;
                            pairs += 1;
                        }
                        None => *unpaired.entry(term).or_default() += 1,
                    }
                }
            }
        }
        unpaired.values().all(|&count| count == 0).then_some(pairs)
    }
}
