//! The pictures of a classroom: counters in groups, two piles at a mirror, and a number track.

use crate::label::Label;
use crate::picture::Picture;
use crate::point::{Point, point};
use crate::style::{Anchor, Colour, HEADING_SIZE, Paint, Pen, TextStyle};

/// The distance between counters.
const PITCH: f64 = 13.0;
const RADIUS: f64 = 5.0;
/// The room between a group and its frame, and between groups.
const PADDING: f64 = 2.0;
const GAP: f64 = 5.0;
/// A row is this wide at most, so that it can be read on a phone.
const ROW_WIDTH: f64 = 250.0;
/// A larger group is laid out in rows of so many.
const LONGEST_ROW: u64 = 16;
/// Each side of a mirror has rows of so many.
const MIRROR_ROW: u64 = 8;
/// The side of a place on a number track.
const PLACE: f64 = 22.0;

const KEPT: Paint = Paint::outlined(Colour(0xffd45e), Pen::solid(Colour::BROWN, 1.0));
const TAKEN: Paint = Paint::outlined(Colour::PAPER, Pen::solid(Colour::SOFT, 0.7));
const CROSSED_OUT: Pen = Pen::solid(Colour::RED, 1.2);
const FRAME: Paint = Paint::outlined(Colour(0xe5ecf7), Pen::solid(Colour::BLUE, 0.8));
const MIRROR: Pen = Pen::dashed(Colour::BLUE, 1.5, &[5.0, 3.0]);
const PLAIN_PLACE: Paint = Paint::outlined(Colour::PAPER, Pen::solid(Colour::FAINT, 0.8));
const MARKED_PLACE: Paint = Paint::outlined(Colour::HIGHLIGHT, Pen::solid(Colour::BROWN, 1.6));
const PRESENT_PLACE: Paint = Paint::filled(Colour::BLUE);

/// A picture, with the same in characters for where no picture can be shown.
#[derive(Clone, Debug)]
pub struct Illustration {
    /// For HTML.
    pub picture: Picture,
    /// For text and JSON.
    pub lines: Vec<String>,
    /// For a reader who cannot see it.
    pub description: String,
}

/// A pile that is sorted into groups.
#[derive(Clone, Debug, Default)]
pub struct SortedPile {
    /// It may be empty.
    pub name: String,
    /// The size of each group.
    pub groups: Vec<u64>,
    /// The counters that are in no group.
    pub loose: u64,
    /// More counters, which are crossed out.
    pub taken: u64,
}

fn draw_counter(picture: &mut Picture, centre: Point, is_taken: bool) {
    if is_taken {
        picture.disc(centre, RADIUS, TAKEN);
        picture.cross(centre, 0.8 * RADIUS, CROSSED_OUT);
    } else {
        picture.disc(centre, RADIUS, KEPT);
    }
}

/// Counters in rows, with room for a frame.
fn cluster(count: u64, frame: Option<Paint>, is_taken: bool) -> Picture {
    let width = count.min(LONGEST_ROW) as f64 * PITCH;
    let height = count.div_ceil(LONGEST_ROW) as f64 * PITCH;
    let mut picture = Picture::blank(width + 2.0 * PADDING, height + 2.0 * PADDING);
    if let Some(frame) = frame {
        picture.background(PITCH / 2.0, frame);
    }
    for counter in 0..count {
        let column = (counter % LONGEST_ROW) as f64;
        let row = (counter / LONGEST_ROW) as f64;
        let centre = point(column + 0.5, row + 0.5) * PITCH + point(PADDING, PADDING);
        draw_counter(&mut picture, centre, is_taken);
    }
    picture
}

/// Loose counters are parted into fives, to be easy to count.
fn in_fives(count: u64) -> impl Iterator<Item = u64> {
    (0..count)
        .step_by(5)
        .map(move |first| (count - first).min(5))
}

impl SortedPile {
    fn picture(&self) -> Picture {
        let mut clusters = Vec::new();
        for &size in &self.groups {
            clusters.push(cluster(size, Some(FRAME), false));
        }
        clusters.extend(in_fives(self.loose).map(|size| cluster(size, None, false)));
        clusters.extend(in_fives(self.taken).map(|size| cluster(size, None, true)));
        if clusters.is_empty() {
            clusters.push(Picture::caption(&Label::words("(empty)")));
        }
        let counters = Picture::flow_within(clusters, GAP, ROW_WIDTH);
        if self.name.is_empty() {
            return counters;
        }
        Picture::column([Picture::heading(&Label::words(&self.name)), counters], 1.0)
    }

