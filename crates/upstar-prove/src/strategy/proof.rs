//! What a proof is made of.

use smallvec::SmallVec;
use upstar_value::{Player, Value};

use crate::interner::{Parts, Term};

/// What a player is shown to achieve: a win, or at least a draw.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Aim {
    pub(crate) player: Player,
    pub(crate) must_win: bool,
}

impl Aim {
    /// Whether it is achieved by this winner, or by a draw if there is none.
    pub(crate) fn is_met_by(self, winner: Option<Player>) -> bool {
        winner.map_or(!self.must_win, |winner| winner == self.player)
    }
}

pub(crate) type Terms = SmallVec<[Term; 4]>;

/// Positions and a value. Under misère play the value is a real heap of Nim.
#[derive(Clone)]
pub(crate) struct Sum {
    pub(crate) terms: Terms,
    pub(crate) value: Value,
}

impl Default for Sum {
    fn default() -> Sum {
        Sum {
            terms: Terms::new(),
            value: Value::ZERO,
        }
    }
}

/// A move in a sum.
#[derive(Clone, Copy)]
pub(crate) enum Move {
    /// Both are counted from 0, and the choice is in the checker's order.
    InTerm { term: u32, choice: u32 },
    /// To this option of the value.
    InValue(Value),
}

/// The index of a lemma among those that have been found.
pub(crate) type LemmaId = u32;

/// Why an aim is achieved.
#[derive(Clone, Default)]
pub(crate) struct Evidence {
    /// The move to make, if one has to be named.
    pub(crate) made: Option<Move>,
    /// The lemma that covers what is left, unless that is plain.
    pub(crate) lemma: Option<LemmaId>,
    /// The components whose values this relies on.
    pub(crate) valued: Parts,
}

/// The aim is achieved in this sum if the opponent starts.
pub(crate) struct Lemma {
    pub(crate) aim: Aim,
    pub(crate) sum: Sum,
    /// One for each of the opponent's moves, in the checker's order.
    pub(crate) replies: Vec<Evidence>,
}
