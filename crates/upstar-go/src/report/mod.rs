//! An analysis and a review as text, JSON, a picture and SGF.

mod annotate;
mod json;
mod keys;
mod picture;
mod result;
mod review;
mod stones;
mod text;

use dashu_ratio::RBig;
use serde::Serialize;
use upstar_value::Player;

use crate::analysis::Analysis;
use crate::rules::Scoring;
use crate::whole::Ending;
pub use stones::{BoardView, LineViews};

/// In a table, a longer value or list is cut short.
const LONGEST_CELL: usize = 32;

/// A number of points as players write it: `6.5`, or `1 1/8`.
fn points_text(number: &RBig) -> String {
    let (sign, size) = if *number < RBig::ZERO {
        ("-", -number)
    } else {
        ("", number.clone())
    };
    match (size.trunc().to_string(), size.fract().to_string()) {
        (whole, rest) if rest == "0" => format!("{sign}{whole}"),
        (whole, rest) if rest == "1/2" => format!("{sign}{whole}.5"),
        (whole, rest) if whole == "0" => format!("{sign}{rest}"),
        (whole, rest) => format!("{sign}{whole} {rest}"),
    }
}

/// A score as players write it: `B+6.5`.
fn lead(score: &RBig) -> String {
    match score.cmp(&RBig::ZERO) {
        std::cmp::Ordering::Equal => "even".into(),
        std::cmp::Ordering::Greater => format!("B+{}", points_text(score)),
        std::cmp::Ordering::Less => format!("W+{}", points_text(&-score)),
    }
}

fn short(text: String) -> String {
    if text.len() > LONGEST_CELL {
        format!("{text:.LONGEST_CELL$}…")
    } else {
        text
    }
}

/// A way in which the two scorings can differ.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Difference {
    Score,
    Winner,
    Moves,
}

impl Analysis {
    fn line_names(&self, ending: &Ending) -> Vec<String> {
        ending
            .confirmed_line()
            .iter()
            .map(|&point| self.scene.board.move_name(point))
            .collect()
    }

    fn best_names(&self, ending: &Ending) -> Option<Vec<String>> {
        let best = ending.best.as_ref().filter(|_| ending.is_confirmed())?;
        let names = best.iter().map(|&point| self.scene.board.name(point));
        Some(if best.is_empty() {
            vec!["pass".into()]
        } else {
            names.collect()
        })
    }

    /// How the two scorings differ when a player starts, as far as is known.
    fn differences(&self, first: Player) -> Vec<Difference> {
        let [territory, area] = Scoring::BOTH.map(|scoring| self.ending(scoring, first));
        let scores = territory.score().zip(area.score());
        let moves = self.best_names(territory).zip(self.best_names(area));
        let mut differences = Vec::new();
        if scores.is_some_and(|(territory, area)| territory != area) {
            differences.push(Difference::Score);
        }
        if scores
            .is_some_and(|(territory, area)| territory.cmp(&RBig::ZERO) != area.cmp(&RBig::ZERO))
        {
            differences.push(Difference::Winner);
        }
        if moves.is_some_and(|(territory, area)| territory != area) {
            differences.push(Difference::Moves);
        }
        differences
    }
}
