//! The result of best play under one way of scoring, with one player starting.

use dashu_ratio::RBig;
use upstar_value::ByPlayer;

use crate::interval::Interval;
use crate::points::Points;

/// Why there is no single score.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Withheld {
    /// The regions are too many to add up, or their kos too long to search.
    TooComplex,
    /// It depends on a ko, and the threats are too evenly matched.
    Threats,
    /// It depends on a protective move that showed only along the line, which better play might
    /// have spared.
    ProtectiveMove,
    /// Analysed again, the end of the best line is not what was expected at these points.
    Unconfirmed(Points),
}

/// Scores are in Black's favour, with the komi.
#[derive(Clone)]
pub(crate) struct BestPlay {
    /// The score with the threats that were found on the board, and every ko filled.
    pub(crate) expected: RBig,
    /// What it can be, if the threats were miscounted or a protective move was not needed.
    pub(crate) range: Interval<RBig>,
    pub(crate) withheld: Option<Withheld>,
    /// The score if White wins every ko, and if Black does.
    pub(crate) bounds: Interval<RBig>,
    /// How much of the score was found only along the line, where the position was analysed again.
    pub(crate) correction: RBig,
    /// How many threats each player has, where they were counted.
    pub(crate) threats: Option<ByPlayer<usize>>,
    /// The best first moves, if they are known. There are none if the best is to pass.
    pub(crate) best_moves: Option<Vec<usize>>,
    /// A move with no point is a pass.
    pub(crate) line: Vec<Option<usize>>,
}

impl BestPlay {
    /// A result of which only the bounds are known.
    pub(super) fn too_complex(bounds: Interval<RBig>) -> BestPlay {
        BestPlay {
            expected: bounds.least.clone(),
            range: bounds.clone(),
            withheld: Some(Withheld::TooComplex),
            bounds,
            correction: RBig::ZERO,
            threats: None,
            best_moves: None,
            line: Vec::new(),
        }
    }

    /// The score, if it can be relied on.
    pub(crate) fn score(&self) -> Option<&RBig> {
        self.withheld.is_none().then_some(&self.expected)
    }

    /// Whether its line is known to lead to the expected score.
    pub(crate) fn is_confirmed(&self) -> bool {
        match self.withheld {
            None | Some(Withheld::Threats | Withheld::ProtectiveMove) => true,
            Some(Withheld::TooComplex | Withheld::Unconfirmed(_)) => false,
        }
    }

    pub(crate) fn confirmed_line(&self) -> &[Option<usize>] {
        if self.is_confirmed() { &self.line } else { &[] }
    }

    /// Goes on with the result that was found at the end of its line.
    pub(super) fn follow_with(&mut self, later: &BestPlay) {
        let change = &later.expected - &self.expected;
        self.range = self
            .range
            .map(|end| end + &change)
            .hull(later.range.clone());
        self.bounds = self.bounds.map(|end| end + &change);
        self.expected = later.expected.clone();
        self.correction += change;
        self.withheld = self.withheld.or(later.withheld);
        self.threats = self.threats.or(later.threats);
        self.line.extend(&later.line);
    }

    /// Makes the score a range from the first analysis to the end of the line, if those differ.
    pub(super) fn allow_for_correction(&mut self) {
        if self.correction != RBig::ZERO {
            let at_first = self.range.map(|end| end - &self.correction);
            self.range = at_first.hull(self.range.clone());
            self.withheld = self.withheld.or(Some(Withheld::ProtectiveMove));
        }
    }

    /// Where checking has changed the score or the first move, only that move is known to be best.
    pub(super) fn keep_best_moves_in_line(&mut self) {
        let first_move = self.line.first().copied().flatten();
        let is_listed = self
            .best_moves
            .as_ref()
            .is_none_or(|best| match first_move {
                Some(point) => best.contains(&point),
                None => best.is_empty(),
            });
        if self.correction != RBig::ZERO || !is_listed {
            self.best_moves = Some(first_move.into_iter().collect());
        }
    }
}
