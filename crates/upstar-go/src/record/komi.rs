//! The komi, as servers and publishers write it.

use dashu_ratio::RBig;

use crate::rules::{Rules, Scoring};

/// A figure from here up is in hundredths.
const LEAST_IN_HUNDREDTHS: i64 = 150;
/// On the Fox server, so is one from here up.
const LEAST_IN_HUNDREDTHS_ON_FOX: i64 = 25;
/// In hundredths, no figure is larger.
const LARGEST_IN_HUNDREDTHS: i64 = 1000;
const MOST_DECIMALS: usize = 9;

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
    if fraction.len() > MOST_DECIMALS || !fraction.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let digits: i64 = format!("{whole}{fraction}").parse().ok()?;
    Some(RBig::from(digits) / RBig::from(10u64.pow(fraction.len() as u32)))
}

/// The program that wrote a file, as far as it matters to the komi.
#[derive(Clone, Copy)]
pub(super) enum Writer {
    FoxServer,
    Other,
}

impl Komi {
    pub(crate) fn points(&self) -> Option<&RBig> {
        match self {
            Komi::Points(points) | Komi::Converted { points, .. } => Some(points),
            Komi::Missing | Komi::Unreadable(_) => None,
        }
    }

    /// The value of SGF's `KM`. Chinese counting gives the komi in stones of two points each, like
    /// 3.75, and the Fox server writes hundredths, like 375 or 650.
    pub(super) fn read(text: &str, rules: Option<Rules>, writer: Writer) -> Option<Komi> {
        let written = decimal(text)?;
        let size = written.clone().max(-&written);
        if size > RBig::from(LARGEST_IN_HUNDREDTHS) {
            return None;
        }

        let least_in_hundredths = match writer {
            Writer::FoxServer => LEAST_IN_HUNDREDTHS_ON_FOX,
            Writer::Other => LEAST_IN_HUNDREDTHS,
        };
        let is_in_hundredths = size >= RBig::from(least_in_hundredths);
        let mut points = written.clone();
        if is_in_hundredths {
            points /= RBig::from(100);
        }
        let is_in_halves = (&points * RBig::from(2)).is_int();
        let is_in_quarters = (&points * RBig::from(4)).is_int();
        if is_in_hundredths && !is_in_quarters {
            return None;
        }

        // Nobody gives a quarter of a point, so such a figure must be in stones.
        let is_odd_quarter = is_in_quarters && !is_in_halves;
        let is_by_area = rules.is_some_and(|rules| rules.scoring == Scoring::Area);
        let is_usual_in_stones = (RBig::from(2)..RBig::from(4)).contains(&points);
        if is_usual_in_stones && (is_odd_quarter || (is_in_hundredths && is_by_area)) {
            points *= RBig::from(2);
        }

        if points == written {
            return Some(Komi::Points(points));
        }
        let written = text.into();
        Some(Komi::Converted { points, written })
    }
}
