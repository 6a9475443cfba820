//! The result of the whole board, in a Go player's words.

use dashu_ratio::RBig;
use upstar_draw::Page;
use upstar_value::{ByPlayer, Player};

use super::comparison::Difference;
use super::numbers::{abridged, lead_text, points_text, range_text};
use crate::analysis::{Analysis, Basis};
use crate::board::colour_name;
use crate::outline::Outline;
use crate::points::PointSet;
use crate::record::Komi;
use crate::rules::Rules;
use crate::whole::{BestPlay, Withheld};

pub(super) fn score_text(play: &BestPlay) -> String {
    match play.withheld {
        None => lead_text(&play.expected),
        Some(Withheld::Threats | Withheld::ProtectiveMove) => range_text(&play.range),
        Some(Withheld::TooComplex | Withheld::Unconfirmed(_)) => "no score".into(),
    }
}

impl Difference {
    fn words(self) -> &'static str {
        match self {
            Difference::Score => "the score",
            Difference::Winner => "the winner",
            Difference::Moves => "the best first moves",
        }
    }
}

impl Analysis {
    pub(super) fn write_result(&self, page: &mut Page) {
        page.heading(if self.is_complete() {
            "The result"
        } else {
            "The result, without the regions that have no value"
        });
        if let Some(outline) = &self.outline {
            let verdict = self.verdict_on_outline(outline);
            page.say(format!("{verdict}. {}", self.basis_words()));
            page.say(self.terms_of_outline(outline));
        } else {
            page.say(format!("{} {}", self.headline(), self.basis_words()));
            page.say(self.terms());
        }
        self.write_scores(page);
        for first in self.starters() {
            let account = self.account(first);
            if !account.is_empty() {
                page.say(format!("{} first: {account}", colour_name(first)));
            }
        }
        self.write_bounds(page);
        page.say(self.count_in_parts());
    }

    /// The players, the one who is to play first.
    fn starters(&self) -> [Player; 2] {
        let first = self.situation.starter();
        [first, first.opponent()]
    }

    /// The score under the game's own rules, and the one in the record.
    fn headline(&self) -> String {
        let first = self.situation.starter();
        let starter = colour_name(first);
        let scoring = self.situation.rules.scoring.name();
        let score = score_text(self.best_play(first));
        let mut words = if !self.best_play(first).is_confirmed() {
            format!("There is no score with {starter} first.")
        } else if score == score_text(self.best_play(first.opponent())) {
            format!("The score by {scoring} is {score}, whoever starts.")
        } else {
            format!("The score by {scoring} is {score}, with {starter} first.")
        };
        if let Some(result) = &self.record.info.result {
            words += &format!(" The record's result is {result}.");
        }
        words
    }

    /// The rules, the komi and the handicap, and what had to be made of the file's word on them.
    fn terms(&self) -> String {
        let Analysis {
            situation, options, ..
        } = self;
        let info = &self.record.info;
        let mut sentences = Vec::new();

        sentences.push(match (&options.rules, &info.rules) {
            (None, None) => "The file names no rules, so territory is scored.".to_owned(),
            (None, Some(name)) if Rules::named(name).is_none() => {
                format!("The file's rules, \"{name}\", are not known, so territory is scored.")
            }
            _ => format!("The rules are {}.", situation.rules.name),
        });
        let komi = points_text(&situation.komi);
        sentences.push(match (&options.komi, &info.komi) {
            (None, Komi::Missing) => "The file gives no komi, so none is counted.".into(),
            (None, Komi::Converted { written, .. }) => {
                format!("The komi is {komi}, which the file writes as {written}.")
            }
            _ => format!("The komi is {komi}."),
        });

        let handicap = situation.handicap;
        let compensation = situation.rules.compensation(handicap);
        if compensation > 0 {
            sentences.push(format!(
                "By area, White gets {compensation} more for the handicap of {handicap}."
            ));
        }
        sentences.extend(self.remarks_on_position());
        sentences.join(" ")
    }

    /// What an outline counts, and what it takes for granted.
    fn terms_of_outline(&self, outline: &Outline) -> String {
        let mut sentences = vec!["Prisoners and komi are not counted.".to_owned()];
        if !outline.walls.is_empty() {
            sentences.push(format!(
                "Its walls are the chains at {}, which reach outside it. They are taken as safe, \
                 and that is not tested.",
                self.chain_names(outline.walls)
            ));
        }
        let overhang = self.partition.extent - outline.points;
        if !overhang.is_empty() {
            sentences.push(format!(
                "A region that reaches outside it is counted whole, which takes in {}.",
                self.situation.board.names(overhang).join(" ")
            ));
        }
        sentences.extend(self.remarks_on_position());
        sentences.join(" ")
    }