    fn line(&self) -> String {
        let mut pieces = Vec::new();
        if !self.name.is_empty() {
            pieces.push(format!("{}:", self.name));
        }
        for &size in &self.groups {
            pieces.push(format!("({})", "o".repeat(size as usize)));
        }
        pieces.extend(in_fives(self.loose).map(|size| "o".repeat(size as usize)));
        pieces.extend(in_fives(self.taken).map(|size| "x".repeat(size as usize)));
        pieces.join(" ")
    }
}

/// Piles one below another, with a frame round each group.
pub fn sorted_piles(piles: &[SortedPile], description: String) -> Illustration {
    Illustration {
        picture: Picture::column(piles.iter().map(SortedPile::picture), 1.5 * GAP),
        lines: piles.iter().map(SortedPile::line).collect(),
        description,
    }
}

/// Two piles of loose counters, which spread outward from a mirror line.
pub fn mirrored_piles(piles: &[SortedPile; 2], description: String) -> Illustration {
    let size = |pile: &SortedPile| pile.loose + pile.taken;
    let largest = size(&piles[0]).max(size(&piles[1]));
    let half_width = largest.clamp(3, MIRROR_ROW) as f64 * PITCH + GAP;
    let top = 1.5 * HEADING_SIZE;
    let height = top + largest.div_ceil(MIRROR_ROW) as f64 * PITCH + GAP;

    let mut picture = Picture::blank(2.0 * half_width, height);
    picture.line(&[point(half_width, 0.0), point(half_width, height)], MIRROR);
    let sides = [(-1.0, Anchor::End), (1.0, Anchor::Start)];
    for (pile, (outward, anchor)) in piles.iter().zip(sides) {
        let edge = half_width + outward * GAP;
        let style = TextStyle::new(HEADING_SIZE, anchor);
        picture.words(point(edge, top / 2.0), &pile.name, style);
        for counter in 0..size(pile) {
            let x = edge + outward * ((counter % MIRROR_ROW) as f64 + 0.5) * PITCH;
            let y = top + ((counter / MIRROR_ROW) as f64 + 0.5) * PITCH;
            draw_counter(&mut picture, point(x, y), counter >= pile.loose);
        }
    }

    let outward =
        |pile: &SortedPile| "o".repeat(pile.loose as usize) + &"x".repeat(pile.taken as usize);
    let first = String::from_iter(outward(&piles[0]).chars().rev());
    Illustration {
        picture,
        lines: vec![format!("{first} | {}", outward(&piles[1]))],
        description,
    }
}

/// The numbers from 0, some of which are marked.
#[derive(Clone, Debug)]
pub struct NumberTrack {
    /// Whether each is marked.
    pub is_marked: Vec<bool>,
    /// The number at which play stands.
    pub present: Option<usize>,
    /// So many make a row. If the marks repeat in that many, they line up.
    pub row_length: usize,
}

impl NumberTrack {
    fn picture(&self) -> Picture {
        let count = self.is_marked.len();
        let width = count.min(self.row_length) as f64 * PLACE;
        let height = count.div_ceil(self.row_length) as f64 * PLACE;
        let mut picture = Picture::blank(width, height);
        for (number, &is_marked) in self.is_marked.iter().enumerate() {
            let column = (number % self.row_length) as f64;
            let row = (number / self.row_length) as f64;
            let centre = point(column + 0.5, row + 0.5) * PLACE;
            let paint = if is_marked { MARKED_PLACE } else { PLAIN_PLACE };
            picture.square(centre, PLACE - 2.5, paint);

            let mut style = TextStyle::new(0.85 * HEADING_SIZE, Anchor::Middle);
            if self.present == Some(number) {
                picture.disc(centre, 0.37 * PLACE, PRESENT_PLACE);
                style = style.coloured(Colour::PAPER);
            }
            picture.text(centre, &Label::number(number), style);
        }
        picture
    }

    /// A marked number is in brackets, and the present one follows an arrow.
    fn lines(&self) -> Vec<String> {
        let width = self.is_marked.len().to_string().len() + ">[]".len();
        let place = |(number, &is_marked): (usize, &bool)| {
            let arrow = if self.present == Some(number) {
                ">"
            } else {
                ""
            };
            let text = if is_marked {
                format!("{arrow}[{number}]")
            } else {
                format!("{arrow}{number} ")
            };
            format!("{text:>width$}")
        };
        let places = Vec::from_iter(self.is_marked.iter().enumerate().map(place));
        let rows = places.chunks(self.row_length);
        rows.map(|row| row.concat().trim_end().into()).collect()
    }

    /// The track as a picture and in characters.
    pub fn illustration(&self, description: String) -> Illustration {
        Illustration {
            picture: self.picture(),
            lines: self.lines(),
            description,
        }
    }
}
