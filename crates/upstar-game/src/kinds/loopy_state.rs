//! The terms of a sum in which play need not end.

use upstar_solve::Position;
use upstar_value::loopy::Loopy;

/// A sum of positions and of bare loopy values.
#[derive(Clone, Default)]
pub(super) struct LoopyState {
    /// It has the value 0 in the place of each bare loopy value.
    pub(super) position: Position,
    pub(super) values: Vec<LoopyTerm>,
}

/// A bare loopy value, and its place among the parts.
#[derive(Clone)]
pub(super) struct LoopyTerm {
    pub(super) part: usize,
    pub(super) value: Loopy,
}

impl LoopyState {
    pub(super) fn value_at(&self, part: usize) -> Option<&Loopy> {
        let term = self.values.iter().find(|term| term.part == part)?;
        Some(&term.value)
    }
}
