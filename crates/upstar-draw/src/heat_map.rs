//! A table of games, shaded by value or outcome.

use upstar_value::{Outcome, Player};

use crate::picture::{Anchor, Colour, Label, Pen, Picture, Shape, TEXT_SIZE};

/// One entry.
pub struct Tile {
    /// Who wins.
    pub outcome: Outcome,
    /// How far it is from 0, as a share of the furthest entry.
    pub strength: f64,
    /// Its value, if that is short.
    pub label: Option<Label>,
}

/// A pale tint for a weak entry, and the full colour for a strong one.
fn shade(colour: Colour, strength: f64) -> Colour {
    let share = 0.18 + 0.62 * strength.clamp(0.0, 1.0);
    let channel = |shift: u32| {
        ((255.0 - share * (255.0 - f64::from(colour.0 >> shift & 255))).round() as u32) << shift
    };
    Colour(channel(16) | channel(8) | channel(0))
}

/// Left's wins are blue, Right's red with a slash, and the first player's green with a dot if there
/// are others to tell them from. Positions lost for whoever starts are white, and framed.
fn tile(
    picture: &mut Picture,
    (x, y): (f64, f64),
    (width, height): (f64, f64),
    entry: &Tile,
    is_partizan: bool,
) {
    let colour = match entry.outcome {
        Outcome::Left => Some(Colour::of(Player::Left)),
        Outcome::Right => Some(Colour::of(Player::Right)),
        Outcome::Next => Some(Colour::EITHER),
        _ => None,
    };
    let inset = if colour.is_some() { 0.0 } else { height / 16.0 };
    let (fill, pen) = (
        colour.map_or(Colour::PAPER, |colour| shade(colour, entry.strength)),
        colour
            .is_none()
            .then_some(Pen::solid(Colour::INK, height / 14.0)),
    );
    picture.add(
        (x + inset, y + inset),
        Shape::Tile {
            corner: (width - 2.0 * inset, height - 2.0 * inset),
            radius: 0.0,
            fill,
            pen,
        },
    );
    let ink = if colour.is_some() && entry.strength > 0.7 {
        Colour::PAPER
    } else {
        Colour::INK
    };
    match entry.outcome {
        Outcome::Right => picture.line(
            &[(x, y + 0.35 * height), (x + 0.35 * height, y)],
            Pen::solid(ink, 0.6),
        ),
        Outcome::Next if is_partizan => picture.add(
            (x + 0.15 * height, y + 0.15 * height),
            Shape::Disc {
                radius: height / 14.0,
                fill: ink,
                pen: None,
            },
        ),
        _ => {}
    }
    if let Some(label) = entry.label.as_ref().filter(|_| height >= 11.0) {
        picture.text(
            (x + width / 2.0, y + height / 2.0),
            label,
            (0.9 * width / label.width(1.0)).min(0.5 * height),
            Anchor::Middle,
            ink,
        );
    }
}

/// Rows of entries, with the names of the two axes. Columns count from 0, and rows from 0 by `row_step`.
pub fn heat_map(rows: &[Vec<Tile>], row_step: usize, [down, across]: [&str; 2]) -> Picture {
    let columns = rows.first().map_or(1, Vec::len);
    let longest = rows
        .iter()
        .flatten()
        .filter_map(|entry| Some(entry.label.as_ref()?.width(7.0) + 4.0))
        .fold(20.0, f64::max);
    let width = (440.0 / columns as f64).min(longest);
    let (height, size) = (width.min(20.0), TEXT_SIZE - 2.0);
    let (every, number) = ((14.0 / height).ceil() as usize, |n: usize| {
        Label::words(&n.to_string())
    });
    let every = if every > 1 {
        every.next_multiple_of(5)
    } else {
        1
    };
    let margin = (
        number(rows.len() * row_step)
            .width(size)
            .max(Label::words(down).width(size))
            + 5.0,
        26.0,
    );
    let mut map = Picture::blank(
        margin.0 + width * columns as f64,
        margin.1 + height * rows.len() as f64,
    );
    let occurs = |outcome| rows.iter().flatten().any(|entry| entry.outcome == outcome);
    let is_partizan = occurs(Outcome::Left) || occurs(Outcome::Right);
    map.text(
        (margin.0, 6.0),
        &Label::words(across),
        size,
        Anchor::Start,
        Colour::SOFT,
    );
    map.text(
        (margin.0 - 4.0, 19.0),
        &Label::words(down),
        size,
        Anchor::End,
        Colour::SOFT,
    );
    (0..columns).step_by(every).for_each(|column| {
        map.text(
            (margin.0 + (column as f64 + 0.5) * width, 19.0),
            &number(column),
            size,
            Anchor::Middle,
            Colour::INK,
        )
    });
    for (row, entries) in rows.iter().enumerate() {
        let y = margin.1 + row as f64 * height;
        (row % every == 0).then(|| {
            map.text(
                (margin.0 - 4.0, y + height / 2.0),
                &number(row * row_step),
                size,
                Anchor::End,
                Colour::INK,
            )
        });
        entries.iter().enumerate().for_each(|(column, entry)| {
            tile(
                &mut map,
                (margin.0 + column as f64 * width, y),
                (width, height),
                entry,
                is_partizan,
            )
        });
    }
    let meanings = [
        (Outcome::Previous, "whoever starts loses"),
        (Outcome::Next, "whoever starts wins"),
        (Outcome::Left, "Left wins"),
        (Outcome::Right, "Right wins"),
    ];
    let keys = meanings
        .into_iter()
        .filter(|(outcome, _)| occurs(*outcome))
        .map(|(outcome, words)| {
            let mut key = Picture::blank(14.0 + Label::words(words).width(size), 10.0);
            tile(
                &mut key,
                (0.0, 0.0),
                (10.0, 10.0),
                &Tile {
                    outcome,
                    strength: 0.3,
                    label: None,
                },
                is_partizan,
            );
            key.text(
                (14.0, 5.0),
                &Label::words(words),
                size,
                Anchor::Start,
                Colour::INK,
            );
            key
        });
    Picture::column([map, Picture::flow(keys, 10.0)], 8.0)
}
