//! The advice of a solution, in plain words.

use std::fmt::{self, Formatter};

use upstar_game::{Advice, PartAdvice, ScoreBounds};
use upstar_solve::Timing;
use upstar_value::Player;

pub(super) fn timing_word(timing: Timing) -> &'static str {
    match timing {
        Timing::Sente => "sente",
        Timing::Gote => "gote",
        Timing::Wait => "wait",
    }
}

fn score(ScoreBounds { at_least, at_most }: &ScoreBounds) -> String {
    if at_least == at_most {
        at_least.clone()
    } else {
        format!("between {at_least} and {at_most}")
    }
}

/// The mean and the scores, or the atomic weight.
pub(super) fn write_summary(f: &mut Formatter<'_>, advice: &Advice) -> fmt::Result {
    let mean = &advice.mean;
    match &advice.atomic_weight {
        Some(weight) if advice.is_mean_zero => writeln!(f, "Atomic weight: {weight}"),
        Some(weight) => writeln!(f, "Atomic weight: {weight}, beyond the number {mean}"),
        None if advice.is_hot() => {
            let [left, right] = advice.scores.0.each_ref().map(score);
            writeln!(
                f,
                "Mean: {mean}. With best play the score is {left} if Left starts, and {right} if \
                 Right starts."
            )
        }
        None => Ok(()),
    }
}

/// The temperature of a hot position that has one part.
pub(super) fn write_temperature(f: &mut Formatter<'_>, advice: &Advice) -> fmt::Result {
    match advice.ranking.first() {
        Some(only) if advice.is_hot() => writeln!(f, "Temperature: {}", only.temperature),
        _ => Ok(()),
    }
}

/// A table of the parts, hottest first, or of their atomic weights.
pub(super) fn write_ranking(f: &mut Formatter<'_>, advice: &Advice) -> fmt::Result {
    if advice.is_hot() {
        writeln!(f, "\nHottest first:")?;
        let columns = ["Part", "Temperature", "Mean", "For Left", "For Right"];
        let rows = Vec::from_iter(advice.ranking.iter().map(temperature_row));
        upstar_draw::table::write(f, &columns, &rows)
    } else if advice.atomic_weight.is_some() {
        writeln!(f, "\nNo part is hot, so these are the atomic weights:")?;
        let rows = Vec::from_iter(advice.ranking.iter().map(weight_row));
        upstar_draw::table::write(f, &["Part", "Atomic weight"], &rows)
    } else {
        Ok(())
    }
}

fn temperature_row(part: &PartAdvice) -> Vec<String> {
    let timing = |player: Player| part.timing.map_or("", |timing| timing_word(timing[player]));
    vec![
        (part.part + 1).to_string(),
        part.temperature.clone(),
        part.mean.clone(),
        timing(Player::Left).into(),
        timing(Player::Right).into(),
    ]
}

fn weight_row(part: &PartAdvice) -> Vec<String> {
    let weight = part.atomic_weight.clone().unwrap_or_default();
    vec![(part.part + 1).to_string(), weight]
}
