//! A board of dots, for the page to draw with lines that can be clicked.

use serde::Serialize;
use upstar_solve::loony::{Boxes, Dot, Line};
use upstar_value::Player;

use crate::request::Ownership;

#[derive(Clone, Debug, Serialize)]
pub(super) struct DotsPicture {
    /// The rows of boxes.
    rows: usize,
    columns: usize,
    lines: Vec<PicturedLine>,
    /// Those that are complete.
    boxes: Vec<PicturedBox>,
}

#[derive(Clone, Debug, Serialize)]
struct PicturedLine {
    name: String,
    /// Of its upper or left dot.
    row: usize,
    column: usize,
    is_across: bool,
    is_drawn: bool,
}

#[derive(Clone, Debug, Serialize)]
struct PicturedBox {
    row: usize,
    column: usize,
    /// Who completed it, unless it was complete at the start.
    owner: Option<Ownership>,
}

/// A box that was completed in play.
#[derive(Clone, Copy, Debug)]
pub(super) struct Capture {
    pub(super) top_left: Dot,
    pub(super) player: Player,
}

/// The lines of a board, whether drawn or not.
pub(super) fn all_lines(boxes: &Boxes) -> impl Iterator<Item = Line> + use<> {
    let mut lines = boxes.free_lines();
    lines.extend(&boxes.drawn);
    lines.sort_unstable();
    lines.into_iter()
}

/// The top left dot of each box that has all its sides.
pub(super) fn complete_boxes(boxes: &Boxes) -> Vec<Dot> {
    let dot = |row, column| Dot { row, column };
    let mut complete = Vec::new();
    for row in 0..boxes.rows {
        for column in 0..boxes.columns {
            let sides = [
                [dot(row, column), dot(row, column + 1)],
                [dot(row, column), dot(row + 1, column)],
                [dot(row, column + 1), dot(row + 1, column + 1)],
                [dot(row + 1, column), dot(row + 1, column + 1)],
            ];
            if sides.iter().all(|side| boxes.drawn.contains(side)) {
                complete.push(dot(row, column));
            }
        }
    }
    complete
}

impl DotsPicture {
    pub(super) fn new(boxes: &Boxes, captures: &[Capture]) -> DotsPicture {
        let pictured_line = |line @ [from, to]: Line| PicturedLine {
            name: Boxes::line_name(line),
            row: from.row,
            column: from.column,
            is_across: from.row == to.row,
            is_drawn: boxes.drawn.contains(&line),
        };
        let pictured_box = |top_left: Dot| {
            let capture = captures.iter().find(|capture| capture.top_left == top_left);
            PicturedBox {
                row: top_left.row,
                column: top_left.column,
                owner: capture.map(|capture| Some(capture.player).into()),
            }
        };
        DotsPicture {
            rows: boxes.rows,
            columns: boxes.columns,
            lines: all_lines(boxes).map(pictured_line).collect(),
            boxes: Vec::from_iter(complete_boxes(boxes).into_iter().map(pictured_box)),
        }
    }
}
