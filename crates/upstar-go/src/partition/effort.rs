//! How much work a region or a proof is worth.

use crate::board::Goban;
use crate::points::{PointSet, Points};

/// A board, a diagram or an outline of up to so many points has few areas, so each is worth a
/// long search.
const SMALL_BOARD: u32 = 81;
/// Where assumptions are allowed, a proof gets this share of the steps of a search.
const PROOF_SHARE: u64 = 25;
/// Where they are not, a proof is the only way to count a large area.
const STRICT_PROOF: ProofLimits = ProofLimits {
    steps: 40_000_000,
    empty_points: 24,
};

/// How a board is to be cut.
#[derive(Clone, Copy)]
pub(crate) struct Policy {
    /// Whether to assume nothing that is not proved or marked.
    pub(crate) is_strict: bool,
    /// If one region is to be studied, a point of it.
    pub(crate) focus: Option<usize>,
    /// If only a part of the board is to be counted, its points.
    pub(crate) outline: Option<Points>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effort {
    /// There is a cheaper way, if this one fails.
    Brief,
    Usual,
    /// There is no other way to count the area, or there are few areas.
    Patient,
    /// It is the only one that is asked about.
    Utmost,
}

/// The most that a claim of safety is given, and the largest that is worth a try.
pub(super) struct ProofLimits {
    pub(super) steps: u64,
    pub(super) empty_points: u32,
}

impl Policy {
    pub(super) fn is_asked_about(self, area: Points) -> bool {
        self.focus.is_none_or(|point| area.contains(point))
            && self.outline.is_none_or(|inside| area.intersects(inside))
    }

    /// The points that are to be counted.
    pub(super) fn extent(self, board: &Goban) -> Points {
        self.outline.unwrap_or(board.points)
    }

    pub(super) fn effort(self, board: &Goban) -> Effort {
        if self.focus.is_some() {
            Effort::Utmost
        } else if self.is_strict || self.extent(board).count() <= SMALL_BOARD {
            Effort::Patient
        } else {
            Effort::Usual
        }
    }

    /// The greatest breadth of a region at which following every move is worth a try.
    pub(super) fn exhaustive_breadth(self, board: &Goban) -> u32 {
        let breadth = match self.effort(board) {
            Effort::Brief | Effort::Usual => 10,
            Effort::Patient => 20,
            Effort::Utmost => 40,
        };
        if self.is_strict { 2 * breadth } else { breadth }
    }

    pub(super) fn proof_limits(self, board: &Goban) -> ProofLimits {
        if self.is_strict {
            return STRICT_PROOF;
        }
        let effort = self.effort(board);
        ProofLimits {
            steps: effort.steps() / PROOF_SHARE,
            empty_points: if effort == Effort::Usual { 10 } else { 18 },
        }
    }
}

impl Effort {
    /// The steps for the search of one region.
    pub(super) fn steps(self) -> u64 {
        match self {
            Effort::Brief => 600_000,
            Effort::Usual => 4_000_000,
            Effort::Patient => 12_000_000,
            Effort::Utmost => 250_000_000,
        }
    }

    /// The same where every move is followed. That is slower, but it is worth the wait, since
    /// nothing is assumed.
    pub(super) fn exhaustive_steps(self) -> u64 {
        match self {
            Effort::Patient => 2 * self.steps(),
            _ => self.steps(),
        }
    }

    /// The most empty points at which a guided search is worth a try.
    pub(super) fn guided_points(self) -> u32 {
        match self {
            Effort::Brief | Effort::Usual => 18,
            Effort::Patient => 24,
            Effort::Utmost => 44,
        }
    }
}
