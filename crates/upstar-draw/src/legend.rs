//! The key to the lines of a picture.

use crate::label::Label;
use crate::picture::{LINE_HEIGHT, Picture};
use crate::point::point;
use crate::style::{Anchor, LABEL_SIZE, Pen, TextStyle};

const SAMPLE_LENGTH: f64 = 22.0;
const TEXT_START: f64 = SAMPLE_LENGTH + 5.0;

/// A sample of a line, and what it means.
pub(crate) fn legend_entry(label: &Label, pen: Pen) -> Picture {
    let width = TEXT_START + label.width(LABEL_SIZE);
    let mut entry = Picture::blank(width, LINE_HEIGHT * LABEL_SIZE);
    let y = entry.height / 2.0;
    entry.line(&[point(0.0, y), point(SAMPLE_LENGTH, y)], pen);
    let style = TextStyle::new(LABEL_SIZE, Anchor::Start);
    entry.text(point(TEXT_START, y), label, style);
    entry
}
