//! The result of the whole board, in a Go player's words.

use dashu_ratio::RBig;
use upstar_draw::Page;
use upstar_value::{ByPlayer, Player};

use super::{Difference, lead, points_text, short};
use crate::analysis::{Analysis, Basis};
use crate::colour;
use crate::points::Set;
use crate::record::Komi;
use crate::rules::{Rules, Scoring};
use crate::whole::{Doubt, Ending};

fn span_text([least, most]: &[RBig; 2]) -> String {
    if least == most {
        lead(least)
    } else {
        format!("from {} to {}", lead(least), lead(most))
    }
}

fn score_text(ending: &Ending) -> String {
    match ending.doubt {
        None => lead(&ending.expected),
        Some(Doubt::Threats | Doubt::ProtectiveMove) => span_text(&ending.range),
        Some(Doubt::TooComplex | Doubt::Unconfirmed(_)) => "no score".into(),
    }
}

impl Analysis {
    /// The players, the one who is to play first.
    fn starters(&self) -> [Player; 2] {
        let first = self.scene.turn.unwrap_or(Player::Left);
        [first, first.opponent()]
    }

    /// The score under the game's own rules, and the one in the record.
    pub(super) fn headline(&self) -> String {
        let [first, second] = self.starters();
        let [score, other_score] =
            [first, second].map(|player| score_text(self.own_ending(player)));
        let scoring = self.scene.rules.scoring.name();
        let mut words = if !self.own_ending(first).is_confirmed() {
            format!("There is no score with {} first.", colour(first))
        } else if score == other_score {
            format!("The score by {scoring} is {score}, whoever starts.")
        } else {
            format!(
                "The score by {scoring} is {score}, with {} first.",
                colour(first)
            )
        };
        if let Some(result) = &self.record.info.result {
            words += &format!(" The record's result is {result}.");
        }
        words
    }

    /// The rules, the komi and the handicap, and what had to be made of the file's word on them.
    fn terms(&self) -> String {
        let scene = &self.scene;
        let info = &self.record.info;
        let mut sentences = vec![match (&self.options.rules, &info.rules) {
            (None, None) => "The file names no rules, so territory is scored.".to_owned(),
            (None, Some(name)) if Rules::named(name).is_none() => {
                format!("The file's rules, \"{name}\", are not known, so territory is scored.")
            }
            _ => format!("The rules are {}.", scene.rules.name),
        }];
        let komi = points_text(&scene.komi);
        sentences.push(match (&self.options.komi, &info.komi) {
            (None, Komi::Missing) => "The file gives no komi, so none is counted.".into(),
            (None, Komi::Converted { written, .. }) => {
                format!("The komi is {komi}, which the file writes as {written}.")
            }
            _ => format!("The komi is {komi}."),
        });
        let compensation = scene.rules.compensation(scene.handicap);
        if compensation > 0 {
            sentences.push(format!(
                "By area, White gets {compensation} more for the handicap of {}.",
                scene.handicap
            ));
        }
        if !(self.cut.uncounted(&scene.board) - self.cut.unvalued_points()).is_empty() {
            sentences.push("What lies open to the rest of the board is not counted.".into());
        }
        if let Some((point, player)) = scene.board.ko.zip(scene.turn) {
            sentences.push(format!(
                "{} may not take the ko at {} at once.",
                colour(player),
                scene.board.name(point)
            ));
        }
        sentences.join(" ")
    }

