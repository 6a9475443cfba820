//! Boards of Dots-and-Boxes.

use crate::picture::{Anchor, Colour, Pen, Shape};
use crate::{Label, Picture};

const SIDE: f64 = 22.0;
const MARGIN: f64 = 16.0;

/// Two dots, each by its row and column.
type Line = [(usize, usize); 2];

/// A board of so many boxes, with its drawn lines solid, its full boxes shaded and some moves dashed.
pub fn dots(rows: usize, columns: usize, drawn: &[Line], moves: &[Line]) -> Picture {
    let place =
        |(row, column): (usize, usize)| (MARGIN + SIDE * column as f64, MARGIN + SIDE * row as f64);
    let all = || (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column)));
    let mut picture = Picture::blank(
        place((rows, columns)).0 + 4.0,
        place((rows, columns)).1 + 4.0,
    );
    for (row, column) in all() {
        let [a, b, c, d] = [
            (row, column),
            (row, column + 1),
            (row + 1, column),
            (row + 1, column + 1),
        ];
        if [[a, b], [a, c], [b, d], [c, d]]
            .iter()
            .all(|side| drawn.contains(side))
        {
            picture.add(
                place(a),
                Shape::Tile {
                    corner: (SIDE, SIDE),
                    radius: 0.0,
                    fill: Colour::FAINT,
                    pen: None,
                },
            );
        }
    }
    for line in moves {
        picture.line(&line.map(place), Pen::solid(Colour::HIGHLIGHT, 6.0));
        picture.line(
            &line.map(place),
            Pen {
                dashes: &[2.0, 2.5],
                ..Pen::solid(Colour::EITHER, 1.2)
            },
        );
    }
    drawn
        .iter()
        .for_each(|line| picture.line(&line.map(place), Pen::solid(Colour::INK, 2.0)));
    all().for_each(|dot| {
        picture.add(
            place(dot),
            Shape::Disc {
                radius: 2.4,
                fill: Colour::INK,
                pen: None,
            },
        )
    });
    for column in 0..=columns {
        picture.text(
            (place((0, column)).0, 5.0),
            &Label::words(&upstar_rules::Cell::column_name(column)),
            7.0,
            Anchor::Middle,
            Colour::SOFT,
        );
    }
    for row in 0..=rows {
        picture.text(
            (MARGIN - 6.0, place((row, 0)).1),
            &Label::words(&(row + 1).to_string()),
            7.0,
            Anchor::End,
            Colour::SOFT,
        );
    }
    picture
}
