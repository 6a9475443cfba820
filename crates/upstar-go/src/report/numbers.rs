//! Figures as players write them.

use std::cmp::Ordering;

use dashu_ratio::RBig;

use crate::interval::Interval;

/// In a table, a longer value or list is cut short.
const LONGEST_CELL: usize = 32;

/// A number of points: `6.5`, or `1 1/8`.
pub(super) fn points_text(number: &RBig) -> String {
    if *number < RBig::ZERO {
        return format!("-{}", points_text(&-number));
    }
    let whole = number.trunc();
    let fraction = number.fract();
    if fraction == RBig::ZERO {
        whole.to_string()
    } else if &fraction + &fraction == RBig::ONE {
        format!("{whole}.5")
    } else if whole.is_zero() {
        fraction.to_string()
    } else {
        format!("{whole} {fraction}")
    }
}

/// A score: `B+6.5`.
pub(super) fn lead_text(score: &RBig) -> String {
    match score.cmp(&RBig::ZERO) {
        Ordering::Equal => "even".into(),
        Ordering::Greater => format!("B+{}", points_text(score)),
        Ordering::Less => format!("W+{}", points_text(&-score)),
    }
}

/// A score or a range of them: `from even to B+1`.
pub(super) fn range_text(range: &Interval<RBig>) -> String {
    if range.is_exact() {
        return lead_text(&range.least);
    }
    format!(
        "from {} to {}",
        lead_text(&range.least),
        lead_text(&range.most)
    )
}

/// A text that fits in a cell of a table.
pub(super) fn abridged(text: String) -> String {
    if text.len() > LONGEST_CELL {
        format!("{text:.LONGEST_CELL$}…")
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_are_decimals_and_other_fractions_are_mixed() {
        for (eighths, points, lead) in [
            (0, "0", "even"),
            (16, "2", "B+2"),
            (-4, "-0.5", "W+0.5"),
            (7, "7/8", "B+7/8"),
            (-17, "-2 1/8", "W+2 1/8"),
        ] {
            let number = RBig::from(eighths) / RBig::from(8);
            assert_eq!(points_text(&number), points);
            assert_eq!(lead_text(&number), lead);
        }
    }
}