    /// The open sides and the ko ban, where they matter.
    fn remarks_on_position(&self) -> Vec<String> {
        let situation = &self.situation;
        let board = &situation.board;
        let mut sentences = Vec::new();
        if self.has_open_points() {
            sentences.push("What lies open to the rest of the board is not counted.".into());
        }
        if let (Some(point), Some(player)) = (board.ko, situation.turn) {
            let player = colour_name(player);
            let point = board.name(point);
            sentences.push(format!("{player} may not take the ko at {point} at once."));
        }
        sentences
    }

    /// The table of scores, with the game's own way of scoring first.
    fn write_scores(&self, page: &mut Page) {
        let own = self.situation.rules.scoring;
        let mut rows = Vec::new();
        for first in self.starters() {
            for scoring in [own, own.other()] {
                let play = self.best_play_by(scoring, first);
                let best_moves = self.best_move_names(play).unwrap_or_default();
                rows.push(vec![
                    colour_name(first).into(),
                    scoring.name().into(),
                    score_text(play),
                    abridged(best_moves.join(" ")),
                ]);
            }
        }
        page.table(&["First", "Scoring", "Best play", "Best first moves"], rows);
    }

    /// The best line with one player starting, or why there is no score.
    fn account(&self, first: Player) -> String {
        let play = self.best_play(first);
        let own = self.situation.rules.scoring;
        let mut sentences = Vec::new();

        let line = self.line_names(play).join(" ");
        if !line.is_empty() {
            sentences.push(format!("A best line by {} is {line}.", own.name()));
        }
        if play.is_confirmed() {
            if let Some(ByPlayer([black, white])) = play.threats {
                sentences.push(format!(
                    "The ko threats found are {black} for Black and {white} for White."
                ));
            }
            if play.correction != RBig::ZERO {
                let end = lead_text(&play.expected);
                sentences.push(format!(
                    "It ends at {end}, with a protective move that better play might spare."
                ));
            }
        }
        if let Some(reason) = self.why_withheld(play) {
            sentences.push(reason);
        }

        let other = own.other();
        if play.is_confirmed() && !self.best_play_by(other, first).is_confirmed() {
            sentences.push(format!(
                "That line does not confirm a score by {}.",
                other.name()
            ));
        }
        let differences: Vec<&str> = self
            .differences(first)
            .into_iter()
            .map(Difference::words)
            .collect();
        if !differences.is_empty() {
            sentences.push(format!(
                "The scorings differ in {}.",
                differences.join(" and ")
            ));
        }
        sentences.join(" ")
    }

    /// A sentence on why there is no single score, unless the line has shown that.
    fn why_withheld(&self, play: &BestPlay) -> Option<String> {
        Some(match play.withheld? {
            Withheld::ProtectiveMove => return None,
            Withheld::Threats => "That is too close to say who wins the ko.".into(),
            Withheld::TooComplex => "There are too many regions and kos to add up.".into(),
            Withheld::Unconfirmed(points) => {
                let place = match points.first() {
                    Some(point) => format!(", near {}", self.situation.board.name(point)),
                    None => String::new(),
                };
                format!("The score did not hold when the best line was analysed again{place}.")
            }
        })
    }

    fn write_bounds(&self, page: &mut Page) {
        let mut phrases = Vec::new();
        for first in self.starters() {
            if let Some(bounds) = self.bounds(self.best_play(first))
                && !bounds.is_exact()
            {
                phrases.push(format!(
                    "{} with {} first",
                    range_text(bounds),
                    colour_name(first)
                ));
            }
        }
        if !phrases.is_empty() {
            page.say(format!(
                "However the kos go, and even unfilled, the score lies {}.",
                phrases.join(", and ")
            ));
        }
    }

    /// The count, and what it is the sum of.
    fn count_in_parts(&self) -> String {
        let ByPlayer([black, white]) = self.situation.prisoners;
        let mut parts = vec![
            format!(
                "settled territory and dead stones {}",
                lead_text(&self.settled)
            ),
            format!("the regions {}", lead_text(&self.open_count())),
        ];
        if *self.correction() != RBig::ZERO {
            parts.push(format!("protective moves {}", lead_text(self.correction())));
        }
        if self.outline.is_none() {
            parts.push(format!("prisoners {black} for Black and {white} for White"));
            parts.push(format!("komi {}", points_text(&self.situation.komi)));
        }
        let count = self.count_text();
        format!("The count by territory is {count}: {}.", parts.join(", "))
    }

    pub(super) fn count_text(&self) -> String {
        format!("{}{}", self.about(), lead_text(&self.count()))
    }

    /// What goes before a figure that is only an estimate.
    pub(super) fn about(&self) -> &'static str {
        match self.basis() {
            Basis::Unconfirmed => "about ",
            Basis::Proved | Basis::Checked => "",
        }
    }
}
