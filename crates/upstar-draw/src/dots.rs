//! Boards of Dots-and-Boxes.

use upstar_rules::Cell;

use crate::label::Label;
use crate::picture::Picture;
use crate::point::{Point, point};
use crate::style::{Anchor, Colour, Paint, Pen, SMALL_SIZE, TextStyle};

const SIDE: f64 = 22.0;
/// The room above and to the left, for the names of the columns and the rows.
const MARGIN: f64 = 16.0;
const DOT_RADIUS: f64 = 2.4;
const DRAWN: Pen = Pen::solid(Colour::INK, 2.0);
const MOVE: Pen = Pen::dashed(Colour::EITHER, 1.2, &[2.0, 2.5]);
const BEHIND_MOVE: Pen = Pen::solid(Colour::HIGHLIGHT, 6.0);

/// A row and a column.
type Dot = (usize, usize);
type Line = [Dot; 2];

fn place((row, column): Dot) -> Point {
    point(MARGIN + SIDE * column as f64, MARGIN + SIDE * row as f64)
}

/// The sides of the box below and to the right of a dot.
fn sides(top_left: Dot) -> [Line; 4] {
    let (row, column) = top_left;
    let top_right = (row, column + 1);
    let bottom_left = (row + 1, column);
    let bottom_right = (row + 1, column + 1);
    [
        [top_left, top_right],
        [top_left, bottom_left],
        [top_right, bottom_right],
        [bottom_left, bottom_right],
    ]
}

/// A board of so many boxes, with its drawn lines solid, its full boxes shaded and some moves
/// dashed.
pub fn dots(rows: usize, columns: usize, drawn: &[Line], moves: &[Line]) -> Picture {
    let all_dots = (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column)));
    let last = place((rows, columns));
    let mut picture = Picture::blank(last.x + 4.0, last.y + 4.0);

    for dot in all_dots.clone() {
        if sides(dot).iter().all(|side| drawn.contains(side)) {
            picture.rectangle(place(dot), point(SIDE, SIDE), Paint::filled(Colour::FAINT));
        }
    }
    for line in moves {
        picture.line(&line.map(place), BEHIND_MOVE);
        picture.line(&line.map(place), MOVE);
    }
    for line in drawn {
        picture.line(&line.map(place), DRAWN);
    }
    for dot in all_dots {
        picture.disc(place(dot), DOT_RADIUS, Paint::filled(Colour::INK));
    }

    for column in 0..=columns {
        let at = point(place((0, column)).x, 5.0);
        let style = TextStyle::soft(SMALL_SIZE, Anchor::Middle);
        picture.words(at, &Cell::column_name(column), style);
    }
    for row in 0..=rows {
        let at = point(MARGIN - 6.0, place((row, 0)).y);
        let style = TextStyle::soft(SMALL_SIZE, Anchor::End);
        picture.text(at, &Label::number(row + 1), style);
    }
    picture
}
