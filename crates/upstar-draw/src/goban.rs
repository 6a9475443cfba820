//! A Go board, with stones on the intersections.

use upstar_value::Player;

use crate::picture::{Anchor, Colour, Label, Pen, Picture, Point, Shape};

const PITCH: f64 = 22.0;
const MARGIN: f64 = 26.0;
const WOOD: Colour = Colour(0xe3bd78);
const PALE: Colour = Colour(0xfff6d8);

/// What is drawn on top of a point.
#[derive(Clone, Debug)]
pub enum Sign {
    /// Nothing.
    None,
    /// A short text.
    Words(String),
    /// A cross.
    Cross,
    /// A triangle.
    Triangle,
    /// A small square of a player's colour.
    Territory(Player),
}

/// One point.
#[derive(Clone, Debug)]
pub struct Intersection {
    /// Its stone. Left's are black.
    pub stone: Option<Player>,
    /// Whether it has a pale ground.
    pub is_open: bool,
    /// Its sign.
    pub sign: Sign,
}

fn fill(player: Player) -> Colour {
    player.pick(Colour::INK, Colour::PAPER)
}

fn draw_sign(picture: &mut Picture, (x, y): Point, point: &Intersection) {
    let pen = Pen::solid(
        point
            .stone
            .map_or(Colour::INK, |player| fill(player.opponent())),
        0.9,
    );
    match &point.sign {
        Sign::None => {}
        Sign::Words(words) => {
            let label = Label::words(words);
            picture.add(
                (x, y),
                Shape::Disc {
                    radius: 0.42 * PITCH,
                    fill: if point.is_open { PALE } else { WOOD },
                    pen: None,
                },
            );
            picture.text(
                (x, y),
                &label,
                (0.95 * PITCH / label.width(1.0)).min(11.0),
                Anchor::Middle,
                Colour::of(Player::Right),
            );
        }
        Sign::Cross => [-4.5, 4.5].into_iter().for_each(|slant| {
            picture.line(
                &[(x - slant, y - 4.5), (x + slant, y + 4.5)],
                Pen { width: 1.6, ..pen },
            )
        }),
        Sign::Triangle => picture.line(
            &[
                (x, y - 3.0),
                (x + 2.7, y + 1.8),
                (x - 2.7, y + 1.8),
                (x, y - 3.0),
            ],
            Pen { width: 0.6, ..pen },
        ),
        Sign::Territory(player) => picture.add(
            (x - 3.0, y - 3.0),
            Shape::Tile {
                corner: (6.0, 6.0),
                radius: 0.0,
                fill: fill(*player),
                pen: Some(Pen::solid(Colour::INK, 0.4)),
            },
        ),
    }
}

/// A board with these names for its columns, and with each row's name and points.
pub fn goban(columns: &[String], rows: &[(String, Vec<Intersection>)]) -> Picture {
    let at =
        |row: usize, column: usize| (MARGIN + column as f64 * PITCH, MARGIN + row as f64 * PITCH);
    let (end, grid) = (
        at(
            rows.len().saturating_sub(1),
            columns.len().saturating_sub(1),
        ),
        Pen::solid(Colour::INK, 0.5),
    );
    let mut picture = Picture::blank(end.0 + MARGIN, end.1 + MARGIN);
    let points = || {
        rows.iter().enumerate().flat_map(|(row, (_, points))| {
            points
                .iter()
                .enumerate()
                .map(move |(column, point)| (at(row, column), point))
        })
    };
    picture.add(
        (0.0, 0.0),
        Shape::Tile {
            corner: picture.size(),
            radius: 3.0,
            fill: WOOD,
            pen: None,
        },
    );
    for ((x, y), _) in points().filter(|(_, point)| point.is_open) {
        picture.add(
            (x - PITCH / 2.0, y - PITCH / 2.0),
            Shape::Tile {
                corner: (PITCH, PITCH),
                radius: 0.0,
                fill: PALE,
                pen: Some(Pen::solid(PALE, 0.4)),
            },
        );
    }
    for ((x, _), name) in columns
        .iter()
        .enumerate()
        .map(|(column, name)| (at(0, column), name))
    {
        picture.line(&[(x, MARGIN), (x, end.1)], grid);
        picture.text(
            (x, 8.0),
            &Label::words(name),
            8.0,
            Anchor::Middle,
            Colour::INK,
        );
    }
    for ((_, y), name) in rows
        .iter()
        .enumerate()
        .map(|(row, (name, _))| (at(row, 0), name))
    {
        picture.line(&[(MARGIN, y), (end.0, y)], grid);
        picture.text(
            (8.0, y),
            &Label::words(name),
            8.0,
            Anchor::Middle,
            Colour::INK,
        );
    }
    for (place, point) in points() {
        point.stone.into_iter().for_each(|player| {
            picture.add(
                place,
                Shape::Disc {
                    radius: 0.47 * PITCH,
                    fill: fill(player),
                    pen: Some(grid),
                },
            )
        });
        draw_sign(&mut picture, place, point);
    }
    picture
}
