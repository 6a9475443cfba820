//! Boards of hexagons.

use upstar_rules::{Board, Cell, Content, Mark, Tiling};
use upstar_value::Player;

use crate::diagram::paint;
use crate::picture::{Anchor, Colour, Label, Pen, Picture, Point, Shape};

/// A board with `width` points to a cell, and these stones added and ringed.
pub(crate) fn hexagons(board: &Board, width: f64, marks: &[(Cell, Mark)]) -> Picture {
    let (radius, is_labelled, last) = (
        width / 3f64.sqrt(),
        width >= 10.0,
        board.rows().saturating_sub(1) as f64,
    );
    let (size, margin) = (
        (0.45 * width).clamp(6.0, 8.0).round(),
        if is_labelled { 13.0 } else { 1.0 },
    );
    let is_rhombus = board.tiling == Tiling::Rhombus;
    let indent = |row: usize| if is_rhombus { row as f64 } else { last - row as f64 } / 2.0;
    let centre = |cell: Cell| {
        (
            margin + width * (0.5 + cell.column as f64 + indent(cell.row)),
            margin + radius * (1.0 + 1.5 * cell.row as f64),
        )
    };
    // Corner 0 is the top, and the others follow clockwise.
    let corner = |(x, y): Point, index: usize| {
        (
            x + width / 2.0 * [0.0, 1.0, 1.0, 0.0, -1.0, -1.0][index % 6],
            y - radius * [1.0, 0.5, -0.5, -1.0, -0.5, 0.5][index % 6],
        )
    };
    let span = board.columns() as f64 + if is_rhombus { last / 2.0 } else { 0.0 };
    let mut picture = Picture::blank(
        2.0 * margin + width * span,
        margin + radius * (2.0 + 1.5 * last) + if is_rhombus { 2.0 } else { margin },
    );
    let cells = || {
        board
            .cells()
            .filter(|&cell| board.at(cell) != Content::Blocked)
    };
    for cell in cells() {
        let (at, put) = (
            centre(cell),
            marks
                .iter()
                .find(|(marked, _)| *marked == cell)
                .map(|(_, mark)| mark.content()),
        );
        picture.line(
            &(0..=6).map(|index| corner(at, index)).collect::<Vec<_>>(),
            Pen::solid(Colour::SOFT, 0.4),
        );
        if put.is_some() {
            picture.add(
                at,
                Shape::Disc {
                    radius: 0.5 * width,
                    fill: Colour::HIGHLIGHT,
                    pen: Some(Pen::solid(Colour::INK, 1.0)),
                },
            );
        }
        if let Content::Piece(player) = put.unwrap_or(board.at(cell)) {
            let (fill, pen) = paint(Some(player), width);
            picture.add(
                at,
                Shape::Disc {
                    radius: 0.33 * width,
                    fill,
                    pen,
                },
            );
        }
        if is_labelled && cell.row == if is_rhombus { 0 } else { board.rows() - 1 } {
            let (name, away) = (
                Label::words(&Cell::column_name(cell.column)),
                if is_rhombus { -1.0 } else { 1.0 },
            );
            picture.text(
                (
                    at.0 + away * width / 4.0,
                    at.1 + away * (radius + size * 0.6),
                ),
                &name,
                size,
                Anchor::Middle,
                Colour::SOFT,
            );
        }
        if is_labelled && cell.column == 0 {
            picture.text(
                (at.0 - width / 2.0 - 3.0, at.1),
                &Label::words(&(cell.row + 1).to_string()),
                size,
                Anchor::End,
                Colour::SOFT,
            );
        }
    }
    for cell in cells().filter(|_| is_rhombus) {
        let edges = [
            (cell.row == 0, 5, Player::Left),
            (cell.row + 1 == board.rows(), 2, Player::Left),
            (cell.column == 0, 3, Player::Right),
            (cell.column + 1 == board.columns(), 0, Player::Right),
        ];
        for (_, first, player) in edges.into_iter().filter(|(is_there, ..)| *is_there) {
            let pen = Pen {
                colour: Colour::of(player),
                width: width / 11.0,
                dashes: player.pick(&[], &[2.0, 1.5]),
            };
            picture.line(
                &[0, 1, 2].map(|step| corner(centre(cell), first + step)),
                pen,
            );
        }
    }
    picture
}
