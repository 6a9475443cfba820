//! Positions and moves as people see them.

use upstar_value::Player;

use crate::{Board, Cell, Content};

/// A picture of a position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Diagram {
    /// Squares.
    Board(Board),
    /// Heaps of counters, by size.
    Heaps(Vec<u64>),
}

/// What a move does to one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A tile covers it.
    Cover,
    /// A piece leaves it.
    From,
    /// The mover's piece lands on it.
    To,
    /// An arrow blocks it.
    Arrow,
}

/// What a move does to a [`Diagram`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// These marks, in order.
    Squares(Vec<(Cell, Mark)>),
    /// One heap is replaced by others.
    Heap {
        /// Its size.
        from: u64,
        /// What is left of it.
        to: Vec<u64>,
    },
    /// There is no diagram.
    Unseen,
}

/// A move in a ruleset's own terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// Such as `take 2` or `cover a1-a2`.
    pub text: String,
    /// Its effect.
    pub change: Change,
}

impl Diagram {
    /// The picture after `player` makes a move.
    #[must_use]
    pub fn after(&self, change: &Change, player: Player) -> Diagram {
        let mut next = self.clone();
        match (&mut next, change) {
            (Diagram::Board(board), Change::Squares(marks)) => {
                for &(cell, mark) in marks {
                    let content = match mark {
                        Mark::Cover | Mark::Arrow => Content::Blocked,
                        Mark::From => Content::Empty,
                        Mark::To => Content::Piece(player),
                    };
                    board.set(cell, content);
                }
            }
            (Diagram::Heaps(heaps), Change::Heap { from, to }) => {
                if let Some(index) = heaps.iter().position(|heap| heap == from) {
                    heaps.splice(index..=index, to.iter().copied());
                }
            }
            _ => {}
        }
        next
    }
}
