//! A Go board, with stones on the intersections.

use upstar_value::Player;

use crate::label::Label;
use crate::picture::Picture;
use crate::point::{Point, point};
use crate::style::{Anchor, Colour, LABEL_SIZE, Paint, Pen, TextStyle};

/// From one line to the next.
const PITCH: f64 = 22.0;
/// From the edge of the wood to the first line, and to the middle of its name.
const MARGIN: f64 = 26.0;
const NAME_MARGIN: f64 = 8.0;
const STONE_RADIUS: f64 = 0.47 * PITCH;
const LARGEST_TYPE: f64 = 11.0;
const WOOD: Colour = Colour(0xe3bd78);
const PALE: Colour = Colour(0xfff6d8);
const GRID: Pen = Pen::solid(Colour::INK, 0.5);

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
    pub is_pale: bool,
    /// Its sign.
    pub sign: Sign,
}

/// One row of a board.
#[derive(Clone, Debug)]
pub struct GobanRow {
    /// Its name.
    pub name: String,
    /// Its points, from the left.
    pub points: Vec<Intersection>,
}

fn place(row: usize, column: usize) -> Point {
    point(MARGIN + column as f64 * PITCH, MARGIN + row as f64 * PITCH)
}

fn stone_colour(player: Player) -> Colour {
    player.pick(Colour::INK, Colour::PAPER)
}

/// A board with these names for its columns, and these rows from the top.
pub fn goban(columns: &[String], rows: &[GobanRow]) -> Picture {
    let last = place(
        rows.len().saturating_sub(1),
        columns.len().saturating_sub(1),
    );
    let mut picture = Picture::blank(last.x + MARGIN, last.y + MARGIN);
    let mut intersections = Vec::new();
    for (row, GobanRow { points, .. }) in rows.iter().enumerate() {
        for (column, intersection) in points.iter().enumerate() {
            intersections.push((place(row, column), intersection));
        }
    }

    picture.background(3.0, Paint::filled(WOOD));
    for &(at, intersection) in &intersections {
        if intersection.is_pale {
            // The outline closes the hairline between neighbouring squares.
            picture.square(at, PITCH, Paint::outlined(PALE, Pen::solid(PALE, 0.4)));
        }
    }

    let style = TextStyle::new(LABEL_SIZE, Anchor::Middle);
    for (column, name) in columns.iter().enumerate() {
        let top = place(0, column);
        picture.line(&[top, point(top.x, last.y)], GRID);
        picture.words(point(top.x, NAME_MARGIN), name, style);
    }
    for (row, GobanRow { name, .. }) in rows.iter().enumerate() {
        let left = place(row, 0);
        picture.line(&[left, point(last.x, left.y)], GRID);
        picture.words(point(NAME_MARGIN, left.y), name, style);
    }

    for (at, intersection) in intersections {
        if let Some(player) = intersection.stone {
            picture.disc(
                at,
                STONE_RADIUS,
                Paint::outlined(stone_colour(player), GRID),
            );
        }
        draw_sign(&mut picture, at, intersection);
    }
    picture
}

fn draw_sign(picture: &mut Picture, at: Point, intersection: &Intersection) {
    let ink = match intersection.stone {
        Some(player) => stone_colour(player.opponent()),
        None => Colour::INK,
    };
    match &intersection.sign {
        Sign::None => {}
        Sign::Words(words) => {
            // A disc of the ground's colour hides the lines behind the words.
            let ground = if intersection.is_pale { PALE } else { WOOD };
            picture.disc(at, 0.42 * PITCH, Paint::filled(ground));
            let label = Label::words(words);
            let size = (0.95 * PITCH / label.width(1.0)).min(LARGEST_TYPE);
            let style = TextStyle::new(size, Anchor::Middle).coloured(Colour::RED);
            picture.text(at, &label, style);
        }
        Sign::Cross => picture.cross(at, 4.5, Pen::solid(ink, 1.6)),
        Sign::Triangle => {
            let top = at + point(0.0, -3.0);
            let corners = [top, at + point(2.7, 1.8), at + point(-2.7, 1.8), top];
            picture.line(&corners, Pen::solid(ink, 0.6));
        }
        Sign::Territory(owner) => {
            let paint = Paint::outlined(stone_colour(*owner), Pen::solid(Colour::INK, 0.4));
            picture.square(at, 6.0, paint);
        }
    }
}