    pub(super) fn basis_words(&self) -> &'static str {
        match self.basis() {
            Basis::Proved if self.cut.given.is_empty() && self.scene.dead.is_empty() => {
                "Nothing is assumed."
            }
            Basis::Proved if self.scene.board.border.is_empty() => {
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

    /// The best line with one player starting, or why there is no score.
    fn account(&self, first: Player) -> String {
        let ending = self.own_ending(first);
        let line = self.line_names(ending);
        let mut sentences = Vec::new();
        if !line.is_empty() {
            sentences.push(format!(
                "A best line by {} is {}.",
                self.scene.rules.scoring.name(),
                line.join(" ")
            ));
        }
        if let Some(ByPlayer([black, white])) = ending.threats.filter(|_| ending.is_confirmed()) {
            sentences.push(format!(
                "The ko threats found are {black} for Black and {white} for White."
            ));
        }
        if ending.is_confirmed() && ending.correction != RBig::ZERO {
            let end = lead(&ending.expected);
            sentences.push(format!(
                "It ends at {end}, with a protective move that better play might spare."
            ));
        }
        match ending.doubt {
            None | Some(Doubt::ProtectiveMove) => {}
            Some(Doubt::Threats) => {
                sentences.push("That is too close to say who wins the ko.".into())
            }
            Some(Doubt::TooComplex) => {
                sentences.push("There are too many regions and kos to add up.".into())
            }
            Some(Doubt::Unconfirmed(points)) => {
                let place = points
                    .first()
                    .map(|point| format!(", near {}", self.scene.board.name(point)));
                let place = place.unwrap_or_default();
                sentences.push(format!(
                    "The score did not hold when the best line was analysed again{place}."
                ));
            }
        }
        for scoring in Scoring::BOTH.into_iter().filter(|_| ending.is_confirmed()) {
            if !self.ending(scoring, first).is_confirmed() {
                sentences.push(format!(
                    "That line does not confirm a score by {}.",
                    scoring.name()
                ));
            }
        }
        let differences = self
            .differences(first)
            .into_iter()
            .map(|difference| match difference {
                Difference::Score => "the score",
                Difference::Winner => "the winner",
                Difference::Moves => "the best first moves",
            });
        let differences: Vec<&str> = differences.collect();
        if !differences.is_empty() {
            sentences.push(format!(
                "The scorings differ in {}.",
                differences.join(" and ")
            ));
        }
        sentences.join(" ")
    }

    fn write_bounds(&self, page: &mut Page) {
        let bounds = self.starters().into_iter().filter_map(|first| {
            let ending = self.own_ending(first);
            let [least, most] = self.bounds(ending).filter(|[least, most]| least != most)?;
            Some(format!(
                "{} with {} first",
                span_text(&[least.clone(), most.clone()]),
                colour(first)
            ))
        });
        let bounds: Vec<String> = bounds.collect();
        if !bounds.is_empty() {
            page.say(format!(
                "However the kos go, and even unfilled, the score lies {}.",
                bounds.join(", and ")
            ));
        }
    }

    /// The bounds on an ending's score, unless they rest on assumptions that have not stood their test.
    pub(super) fn bounds<'a>(&self, ending: &'a Ending) -> Option<&'a [RBig; 2]> {
        (ending.is_confirmed() || self.cut.is_proved()).then_some(&ending.bounds)
    }

    pub(super) fn write_result(&self, page: &mut Page) {
        page.heading(if self.is_complete() {
            "The result"
        } else {
            "The result, without the regions that have no value"
        });
        page.say(format!("{} {}", self.headline(), self.basis_words()));
        page.say(self.terms());

        let own = self.scene.rules.scoring;
        let mut scorings = Scoring::BOTH;
        scorings.sort_by_key(|&scoring| scoring != own);
        let mut rows = Vec::new();
        for first in self.starters() {
            for scoring in scorings {
                let ending = self.ending(scoring, first);
                let best = self
                    .best_names(ending)
                    .map(|best| short(best.join(" ")))
                    .unwrap_or_default();
                rows.push(vec![
                    colour(first).into(),
                    scoring.name().into(),
                    score_text(ending),
                    best,
                ]);
            }
        }
        page.table(&["First", "Scoring", "Best play", "Best first moves"], rows);
        for first in self.starters() {
            let account = self.account(first);
            if !account.is_empty() {
                page.say(format!("{} first: {account}", colour(first)));
            }
        }
        self.write_bounds(page);

        let ByPlayer([black, white]) = self.scene.prisoners;
        let correction = Some(self.correction()).filter(|&points| *points != RBig::ZERO);
        let correction = correction
            .map(|points| format!(", protective moves {}", lead(points)))
            .unwrap_or_default();
        page.say(format!(
            "The count by territory is {}{}: settled territory and dead stones {}, the regions {}{correction}, prisoners {black} for Black and {white} for White, komi {}.",
            if self.basis() == Basis::Unconfirmed { "about " } else { "" },
            lead(&self.count()),
            lead(&self.settled),
            lead(&self.open_count()),
            points_text(&self.scene.komi)
        ));
    }
}
