//! What may be said of each result, and how the two ways of scoring differ.

use dashu_ratio::RBig;
use serde::Serialize;
use upstar_value::Player;

use crate::analysis::{Analysis, Basis};
use crate::interval::Interval;
use crate::points::PointSet;
use crate::rules::Scoring;
use crate::whole::BestPlay;

/// A way in which the two scorings can differ.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Difference {
    Score,
    Winner,
    Moves,
}

impl Analysis {
    /// The moves of the best line, if that has stood its test.
    pub(super) fn line_names(&self, play: &BestPlay) -> Vec<String> {
        let name = |&point: &Option<usize>| self.situation.board.move_name(point);
        play.confirmed_line().iter().map(name).collect()
    }

    /// The best first moves, if they are known and have stood their test.
    pub(super) fn best_move_names(&self, play: &BestPlay) -> Option<Vec<String>> {
        let board = &self.situation.board;
        let best = play.best_moves.as_ref().filter(|_| play.is_confirmed())?;
        if best.is_empty() {
            return Some(vec![board.move_name(None)]);
        }
        Some(best.iter().map(|&point| board.name(point)).collect())
    }

    /// The bounds on a score, unless they rest on assumptions that have not stood their test.
    pub(super) fn bounds<'a>(&self, play: &'a BestPlay) -> Option<&'a Interval<RBig>> {
        (play.is_confirmed() || self.partition.is_proved()).then_some(&play.bounds)
    }

    /// What the figures rest on, as a sentence.
    pub(super) fn basis_words(&self) -> &'static str {
        let has_marks = !self.partition.given.is_empty() || !self.situation.dead.is_empty();
        let outline = self.outline.as_ref();
        let has_walls = outline.is_some_and(|outline| !outline.walls.is_empty());
        match self.basis() {
            Basis::Proved if has_walls && self.situation.board.border.is_empty() => {
                "Nothing is assumed but any marks, and that the outline's walls are safe."
            }
            Basis::Proved if has_walls => {
                "Nothing is assumed but any marks, and that walls and border stones are safe."
            }
            Basis::Proved if !has_marks => "Nothing is assumed.",
            Basis::Proved if self.situation.board.border.is_empty() => {
                "Nothing is assumed but the marks."
            }
            Basis::Proved => {
                "Nothing is assumed but the marks, and that stones at the border are safe."
            }
            Basis::Checked => {
                "Not proved: the assumptions were read, and held at the end of the best line."
            }
            Basis::Unconfirmed => {
                "Not confirmed: every figure is an estimate, which rests on assumptions."
            }
        }
    }

    /// How the two scorings differ when a player starts, as far as is known.
    pub(super) fn differences(&self, first: Player) -> Vec<Difference> {
        let by_territory = self.best_play_by(Scoring::Territory, first);
        let by_area = self.best_play_by(Scoring::Area, first);
        let mut differences = Vec::new();
        if let (Some(territory), Some(area)) = (by_territory.score(), by_area.score()) {
            if territory != area {
                differences.push(Difference::Score);
            }
            if territory.cmp(&RBig::ZERO) != area.cmp(&RBig::ZERO) {
                differences.push(Difference::Winner);
            }
        }
        if let Some(territory) = self.best_move_names(by_territory)
            && let Some(area) = self.best_move_names(by_area)
            && territory != area
        {
            differences.push(Difference::Moves);
        }
        differences
    }
}
