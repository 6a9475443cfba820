//! The komi, as servers and publishers write it.

use dashu_ratio::RBig;

use crate::rules::{Rules, Scoring};

/// A larger figure is in hundredths.
const LARGEST: i64 = 150;
/// On the Fox server, so is one from here up.
const LEAST_IN_HUNDREDTHS: i64 = 25;
/// In hundredths, no figure is larger.
const LARGEST_IN_HUNDREDTHS: i64 = 1000;

/// What a file says of the komi.
#[derive(Clone)]
pub(crate) enum Komi {
    Missing,
    Points(RBig),
    /// So many points, which the file writes in another unit.
    Converted {
        points: RBig,
        written: String,
    },
    /// It cannot be read, for this reason. That matters only if the user gives none.
    Unreadable(String),
}

/// A decimal such as `6.5` or `-0,5`.
pub(crate) fn decimal(text: &str) -> Option<RBig> {
    let text = text.trim().trim_start_matches('+');
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
    if fraction.len() >= 10 || !fraction.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let digits: i64 = format!("{whole}{fraction}").parse().ok()?;
    Some(RBig::from(digits) / RBig::from(10u64.pow(fraction.len() as u32)))
}

impl Komi {
    /// The value of SGF's `KM`. Chinese counting gives the komi in stones of two points each, like 3.75, and
    /// the Fox server writes hundredths, like 375 or 650.
    pub(super) fn read(text: &str, rules: Option<Rules>, is_from_fox: bool) -> Option<Komi> {
        let written = decimal(text)?;
        let size = if written < RBig::ZERO {
            -&written
        } else {
            written.clone()
        };
        let times = |number: &RBig, factor: i64| number * RBig::from(factor);
        let is_in_hundredths = size
            >= RBig::from(if is_from_fox {
                LEAST_IN_HUNDREDTHS
            } else {
                LARGEST
            });
        let figure = if is_in_hundredths {
            &written / RBig::from(100)
        } else {
            written.clone()
        };
        let is_odd_quarter = times(&figure, 4).is_int() && !times(&figure, 2).is_int();
        let is_in_range = size <= RBig::from(LARGEST_IN_HUNDREDTHS);
        if !is_in_range || is_in_hundredths && !times(&figure, 4).is_int() {
            return None;
        }
        let is_by_area = rules.is_some_and(|rules| rules.scoring == Scoring::Area);
        let is_usual_in_stones = (RBig::from(2)..RBig::from(4)).contains(&figure);
        let is_in_stones = is_usual_in_stones && (is_odd_quarter || is_in_hundredths && is_by_area);
        let points = if is_in_stones {
            times(&figure, 2)
        } else {
            figure
        };
        Some(if points == written {
            Komi::Points(points)
        } else {
            Komi::Converted {
                points,
                written: text.into(),
            }
        })
    }
}
