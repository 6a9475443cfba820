//! An analysis in a few words, for a page to set beside its own board.

use std::collections::BTreeMap;

use serde::Serialize;

use super::keys::ByFirst;
use super::numbers::{lead_text, points_text};
use super::result::score_text;
use crate::analysis::{Analysis, Basis};
use crate::board::colour_name;
use crate::outline::Outline;
use crate::points::PointSet;
use crate::rules::Scoring;

/// The chief findings as players write them, to be serialised.
#[derive(Serialize)]
pub struct Summary {
    /// The result in a line, with whatever keeps it from being exact.
    verdict: String,
    /// The count and the scores, if they are of all that was asked about.
    count: Option<String>,
    score: ByFirst<Option<String>>,
    /// The miai values, by the points that they are written on.
    labels: BTreeMap<String, String>,
    /// The points of all regions, with those that search has found to be settled.
    in_regions: Vec<String>,
    /// What to do about the assumptions, if there are any.
    advice: Option<String>,
}

impl Analysis {
    /// The chief findings.
    pub fn summary(&self) -> Summary {
        let board = &self.situation.board;
        let labels = self.labels().into_iter();
        let is_complete = self.is_complete();
        Summary {
            verdict: self.verdict(),
            count: is_complete.then(|| self.count_text()),
            score: ByFirst::from_fn(|first| is_complete.then(|| score_text(self.best_play(first)))),
            labels: labels
                .map(|label| (board.name(label.point), label.text))
                .collect(),
            in_regions: board.names(self.partition.searched() | self.partition.unvalued_points()),
            advice: self.advice_on_assumptions(),
        }
    }

    fn verdict(&self) -> String {
        if let Some(outline) = &self.outline {
            let caveat = if self.is_complete() {
                self.caveat()
            } else {
                ""
            };
            self.verdict_on_outline(outline) + caveat
        } else if self.focus.is_some() {
            self.verdict_on_region()
        } else {
            self.verdict_on_board()
        }
    }

    fn verdict_on_board(&self) -> String {
        if let Some(gap) = self.unvalued_words() {
            return format!("No score: {gap}");
        }
        let first = self.situation.starter();
        let play = self.best_play(first);
        if !play.is_confirmed() {
            return format!("No score. The count is {}", self.count_text());
        }
        let score = score_text(play);
        let starter = if score == score_text(self.best_play(first.opponent())) {
            "whoever starts".into()
        } else {
            format!("with {} first", colour_name(first))
        };
        let part = if self.has_open_points() {
            " of what is closed"
        } else {
            ""
        };
        format!("The score{part} is {score} {starter}{}", self.caveat())
    }

    pub(super) fn verdict_on_outline(&self, outline: &Outline) -> String {
        if let Some(gap) = self.unvalued_words() {
            return format!("The outline has no count: {gap}");
        }
        let condition = if outline.walls.is_empty() {
            ""
        } else {
            " if its walls are safe"
        };
        let count = self.count_text();
        let scoring = match self.situation.rules.scoring {
            Scoring::Territory => "",
            Scoring::Area => " by territory",
        };
        let subject = match (self.partition.extent - outline.points).count() {
            0 => "The outline".into(),
            1 => "With 1 point outside it, the outline".into(),
            overhang => format!("With {overhang} points outside it, the outline"),
        };
        format!("{subject} counts {count}{scoring}{condition}")
    }

    fn verdict_on_region(&self) -> String {
        if !self.partition.unvalued.is_empty() {
            return "The region has no value here".into();
        }
        let Some(region) = self.studied_region() else {
            return "There is nothing to play for at that point".into();
        };
        format!(
            "The region counts {}{}, with a miai value of {}{}",
            self.about(),
            lead_text(&region.count()),
            points_text(&region.miai()),
            self.caveat()
        )
    }

    /// That some regions have no value, if that is so.
    fn unvalued_words(&self) -> Option<String> {
        match self.partition.unvalued.len() {
            0 => None,
            1 => Some(format!("region {} has no value", self.unvalued_label(0))),
            regions => Some(format!("{regions} regions have no value")),
        }
    }

    /// What follows a figure that is not proved. An estimate says "about" in any case.
    fn caveat(&self) -> &'static str {
        match self.basis() {
            Basis::Checked => " (not proved)",
            Basis::Proved | Basis::Unconfirmed => "",
        }
    }
}
